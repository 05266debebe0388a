// Every reading of an element, and the table in which they are sent.

import { columnOf, containerOf, leadOf, lineageOf, regionOf, rowOf, sectionOf, submitOf } from "./context.js";
import { homeOf } from "./home.js";
import { labelOf, withoutIgnored } from "./label.js";
import { actionOf, altOf, clean, drawingOf, iconOf, inputType, linkOf, textOf, titleOf } from "./own.js";
import { roleOf } from "./role.js";
import { append, bare, options } from "./tree.js";
import { boxOf } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/** The same bits as `Flags` in Rust, which explains them. */
export const FLAGS = {
  shown: 1, inScope: 2, selected: 4, containing: 8, busy: 16, ownText: 32, record: 64, scope: 128, blocked: 256,
  clipped: 512, hidden: 1024, proxied: 2048, impliedLabel: 4096, badge: 8192, partlyDrawn: 16384, composite: 32768,
  mayContain: 65536, named: 131072,
};
/** The elements that are described in full. Of the others, only the tag is sent. */
export const DESCRIBED = FLAGS.shown | FLAGS.clipped | FLAGS.hidden;
export const FIELD = "\x7f";

/** @param {Item} item */
function testIdOf(item) {
  for (const name of options.testIds) if (item.attributes[name]) return clean(item.attributes[name]);
  return "";
}

/** By the key of each `Property`. @type {Record<string, (item: Item) => string>} */
export const READINGS = bare({
  tag: (item) => item.tag,
  role: roleOf,
  type: inputType,
  id: (item) => clean(item.attributes.id),
  name: (item) => clean(item.attributes.name),
  "test-id": testIdOf,
  link: linkOf,
  label: labelOf,
  text: (item) => withoutIgnored(item, textOf(item)),
  alt: altOf,
  placeholder: (item) => clean(item.attributes.placeholder ?? item.attributes["aria-placeholder"]),
  title: (item) => withoutIgnored(item, titleOf(item)),
  icon: iconOf,
  drawing: drawingOf,
  action: actionOf,
  class: (item) => clean(item.attributes.class, 160),
  lead: leadOf,
  row: rowOf,
  column: columnOf,
  section: sectionOf,
  region: regionOf,
  submit: submitOf,
  home: homeOf,
  container: (item) => containerOf(item, testIdOf),
  lineage: lineageOf,
});

/** Each distinct value of a property is sent once, and elements refer to it by number. */
export class Table {
  /** @type {Map<string, number>[]} */
  numbers = [];
  count = 0;
  scrollX = scrollX;
  scrollY = scrollY;
  texts = "";
  rows = "";
  /** @type {Element[]} */
  elements = [];
  /** @type {(((item: Item) => string) | undefined)[]} */
  readers = [];

  /** @param {string[]} skip */
  constructor(skip) {
    const skipped = new Set(skip);
    for (const key in READINGS) append(this.readers, skipped.has(key) ? undefined : READINGS[key]);
  }

  /** @param {Item} item @param {number} flags @param {string} place */
  add(item, flags, place) {
    let row = `f${flags}${place}`;
    const count = flags & DESCRIBED ? this.readers.length : 1;
    for (let at = 0; at < count; at++) {
      const text = this.readers[at]?.(item);
      if (text) row += String.fromCharCode(65 + at) + this.numberOf(text, at);
    }
    if (flags & DESCRIBED) {
      const { left, top, width, height } = boxOf(item);
      row += `x${pixels(left + this.scrollX)}y${pixels(top + this.scrollY)}w${pixels(width)}h${pixels(height)}`;
    }
    this.rows += row;
    append(this.elements, item.element);
  }

  /** @param {string} text @param {number} property */
  numberOf(text, property) {
    const numbers = (this.numbers[property] ??= new Map());
    let number = numbers.get(text);
    if (!number) {
      numbers.set(text, (number = ++this.count));
      this.texts += FIELD + text;
    }
    return number;
  }
}

/** @param {number} length */
const pixels = (length) => Math.min(Math.max(Math.round(length), 0), 1e9);

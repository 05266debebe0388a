// One look at the page, written as the text that `page/wire.rs` reads.

import { columnOf, containerOf, isRecord, leadOf, lineageOf, regionOf, rowOf, sectionOf } from "./context.js";
import { SEPARATOR, submitOf } from "./context.js";
import { actionOf, altOf, clean, drawingOf, iconOf, inputType, isBusyMarker, labelOf, linkOf } from "./own.js";
import { roleOf, shortHash, textOf, titleOf } from "./own.js";
import { holdsText } from "./containing.js";
import { matchesOf, selectDeep, treesIn } from "./query.js";
import { append, bare, boxOf, contentOf, eachChild, isHiddenByDesign, isInside, isRendered, isShown, isVisible } from "./tree.js";
import { itemOf, options, parentOf, root, select } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/**
 * The elements worth describing: those that match `css` and whose readings hold every needle.
 * `near` is a needle that is also text on the page, close to the element.
 * @typedef {{ readings: string[], text?: string, hash?: string }} Needle
 * Where an element's row or section does not start with the word of its `home`, the row or heading that has it is described too.
 * @typedef {{ css: string, needles: Needle[], near: Needle | null, home?: { reading: string, word: string, holder: Probe } }} Probe
 */

/**
 * @typedef {object} Request
 * @property {Probe[]} probes
 * @property {"never" | "fallback" | "always"} survey When to describe the whole page.
 * @property {import("./query.js").Selector | null} by
 * @property {string | null} containing
 * @property {string[]} skip Readings that a probe does not need.
 * @property {string[]} testIds
 * @property {string} ignore
 * @property {number} limit The most elements that a survey reads.
 * @property {number} handles The most element references to return unasked.
 */

const FLAGS = { shown: 1, inScope: 2, selected: 4, containing: 8, busy: 16, ownText: 32, record: 64, scope: 128 };
const FEW = 8;
const FIELD = "\x7f";

/** @type {string[]} */
let testIds = [];

/** @param {Item} item */
function testIdOf(item) {
  for (const name of testIds) if (item.attributes[name]) return clean(item.attributes[name]);
  return "";
}

/** By the key of each `Property`. @type {Record<string, (item: Item) => string>} */
const READINGS = bare({
  tag: (item) => item.tag,
  role: roleOf,
  type: inputType,
  id: (item) => clean(item.attributes.id),
  name: (item) => clean(item.attributes.name),
  "test-id": testIdOf,
  link: linkOf,
  label: labelOf,
  text: textOf,
  alt: altOf,
  placeholder: (item) => clean(item.attributes.placeholder ?? item.attributes["aria-placeholder"]),
  title: titleOf,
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
  container: (item) => containerOf(item, testIdOf),
  lineage: lineageOf,
});

/** Each distinct value of a property is sent once, and elements refer to it by number. */
class Table {
  /** @type {Map<string, number>[]} */
  numbers = [];
  count = 0;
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
    const count = flags & FLAGS.shown ? this.readers.length : 1;
    for (let at = 0; at < count; at++) {
      const text = this.readers[at]?.(item);
      if (text) row += String.fromCharCode(65 + at) + this.numberOf(text, at);
    }
    if (flags & FLAGS.shown) {
      const { left, top, width, height } = boxOf(item);
      row += `x${pixels(left + scrollX)}y${pixels(top + scrollY)}w${pixels(width)}h${pixels(height)}`;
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

/** A row of a table that is still loading. @param {Item} item */
function isPlaceholderRow({ tag, attributes, element }) {
  if (tag !== "tr" && tag !== "li" && attributes.role !== "row") return false;
  return /skeleton|animate-pulse/i.test(attributes.class ?? "") || (!/\S/.test(contentOf(element)) && select(element, "[class*=keleton],[class*=animate-pulse]").length > 0);
}

/** @param {Item} item @param {Needle[]} needles */
function holdsNeedles(item, needles) {
  for (const { readings, text, hash } of needles) {
    let held = false;
    for (const key of readings) {
      /** @type {string} */
      const reading = held ? "" : (READINGS[key]?.(item) ?? "");
      if (text) held ||= reading.toLowerCase().includes(text);
      else for (const part of reading.split(SEPARATOR)) held ||= shortHash(part) === hash || shortHash(reading) === hash;
    }
    if (!held) return false;
  }
  return true;
}

/**
 * Of a thousand rows' buttons, the few that stand near some text. It is far quicker to search text than to read rows.
 * @param {Element | null} scope @param {Element[]} all @param {string} css @param {Needle} needle
 */
function near(scope, all, css, { text, hash }) {
  const close = new Set();
  const walker = Document.prototype.createTreeWalker.call(document, scope ?? root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const { data } = /** @type {Text} */ (node);
    if (text ? !data.toLowerCase().includes(text) : data.length > 200 || shortHash(data.trim()) !== hash) continue;
    for (let above = /** @type {Element | null} */ (node.parentElement), levels = 8; above && levels--; above = parentOf(itemOf(above))?.element ?? null) {
      const inside = select(above, css);
      if (inside.length > FEW) break;
      close.add(above);
      for (const element of inside) close.add(element);
    }
    if (close.size > 50 * FEW) return all;
  }
  /** @type {Element[]} */
  const found = [];
  for (const element of all) if (close.has(element)) append(found, element);
  return found;
}

/** @param {Table} table @param {Request} request @param {Element | null} scope @param {(item: Item) => number} flagsOf */
function probe(table, request, scope, flagsOf) {
  const seen = new Set();
  /** @param {Probe} probe */
  const search = ({ css, needles, near: nearby, home }) => {
    let hasLeftHome = false;
    /** @param {Iterable<Element>} elements */
    const addFrom = (elements) => {
      const before = seen.size;
      for (const element of elements) {
        const item = itemOf(element);
        if (seen.has(item) || !holdsNeedles(item, needles) || !isShown(item)) continue;
        seen.add(item);
        table.add(item, FLAGS.shown | FLAGS.inScope | flagsOf(item) | (isPlaceholderRow(item) ? FLAGS.busy : 0), "");
        hasLeftHome ||= !!home && !scope && !READINGS[home.reading]?.(item).split(SEPARATOR)[0]?.toLowerCase().includes(home.word);
      }
      return seen.size > before;
    };
    const all = selectDeep(scope, css);
    const needle = all.length > FEW && treesIn(scope).length === 1 && nearby;
    if (!needle || !addFrom(near(scope, all, css, needle))) addFrom(all);
    if (home && hasLeftHome) search(home.holder);
  };
  for (const probe of request.probes) search(probe);
  return seen;
}

/** @param {Table} table @param {Element | null} scope @param {(item: Item) => number} flagsOf */
function survey(table, scope, flagsOf) {
  /** @param {Item} item @param {number} parent @param {number} nth @param {number} inherited */
  const visit = (item, parent, nth, inherited) => {
    const rendered = isRendered(item);
    if (!rendered && !isHiddenByDesign(item)) return;
    let flags = inherited | flagsOf(item) | (isRecord(item) ? FLAGS.record : 0);
    if (item.tag !== "html" && item.tag !== "body" && isShown(item)) flags |= FLAGS.shown;
    if (item.element === scope) flags |= FLAGS.scope;
    if (rendered && (isBusyMarker(item) || isPlaceholderRow(item)) && isVisible(item)) flags |= FLAGS.busy;
    /** @type {Item[]} */
    const children = [];
    eachChild(item, (child) => {
      if (typeof child !== "string") append(children, child);
      else if (/\S/.test(child)) flags |= FLAGS.ownText;
    });
    table.add(item, flags, `${parent ? `p${parent}` : ""}${nth > 1 ? `n${nth}` : ""}`);
    const number = table.elements.length;
    const isIcon = item.tag === "svg" && boxOf(item).width <= 48 && !treesHaveSelection;
    if (isIcon || item.tag === "select") return;
    /** @type {Record<string, number>} */
    const counts = bare({});
    for (const child of children) {
      const place = (counts[child.tag] = (counts[child.tag] ?? 0) + 1);
      visit(child, number, place, item.element === scope ? FLAGS.inScope : inherited);
    }
  };
  visit(itemOf(root), 0, 1, scope ? 0 : FLAGS.inScope);
}

let treesHaveSelection = false;

/** @param {Request} request @param {Element | null} scope @param {Element | null} picked */
export function look(request, scope, picked) {
  options.ignore = request.ignore;
  testIds = request.testIds;
  const selected = new Set();
  for (const element of picked ? [picked] : request.by ? matchesOf(scope, request.by) : []) {
    if (!scope || isInside(itemOf(element), scope)) selected.add(element);
    treesHaveSelection ||= !!(/** @type {SVGElement} */ (element).ownerSVGElement);
  }
  /** @param {Item} item */
  const flagsOf = ({ element }) =>
    (selected.has(element) ? FLAGS.selected : 0) |
    (request.containing !== null && holdsText(element, request.containing, treesIn(scope).length === 1) ? FLAGS.containing : 0);

  let table = new Table(request.skip);
  let extent = "probe";
  const seen = request.survey === "always" ? new Set() : probe(table, request, scope, flagsOf);
  if (request.survey === "always" || (request.survey === "fallback" && !seen.size)) {
    let size = 0;
    for (const tree of scope ? [document] : treesIn(null)) size += select(tree, "*").length;
    extent = size > request.limit ? "oversized" : "survey";
    table = new Table([]);
    if (extent === "survey") survey(table, scope, flagsOf);
  } else {
    for (const element of selected) {
      const item = itemOf(element);
      if (!seen.has(item) && isShown(item)) table.add(item, FLAGS.shown | FLAGS.inScope | flagsOf(item), "");
    }
  }

  // Element references are slow to return, so most wait here until Rust has chosen among them.
  const ticket = String(Math.random());
  const returned = extent === "probe" && table.elements.length <= request.handles ? table.elements : [];
  // Two searches of one test may be under way at once, so the last few looks are kept.
  const earlier = /** @type {any} */ (window)[Symbol.for("similo")];
  if (earlier?.earlier?.earlier) earlier.earlier.earlier.earlier = undefined;
  const value = { ticket, elements: table.elements, earlier };
  Object.defineProperty(window, Symbol.for("similo"), { value, configurable: true });
  let keys = "";
  for (const key in READINGS) keys += `${key} `;
  const frames = select(document, "iframe,frame").length;
  const address = `${location.protocol}//${location.host}${location.pathname}${location.hash}`;
  let head = "";
  const facts = [extent, ticket, performance.timeOrigin, document.readyState, window.top !== window, frames];
  for (const fact of facts) head += `${fact} `;
  const language = clean(itemOf(root).attributes.lang);
  return [head + FIELD + clean(address, 2000) + FIELD + language + FIELD + keys + FIELD + table.rows + table.texts, returned];
}

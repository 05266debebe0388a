// Describes only the few elements that could be an unchanged control.

import { SEPARATOR } from "./context.js";
import { isPlaceholderRow, shortHash } from "./own.js";
import { selectDeep, treesIn } from "./query.js";
import { FLAGS, READINGS } from "./table.js";
import { append, isShown, itemOf, parentOf, rootElement, select } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/**
 * The elements worth describing: those that match `css` and whose readings hold every needle.
 * `near` is a needle that is also text on the page, close to the element.
 * @typedef {{ readings: string[], text?: string, hash?: string }} Needle
 * Where an element's row or section does not start with the word of one of its `homes`, the row or heading that has it is described too.
 * `exact` has the readings that the control has if it is unchanged.
 * @typedef {{ reading: string, word: string, holder: Probe }} Home
 * @typedef {{ css: string, needles: Needle[], near: Needle | null, homes?: Home[], exact?: [string, string][] }} Probe
 */

const FEW = 8;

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
  const walker = Document.prototype.createTreeWalker.call(document, scope ?? rootElement(), NodeFilter.SHOW_TEXT);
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

/** @param {import("./table.js").Table} table @param {Probe[]} probes @param {Element | null} scope @param {(item: Item) => number} flagsOf */
export function probe(table, probes, scope, flagsOf) {
  const seen = new Set();
  /** @param {Probe} probe */
  const search = ({ css, needles, near: nearby, homes }) => {
    /** @type {Set<Probe>} */
    const holders = new Set();
    /** @param {Iterable<Element>} elements */
    const addFrom = (elements) => {
      const before = seen.size;
      for (const element of elements) {
        const item = itemOf(element);
        if (seen.has(item) || !holdsNeedles(item, needles) || !isShown(item)) continue;
        seen.add(item);
        table.add(item, FLAGS.shown | FLAGS.inScope | flagsOf(item) | (isPlaceholderRow(item) ? FLAGS.busy : 0), "");
        for (const { reading, word, holder } of (!scope && homes) || []) {
          if (!READINGS[reading]?.(item).split(SEPARATOR)[0]?.toLowerCase().includes(word)) holders.add(holder);
        }
      }
      return seen.size > before;
    };
    const all = selectDeep(scope, css);
    const needle = all.length > FEW && treesIn(scope).length === 1 && nearby;
    if (!needle || !addFrom(near(scope, all, css, needle))) addFrom(all);
    for (const holder of holders) search(holder);
  };
  for (const probe of probes) search(probe);
  return seen;
}

/** Whether any of the items looks unchanged. @param {Set<Item>} items @param {Probe[]} probes */
export function isPromising(items, probes) {
  for (const item of items) {
    for (const { exact } of probes) {
      let isSame = true;
      for (const [key, value] of exact ?? []) isSame &&= READINGS[key]?.(item).split("?")[0] === value.split("?")[0];
      if (isSame) return true;
    }
  }
  return false;
}

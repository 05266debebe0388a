// Describes only the few elements that could be an unchanged control.

import { SEPARATOR } from "./context.js";
import { shortHash } from "./own.js";
import { selectDeep, treesIn } from "./query.js";
import { READINGS } from "./table.js";
import { append, itemOf, options, parentOf, rootElement, select } from "./tree.js";
import { sightOf } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/**
 * The elements worth describing: those that match `css` and whose readings hold every needle.
 * `near` is a needle that is also text on the page, close to the element.
 * @typedef {{ readings: string[], text?: string, hash?: string }} Needle
 * `exact` has the readings that the control has if it is unchanged, and `container` the id around it.
 * @typedef {{ css: string, needles: Needle[], near: Needle | null, exact: [string, string][], container: string }} Probe
 */

const FEW = 8;
const HIDDEN_TRIED = 200;

/** The hash of a short code is cut short. @param {string} text @param {string | undefined} hash */
const hasHash = (text, hash) => !!hash && shortHash(text).startsWith(hash);

/** @param {Item} item @param {Needle[]} needles */
export function holdsNeedles(item, needles) {
  for (const { readings, text, hash } of needles) {
    let held = false;
    for (const key of readings) {
      /** @type {string} */
      const reading = held ? "" : (READINGS[key]?.(item) ?? "");
      if (text) held ||= reading.toLowerCase().includes(text);
      else for (const part of reading.split(SEPARATOR)) held ||= hasHash(part, hash) || hasHash(reading, hash);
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
    if (text ? !data.toLowerCase().includes(text) : data.length > 200 || !hasHash(data.trim(), hash)) continue;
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

/** @param {Probe[]} probes @param {(element: Element) => boolean} isSpared @returns {Set<Element>} Those that show, or are only clipped away. */
export function probe(probes, isSpared) {
  const { scope } = options;
  const found = new Set();
  for (const { css, needles, near: nearby } of probes) {
    /** @param {Element[]} elements */
    const addFrom = (elements) => {
      let hasAny = false;
      for (const element of elements) {
        if (isSpared(element)) continue;
        const item = itemOf(element);
        if (!found.has(element) && !(holdsNeedles(item, needles) && sightOf(item) !== "hidden")) continue;
        found.add(element);
        hasAny = true;
      }
      return hasAny;
    };
    const all = selectDeep(scope, css);
    const needle = all.length > FEW && treesIn(scope).length === 1 && nearby;
    if (!needle || !addFrom(near(scope, all, css, needle))) addFrom(all);
  }
  return found;
}

/** The hidden elements that a probe may want, once they are read as if they showed. @param {Probe[]} probes */
export function hiddenMatches(probes) {
  /** @type {[Element, Needle[]][]} */
  const hidden = [];
  for (const { css, needles } of probes) {
    for (const element of selectDeep(options.scope, css)) {
      if (hidden.length < HIDDEN_TRIED && sightOf(itemOf(element)) === "hidden") append(hidden, [element, needles]);
    }
  }
  return hidden;
}

/** Whether any of the elements looks unchanged. @param {Set<Element>} elements @param {Probe[]} probes @param {boolean} inItsContainer */
export function isPromising(elements, probes, inItsContainer) {
  for (const element of elements) {
    const item = itemOf(element);
    for (const { exact, container } of probes) {
      let isSame = !inItsContainer || READINGS.container?.(item) === container;
      for (const [key, value] of exact) isSame &&= READINGS[key]?.(item).split("?")[0] === value.split("?")[0];
      if (isSame) return true;
    }
  }
  return false;
}

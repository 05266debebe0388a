// Tries selectors against the whole page, hidden elements included.

import { matchesOf } from "./query.js";

/**
 * @param {Element | null} scope
 * @param {{ element: Element, selectors: import("./query.js").Selector[] }[]} wanted
 * @returns {number[]} For each element, the first selector that matches it alone, or -1.
 */
export function firstUnique(scope, wanted) {
  /** @type {number[]} */
  const found = [];
  for (const { element, selectors } of wanted) {
    let at = 0;
    for (const selector of selectors) {
      const matches = matchesOf(scope, selector);
      if (matches.length === 1 && matches[0] === element) break;
      at++;
    }
    found[found.length] = at < selectors.length ? at : -1;
  }
  return found;
}

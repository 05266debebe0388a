// Tries selectors against the whole page, hidden elements included.

import { fetchElements } from "./fetch.js";
import { matchesOf } from "./query.js";

/**
 * @param {string} ticket
 * @param {Element | null} scope
 * @param {{ row: number, selectors: import("./query.js").Selector[] }[]} wanted
 * @returns {number[]} For each row of the look, the first selector that matches it alone, or -1.
 */
export function firstUnique(ticket, scope, wanted) {
  /** @type {number[]} */
  const found = [];
  for (const { row, selectors } of wanted) {
    const element = fetchElements(ticket, [row])?.[0];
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

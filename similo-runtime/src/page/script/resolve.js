// Hands over elements that a look described, and tries selectors for them.

import { matchesOf } from "./query.js";
import { append } from "./tree.js";
/** @typedef {{ ticket: string, elements: Element[], scope?: Element | null, earlier: Kept | undefined }} Kept */

const KEPT = Symbol.for("similo");
/** @returns {Kept | undefined} */
const latest = () => /** @type {any} */ (window)[KEPT];

/** Two searches of one test may be under way at once, so the last few looks are kept. @param {Element[]} elements */
export function keep(elements) {
  const [ticket, earlier] = [String(Math.random()), latest()];
  if (earlier?.earlier?.earlier) earlier.earlier.earlier.earlier = undefined;
  Object.defineProperty(window, KEPT, { value: { ticket, elements, earlier }, configurable: true });
  return ticket;
}

/** Notes the container that the latest look was made in. @param {Element | null} scope */
export function keepScope(scope) {
  const kept = latest();
  if (kept) kept.scope = scope;
}

/** @param {string} ticket */
function keptLook(ticket) {
  let kept = latest();
  while (kept && kept.ticket !== ticket) kept = kept.earlier;
  return kept;
}

export const lastKept = () => latest()?.elements ?? [];
/** @param {string} ticket @param {number} index */
export const keptElement = (ticket, index) => keptLook(ticket)?.elements[index];
/** @param {string} ticket */
export const keptScope = (ticket) => keptLook(ticket)?.scope ?? null;

/**
 * @param {{ ticket: string, indexes: number[], trials: { index: number, selectors: string }[] }} request
 *   A trial's selectors are one to a line, and those that start with `/` or `./` are XPaths.
 * @param {Element | null} scope
 * @returns {[Element[] | null, number[]]} The indexes' elements, or null if one has left the page. For each trial, the
 *   first selector that matches its index and nothing else, hidden elements included, or -1.
 */
export function resolve({ ticket, indexes, trials }, scope) {
  const kept = keptLook(ticket);
  /** @type {Element[]} */
  const found = [];
  for (const index of indexes) {
    const element = kept?.elements[index];
    if (element?.isConnected) append(found, element);
  }
  /** @type {number[]} */
  const chosen = [];
  for (const { index, selectors } of trials) append(chosen, firstUnique(kept?.elements[index], selectors.split("\n"), scope));
  return [found.length === indexes.length ? found : null, chosen];
}

/** @param {Element | undefined} element @param {string[]} selectors @param {Element | null} scope */
function firstUnique(element, selectors, scope) {
  let at = 0;
  for (const value of selectors) {
    const matches = element?.isConnected ? matchesOf(scope, { using: /^\.?\//.test(value) ? "xpath" : "css selector", value }) : [];
    if (matches.length === 1 && matches[0] === element) return at;
    at++;
  }
  return -1;
}

// Hands over elements that `look.js` described.

/** @typedef {{ ticket: string, elements: Element[], earlier: Kept | undefined }} Kept */

/**
 * @param {string} ticket
 * @param {number[]} indexes
 * @returns {Element[] | null} Null when the page has changed since the look.
 */
export function fetchElements(ticket, indexes) {
  /** @type {Kept | undefined} */
  let kept = /** @type {any} */ (window)[Symbol.for("similo")];
  while (kept && kept.ticket !== ticket) kept = kept.earlier;
  if (!kept) return null;
  /** @type {Element[]} */
  const found = [];
  for (const index of indexes) {
    const element = kept.elements[index];
    if (!element?.isConnected) return null;
    found[found.length] = element;
  }
  return found;
}

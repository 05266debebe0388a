// Hands over elements that `look.js` described.

/**
 * @param {string} ticket
 * @param {number[]} indexes
 * @returns {Element[] | null} Null when the page has changed since the look.
 */
export function fetchElements(ticket, indexes) {
  const kept = /** @type {{ ticket: string, elements: Element[] } | undefined} */ (
    /** @type {any} */ (window)[Symbol.for("similo")]
  );
  if (kept?.ticket !== ticket) return null;
  /** @type {Element[]} */
  const found = [];
  for (const index of indexes) {
    const element = kept.elements[index];
    if (!element?.isConnected) return null;
    found[found.length] = element;
  }
  return found;
}

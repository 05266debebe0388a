// Tells what has appeared since the last click or key from what was there before it.

import { changeLog, observeTree } from "./changes.js";
import { pageTime } from "./clock.js";

/** Beyond this many elements, one that was merely hidden before counts as having been there. */
const WALK_LIMIT = 3000;
/** How much later than the truth the driver's idea of an action's start may be. */
const CLOCK_SLACK = 250;
const SEEN = { opacityProperty: true, visibilityProperty: true };

/** @type {WeakSet<Node>} */
let hiddenAtInput = new WeakSet();
let walkedAtCount = -1;

/** The node's parent, through shadow roots. @param {Node} node @returns {Node | null} */
export const nodeAbove = (node) => (node instanceof ShadowRoot ? node.host : Reflect.get(Node.prototype, "parentNode", node));

/** @param {boolean} isTyping */
export function noteInput(isTyping) {
  observeTree(document);
  changeLog.inputAt = pageTime();
  changeLog.isTyping = isTyping;
  if (walkedAtCount === changeLog.count) return;
  walkedAtCount = changeLog.count;
  hiddenAtInput = new WeakSet();
  let left = WALK_LIMIT;
  /** @param {Node} tree */
  const walk = (tree) => {
    const walker = Document.prototype.createTreeWalker.call(document, tree, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node && left-- > 0; node = walker.nextNode()) {
      const { shadowRoot } = /** @type {Element} */ (node);
      if (!Element.prototype.checkVisibility.call(node, SEEN)) hiddenAtInput.add(node);
      if (shadowRoot instanceof ShadowRoot) {
        observeTree(shadowRoot);
        walk(shadowRoot);
      }
    }
  };
  walk(document);
}

/**
 * When the test's last action began, on this document's clock. It is negative if the document is younger.
 * @param {number | null} age How long ago the driver says it began. The action may have been in another frame.
 */
export function actionTime(age) {
  if (age === null) return changeLog.inputAt;
  const began = pageTime() - age;
  if (changeLog.inputAt >= 0) return changeLog.inputAt >= began - CLOCK_SLACK ? changeLog.inputAt : began;
  const arrival = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
  return began <= (arrival?.responseEnd ?? 0) ? -1 : began;
}

/** Whether the element was added, shown or wholly reworded since then. @param {Element} element @param {number} time */
export function hasAppeared(element, time) {
  /** @param {Node} start */
  const isBorn = (start) => {
    for (let node = /** @type {Node | null} */ (start); node; node = nodeAbove(node)) {
      if ((changeLog.born.get(node) ?? -1) >= time) return true;
    }
    return false;
  };
  const wasHidden = time === changeLog.inputAt && hiddenAtInput.has(element);
  if (isBorn(element) || (wasHidden && Element.prototype.checkVisibility.call(element, SEEN))) return true;
  let hasText = false;
  const walker = Document.prototype.createTreeWalker.call(document, element, NodeFilter.SHOW_TEXT);
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    if (!/\S/.test(/** @type {Text} */ (text).data)) continue;
    if (!isBorn(text)) return false;
    hasText = true;
  }
  return hasText;
}

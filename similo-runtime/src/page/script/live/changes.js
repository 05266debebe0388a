// Notes what changes in the document, and when.

import { pageTime } from "./clock.js";

const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true };
const REMEMBERED = 256;

export const changeLog = {
  /** Grows with every change. */
  count: 0,
  at: 0,
  /** When the document last had a click or a key, or -1. */
  inputAt: -1,
  isTyping: false,
  /** When each node was added or given new text. @type {WeakMap<Node, number>} */
  born: new WeakMap(),
  /** When each element was last enabled or disabled. @type {WeakMap<Node, number>} */
  toggled: new WeakMap(),
  /** Called after each change. @type {Set<() => void>} */
  listeners: new Set(),
};

/** @type {WeakMap<Node, number>} */
const removedAt = new WeakMap();
/** @type {WeakSet<Node>} */
const observedTrees = new WeakSet();
/** The nodes whose content changed last, in a ring. @type {{ node: Node, count: number }[]} */
const rewrites = [];
let rewriteCount = 0;

const changeObserver = new MutationObserver((records) => {
  const now = pageTime();
  for (const { type, target, attributeName, addedNodes, removedNodes } of records) {
    if (type === "attributes") {
      if (attributeName === "disabled" || attributeName === "aria-disabled") changeLog.toggled.set(target, now);
      continue;
    }
    rewrites[rewriteCount++ % REMEMBERED] = { node: target, count: changeLog.count + 1 };
    if (type === "characterData") changeLog.born.set(target, now);
    for (const node of removedNodes) removedAt.set(node, now);
    // A row that was only moved is still the row from before.
    for (const node of addedNodes) if (!((removedAt.get(node) ?? -2) >= changeLog.inputAt)) changeLog.born.set(node, now);
  }
  noteChange();
});

export function noteChange() {
  changeLog.count++;
  changeLog.at = pageTime();
  for (const listener of changeLog.listeners) listener();
}

/** An observer does not reach into shadow roots, so each is added as it is met. @param {Node} tree */
export function observeTree(tree) {
  if (observedTrees.has(tree)) return;
  observedTrees.add(tree);
  changeObserver.observe(tree, OBSERVED);
}

/** Whether the element's content may have changed since `changeLog.count` was this. @param {Element} element @param {number} count */
export function isRewritten(element, count) {
  let later = 0;
  for (const rewrite of rewrites) {
    if (rewrite.count <= count) continue;
    if (Node.prototype.contains.call(element, rewrite.node)) return true;
    later++;
  }
  return later === REMEMBERED;
}

// Finds elements by selector, through open shadow roots.

import { matchesOfWording } from "./by.js";
import { append, elements, select, shadowOf } from "./tree.js";
/** @typedef {{ using: string, value: string }} Selector */

/** @type {(Element | Document | ShadowRoot)[] | undefined} */
let trees;

export function forgetTrees() {
  trees = undefined;
}

/** The scope and every open shadow root in it. @param {Element | null} scope */
export function treesIn(scope) {
  if (!trees) {
    trees = [scope ?? document];
    if (scope && shadowOf(scope)) append(trees, shadowOf(scope));
    for (const tree of trees) {
      const walker = Document.prototype.createTreeWalker.call(document, tree, NodeFilter.SHOW_ELEMENT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        // Reading the property is much faster than calling its getter, but a form's field can shadow it.
        const shadow = /** @type {Element} */ (node).shadowRoot && shadowOf(node);
        if (shadow) append(trees, shadow);
      }
    }
  }
  return trees;
}

/** @param {Element | null} scope @param {string} css */
export function selectDeep(scope, css) {
  /** @type {Element[]} */
  const found = [];
  for (const tree of treesIn(scope)) for (const element of select(tree, css)) append(found, element);
  if (scope?.localName === "slot" || (scope && Node.prototype.getRootNode.call(scope) !== document)) {
    for (const slot of select(scope, "slot")) addSlotted(/** @type {HTMLSlotElement} */ (slot), css, found);
  }
  return found;
}

/** What a container in a shadow root shows through a slot. @param {HTMLSlotElement} slot @param {string} css @param {Element[]} found */
function addSlotted(slot, css, found) {
  for (const element of slot.assignedElements({ flatten: true })) {
    if (elements.matches.call(element, css)) append(found, element);
    for (const inner of select(element, css)) append(found, inner);
  }
}

/** What a WebDriver locator strategy matches. @param {Element | null} scope @param {Selector} selector */
export function matchesOf(scope, { using, value }) {
  /** @type {Element[]} */
  const found = [];
  if (using === "xpath") {
    const type = XPathResult.ORDERED_NODE_SNAPSHOT_TYPE;
    const result = Document.prototype.evaluate.call(document, value, scope ?? document, null, type);
    for (let at = 0; at < result.snapshotLength; at++) {
      const node = result.snapshotItem(at);
      if (node instanceof Element) append(found, node);
    }
  } else if (using.endsWith("link text")) {
    for (const link of selectDeep(scope, "a")) {
      const text = /** @type {HTMLElement} */ (link).innerText?.trim() ?? "";
      if (using === "link text" ? text === value : text.includes(value)) append(found, link);
    }
  } else return matchesOfWording(scope, value) ?? selectDeep(scope, value);
  return found;
}


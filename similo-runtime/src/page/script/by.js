// Finds elements by what a person reads, for `by::text`, `by::label` and `by::role`.

import { labelOf } from "./label.js";
import { altOf, clean, textOf, titleOf } from "./own.js";
import { selectDeep, treesIn } from "./query.js";
import { roleOf } from "./role.js";
import { append, contentOf, isInside, itemOf, parentOf } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/** What `selector/by.rs` writes in place of CSS. No browser takes it for a selector. */
const BY_CALL = /^by::(text|label|role)\("((?:[^"\\]|\\.)*)"(?:, "((?:[^"\\]|\\.)*)")?\)$/;
const NAMED_BY_ITS_TEXT = /^(button|link|clickable|tab|menuitem.*|option|treeitem|heading|checkbox|radio|switch)$/;
const WHOLE = 10000;

/**
 * What one of these selectors matches, or undefined for any other.
 * @param {Element | null} scope
 * @param {string} selector
 */
export function matchesOfWording(scope, selector) {
  const call = BY_CALL.exec(selector);
  if (!call) return undefined;
  const argument = (/** @type {number} */ at) => clean(call[at]?.replace(/\\(.)/g, "$1"), WHOLE);
  if (call[1] === "role") return withRole(scope, argument(2), argument(3));
  return innermost(call[1] === "text" ? withText(scope, argument(2)) : withLabel(scope, argument(2)));
}

/** @param {Element | null} scope @param {string} wanted */
function withText(scope, wanted) {
  /** @type {Set<Element>} */
  const found = new Set();
  const letters = lettersOf(wanted);
  for (const tree of treesIn(scope)) {
    const walker = Document.prototype.createTreeWalker.call(document, tree, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      // Only the ancestors of a text that could come first are worth reading.
      const start = lettersOf(contentOf(node), 2 * wanted.length + 20);
      if (!start || !letters.startsWith(start)) continue;
      const holder = /** @type {Text} */ (node).assignedSlot ?? node.parentElement ?? /** @type {ShadowRoot} */ (node.parentNode).host;
      const item = nearestSaying(itemOf(holder), wanted);
      if (item && (!scope || isInside(item, scope))) found.add(controlAround(item, scope).element);
    }
  }
  for (const input of selectDeep(scope, "input[value]")) if (shows(itemOf(input), wanted)) found.add(input);
  return found;
}

/** @param {string} text @param {number} limit A style sheet is a text too. */
function lettersOf(text, limit = WHOLE) {
  return /\S/.test(text) ? clean(text, limit).replace(/ /g, "").toLowerCase() : "";
}

/** @param {Item} item @param {string} wanted */
function nearestSaying(item, wanted) {
  for (let /** @type {Item | null} */ above = item; above; above = parentOf(above)) {
    if (above.tag !== "slot" && shows(above, wanted)) return above;
    if (!lettersOf(wanted).startsWith(lettersOf(textOf(above)))) break;
  }
  return undefined;
}

/** Whether this is its whole text, as it is written or as CSS displays it. @param {Item} item @param {string} wanted */
function shows(item, wanted) {
  const text = textOf(item);
  if (text === wanted) return true;
  // `textOf` cuts a long text, and knows nothing of `text-transform`.
  if (!text || !lettersOf(wanted).startsWith(lettersOf(text))) return false;
  return clean(/** @type {HTMLElement} */ (item.element).innerText, WHOLE) === wanted;
}

/** The text of `<button><span>Save</span></button>` is the button's. @param {Item} item @param {Element | null} scope */
function controlAround(item, scope) {
  /** @type {Item | null} */
  let above = item;
  for (; above && above.element !== scope && textOf(above) === textOf(item); above = parentOf(above)) {
    if (NAMED_BY_ITS_TEXT.test(roleOf(above))) return above;
  }
  return item;
}

/** @param {Element | null} scope @param {string} wanted */
function withLabel(scope, wanted) {
  /** @type {Set<Element>} */
  const found = new Set();
  const labelled = "input,select,textarea,button,meter,progress,output,[role],[contenteditable],[aria-label],[aria-labelledby]";
  for (const element of selectDeep(scope, labelled)) if (isCalled(labelOf(itemOf(element)), wanted)) found.add(element);
  return found;
}

/** @param {Element | null} scope @param {string} role @param {string} name Empty for any name. */
function withRole(scope, role, name) {
  /** @type {Element[]} */
  const found = [];
  for (const element of selectDeep(scope, "[role],[contenteditable],:not(div,span)")) {
    const item = itemOf(element);
    if (roleOf(item) !== role) continue;
    const caption = () => labelOf(item) || textOf(item) || altOf(item) || clean(item.attributes.placeholder) || titleOf(item);
    if (!name || isCalled(caption(), name) || (!labelOf(item) && shows(item, name))) append(found, element);
  }
  return found;
}

/** A label's colon, and the star of a required field, are no part of its name. @param {string} caption @param {string} wanted */
function isCalled(caption, wanted) {
  const name = (/** @type {string} */ text) => text.replace(/^\* ?(?=.)|(?<=.)[ :：*]+$/g, "");
  return !!caption && name(caption) === name(wanted);
}

/** Leaves out the elements that hold another of them. @param {Set<Element>} elements */
function innermost(elements) {
  /** @type {Set<Element>} */
  const outer = new Set();
  for (const element of elements) {
    for (let above = parentOf(itemOf(element)); above; above = parentOf(above)) outer.add(above.element);
  }
  /** @type {Element[]} */
  const found = [];
  for (const element of elements) if (!outer.has(element)) append(found, element);
  return found;
}

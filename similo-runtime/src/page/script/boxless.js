// Elements that paint no box of their own, and that a person sees through another.

import { contentOf, elements, parentOf, styleOf } from "./tree.js";
import { boxOf, isClipped, isIgnored, isPainted, isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/** Whether it shows that way. If so, its box becomes that of what shows. @param {Item} item @returns {boolean} */
export function boxless(item) {
  const parent = parentOf(item);
  if (!parent || isIgnored(item)) return false;
  if (item.tag === "option") return isOffered(item, parent.tag === "optgroup" ? parentOf(parent) : parent);
  if (/^(input|select|textarea)$/.test(item.tag)) return isRendered(parent) && liesOverItsWidget(item, parent);
  return isRendered(item) && item.tag !== "slot" && styleOf(item).display === "contents" && showsItsContent(item);
}

/** @param {Item} option @param {Item | null} list */
function isOffered(option, list) {
  if (list?.tag !== "select" || !isPainted(list) || isClipped(list) || styleOf(option).display === "none") return false;
  option.box = boxOf(list);
  return true;
}

/** @param {Item} item */
function showsItsContent(item) {
  const range = Document.prototype.createRange.call(document);
  range.selectNodeContents(item.element);
  item.box = range.getBoundingClientRect();
  return item.box.width > 0 && item.box.height > 0 && styleOf(item).visibility === "visible" && !isClipped(item);
}

/** A transparent field in a wrapper of its own height that is drawn to look like one. @param {Item} field @param {Item} parent */
function liesOverItsWidget(field, parent) {
  const box = boxOf(field);
  if (!box.width || !box.height || !elements.checkVisibility.call(field.element, { visibilityProperty: true })) return false;
  for (let at = /** @type {Item | null} */ (parent), levels = 4; at && levels--; at = parentOf(at)) {
    const [style, around] = [styleOf(at), boxOf(at)];
    if (/^(body|form)$/.test(at.tag) || around.height > 2 * box.height + 16) return false;
    const isDrawn = parseFloat(style.borderBottomWidth) > 0 || style.backgroundColor !== "rgba(0, 0, 0, 0)";
    const isCovered = styleOf(field).position === "absolute" && /\S/.test(contentOf(at.element));
    const isOver = box.left < around.right && box.right > around.left && box.top < around.bottom && box.bottom > around.top;
    if ((isDrawn || isCovered) && isOver && isPainted(at)) return !isClipped(at);
  }
  return false;
}

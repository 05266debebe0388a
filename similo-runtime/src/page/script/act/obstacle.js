// Names what stands between the pointer and a control.

import { labelOf } from "../label.js";
import { textOf } from "../own.js";
import { selectDeep } from "../query.js";
import { elements, itemOf } from "../tree.js";
import { isShown } from "../visibility.js";
import { attributeOf, elementAbove, encloses, fits, nearest, touchesIgnored } from "./state.js";

/** Such as `<div id="consent">`. @param {Element} element */
function openingTag(element) {
  let tag = `<${itemOf(element).tag}`;
  for (const name of ["id", "role", "class"]) {
    const value = attributeOf(element, name);
    if (value && (name !== "class" || !attributeOf(element, "id"))) tag += ` ${name}="${value}"`;
  }
  return `${tag}>`;
}

/** @param {Element} control @param {Element | null} hit @returns {import("./reply.js").Reply} */
export function coverOf(control, hit) {
  if (!hit || encloses(hit, control)) return { obstacle: "unreachable" };
  const isOutermost = (/** @type {Element} */ part) => encloses(elementAbove(part) ?? control, control);
  const cover = nearest(hit, (part) => fits(part, "[id],dialog,[role*=dialog]") || isOutermost(part)) ?? hit;
  const text = touchesIgnored(cover) ? "" : labelOf(itemOf(cover)) || textOf(itemOf(cover));
  return { obstacle: "covered", cover: openingTag(cover), coverText: text };
}

/** The title of an open dialog that the control is not in. @param {Element} control */
export function dialogOver(control) {
  let title;
  for (const dialog of selectDeep(null, "dialog[open],[role=dialog],[role=alertdialog]")) {
    if (encloses(dialog, control) || !isShown(itemOf(dialog))) continue;
    const heading = elements.querySelector.call(dialog, "h1,h2,h3,h4,h5,h6,[role=heading]");
    title = labelOf(itemOf(dialog)) || textOf(itemOf(heading ?? dialog));
  }
  return title;
}

// Finds where to hover so that a control may show.

import { labelOf } from "../label.js";
import { matchesOf, selectDeep } from "../query.js";
import { elements, itemOf } from "../tree.js";
import { isShown } from "../visibility.js";
import { attributeOf, nearest } from "./state.js";

/** @typedef {{ by: import("../query.js").Selector | null, captions: string[] }} Sought Each caption is words that the control has. */

/** @param {Element} element @param {string[]} captions */
function answersTo(element, captions) {
  let said = `${element.textContent} ${labelOf(itemOf(element))}`;
  for (const name of ["title", "id", "data-testid"]) said += ` ${attributeOf(element, name) ?? ""}`;
  for (const caption of captions) {
    let hasAll = caption !== "";
    for (const word of caption.toLowerCase().split(" ")) hasAll &&= said.toLowerCase().includes(word);
    if (hasAll) return true;
  }
  return false;
}

/**
 * What shows around the one hidden element that could be the control, or else the container.
 * @param {Sought} sought @param {Element | null} scope
 */
export function hoverHost({ by, captions }, scope) {
  let [hidden, count] = /** @type {[Element | null, number]} */ ([null, 0]);
  for (const element of by ? matchesOf(scope, by) : selectDeep(scope, "a,button,input,[role=button],[role=link],[role^=menuitem],[onclick]")) {
    if (!isShown(itemOf(element)) && (by || answersTo(element, captions))) [hidden, count] = [element, count + 1];
  }
  /** @param {Element} part */
  const takesPointer = (part) => isShown(itemOf(part)) && elements.getBoundingClientRect.call(part).height > 1;
  const host = count === 1 ? nearest(hidden, takesPointer) : null;
  return host && host !== document.body && host !== document.documentElement ? host : scope;
}

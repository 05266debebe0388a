// Whether a person can see an element, and use it.

import { boxless } from "./boxless.js";
import { elements, firstOf, itemOf, labelsOf, options, parentOf, rootElement, select, styleOf } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */
/** The part of the viewport's plane that scrolling can show. @typedef {{ left: number, top: number, right: number, bottom: number }} Clip */

const PAINTED = { opacityProperty: true, visibilityProperty: true };
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
/** A box this tall that hides its overflow is scrolled by a script, unlike a folded paragraph. */
const SCROLLER_HEIGHT = 100;

/** @param {Item} item @returns {DOMRect} */
export function boxOf(item) {
  return (item.box ??= elements.getBoundingClientRect.call(item.element));
}

/** In a container of the `ignore` setting. @param {Item} item @returns {boolean} */
export function isIgnored(item) {
  if (!options.ignore) return false;
  const parent = parentOf(item);
  return (item.ignored ??= (!!parent && isIgnored(parent)) || elements.matches.call(item.element, options.ignore));
}

/** Whether the element, or something in it, can be on screen. @param {Item} item @returns {boolean} */
export function isRendered(item) {
  if (item.rendered === undefined) {
    const parent = parentOf(item);
    item.rendered = (!parent || isRendered(parent)) && !isIgnored(item) && (options.isBlind || rendersItself(item));
  }
  return item.rendered;
}

/** @param {Item} item */
function rendersItself(item) {
  const { element } = item;
  item.painted = elements.checkVisibility.call(element, PAINTED);
  if (!item.painted && !elements.checkVisibility.call(element, { opacityProperty: true })) {
    return styleOf(item).display === "contents";
  }
  const box = boxOf(item);
  if ((box.width && box.height) || item.tag === "html" || item.tag === "body") return true;
  // A collapsed panel keeps its content laid out, and clips it.
  return styleOf(item).overflow === "visible" || escapesClipping(item);
}

/** A popup, or the textarea that a code editor takes keys through. @param {Item} item */
function escapesClipping(item) {
  const child = firstOf(item);
  return !!child && (isEditorInput(child) || styleOf(child).position === "fixed");
}

/** @param {Item} item */
function isEditorInput(item) {
  const wrapper = item.tag === "textarea" && parentOf(item);
  return !!wrapper && boxOf(wrapper).width < 10;
}

/** It has a box that is painted, though a box around it may clip it away. @param {Item} item @returns {boolean} */
export const isPainted = (item) => (item.visible ??= isRendered(item) && (options.isBlind || paintsItself(item)));

/** @param {Item} item @returns {boolean} */
function paintsItself(item) {
  const box = boxOf(item);
  if (!item.painted || (box.right <= 0 && isOffCanvas(item))) return false;
  if (box.width && box.height) return true;
  // A link around a floated or positioned child has no box of its own.
  const child = (item.tag === "a" || item.tag === "button") && firstOf(item);
  return !!child && isPainted(child);
}

/** Left of the page, where no scrolling brings it back. @param {Item} item */
function isOffCanvas(item) {
  let right = boxOf(item).right;
  for (let above = parentOf(item); above; above = parentOf(above)) right += above.element.scrollLeft || 0;
  return right <= 0 && getComputedStyle(rootElement()).direction !== "rtl";
}

/** Laid out where no scrolling shows it, as a closed drawer is. @param {Item} item */
export function isClipped(item) {
  const [box, clip] = [boxOf(item), clipOf(item)];
  const isOutside = box.right <= clip.left || box.left >= clip.right || box.bottom <= clip.top || box.top >= clip.bottom;
  return isOutside && box.width > 0 && box.height > 0 && !isEditorInput(item);
}

/** @param {Item} item @returns {Clip} */
function clipOf(item) {
  if (!item.clip) {
    const { position } = styleOf(item);
    let holder = parentOf(item);
    if (position === "fixed" || position === "absolute") {
      while (holder && !holds(holder, position)) holder = parentOf(holder);
      if (elements.matches.call(item.element, ":modal,[popover]")) holder = null;
    }
    const viewport = position === "fixed" ? { left: 0, top: 0, right: innerWidth, bottom: innerHeight } : EVERYWHERE;
    item.clip = holder ? innerClipOf(holder) : viewport;
  }
  return item.clip;
}

/** Whether it is the containing block of what has this position. @param {Item} item @param {string} position */
function holds(item, position) {
  const style = styleOf(item);
  return (position === "absolute" && style.position !== "static") || style.transform !== "none";
}

/** @param {Item} item @returns {Clip} */
function innerClipOf(item) {
  // The caller chose the container, wherever it is. A page stops its own scrolling while a dialog is open.
  if (item.element === options.scope || item.tag === "html" || item.tag === "body") return EVERYWHERE;
  if (!item.innerClip) {
    const [style, clip] = [styleOf(item), { ...clipOf(item) }];
    if (style.overflow !== "visible" && style.display !== "inline" && style.display !== "contents") {
      const box = boxOf(item);
      const isScripted = style.overflowY === "hidden" && box.height >= SCROLLER_HEIGHT && item.element.scrollHeight > box.height + 1;
      if (/auto|scroll/.test(style.overflowX)) [clip.left, clip.right] = [-Infinity, Infinity];
      else if (style.overflowX !== "visible") [clip.left, clip.right] = [Math.max(clip.left, box.left), Math.min(clip.right, box.right)];
      if (isScripted || /auto|scroll/.test(style.overflowY)) [clip.top, clip.bottom] = [-Infinity, Infinity];
      else if (style.overflowY !== "visible") [clip.top, clip.bottom] = [Math.max(clip.top, box.top), Math.min(clip.bottom, box.bottom)];
      if (isClipped(item)) Object.assign(clip, NOWHERE);
    }
    if (style.clipPath === "inset(100%)") Object.assign(clip, NOWHERE);
    item.innerClip = clip;
  }
  return item.innerClip;
}

/** File inputs and custom checkboxes are used through something else that shows. @param {Item} item */
export function isHiddenByDesign(item) {
  if (item.tag !== "input" || !/^(file|checkbox|radio)$/i.test(item.attributes.type ?? "") || isIgnored(item)) return false;
  for (const label of labelsOf(item)) {
    if (isPainted(itemOf(label))) return true;
  }
  const parent = parentOf(item);
  const painted = item.attributes.type === "file" || elements.checkVisibility.call(item.element);
  return painted && !!parent && isPainted(parent);
}

/** @param {Item} item @returns {"shown" | "proxied" | "clipped" | "hidden"} */
export function sightOf(item) {
  if (isPainted(item) && !isClipped(item)) return "shown";
  if (isHiddenByDesign(item)) return "shown";
  return isPainted(item) ? "clipped" : boxless(item) ? "proxied" : "hidden";
}

/** @param {Item} item */
export const isShown = (item) => /^(shown|proxied)$/.test(sightOf(item));

/** @param {Item} item @returns {boolean} */
function isInert(item) {
  const parent = parentOf(item);
  const { inert, "aria-hidden": hidden } = item.attributes;
  return (item.inert ??= inert !== undefined || hidden === "true" || (!!parent && item.tag !== "dialog" && isInert(parent)));
}

/** @returns {(item: Item) => boolean} Whether an element is inert, or behind the modal dialog that is in front. */
export function blockedTest() {
  /** @type {Element | undefined} */
  let front;
  for (const element of select(document, "dialog:modal,[aria-modal=true]")) {
    const hasFocus = !!front && Node.prototype.contains.call(front, document.activeElement) && !front.contains(element);
    if (!hasFocus && isPainted(itemOf(element)) && !isInert(itemOf(element))) front = element;
  }
  const modal = front;
  return (item) => {
    if (isInert(item)) return true;
    let top = item;
    for (let at = /** @type {Item | null} */ (item); modal && at; at = parentOf(at)) {
      if (at.element === modal) return false;
      if (Node.prototype.getRootNode.call(top.element) !== document) top = at;
    }
    // The popups of a scripted dialog are put after it.
    return !!modal && (modal.localName === "dialog" || !!(modal.compareDocumentPosition(top.element) & Node.DOCUMENT_POSITION_PRECEDING));
  };
}

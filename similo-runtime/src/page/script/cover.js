// Readies the page for a screenshot. Animations restyle elements without changing the DOM.

import { clean, isEditable } from "./own.js";
import { selectDeep } from "./query.js";
import { append, contentOf, eachChild, elements, itemOf, parentOf, rootElement, styleOf } from "./tree.js";
import { boxOf, isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */
/** @typedef {{ undo: (() => void)[], texts: Element[] }} Covering */

const KEY = Symbol.for("similo.cover");
const GREY = { filter: "contrast(0)", color: "transparent", backgroundColor: "#888", boxShadow: "inset 0 0 0 9999px #888" };

/** A line this short is judged whole, since a secret may be spread over its spans. */
const LINE = 300;

/** @returns {Covering | undefined} */
const covering = () => /** @type {any} */ (window)[KEY];

/** @param {Element} element @param {(() => void)[]} undo */
function paintOver(element, undo) {
  const animation = elements.animate.call(element, [GREY, GREY], { duration: 60000 });
  append(undo, () => animation.cancel());
}

/**
 * Paints over fields and ignored containers, and brings the first element into view.
 * @param {Element | null} element
 * @param {string} ignore
 * @param {Element[]} others
 * @returns {{ typed: string[], texts: string[], inFrame: boolean, size: number[], outlines: number[][] }} The texts in view, for
 *   `coverTexts` to choose from, and the box of each element.
 */
export function cover(element, ignore, others = []) {
  /** @type {(() => void)[]} */
  const undo = [];
  /** @type {string[]} */
  const typed = [];
  // The fields of a frame are out of reach, so all of it is covered.
  for (const field of selectDeep(null, "input,textarea,[contenteditable],[role=textbox],[role=searchbox],iframe,frame")) {
    const item = itemOf(field);
    const { type, value } = /** @type {HTMLInputElement} */ (field);
    const text = /^(input|textarea)$/.test(item.tag) ? value : isEditable(item) ? (field.textContent ?? "") : "";
    if (/^(button|submit|reset|image|checkbox|radio|range|color)$/.test(type) || !(text || /frame$/.test(item.tag))) continue;
    append(typed, text);
    paintOver(field, undo);
  }
  for (const container of ignore ? selectDeep(null, ignore) : []) paintOver(container, undo);
  const box = element && elements.getBoundingClientRect.call(element);
  if (element && box && (box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth)) {
    for (let above = /** @type {Element | null} */ (element); above; above = above.parentElement ?? hostOf(above)) {
      const [scroller, left, top] = [above, above.scrollLeft, above.scrollTop];
      append(undo, () => scroller.scrollTo({ left, top, behavior: "instant" }));
    }
    elements.scrollIntoView.call(element, { block: "center", inline: "nearest", behavior: "instant" });
  }
  /** @type {[Element[], string[]]} */
  const [holders, texts] = [[], []];
  for (const holder of textHolders()) {
    append(holders, holder);
    const chosen = /** @type {HTMLSelectElement} */ (holder).selectedOptions?.[0];
    append(texts, clean(contentOf(chosen ?? holder), 20000));
  }
  Object.defineProperty(window, KEY, { value: { undo, texts: holders }, configurable: true });
  /** @type {number[][]} */
  const outlines = [];
  for (const each of element ? [element, ...others] : []) {
    const { left, top, width, height } = elements.getBoundingClientRect.call(each);
    append(outlines, [left, top, width, height]);
  }
  return { typed, texts, inFrame: window.top !== window, size: [innerWidth, innerHeight], outlines };
}

/** @param {Element} element */
function hostOf(element) {
  return /** @type {ShadowRoot} */ (element.getRootNode()).host ?? null;
}

/** The elements in view that have text of their own, and the short lines that they are in. */
function textHolders() {
  /** @type {Set<Element>} */
  const holders = new Set();
  /** @param {Item} item */
  const visit = (item) => {
    const box = isRendered(item) && boxOf(item);
    const isInView = box && (!box.height || (box.bottom > 0 && box.top < innerHeight));
    if (isInView && item.tag === "select") holders.add(item.element);
    if (!box || item.tag === "select") return;
    eachChild(item, (child) => {
      if (typeof child !== "string") return visit(child);
      if (!isInView || !/\S/.test(child)) return;
      holders.add(item.element);
      const line = styleOf(item).display.startsWith("inline") && parentOf(item);
      if (line && contentOf(line.element).length <= LINE) holders.add(line.element);
    });
  };
  visit(itemOf(rootElement()));
  return holders;
}

/** @param {number[]} numbers Which of the texts that `cover` returned to paint over. */
export function coverTexts(numbers) {
  const { undo, texts } = covering() ?? { undo: [], texts: [] };
  for (const number of numbers) if (texts[number]) paintOver(texts[number], undo);
}

export function uncover() {
  for (const step of covering()?.undo ?? []) step();
}

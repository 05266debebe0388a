// Readies the page for a screenshot. Animations restyle elements without changing the DOM.

import { isEditable } from "./own.js";
import { selectDeep } from "./query.js";
import { append, elements, itemOf } from "./tree.js";

const KEY = Symbol.for("similo.cover");
const GREY = { filter: "contrast(0)", backgroundColor: "#888", boxShadow: "inset 0 0 0 9999px #888" };

/**
 * Paints over what was typed, and brings the element into view.
 * @param {Element | null} element
 * @returns {{ typed: string[], inFrame: boolean, outline: number[] | null }} The outline in shares of the viewport.
 */
export function cover(element) {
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
    const animation = elements.animate.call(field, [GREY, GREY], { duration: 60000 });
    append(undo, () => animation.cancel());
  }
  let box = element && elements.getBoundingClientRect.call(element);
  if (element && box && (box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth)) {
    for (let above = /** @type {Element | null} */ (element); above; above = above.parentElement ?? hostOf(above)) {
      const [scroller, left, top] = [above, above.scrollLeft, above.scrollTop];
      append(undo, () => scroller.scrollTo({ left, top, behavior: "instant" }));
    }
    elements.scrollIntoView.call(element, { block: "center", inline: "nearest", behavior: "instant" });
    box = elements.getBoundingClientRect.call(element);
  }
  Object.defineProperty(window, KEY, { value: undo, configurable: true });
  const outline = box && [box.left / innerWidth, box.top / innerHeight, box.width / innerWidth, box.height / innerHeight];
  return { typed, inFrame: window.top !== window, outline };
}

/** @param {Element} element */
function hostOf(element) {
  return /** @type {ShadowRoot} */ (element.getRootNode()).host ?? null;
}

export function uncover() {
  for (const step of /** @type {any} */ (window)[KEY] ?? []) step();
}

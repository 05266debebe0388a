// Readies a field for new text, and sets the values that cannot be typed.

import { noteInput } from "../live/novelty.js";
import { guardKeys } from "./guard.js";
import { encloses, fits, nearest } from "./state.js";

/** @typedef {import("./reply.js").Reply} Reply */

export const NOT_FOR_TEXT = "select,input:is([type=checkbox],[type=radio],[type=file],[type=button],[type=submit],[type=reset],[type=image])";
const PICKED_TYPES = /^(date|time|datetime-local|month|week|color|range)$/;

/** Gives the element the focus, unless something in it has that, and says whether it worked. @param {Element} element */
export function takeFocus(element) {
  const html = /** @type {HTMLElement} */ (element);
  const holder = (html.isContentEditable === true && nearest(element, (part) => fits(part, "[contenteditable]"))) || element;
  const hasFocus = () => {
    const tree = /** @type {Document} */ (Node.prototype.getRootNode.call(holder));
    return encloses(holder, tree.activeElement ?? null);
  };
  if (!hasFocus()) (holder instanceof SVGElement ? SVGElement : HTMLElement).prototype.focus.call(holder, { preventScroll: true });
  return hasFocus();
}

/** @type {(() => Reply) | null} */
let preparedChange = null;

/**
 * A change that the page makes itself is a job of its own, since a job that is cut short by a navigation or an
 * alert cannot say how far it got.
 * @param {Element} field @param {() => Reply | void} change @returns {Reply}
 */
export function prepareChange(field, change) {
  preparedChange = () => (field.isConnected ? (change() ?? {}) : { obstacle: "redrawn" });
  return { next: "change" };
}

export function makeChange() {
  const change = preparedChange;
  preparedChange = null;
  return change?.() ?? { obstacle: "redrawn" };
}

/** @param {Element} field */
export function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Whether an input of this type can hold the text. @param {HTMLInputElement} field @param {string} text */
function canHold(field, text) {
  const trial = document.createElement("input");
  for (const name of /** @type {const} */ (["type", "min", "max", "step"])) trial[name] = field[name];
  trial.value = text;
  return field.type === "range" ? Number(trial.value) === Number(text) : field.type === "color" ? trial.value === text.toLowerCase() : !text || !!trial.value;
}

/**
 * @param {Element} field
 * @param {string} text
 * @param {boolean} canInsert Whether the browser can be sent the text as one input event.
 * @returns {Reply} `next` says how the text is to be sent.
 */
export function beginFill(field, text, canInsert) {
  const input = field instanceof HTMLInputElement ? field : null;
  const isPicked = !!input && PICKED_TYPES.test(input.type);
  if (input && (isPicked || input.type === "number") && !canHold(input, text)) return { obstacle: "bad-value", detail: input.type };
  if (!takeFocus(field)) return { obstacle: field.isConnected ? "unfocused" : "redrawn" };
  if (isPicked) {
    return prepareChange(field, () => {
      noteInput(true);
      // React notices a change only if it goes around the setter that React has put on the element.
      Reflect.set(HTMLInputElement.prototype, "value", text, field);
      announceChange(field);
    });
  }
  const isBox = fits(field, "input,textarea");
  const selectAll = () => (isBox ? /** @type {HTMLInputElement} */ (field).select() : getSelection()?.selectAllChildren(field));
  if (isBox && !canInsert) {
    // One edit, where a key for each letter could be cut short by a redraw.
    return prepareChange(field, () => {
      if (!takeFocus(field)) return { obstacle: "unfocused" };
      selectAll();
      noteInput(true);
      const isDone = Document.prototype.execCommand.call(document, text ? "insertText" : "delete", false, text);
      return isDone || /** @type {HTMLInputElement} */ (field).value === text ? {} : { obstacle: "unfocused" };
    });
  }
  selectAll();
  // The page may move the caret between now and the text's arrival.
  guardKeys(field, isBox ? selectAll : () => {});
  return { next: "keys" };
}

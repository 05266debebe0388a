// What a control shows, and whether it can be used.

import { nodeAbove } from "../live/novelty.js";
import { textOf } from "../own.js";
import { elements, itemOf, options } from "../tree.js";

const FIELDS = "input:not([type=hidden]),textarea,select,[contenteditable]:not([contenteditable=false])";
export const TOGGLES = "input[type=checkbox],input[type=radio],[aria-checked],[aria-pressed]";

/** @param {Element} element @param {string} css */
export const fits = (element, css) => elements.matches.call(element, css);
/** @param {Element} element @param {string} name */
export const attributeOf = (element, name) => elements.getAttribute.call(element, name);
/** @param {string} text */
export const oneLine = (text) => text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();

/** The element's parent as it is drawn, through slots and shadow roots. @param {Element} element @returns {Element | null} */
export function elementAbove(element) {
  const above = Reflect.get(elements, "assignedSlot", element) ?? nodeAbove(element);
  return above instanceof ShadowRoot ? above.host : above?.nodeType === Node.DOCUMENT_NODE ? null : /** @type {Element | null} */ (above);
}

/** The element, or the nearest one around it, that passes. @param {Element | null} element @param {(element: Element) => boolean} passes */
export function nearest(element, passes) {
  while (element && !passes(element)) element = elementAbove(element);
  return element;
}

/** @param {Element} outer @param {Element | null} inner */
export const encloses = (outer, inner) => !!nearest(inner, (element) => element === outer);

/** The element if it is of this sort, else the control of its label, else the only one in it. @param {Element} element @param {string} css */
export function controlIn(element, css) {
  if (fits(element, css)) return element;
  const labelled = element instanceof HTMLLabelElement && element.control;
  if (labelled && fits(labelled, css)) return labelled;
  /** @type {Element | null} */
  let only = null;
  for (const inner of element.shadowRoot?.querySelectorAll(css) ?? elements.querySelectorAll.call(element, css)) {
    if (attributeOf(inner, "aria-hidden") === "true") continue;
    if (only) return null;
    only = inner;
  }
  return only;
}

/** @param {Element} element */
export const fieldIn = (element) => (/** @type {HTMLElement} */ (element).isContentEditable === true ? element : controlIn(element, FIELDS));

/** @param {Element} element */
export function isEnabled(element) {
  const control = (element instanceof HTMLLabelElement && element.control) || element;
  const isOff = (/** @type {Element} */ part) => fits(part, ":disabled:not(fieldset)") || (part.localName?.includes?.("-") && fits(part, "[disabled]"));
  const declared = nearest(control, (part) => fits(part, "[aria-disabled]"));
  return !fits(control, ":disabled") && !nearest(control, isOff) && !(declared && fits(declared, "[aria-disabled=true i]"));
}

/** "true", "false" or "mixed", or undefined for what cannot be checked. @param {Element} element */
export function checkedState(element) {
  const toggle = controlIn(element, TOGGLES);
  if (toggle instanceof HTMLInputElement && /^(checkbox|radio)$/.test(toggle.type)) return toggle.indeterminate ? "mixed" : String(toggle.checked);
  return (toggle && (attributeOf(toggle, "aria-checked") ?? attributeOf(toggle, "aria-pressed"))) ?? undefined;
}

/** The text as it is displayed. @param {Element} element @returns {string} */
export function displayedText(element) {
  if (element instanceof HTMLInputElement) return /^(button|submit|reset)$/.test(element.type) ? element.value : "";
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? "";
  const isComposed = element.shadowRoot instanceof ShadowRoot || element.localName === "slot" || elements.querySelector.call(element, "slot");
  if (!isComposed) return element instanceof HTMLElement ? Reflect.get(HTMLElement.prototype, "innerText", element) : (element.textContent ?? "");
  // `innerText` stops at shadow roots and slots.
  let text = "";
  const slotted = element instanceof HTMLSlotElement ? element.assignedNodes({ flatten: true }) : null;
  for (const node of slotted ?? (element.shadowRoot ?? element).childNodes) {
    if (node instanceof Text) text += node.data;
    else if (node instanceof Element) {
      const { display } = getComputedStyle(node);
      if (display !== "none") text += /^(inline|contents)/.test(display) ? displayedText(node) : `\n${displayedText(node)}\n`;
    }
  }
  return text;
}

/** A combobox may show its choice beside an input that is only for searching. @param {Element} input */
function choiceBeside(input) {
  const { height } = elements.getBoundingClientRect.call(input);
  for (let frame = elementAbove(input), levels = 3; frame && levels--; frame = elementAbove(frame)) {
    const isWidget = !frame.querySelector("label,[class*=placeholder i]") && !fits(frame, "label") && frame.querySelectorAll(FIELDS).length === 1;
    const box = elements.getBoundingClientRect.call(frame);
    if (!isWidget || box.height > height + 16 || !/select|combo|picker/i.test(attributeOf(frame, "class") ?? "")) return "";
    if (oneLine(displayedText(frame))) return oneLine(displayedText(frame));
  }
  return "";
}

/** @param {Element} element */
function valueOf(element) {
  const field = fieldIn(element);
  if (field && fits(field, "input[role=combobox]")) return /** @type {HTMLInputElement} */ (field).value || choiceBeside(field);
  if (field && fits(field, "input,textarea,select")) return /** @type {HTMLInputElement} */ (field).value;
  if (field) return displayedText(field).replace(/\u00a0/g, " ").replace(/\n$/, "");
  return attributeOf(element, "aria-valuenow") ?? (fits(element, "output,[role=combobox]") ? oneLine(displayedText(element)) : undefined);
}

/** Whether the element is, is in or holds something that the settings ignore. @param {Element} element */
export function touchesIgnored(element) {
  const { ignore } = options;
  return !!ignore && !!(nearest(element, (part) => fits(part, ignore)) ?? elements.querySelector.call(element, ignore));
}

/** @param {Element} element @param {"text" | "value" | "enabled" | "checked"} what @returns {import("./reply.js").Reply} */
export function inspect(element, what) {
  if (what === "enabled") return { seen: isEnabled(element) };
  if (what === "checked") return { seen: checkedState(element) };
  if (what === "text") {
    const isPrivate = touchesIgnored(element) || /** @type {HTMLElement} */ (element).isContentEditable === true;
    return { seen: displayedText(element), shown: isPrivate ? textOf(itemOf(element)) : undefined };
  }
  const isSecret = touchesIgnored(element) || fits(fieldIn(element) ?? element, "[type=password i]");
  return { seen: valueOf(element), shown: isSecret ? "{hidden}" : undefined };
}

// Finds an option by its label, in a native select or in the list that a combobox has opened.

import { changeLog } from "../live/changes.js";
import { hasAppeared, noteInput } from "../live/novelty.js";
import { selectDeep } from "../query.js";
import { append, elements } from "../tree.js";
import { announceChange, prepareChange, takeFocus } from "./fill.js";
import { attributeOf, displayedText, encloses, fits, nearest, oneLine, touchesIgnored } from "./state.js";

/** @typedef {import("./reply.js").Reply} Reply */

const LABELS_LISTED = 12;

/** @param {Element} element */
function isDrawn(element) {
  const box = elements.getBoundingClientRect.call(element);
  return box.width > 1 && box.height > 1 && elements.checkVisibility.call(element, { visibilityProperty: true });
}

/** The combobox that a script has put after a native select, in its place. @param {Element} control */
export function widgetOf(control) {
  const isReplaced = control instanceof HTMLSelectElement && (attributeOf(control, "aria-hidden") === "true" || !isDrawn(control));
  return (isReplaced && control.nextElementSibling?.querySelector("[role=combobox]")) || control;
}

/** @param {Element} option */
const optionLabel = (option) => oneLine(option instanceof HTMLOptionElement ? option.label : displayedText(option));

/** The one option with the label. Failing that, one that has it as its name or on a line of its own. @param {Element[]} options @param {string} label @returns {Element | Reply} */
function optionNamed(options, label) {
  /** @type {[Element[], Element[]]} */
  const [whole, partly] = [[], []];
  let labels = "";
  for (const [at, option] of options.entries()) {
    const text = optionLabel(option);
    if (text === label) append(whole, option);
    else if (attributeOf(option, "aria-label") === label || oneLine(displayedText(option).trim().split("\n")[0] ?? "") === label) append(partly, option);
    if (at < LABELS_LISTED && !touchesIgnored(option)) labels += `${text}\n`;
  }
  const named = whole.length ? whole : partly;
  return named[0] && named.length === 1 ? named[0] : { obstacle: named.length ? "many-options" : "no-option", detail: labels };
}

/** @param {HTMLSelectElement} select @param {string} label @returns {Reply} */
export function selectNatively(select, label) {
  const option = optionNamed([...select.options], label);
  return option instanceof HTMLOptionElement ? chooseOption(select, option) : /** @type {Reply} */ (option);
}

/** @param {HTMLSelectElement} select @param {HTMLOptionElement} option @returns {Reply} */
export function chooseOption(select, option) {
  if (fits(option, ":disabled")) return { obstacle: "disabled-option" };
  takeFocus(select);
  if (option.selected) return { next: "done" };
  return prepareChange(option, () => {
    noteInput(false);
    option.selected = true;
    announceChange(select);
  });
}

/** The list that the combobox says is its own, or else the one that has just opened. @param {Element} combobox @param {boolean} wasClicked */
export function listOf(combobox, wasClicked) {
  if (fits(combobox, "[role=listbox]")) return combobox;
  if (!wasClicked && attributeOf(combobox, "aria-expanded") !== "true") return null;
  const tree = /** @type {Document} */ (Node.prototype.getRootNode.call(combobox));
  for (const id of `${attributeOf(combobox, "aria-controls") ?? ""} ${attributeOf(combobox, "aria-owns") ?? ""}`.split(" ")) {
    const named = id && (tree.getElementById?.(id) ?? document.getElementById(id));
    // A list that is drawn in part may keep a list of no size beside it, for screen readers.
    const list = named && elements.checkVisibility.call(named) && nearest(named, isDrawn);
    if (list && !encloses(list, combobox)) return list;
  }
  for (const list of wasClicked ? selectDeep(null, "[role=listbox],[role=menu]") : []) {
    if (isDrawn(list) && hasAppeared(list, changeLog.inputAt)) return list;
  }
  return null;
}

/** @param {Element} list @param {string} label @returns {Element | Reply} */
export function optionIn(list, label) {
  /** @type {Element[]} */
  const options = [];
  for (const option of elements.querySelectorAll.call(list, "[role=option],[role^=menuitem],[role=treeitem]")) if (isDrawn(option)) append(options, option);
  if (!options.length) {
    for (const part of elements.querySelectorAll.call(list, "*")) {
      let hasText = false;
      for (const node of part.childNodes) hasText ||= node instanceof Text && /\S/.test(node.data);
      if (hasText && isDrawn(part) && !part.closest("[role=listbox] [role=option]")) append(options, part);
    }
  }
  return optionNamed(options, label);
}

/** Whether a click would take the option out of a choice of several. @param {Element} option */
export function isChosenAlready(option) {
  return !!nearest(option, (part) => fits(part, "[aria-selected=true]")) && !!nearest(option, (part) => fits(part, "[aria-multiselectable=true]"));
}

/** Shows the next part of a list that is drawn in part, and the first after the last. @param {Element} list */
export function turnPage(list) {
  for (const part of [list, ...elements.querySelectorAll.call(list, "*")]) {
    const { scrollTop, clientHeight, scrollHeight } = part;
    if (clientHeight < 20 || scrollHeight <= clientHeight + 20 || getComputedStyle(part).overflowY === "visible") continue;
    part.scrollTo({ top: scrollTop + clientHeight >= scrollHeight - 1 ? 0 : scrollTop + 0.9 * clientHeight, behavior: "instant" });
    return true;
  }
  return false;
}

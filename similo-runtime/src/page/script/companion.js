// The field or the few words that a control stands with, where it is in no record.

import { CONTROL, chain, segment, segmentsOf } from "./context.js";
import { FIELDS, labelOf } from "./label.js";
import { clean, hasLetters, isOpaque, textOf } from "./own.js";
import { BADGES, entry } from "./record.js";
import { roleOf } from "./role.js";
import { HEADINGS, MESSAGES, isDialog, titleIn } from "./titles.js";
import { contentOf, eachChild, elements, firstIn, isInside, itemOf, labelsOf, options, parentOf, previousOf, select } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/** The most elements in a wrapper that holds one control and what it is about. */
const WRAPPER_ELEMENTS = 12;

/** The words above a run of radio buttons, whose own labels may be only Yes and No. @param {Item} radio */
function wordsAbove(radio) {
  for (let at = /** @type {Item | null} */ (radio), levels = 3; at && levels-- && !/^(fieldset|form|td|li)$/.test(at.tag); at = parentOf(at)) {
    for (let before = previousOf(at), left = 12; before && left--; before = previousOf(before)) {
      const control = /** @type {HTMLLabelElement} */ (before.element).control ?? firstIn(before, FIELDS) ?? (before.tag === "input" ? before.element : null);
      if (control ? itemOf(control).attributes.name !== radio.attributes.name : titleIn(before) || firstIn(before, "a,button")) return "";
      if (!control && isRendered(before) && textOf(before) && !elements.matches.call(before.element, MESSAGES)) {
        return segmentsOf(before).length === 1 && /^(label|p|div)$/.test(before.tag) && !/\d/.test(textOf(before)) ? entry("beside", segment(textOf(before))) : "";
      }
    }
  }
  return "";
}

/** The field or the few words that a button shares a small wrapper with, as "Apply" does with "Coupon". @param {Item} item */
export function companionOf(item) {
  // "All countries" is the only label of a filter.
  const prompt = item.tag === "select" && !labelOf(item) && /** @type {HTMLSelectElement} */ (item.element).options[0]?.text;
  if (prompt) return /^\W*(all|any|select|choose)\b/i.test(prompt) ? entry("beside", segment(prompt)) : "";
  const label = /^(checkbox|radio)$/.test(roleOf(item)) && labelOf(item).length > 70 && labelsOf(item)[0];
  // A consent may differ only past the part of its label that is read.
  const end = label && !options.ignore ? clean(contentOf(label), 400).slice(labelOf(item).length) : "";
  if (hasLetters(end, 3)) return entry("beside", segment(end.slice(-60).replace(/^\S*/, "")));
  if (roleOf(item) === "radio" && item.attributes.name) return wordsAbove(item);
  return /^(button|link|switch)$/.test(roleOf(item)) ? inItsWrapper(item) || fieldsOfItsForm(item) : "";
}

/** A form of one field may gain others. These entries are never stored. @param {Item} button */
function fieldsOfItsForm(button) {
  const { form, type } = /** @type {HTMLButtonElement} */ (button.element);
  const fields = form && type === "submit" ? select(form, FIELDS) : [];
  let entries = "";
  for (const field of fields.length <= 4 ? fields : []) entries = chain(entries, entry("among", segment(labelOf(itemOf(field)))));
  return entries;
}

/** @param {Item} item */
function inItsWrapper(item) {
  for (let wrapper = parentOf(item), levels = 2; wrapper && levels--; wrapper = parentOf(wrapper)) {
    const isHome = /^(body|main|section|fieldset|aside)$/.test(wrapper.tag) || isDialog(wrapper) || wrapper.element === options.scope;
    if (isHome || wrapper.element.childElementCount > WRAPPER_ELEMENTS) return "";
    if (select(wrapper.element, "*").length > WRAPPER_ELEMENTS || firstIn(wrapper, HEADINGS) || segmentsOf(wrapper).length > 3) return "";
    const [field, second] = select(wrapper.element, FIELDS);
    if (second || field === item.element) return "";
    const name = field && (labelOf(itemOf(field)) || itemOf(field).attributes.placeholder);
    if (name) return entry("field", segment(name));
    const words = wordsBefore(wrapper, item);
    // "Page 2 of 5" and "Saved just now" say how things stand.
    if (/\d\s*(\/|\p{L}{2,3})\s*\d| (ago|now)$/u.test(words)) return "";
    if (words) return entry(field ? "field" : "beside", words);
  }
  return "";
}

/** The first words in a wrapper, if they are no control's and come before the item. @param {Item} wrapper @param {Item} item @returns {string} */
function wordsBefore(wrapper, item) {
  let words = "";
  eachChild(wrapper, (child) => {
    if (typeof child === "string") words = segment(child);
    else if (child === item || isInside(item, child.element)) return true;
    else if (isRendered(child) && !isOpaque(child) && !CONTROL.test(roleOf(child)) && !elements.matches.call(child.element, `${MESSAGES},${BADGES},[role=status],[aria-live],time`)) {
      words = firstIn(child, "a,button") || /^[A-Z]{2}$/.test(segmentsOf(child)[0] ?? "") ? wordsBefore(child, item) : (segmentsOf(child)[0] ?? "");
    }
    // The initials in an avatar are no name.
    if (!hasLetters(words, 2) || /^[A-Z]{2}$/.test(words)) words = "";
    return !!words;
  });
  return words;
}

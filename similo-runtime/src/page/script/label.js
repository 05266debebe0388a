// The name that markup gives an element, and the one that a person would read where it gives none.

import { ANY, clean, hasLetters, inputType, isOpaque, joinText, textOf } from "./own.js";
import { roleOf } from "./role.js";
import { contentOf, elements, firstIn, itemOf, labelsOf, nextOf, options, parentOf, previousNode, previousOf, select, typeOf } from "./tree.js";
import { isIgnored, isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

export const FIELDS = "input:not([type=hidden],[type=submit],[type=button]),select,textarea,[role=combobox],[role=textbox]";
export const TEXT_FIELD = "input:not([type]),input[type=text]";
const FIELD_ROLE = /box$|^(spinbutton|slider|file|radio|switch)$/;

/** @param {Item} item @returns {string} */
export function labelOf(item) {
  if (item.label === undefined) {
    const given = isIgnored(item) ? "" : withoutValue(item, clean(withoutIgnored(item, givenLabel(item))));
    item.label = given || (isIgnored(item) ? "" : clean(impliedLabel(item)));
    item.labelIsImplied = !given && !!item.label;
  }
  return item.label;
}

/** @param {Item} item */
function givenLabel(item) {
  const { element, attributes } = item;
  let label = "";
  for (const id of attributes["aria-labelledby"]?.split(" ") ?? []) {
    const tree = /** @type {Document} */ (Node.prototype.getRootNode.call(element));
    const source = id && tree.getElementById?.(id);
    if (source && isIgnored(itemOf(source))) label += ` ${ANY}`;
    else if (source && !isOpaque(itemOf(source))) label += ` ${joinText(itemOf(source), true)}`;
  }
  label = label.trim() || (attributes["aria-label"] ?? "");
  const source = !label && /^(input|select|textarea|meter|progress|output)$/.test(item.tag) && labelsOf(item)[0];
  return source ? textOfLabel(itemOf(source)) : label;
}

/** @param {Item} label */
function textOfLabel(label) {
  if (isOpaque(label)) return isIgnored(label) ? ANY : "";
  const text = textOf(label) || joinText(label, true);
  // A validation message comes and goes.
  const message = firstIn(label, "[role=alert],[class*=error],[class*=invalid-]");
  return message && textOf(itemOf(message)) !== text ? text.replace(textOf(itemOf(message)), "") : text;
}

/** The button of a row, a card or a dialog may repeat an ignored text there, as in "Edit Ann Lee". @param {Item} item @param {string} label */
export function withoutIgnored(item, label) {
  const row = label && options.ignore && elements.closest.call(item.element, "tr,li,article,dialog,[role=row],[role=listitem],[role$=dialog],[class*=card i]:not([class*=card-],[class*=CardA])");
  for (const ignored of row ? select(row, options.ignore) : []) {
    const text = clean(contentOf(ignored));
    if (text.length > 2) label = label.replaceAll(text, ANY);
  }
  return label;
}

/** What a select or a slider is set to is no part of its name. @param {Item} item @param {string} label */
function withoutValue(item, label) {
  const isChooser = /^(combobox|slider|spinbutton)$/.test(roleOf(item)) || item.attributes["aria-haspopup"] === "listbox";
  if (!label || !isChooser) return label;
  const { selectedOptions, value } = /** @type {HTMLSelectElement} */ (item.element);
  const shown = clean(item.tag === "input" ? value : (selectedOptions?.[0]?.text ?? item.attributes["aria-valuenow"] ?? textOf(item)));
  const at = shown && label !== shown ? label.lastIndexOf(shown) : -1;
  const [before, after] = [label.slice(0, at), label.slice(at + shown.length)];
  return at < 0 || /[\p{L}\p{N}]$/u.test(before) || /^\p{N}|^\p{L}{3}/u.test(after) ? label : before + ANY + after;
}

/** Words right before a field name it better than a label further off. @param {Item} item */
function hasWordsBefore(item) {
  const node = previousNode(item.element);
  return !!node && typeOf(node) === 3 && hasLetters(node.data, 2);
}

/** A label above two fields, such as a minimum and a maximum, is the name of neither. @param {Item} item */
function isFollowedByAField(item) {
  const next = nextOf(item);
  return !!next && isRendered(next) && FIELD_ROLE.test(roleOf(next)) && next.tag === item.tag;
}

/** @param {Item} item */
function impliedLabel(item) {
  const role = roleOf(item);
  const isField = FIELD_ROLE.test(role);
  if (!isField && (!/^(button|link|clickable|menuitem|tab)$/.test(role) || hasLetters(textOf(item), 1) || item.attributes.title)) return "";
  if (item.tag === "input" && item.attributes.value === undefined && /^(submit|reset)$/.test(inputType(item))) {
    return inputType(item) === "submit" ? "Submit" : "Reset";
  }
  const rivals = isField ? FIELDS : "a,button,input,[role=button]";
  for (let at = item, wrapper = parentOf(item), levels = 3; wrapper && levels--; at = wrapper, wrapper = parentOf(at)) {
    if (/^(body|form|fieldset|nav|tr|ul|section)$/.test(wrapper.tag) && at !== item) break;
    const before = isField && previousOf(at);
    const label = before && (before.tag === "label" ? before.element : firstIn(before, FIELDS) ? null : firstIn(before, ":scope > label"));
    const isFree = label && !(/** @type {HTMLLabelElement} */ (label).control) && isRendered(itemOf(label));
    if (isField && hasWordsBefore(at)) break;
    if (isFree && !/^(checkbox|radio)$/.test(role)) return isFollowedByAField(at) ? "" : textOfLabel(itemOf(label));
    if (select(wrapper.element, rivals).length > 1 || /^(body|form|nav|section)$/.test(wrapper.tag)) break;
    const isPlain = /^(|clickable|listitem|combobox)$/.test(roleOf(wrapper)) && (isField || !hasLetters(textOf(wrapper), 1));
    if (isPlain && wrapper.attributes["aria-label"]) return wrapper.attributes["aria-label"];
  }
  return isField ? "" : generatedText(item, "::before") || generatedText(item, "::after");
}

/** @param {Item} item @param {string} pseudo */
function generatedText(item, pseudo) {
  return /^"([^"]*\p{L}{2}[^"]*)"$/u.exec(getComputedStyle(item.element, pseudo).content)?.[1] ?? "";
}

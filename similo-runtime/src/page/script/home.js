// What an element belongs to: its record, labelled group, form, tab panel and dialog, nearest first.
// Each is written as `sort: title`. Rust names a record from the text of its row.

import { companionOf } from "./companion.js";
import { CONTROL, SEPARATOR, areAlike, cellsOf, chain, groupRowOf, isRecord, looseRowOf, recordOf, segment, segmentsOf } from "./context.js";
import { FIELDS, labelOf } from "./label.js";
import { changeLog } from "./live/changes.js";
import { ANY, clean, hasLetters, isOpaque } from "./own.js";
import { entry, minorCells, unstoredName } from "./record.js";
import { roleOf } from "./role.js";
import { HEADINGS, cardTitle, headingInside, isChrome, isDialog, openerBefore, pageTitle, tabOf, titleBefore } from "./titles.js";
import { eachChild, firstIn, firstOf, isInside, itemOf, nextOf, options, parentOf, previousOf, select, styleOf } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

const GROUP_ROLE = /^(group|radiogroup|region|menu|listbox|toolbar|grid|table|tree|list|search|form|article)$/;

/** @param {Item} item */
export function homeOf(item) {
  const record = recordOf(item);
  const isOwn = record && (!options.scope || isInside(record, options.scope)) && isTrueRecord(record, item);
  if (isOwn) return chain(chain(hasNeighbours(record) ? "record: " : "only-record: ", surroundingsOf(record)), chain(minorCells(record), unstoredName(item)));
  const isInLooseRow = !record && !options.scope && !isChrome(item) && looseRowOf(item);
  return chain(chain(isChrome(item) ? "" : isInLooseRow ? "record: " : companionOf(item), surroundingsOf(item)), unstoredName(item));
}

/** A menu in a portal belongs to the row of its button. One that the test opened is the test's choice. @param {Item} popup */
function rowOfItsButton(popup) {
  if (changeLog.inputAt >= 0 || options.scope || recordOf(popup)) return "";
  const [id, label] = [popup.attributes.id, popup.attributes["aria-labelledby"]];
  const tied = `[aria-controls="${CSS.escape(id || " ")}"][aria-expanded=true],[id="${CSS.escape(label || " ")}"]`;
  const button = select(document, tied)[0] ?? select(document, "[aria-haspopup][aria-expanded=true]")[0];
  const record = button && !isInside(itemOf(button), popup.element) && recordOf(itemOf(button));
  return record && isTrueRecord(record, itemOf(button)) ? entry("group", cellsOf(record)[0] ?? "") : "";
}

/** A menu repeats its items too, and may be headed by whoever is logged in. @param {Item} record @param {Item} item */
function isTrueRecord(record, item) {
  if (roleOf(record) === "row") return true;
  const isLayout = /-row$/.test(roleOf(record)) || isMenuEntry(record, item) || (isChrome(record) && !isActionOfALink(record, item));
  // The columns of a layout repeat too, and hold several headings.
  return !isLayout && select(record.element, HEADINGS).length <= 2 && !isFormRow(record) && !(record.tag === "form" && firstIn(record, HEADINGS));
}

/** A sidebar may list chats or projects, each with a button. @param {Item} record @param {Item} item */
function isActionOfALink(record, item) {
  return record.tag === "li" && item.tag === "button" && !item.attributes["aria-expanded"] && firstOf(record)?.tag === "a" && !firstIn(record, "ul,[role=menu]");
}

/** Unlike a row that has a menu of its own. @param {Item} record @param {Item} item */
function isMenuEntry(record, item) {
  return roleOf(item).startsWith("menuitem") && (!firstIn(record, "[role=menu]") || /^menu/.test(roleOf(parentOf(record) ?? record)));
}

/** The rows of a form repeat too, and each opens with the label of its field. @param {Item} record */
function isFormRow(record) {
  const field = firstIn(record, FIELDS);
  const label = field && !/^(checkbox|radio|switch)$/.test(roleOf(itemOf(field))) && segment(labelOf(itemOf(field)));
  const [first] = segmentsOf(record);
  return !!label && !!first && label.startsWith(first) && !itemOf(field).attributes["aria-label"];
}

/** @param {Item} record */
function hasNeighbours(record) {
  for (const other of [previousOf(record), nextOf(record)]) {
    if (!other || !isRendered(other) || !segmentsOf(other).length || roleOf(other) !== roleOf(record)) continue;
    if (/^(row|listitem|article|treeitem)$/.test(roleOf(record)) || areAlike(record, other)) return true;
  }
  return false;
}

/** @param {Item} item @returns {string} */
function surroundingsOf(item) {
  if (item.surroundings === undefined) {
    const parent = parentOf(item);
    if (!parent || item.tag === "body" || item.element === options.scope || isChrome(item)) item.surroundings = "";
    else if (isDialog(item)) item.surroundings = dialogEntries(item);
    else if (styleOf(item).position === "fixed") item.surroundings = ownEntry(item);
    else {
      const title = /^(tr|td|th|li|h\d|legend)$/.test(item.tag) ? groupRowOf(item) : titleBefore(item);
      const outer = isRecord(parent) && /^(li|article)$/.test(parent.tag) && /^(ul|ol|table)$/.test(item.tag) ? segmentsOf(parent)[0] : "";
      const nearest = joined(openerBefore(item), entry("group", title || outer || cardTitle(parent, item)));
      item.surroundings = joined(ownEntry(item), joined(nearest, surroundingsOf(parent)));
    }
  }
  return item.surroundings;
}

/** A group's heading is often its label too. @param {string} inner @param {string} outer */
function joined(inner, outer) {
  const title = inner.slice(inner.indexOf(": ")) + SEPARATOR;
  return inner && (outer + SEPARATOR).includes(title) ? outer : chain(inner, outer);
}

/** Its title and, where it only asks something, the question. @param {Item} dialog */
function dialogEntries(dialog) {
  const segments = segmentsOf(dialog);
  const title = segment(labelOf(dialog)) || headingInside(dialog) || (firstIn(dialog, FIELDS) ? "" : (segments[0] ?? ""));
  const isQuestion = segments.length < 8 && select(dialog.element, FIELDS).length <= 1;
  const text = isQuestion ? (proseOf(dialog).split(END)[0] ?? "").replace(title, "").trim() : "";
  const question = clean(text, 240).replace(/\|/g, "¦");
  return chain(entry("question", hasLetters(question, 1) ? question + (question.length < text.length ? ` ${ANY}` : "") : ""), `dialog: ${title}`);
}

/** Marks where a field or a list starts. */
const END = "\0";

/** Its text, without that of its controls and passing messages. @param {Item} item @returns {string} */
function proseOf(item) {
  let text = "";
  eachChild(item, (child) => {
    if (typeof child === "string") text += child;
    else if (/^(label|input|select|textarea|table|ul|ol)$/.test(child.tag) && isRendered(child)) text += END;
    else if (isRendered(child) && !isOpaque(child) && !CONTROL.test(roleOf(child)) && !/^(alert|status)$/.test(roleOf(child))) {
      text += styleOf(child).display === "inline" ? proseOf(child) : ` ${proseOf(child)} `;
    }
    return text.length > 1000;
  });
  return text.replace(/\s+/g, " ");
}

/** @param {Item} item */
function ownEntry(item) {
  const role = roleOf(item);
  if (role === "tabpanel" || /(^| )tab-pane( |$)/.test(item.attributes.class ?? "")) return entry("tab", segment(labelOf(item)) || tabOf(item));
  const label = (item.tag === "section" || GROUP_ROLE.test(role)) && (item.attributes["aria-label"] || item.attributes["aria-labelledby"]) ? segment(labelOf(item)) : "";
  if (role === "menu") return chain(entry("group", label), rowOfItsButton(item));
  if (role !== "form") return entry("group", label);
  return entry("form", label || headingInside(item) || (surroundingsAround(item) ? "" : pageTitle()));
}

/** @param {Item} item */
function surroundingsAround(item) {
  const parent = parentOf(item);
  return titleBefore(item) || (parent ? surroundingsOf(parent) : "") || options.scope;
}

// What an element belongs to: its record, labelled group, form, tab panel and dialog, nearest first.
// Each is written as `sort: title`. Rust names a record from the text of its row.

import { CONTROL, SEPARATOR, areAlike, cellsOf, chain, groupRowOf, isRecord, looseRowOf, recordOf, segment, segmentsOf } from "./context.js";
import { FIELDS, labelOf } from "./label.js";
import { changeLog } from "./live/changes.js";
import { ANY, clean, hasLetters, isOpaque, textOf } from "./own.js";
import { BADGES, entry, minorCells, unstoredName } from "./record.js";
import { roleOf } from "./role.js";
import { eachChild, elements, firstIn, firstOf, isInside, itemOf, nextOf, options, parentOf, previousOf, select, styleOf } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

const HEADINGS = "h1,h2,h3,h4,h5,h6,legend,[role=heading]";
const GROUP_ROLE = /^(group|radiogroup|region|menu|listbox|toolbar|grid|table|tree|list|search|form|article)$/;
/** The most elements in a wrapper that holds one control and what it is about. */
const WRAPPER_ELEMENTS = 12;
const CARD = /(^| |-|Mui)(card|tile|chip|toast|snackbar|drawer|sheet)( |$|-root)/i;
/** These come and go beside a control. */
const MESSAGES = "[role=alert],[class*=error],[id*=error],[class*=invalid],[class*=alert]";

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
  return !isLayout && select(record.element, HEADINGS).length <= 2 && !isFormRow(record);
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

/** In the header, footer or navigation of the whole page. @param {Item} item @returns {boolean} */
function isChrome(item) {
  if (item.chrome === undefined) {
    const parent = parentOf(item);
    let isLandmark = /^(header|footer|nav)$/.test(item.tag) || /^(banner|contentinfo|navigation)$/.test(item.attributes.role ?? "");
    for (let above = parent; above && isLandmark; above = parentOf(above)) {
      isLandmark = !/^(main|section|article|form)$/.test(above.tag) && !isDialog(above) && !/^(main|tabpanel)$/.test(roleOf(above));
    }
    item.chrome = isLandmark || (!!parent && !isDialog(item) && isChrome(parent));
  }
  return item.chrome;
}

/** @param {Item} item */
function isDialog(item) {
  if (item.attributes.role === "menu") return false;
  return /dialog$/.test(roleOf(item)) || item.attributes["aria-modal"] === "true" || /(^| )modal( |$)/.test(item.attributes.class ?? "");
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

/** The open accordion, the chosen tab or the current step right before a panel. @param {Item} panel */
function openerBefore(panel) {
  const before = previousOf(panel);
  if (!before || !firstOf(panel) || /^(button|a|li|tr|td)$/.test(panel.tag) || roleOf(panel) === "tabpanel" || !isRendered(before)) return "";
  const { attributes } = before;
  if (attributes["aria-expanded"] === "true" && roleOf(before) === "button" && !attributes["aria-haspopup"]) return entry("group", segment(textOf(before)));
  const current = segmentsOf(before).length < 8 && firstIn(before, "[role=tab][aria-selected=true],[aria-current=step]");
  return current && !firstIn(before, "[role=tabpanel]") && !firstIn(panel, "[role=tabpanel]") ? entry("tab", segment(textOf(itemOf(current)))) : "";
}

/** The words that a card, a chip or a toast opens with, for a part of it that does not hold them. @param {Item} card @param {Item} part */
function cardTitle(card, part) {
  const classes = card.attributes.class ?? "";
  const isCard = card.tag === "article" || roleOf(card) === "status" || CARD.test(classes) || (/(^| )rounded/.test(classes) && /(^| )(border|shadow)/.test(classes));
  const title = isCard && !isDialog(card) && segmentsOf(card)[minorCells(card).startsWith(entry("minor", segmentsOf(card)[0] ?? "")) ? 1 : 0];
  if (!title || !hasLetters(title, 2) || /\d/.test(title) || segmentsOf(part)[0] === title) return "";
  for (const other of select(card.element, `h1,a,label,th,li,[role=tab],${MESSAGES}`)) {
    if (segmentsOf(itemOf(other))[0] === title) return "";
  }
  return isSmallCard(card) ? title : "";
}

/** A panel around a whole table or page opens with whatever comes first. @param {Item} card */
const isSmallCard = (card) => !firstIn(card, "table,[role=grid],nav") && select(card.element, FIELDS).length <= 2;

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
  const question = clean(text, 120).replace(/\|/g, "¦");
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

/** A form with no title of its own goes by the page's. */
function pageTitle() {
  for (const heading of select(document, "h1")) {
    const item = itemOf(heading);
    // A heading that is only a link is the site's name.
    const link = firstIn(item, "a");
    if (isRendered(item) && !(link && textOf(itemOf(link)) === textOf(item))) return segment(textOf(item));
  }
  return "";
}

/** The caption of the tab that shows a panel. @param {Item} panel */
function tabOf(panel) {
  const id = CSS.escape(panel.attributes.id ?? "");
  let tab = id ? select(document, `[aria-controls="${id}"],[href="#${id}"],[data-bs-target="#${id}"]`)[0] : undefined;
  for (let above = parentOf(panel), levels = 3; !tab && above && levels-- && !options.isBlind; above = parentOf(above)) {
    tab = firstIn(above, "[role=tab][aria-selected=true]") ?? undefined;
  }
  return tab ? segment(textOf(itemOf(tab)) || labelOf(itemOf(tab))) : "";
}

/** The heading that it starts with. @param {Item} item */
function headingInside(item) {
  const { 0: heading, 1: next } = select(item.element, `${HEADINGS},[class*=title]`);
  // The first of several parts does not name them all.
  const hasPeer = heading && next && heading.localName === "legend" && next.localName === "legend";
  const isMessage = heading && elements.matches.call(heading, `form :is(${MESSAGES}) *,[role=alert]`) && roleOf(item) === "form";
  const title = heading && !hasPeer && !isMessage && isRendered(itemOf(heading)) ? segment(textOf(itemOf(heading))) : "";
  const [first, second] = segmentsOf(item);
  const opensWith = (/** @type {string | undefined} */ text) => !!text && title.startsWith(text);
  return opensWith(first) || (!hasLetters(first ?? "", 2) && opensWith(second)) ? title : "";
}

/** The nearest title among an element's earlier siblings. @param {Item} item */
function titleBefore(item) {
  let [title, last] = ["", item];
  for (let before = previousOf(item); before; before = previousOf(before)) {
    title = titleIn(before) || (before.title ?? "");
    last = before;
    if (title || before.title !== undefined) break;
  }
  for (let at = item; at !== last; at = previousOf(at) ?? last) at.title = title;
  return title;
}

/** The title that an element is, or that it is the header around. The page's own `h1` is no group's. @param {Item} item */
function titleIn(item) {
  if (!isRendered(item) || item.tag === "h1" || roleOf(item) === "alert") return "";
  if (roleOf(item) === "heading" || item.tag === "summary") return withoutBadge(item);
  if (isPlainTitle(item)) return segment(textOf(item));
  if (!firstOf(item) && !item.attributes.class) return "";
  const isHeader = item.tag === "header" || /(^|[ _-])(title|header|heading|head)( |$)/i.test(item.attributes.class ?? "");
  if (segmentsOf(item).length > (isHeader ? 3 : 1) || /^(section|form|fieldset|table|nav|aside|dialog|ul|ol|article)$/.test(item.tag)) return "";
  // The card before this one may have nothing but a title and a button.
  const isCard = isRecord(item) || (!!item.attributes.class && item.attributes.class === nextOf(item)?.attributes.class);
  if ((!isHeader && isCard && firstIn(item, "button,a")) || elements.matches.call(item.element, MESSAGES)) return "";
  const heading = firstIn(item, HEADINGS);
  if (isChrome(item) || isDialog(item) || firstIn(item, "h1") || (!isHeader && firstIn(item, FIELDS))) return "";
  return heading ? withoutBadge(itemOf(heading)) : isHeader ? (segmentsOf(item)[0] ?? "") : "";
}

/** @param {Item} heading */
function withoutBadge(heading) {
  const [text, badge] = [textOf(heading), firstOf(heading) && firstIn(heading, BADGES)];
  return segment(badge ? text.replace(textOf(itemOf(badge)), "") : text) || segment(text);
}

/** A question, or the bold line that a set of fields opens with. @param {Item} item */
function isPlainTitle(item) {
  if (!/^(p|div|label)$/.test(item.tag) || firstOf(item) || /** @type {HTMLLabelElement} */ (item.element).control) return false;
  const parent = !previousOf(item) && item.tag !== "label" && parentOf(item);
  if (/[?？]$/.test(textOf(item))) return !elements.matches.call(item.element, MESSAGES) && roleOf(item) !== "clickable";
  const next = nextOf(item);
  const opensFields = !!parent && !!next && !elements.matches.call(next.element, FIELDS) && select(parent.element, FIELDS).length > 1;
  return opensFields && Number(styleOf(item).fontWeight) >= 600 && !/\d/.test(textOf(item)) && !elements.matches.call(item.element, MESSAGES);
}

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
function companionOf(item) {
  if (roleOf(item) === "radio" && item.attributes.name) return wordsAbove(item);
  if (!/^(button|link|switch)$/.test(roleOf(item))) return "";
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

// What an element belongs to: its record, labelled group, form, tab panel and dialog, nearest first.
// Each is written as `sort: title`. Rust names a record from the text of its row.

import { CONTROL, SEPARATOR, areAlike, chain, isRecord, recordOf, segment, segmentsOf } from "./context.js";
import { FIELDS, labelOf } from "./label.js";
import { ANY, clean, isOpaque, textOf } from "./own.js";
import { roleOf } from "./role.js";
import { eachChild, firstIn, firstOf, isInside, itemOf, nextOf, options, parentOf, previousOf, select, styleOf } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

const HEADINGS = "h1,h2,h3,h4,h5,h6,legend,[role=heading]";
const GROUP_ROLE = /^(group|radiogroup|region|menu|listbox|toolbar|grid|table|tree|list|search|form|article)$/;
/** The most elements in a wrapper that holds one control and what it is about. */
const WRAPPER_ELEMENTS = 12;

/** @param {Item} item */
export function homeOf(item) {
  const record = recordOf(item);
  const isOwn = record && (!options.scope || isInside(record, options.scope)) && isTrueRecord(record, item);
  if (isOwn) return chain(hasNeighbours(record) ? "record: " : "only-record: ", surroundingsOf(record));
  return chain(isChrome(item) ? "" : companionOf(item), surroundingsOf(item));
}

/** A menu repeats its items too, and may be headed by whoever is logged in. @param {Item} record @param {Item} item */
function isTrueRecord(record, item) {
  if (roleOf(record) === "row") return true;
  const isLayout = /-row$/.test(roleOf(record)) || roleOf(item).startsWith("menuitem") || isChrome(record);
  // The columns of a layout repeat too, and hold several headings.
  return !isLayout && select(record.element, HEADINGS).length <= 2 && !isFormRow(record);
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
  return /dialog$/.test(roleOf(item)) || item.attributes["aria-modal"] === "true" || /(^| )modal( |$)/.test(item.attributes.class ?? "");
}

/** @param {string} sort @param {string} title */
const entry = (sort, title) => title && `${sort}: ${title}`;

/** @param {Item} item @returns {string} */
function surroundingsOf(item) {
  if (item.surroundings === undefined) {
    const parent = parentOf(item);
    if (!parent || item.tag === "body" || item.element === options.scope || isChrome(item)) item.surroundings = "";
    else if (isDialog(item)) item.surroundings = dialogEntries(item);
    else if (styleOf(item).position === "fixed") item.surroundings = ownEntry(item);
    else {
      const title = /^(tr|td|th|li|h\d|legend)$/.test(item.tag) ? "" : titleBefore(item);
      const outer = isRecord(parent) && /^(li|article)$/.test(parent.tag) && /^(ul|ol|table)$/.test(item.tag) ? segmentsOf(parent)[0] : "";
      item.surroundings = joined(ownEntry(item), joined(entry("group", title || outer || ""), surroundingsOf(parent)));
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
  const isQuestion = segments.length <= 6 && !firstIn(dialog, `${FIELDS},table,ul,ol`);
  const text = isQuestion ? proseOf(dialog).replace(title, "").trim() : "";
  const question = clean(text, 120).replace(/\|/g, "¦");
  return chain(entry("question", /\p{L}/u.test(question) ? question + (question.length < text.length ? ` ${ANY}` : "") : ""), `dialog: ${title}`);
}

/** Its text, without that of its controls and passing messages. @param {Item} item @returns {string} */
function proseOf(item) {
  let text = "";
  eachChild(item, (child) => {
    if (typeof child === "string") text += child;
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
  const hasPeer = heading && next && next.localName === heading.localName && next.className === heading.className;
  const title = heading && !hasPeer && isRendered(itemOf(heading)) ? segment(textOf(itemOf(heading))) : "";
  const [first, second] = segmentsOf(item);
  const opensWith = (/** @type {string | undefined} */ text) => !!text && title.startsWith(text);
  return opensWith(first) || (!/\p{L}{2}/u.test(first ?? "") && opensWith(second)) ? title : "";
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
  if (!isRendered(item) || item.tag === "h1") return "";
  if (roleOf(item) === "heading" || item.tag === "summary") return segment(textOf(item));
  if (!firstOf(item) && !item.attributes.class) return "";
  const isHeader = item.tag === "header" || /(^|[ _-])(title|header|heading|head)( |$)/i.test(item.attributes.class ?? "");
  if (segmentsOf(item).length > (isHeader ? 3 : 1) || /^(section|form|fieldset|table|nav|aside|dialog|ul|ol|article)$/.test(item.tag)) return "";
  const heading = firstIn(item, HEADINGS);
  if (isChrome(item) || isDialog(item) || firstIn(item, "h1") || (!isHeader && firstIn(item, FIELDS))) return "";
  return heading ? segment(textOf(itemOf(heading))) : isHeader ? (segmentsOf(item)[0] ?? "") : "";
}

/** The field or the few words that a button shares a small wrapper with, as "Apply" does with "Coupon". @param {Item} item */
function companionOf(item) {
  if (!/^(button|link)$/.test(roleOf(item))) return "";
  for (let wrapper = parentOf(item), levels = 2; wrapper && levels--; wrapper = parentOf(wrapper)) {
    const isHome = /^(body|main|section|fieldset|aside)$/.test(wrapper.tag) || isDialog(wrapper) || wrapper.element === options.scope;
    if (isHome || wrapper.element.childElementCount > WRAPPER_ELEMENTS) return "";
    if (select(wrapper.element, "*").length > WRAPPER_ELEMENTS || firstIn(wrapper, HEADINGS) || segmentsOf(wrapper).length > 3) return "";
    const [field, second] = select(wrapper.element, FIELDS);
    if (second) return "";
    const name = field && (labelOf(itemOf(field)) || itemOf(field).attributes.placeholder);
    if (name) return entry("field", segment(name));
    const words = wordsBefore(wrapper, item);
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
    else if (isRendered(child) && !isOpaque(child) && !CONTROL.test(roleOf(child)) && !/^(alert|status)$/.test(roleOf(child))) {
      words = firstIn(child, "a,button") ? wordsBefore(child, item) : (segmentsOf(child)[0] ?? "");
    }
    if (!/\p{L}{2}/u.test(words)) words = "";
    return !!words;
  });
  return words;
}

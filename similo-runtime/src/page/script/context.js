// What surrounds an element: its row, column, headings and region.

import { labelOf } from "./label.js";
import { clean, hasLetters, isLigature, isOpaque, textOf } from "./own.js";
import { roleOf } from "./role.js";
import { append, bare, contentOf, eachChild, elements, firstOf, itemOf, nextNode, nextOf, parentOf } from "./tree.js";
import { previousNode, previousOf, select, styleOf, typeOf } from "./tree.js";
import { isIgnored, isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

export const SEPARATOR = " | ";
const ROW_SEGMENTS = 8;
const RECORD_ELEMENTS = 60;
const SEGMENT_LIMIT = 60;
export const CONTROL = /^(button|link|tab|menuitem.*|textbox|searchbox|spinbutton|combobox|checkbox|radio|switch)$/;
const NEVER_RECORD = /^(td|th|thead|tbody|tfoot|p|h\d|label|button|html|body|main|nav|header|footer|svg|g)$/;

/** @type {Record<string, string | undefined>} */
const REGIONS = bare({
  header: "header", banner: "header", footer: "footer", contentinfo: "footer", nav: "nav", navigation: "nav",
  aside: "aside", complementary: "aside", main: "main", dialog: "dialog", alertdialog: "dialog", menu: "menu",
  toolbar: "toolbar", tablist: "tabs", alert: "alert", thead: "thead", tfoot: "tfoot",
});

/** @param {string} text */
export const segment = (text) => clean(text, SEGMENT_LIMIT).replace(/\|/g, "¦");

/** @param {string} first @param {string} rest */
export const chain = (first, rest) => (first && rest ? first + SEPARATOR + rest : first || rest);

/** @param {Item} item */
const firstClass = (item) => /\S*/.exec(item.attributes.class ?? "")?.[0];

/** Whether two siblings start the same way, two levels down. @param {Item} item @param {Item | null} other */
export function areAlike(item, other) {
  const [first, otherFirst] = [firstOf(item), other && firstOf(other)];
  if (!other || !first || !otherFirst || other.tag !== item.tag || firstClass(other) !== firstClass(item)) return false;
  if (first.tag !== otherFirst.tag || (item.tag === "span" && first.tag !== "div")) return false;
  return !!firstClass(item) || firstClass(first) === firstClass(otherFirst);
}

/** One of a run of like things: a row, a list item, a card. @param {Item} item */
export function isRecord(item) {
  if (item.record === undefined) {
    item.record =
      /^(tr|li|article)$/.test(item.tag) ||
      /^(row|listitem|article|treeitem)$/.test(item.attributes.role ?? "") ||
      (!NEVER_RECORD.test(item.tag) && (areAlike(item, previousOf(item)) || areAlike(item, nextOf(item))));
  }
  return item.record;
}

/** @param {Item} item */
const isButton = (item) => item.tag === "button" || item.attributes.role === "button";

/** The button that opens a panel holds the panel's title, where it has several parts. @param {Item} button */
function isTitleBar(button) {
  let parts = 0;
  if (button.attributes["aria-expanded"] && !button.attributes["aria-haspopup"]) {
    eachChild(button, (child) => void (parts += Number(typeof child !== "string" && hasLetters(textOf(child), 2))));
  }
  return parts > 1;
}

/** A search highlights the letters that were typed. @param {Item} part @param {string} before */
function isInsideAWord(part, before) {
  const after = /^(b|strong|em|u)$/.test(part.tag) && isRendered(part) && !/[^a-z]$/i.test(contentOf(part.element)) && (nextNode(part.element) ?? true);
  return !!after && ((after !== true && typeOf(after) === 3 && /^[a-z]/.test(after.data)) || (/[a-z]$/i.test(before) && /^[a-z]/.test(textOf(part))));
}

/** The first few separate pieces of text in an element, its buttons aside. @param {Item} item @returns {string[]} */
export function segmentsOf(item) {
  if (item.segments) return item.segments;
  /** @type {string[]} */
  const segments = (item.segments = []);
  let run = "";
  const endRun = () => {
    const text = /\S/.test(run) && segment(run);
    if (text && segments.length < ROW_SEGMENTS) append(segments, text);
    run = "";
  };
  if (item.tag === "img" && !isIgnored(item)) run = item.attributes.alt ?? "";
  else if (!isOpaque(item) && !isLigature(item) && (!isButton(item) || isTitleBar(item))) {
    eachChild(item, (child) => {
      if (typeof child === "string") run += child;
      else if (child.tag === "mark" || isInsideAWord(child, run)) run += textOf(child);
      else if (isRendered(child)) {
        endRun();
        for (const text of segmentsOf(child)) if (segments.length < ROW_SEGMENTS) append(segments, text);
      }
      return segments.length >= ROW_SEGMENTS;
    });
  }
  endRun();
  return segments;
}

/** @param {Item} item @param {RegExp} role @param {number} levels */
function closest(item, role, levels) {
  for (let at = /** @type {Item | null} */ (item); at && levels-- >= 0; at = parentOf(at)) {
    if (role.test(roleOf(at))) return at;
  }
  return null;
}

/** Columns of a layout repeat too, but hold far more than a record does. @param {Item} item */
function isSmall(item) {
  return (item.small ??= select(item.element, "*").length <= RECORD_ELEMENTS);
}

/** The button that a record opens with. @param {Item} record */
function firstButtonOf(record) {
  for (let at = firstOf(record), levels = 4; at && levels--; at = firstOf(at)) {
    // A checkbox or an avatar may come first.
    for (let next = nextOf(at); next && !textOf(at); next = nextOf(at)) at = next;
    if (isButton(at)) return textOf(record).startsWith(textOf(at)) && !at.attributes["aria-haspopup"] ? at : null;
  }
  return null;
}

/** The texts of a record, with its name even if that is a button. Its neighbours' buttons say something else. @param {Item} record */
export function cellsOf(record) {
  const button = firstButtonOf(record);
  const name = button && isRendered(button) && !isTitleBar(button) ? segment(textOf(button)) : "";
  const other = name && (nextOf(record) ?? previousOf(record));
  const rival = other && firstButtonOf(other);
  const isName = other ? !!rival && segment(textOf(rival)) !== name : /^(tr|li)$/.test(record.tag);
  if (!isName || !hasLetters(name, 2)) return segmentsOf(record);
  const cells = [name];
  for (const text of segmentsOf(record)) append(cells, text);
  return cells;
}

/** The texts before a button on its line of a grid or a description list, where rows have no element. @param {Item} item */
export function looseRowOf(item) {
  if (!/^(button|link|checkbox|switch)$/.test(roleOf(item))) return "";
  for (let cell = item, list = parentOf(item), levels = 3; list && levels--; cell = list, list = parentOf(cell)) {
    const isGrid = styleOf(list).display === "grid" && list.element.childElementCount > 3;
    if (!isGrid && list.tag !== "dl") continue;
    const columns = isGrid ? styleOf(list).gridTemplateColumns.split(" ").length : 4;
    const top = elements.getBoundingClientRect.call(cell.element).top;
    let row = "";
    for (let at = previousOf(cell), left = columns - 1; at && left--; at = previousOf(at)) {
      if (isGrid && elements.getBoundingClientRect.call(at.element).bottom <= top) break;
      if (segmentsOf(at).length > 2 || (roleOf(firstOf(at) ?? at) === roleOf(item) && !row)) return "";
      row = chain(segmentsOf(at)[0] ?? "", row);
      if (at.tag === "dt") break;
    }
    return row;
  }
  return "";
}

/** The row that has been opened to show this one. @param {Item} details */
function rowWithDetails(details) {
  const row = previousOf(details);
  const isOpened = row && roleOf(row) === "row" && (row.attributes["aria-expanded"] === "true" || elements.querySelector.call(row.element, "[aria-expanded=true]") || /expand|detail/i.test(details.attributes.class ?? ""));
  return isOpened ? row : null;
}

/** A grid draws its pinned columns as rows of their own. @param {Item} row */
function otherPartOf(row) {
  const grid = row.attributes["aria-rowindex"] && closest(row, /grid$/, 8);
  for (const part of grid ? select(grid.element, `[role=row][aria-rowindex="${Number(row.attributes["aria-rowindex"])}"]`) : []) {
    if (segmentsOf(itemOf(part)).length) return itemOf(part);
  }
  return null;
}

/** The row or card that the element belongs to. @param {Item} item */
export function recordOf(item) {
  if (item.recordAround === undefined) {
    let record = closest(item, /^(\w+-)?row$/, 5);
    if (record && roleOf(record) === "spanning-row") record = rowWithDetails(record) ?? record;
    for (let at = /** @type {Item | null} */ (item), levels = 8; !record && at && levels--; at = parentOf(at)) {
      const segments = isRecord(at) && isSmall(at) ? cellsOf(at) : [];
      if (segments.length > 1 || (segments[0] && segments[0] !== segment(textOf(item)))) record = at;
    }
    item.recordAround = record && !segmentsOf(record).length ? (otherPartOf(record) ?? record) : record;
  }
  return item.recordAround;
}

/** The text of its record. @param {Item} item */
export function rowOf(item) {
  const record = recordOf(item);
  if (record && record.row === undefined) {
    record.row = "";
    for (const text of cellsOf(record)) record.row = chain(record.row, text);
  }
  return record?.row ?? looseRowOf(item);
}

/** @param {Item} row */
export function headersOf(row) {
  const table = closest(row, /^(table|grid|treegrid)$/, 4);
  if (table && !table.headers) {
    /** @type {string[]} */
    const headers = (table.headers = []);
    const header = elements.querySelector.call(table.element, "th:not([scope=row]),[role=columnheader]");
    const headerRow = header && parentOf(itemOf(header));
    const cells = headerRow && firstOf(headerRow);
    // A `th` before each `td` labels its row, not a column.
    if (header && header.nextElementSibling?.localName !== "td") {
      for (let cell = cells; cell; cell = nextOf(cell)) append(headers, segment(textOf(cell)));
    }
  }
  return table?.headers ?? [];
}

/** A cell's column header, or all of them for a row. @param {Item} item */
export function columnOf(item) {
  let column = "";
  if (roleOf(item) === "row") for (const header of headersOf(item)) column = chain(column, header);
  const cell = closest(item, /^(cell|gridcell|rowheader)$/, 4);
  if (!cell || column) return column;
  let [before, after] = [0, 0];
  for (let other = previousOf(cell); other; other = previousOf(other)) before++;
  for (let other = nextOf(cell); other; other = nextOf(other)) after++;
  // In a row with spanning or missing cells, a cell's number is not its column's.
  const headers = headersOf(cell);
  return headers.length === before + 1 + after ? (headers[before] ?? "") : "";
}

/** The heading that an element is, or that it only wraps. @param {Item} item */
function headingIn(item) {
  if (!isRendered(item)) return "";
  if (roleOf(item) === "heading") return segment(textOf(item));
  const opener = item.attributes["aria-expanded"] || item.tag === "summary" ? item : firstOf(item);
  const isOpener = opener && (opener.tag === "summary" || opener.attributes["aria-expanded"] === "true");
  if (isOpener && textOf(opener) === textOf(item)) return segment(textOf(opener));
  if (isRecord(item) || /^(section|form|fieldset|table|nav|aside|dialog|ul|ol)$/.test(item.tag)) return "";
  const isHeader = /(^|[ _-])(title|header|heading|summary)( |$)/i.test(item.attributes.class ?? "");
  const segments = firstOf(item) || isHeader ? segmentsOf(item) : [];
  if (!segments.length || segments.length > 3) return "";
  const heading = select(item.element, "h1,h2,h3,h4,h5,h6,[role=heading]")[0];
  if (heading) return isRendered(itemOf(heading)) ? segment(textOf(itemOf(heading))) : "";
  return isHeader ? segment(textOf(item)) : "";
}

/** The nearest heading among an element's earlier siblings. @param {Item} item */
function headingBefore(item) {
  let heading = "";
  let last = item;
  for (let before = previousOf(item); before && !heading; before = previousOf(before)) {
    heading = headingIn(before) || (before.heading ?? "");
    last = before;
    if (before.heading !== undefined) break;
  }
  for (let at = item; at !== last; at = previousOf(at) ?? last) at.heading = heading;
  return heading;
}

/** The nearest row above that spans the table, in a body that opens with one. Others are details of a row. @param {Item} row */
export function groupRowOf(row) {
  const body = row.tag === "tr" && parentOf(row);
  const first = body && firstOf(body);
  if (!first || roleOf(first) !== "spanning-row" || roleOf(row) === "spanning-row") return "";
  let [title, above] = [row.groupRow, previousOf(row)];
  for (; title === undefined && above; above = previousOf(above)) {
    title = roleOf(above) === "spanning-row" ? (segmentsOf(above)[0] ?? "") : above.groupRow;
  }
  return (row.groupRow = title ?? "");
}

/** The titles that the element stands under, nearest first. @param {Item} item @returns {string} */
export function sectionOf(item) {
  if (item.section === undefined) {
    const parent = parentOf(item);
    if (!parent) return "";
    const isPeer = /^(tr|td|th|li|h\d)$/.test(item.tag);
    let title = isPeer ? groupRowOf(item) : headingBefore(item);
    const isNamed = parent.attributes["aria-label"] || parent.attributes["aria-labelledby"];
    if (!title && isNamed && !CONTROL.test(roleOf(parent))) title = segment(labelOf(parent));
    if (!title && isRecord(parent) && parent.tag !== "tr" && segmentsOf(parent)[0] !== segmentsOf(item)[0]) {
      title = segmentsOf(parent)[0] ?? "";
    }
    const outer = sectionOf(parent);
    const section = outer === title || outer.startsWith(title + SEPARATOR) ? outer : chain(title, outer);
    item.section = /^(.*? \| ){4}.*?(?= \| )/.exec(section)?.[0] ?? section;
  }
  return item.section;
}

/** The landmarks that the element is in, nearest first. @param {Item} item @returns {string} */
export function regionOf(item) {
  if (item.region === undefined) {
    const parent = parentOf(item);
    const outer = parent ? regionOf(parent) : "";
    const { attributes } = item;
    const isModal = attributes["aria-modal"] === "true" || /(^| )modal( |$)/.test(attributes.class ?? "");
    const own = isModal ? "dialog" : (REGIONS[attributes.role ?? ""] ?? REGIONS[item.tag] ?? "");
    item.region = outer.includes(own) ? outer : chain(own, outer);
  }
  return item.region;
}

/** The id or test id of the nearest ancestor that has one. @param {Item} item @param {(item: Item) => string} testIdOf @returns {string} */
export function containerOf(item, testIdOf) {
  const parent = parentOf(item);
  if (!parent) return "";
  return (parent.container ??= testIdOf(parent) || clean(parent.attributes.id) || containerOf(parent, testIdOf));
}

/** The last tags on the way down to the element. Items of one list share it. @param {Item} item @returns {string} */
export function lineageOf(item) {
  const parent = parentOf(item);
  if (item.lineage === undefined) {
    const lineage = `${parent ? lineageOf(parent) : ""}/${item.tag}`;
    item.lineage = lineage.length > 160 ? lineage.slice(lineage.indexOf("/", lineage.length - 160)) : lineage;
  }
  return item.lineage;
}

/** @param {Item} sibling @param {Item} item */
function labelsAnother(sibling, item) {
  const control = sibling.tag === "label" && /** @type {HTMLLabelElement} */ (sibling.element).control;
  return control ? control !== item.element : !!elements.querySelector.call(sibling.element, "input,select,textarea");
}

/** The words just before an element, or just after a checkbox, which often act as its label. @param {Item} item */
export function leadOf(item) {
  const step = /^(checkbox|radio)$/.test(roleOf(item)) ? nextNode : previousNode;
  for (let at = /** @type {Item | null} */ (item), levels = 4; at && levels-- && !isRecord(at); at = parentOf(at)) {
    const parent = parentOf(at);
    if (!parent || isOpaque(parent)) return "";
    for (let node = step(at.element), budget = 6; node && budget--; node = step(node)) {
      const type = typeOf(node);
      const sibling = type === 1 ? itemOf(node) : null;
      if (sibling && !isRendered(sibling)) continue;
      if (sibling && CONTROL.test(roleOf(sibling))) return "";
      if (sibling && (segmentsOf(sibling).length > 2 || labelsAnother(sibling, item))) return "";
      const text = sibling ? (segmentsOf(sibling)[0] ?? "") : type === 3 ? segment(node.data) : "";
      if (hasLetters(text, 1) || /\d/.test(text)) return text;
    }
  }
  return "";
}

/** What the button that sends a field's form says. @param {Item} item */
export function submitOf(item) {
  const form = /^(input|select|textarea)$/.test(item.tag) && /** @type {HTMLInputElement} */ (item.element).form;
  if (!form) return "";
  const owner = itemOf(form);
  if (owner.submit === undefined) {
    const button = elements.querySelector.call(form, "[type=submit],button:not([type])");
    owner.submit = button ? segment(textOf(itemOf(button))) : "";
  }
  return owner.submit;
}

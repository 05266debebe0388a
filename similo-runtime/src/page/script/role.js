// An element's ARIA role. Where that hides what a tester would call it, there is a finer one: `clickable`, `file`,
// `header-row`, `spanning-row`, `button` for a summary, and `heading` for a legend or caption.

import { inputType, isEditable } from "./own.js";
import { bare, firstOf, nextOf, parentOf, styleOf } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/** @type {Record<string, string | undefined>} */
const TAG_ROLES = bare({
  button: "button", summary: "button", textarea: "textbox", option: "option", img: "img",
  h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading", legend: "heading",
  caption: "heading", li: "listitem", table: "table", dialog: "dialog", output: "status",
});
/** Roles that a pointer over the element turns into `clickable`. @type {Record<string, string | undefined>} */
const STRUCTURE_ROLES = bare({
  ul: "list", ol: "list", menu: "list", nav: "navigation", main: "main", aside: "complementary", article: "article",
  form: "form", search: "search", fieldset: "group", details: "group", figure: "figure", hr: "separator",
  progress: "progressbar", meter: "meter", p: "paragraph", dt: "term", dd: "definition", blockquote: "blockquote",
  thead: "rowgroup", tbody: "rowgroup", tfoot: "rowgroup", code: "code", em: "emphasis", strong: "strong", time: "time",
});
/** @type {Record<string, string | undefined>} */
const INPUT_ROLES = bare({
  button: "button", submit: "button", reset: "button", image: "button", checkbox: "checkbox", radio: "radio",
  range: "slider", file: "file", search: "searchbox", number: "spinbutton",
});

/** @param {Item} item @returns {string} */
export function roleOf(item) {
  return (item.role ??= readRole(item));
}

/** @param {Item} item */
function readRole(item) {
  const { tag, attributes } = item;
  const declared = /^[a-z]+/.exec(attributes.role ?? "")?.[0];
  if (tag === "tr" && spansTable(item)) return "spanning-row";
  if ((declared ?? tag) === "row" || (tag === "tr" && !declared)) return holdsHeaders(item) ? "header-row" : "row";
  if (declared && declared !== "presentation" && declared !== "none") return declared;
  if (tag === "input") return inputRole(item);
  if (tag === "select") return attributes.multiple !== undefined || Number(attributes.size) > 1 ? "listbox" : "combobox";
  if (tag === "a" && attributes.href !== undefined) return "link";
  if (tag === "th") return labelsItsRow(item) ? "rowheader" : "columnheader";
  if (tag === "td") return isInGrid(item) ? "gridcell" : "cell";
  if (isEditable(item)) return "textbox";
  if (TAG_ROLES[tag]) return TAG_ROLES[tag];
  const parent = parentOf(item);
  const isClickable = tag === "a" || tag.endsWith("-button") || attributes.onclick || (hasPointer(item) && !(parent && hasPointer(parent)));
  return isClickable ? "clickable" : declared ? "" : (STRUCTURE_ROLES[tag] ?? "");
}

/** @param {Item} input */
function inputRole(input) {
  const role = INPUT_ROLES[inputType(input)] ?? "textbox";
  return input.attributes.list && /box$|^spin/.test(role) && role !== "checkbox" && /** @type {HTMLInputElement} */ (input.element).list ? "combobox" : role;
}

/** @param {Item} header */
function labelsItsRow(header) {
  const { scope } = header.attributes;
  const group = parentOf(parentOf(header) ?? header);
  return scope ? scope.startsWith("row") : group?.tag !== "thead" && nextOf(header)?.tag === "td";
}

/** @param {Item} cell */
function isInGrid(cell) {
  let table = parentOf(cell);
  while (table && table.tag !== "table") table = parentOf(table);
  return /grid$/.test(table?.attributes.role ?? "");
}

/** Such as "No results". @param {Item} row */
function spansTable(row) {
  const cell = firstOf(row);
  return !!cell && Number(cell.attributes.colspan) > 1 && !nextOf(cell);
}

/** A row of column headers is no item of its table. @param {Item} row */
function holdsHeaders(row) {
  const first = firstOf(row);
  const second = first && (nextOf(first) ?? first);
  return !!second && roleOf(second) === "columnheader";
}

/** @param {Item} item */
function hasPointer(item) {
  return (item.pointer ??= item.tag !== "label" && styleOf(item).cursor === "pointer");
}

// What Rust needs beside a row's text to tell its record from the next. Each is an entry of the home that is never stored.

import { chain, headersOf, isRecord, recordOf, segment, segmentsOf } from "./context.js";
import { TEXT_FIELD, labelOf } from "./label.js";
import { clean, hasLetters, textOf } from "./own.js";
import { roleOf } from "./role.js";
import { contentOf, firstIn, firstOf, itemOf, nextOf, parentOf, select } from "./tree.js";
import { isIgnored } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

export const BADGES = "[class*=badge i],[class*=chip i],[class*=pill],[class*=-tag],.tag,span.rounded-full,span.label";
const SORTING_HEADER = /^(status|state|type|kind|category|role|priority|stage|plan|level|severity|label|tag|group|from|sender|author|owner|assignee)s?$/i;

/** @param {string} sort @param {string} title */
export const entry = (sort, title) => title && `${sort}: ${title}`;

/** The cells that sort a record and do not name it: badges, what stands above its title, and columns such as "Status". @param {Item} record */
export function minorCells(record) {
  if (record.minor === undefined) {
    record.minor = "";
    const add = (/** @type {string | undefined} */ text) => (record.minor = chain(record.minor ?? "", entry("minor", text ?? "")));
    for (const badge of select(record.element, BADGES)) if (segmentsOf(itemOf(badge)).length === 1) add(segmentsOf(itemOf(badge))[0]);
    const isRow = roleOf(record) === "row";
    let cell = isRow ? firstOf(record) : null;
    for (const header of isRow ? headersOf(record) : []) {
      if (cell && SORTING_HEADER.test(header)) add(segmentsOf(cell)[0]);
      cell &&= nextOf(cell);
    }
    const title = !isRow && (firstIn(record, ".title,[class*=card-title],h1,h2,h3") ?? firstIn(record, "h4,h5"));
    const name = title && segmentsOf(itemOf(title))[0];
    const [first, second] = segmentsOf(record);
    // A price may be set as a heading.
    if (name && second === name && hasLetters(name, 3) && !/^[^a-z]*\d/i.test(name)) add(first);
  }
  return record.minor;
}

/** What may be all that tells a control from the next: its value, that of a field in its row, or the end of a long text. @param {Item} item */
export function unstoredName(item) {
  const { value, "data-value": given, "data-color": colour, style } = item.attributes;
  const own = /^(button|radio|checkbox|option|clickable)$/.test(roleOf(item)) && (value ?? given ?? colour ?? /background[^;]*/.exec(style ?? "")?.[0]);
  if (own && own !== "on" && !/^\d*$|\d{2}.*-.*-/.test(own) && !textOf(item) && !labelOf(item)) return entry("unstored", segment(own));
  let record = /^(button|link|checkbox|switch)$/.test(roleOf(item)) ? (recordOf(item) ?? parentOf(item)) : null;
  if (record && !isRecord(record)) record = parentOf(record);
  if (!record || !isRecord(record)) return "";
  if (record.unstored === undefined) {
    const field = /** @type {HTMLInputElement | null} */ (firstIn(record, TEXT_FIELD));
    const value = field && hasLetters(field.value, 3) && !isIgnored(itemOf(field)) ? field.value : "";
    let isLong = false;
    for (const text of segmentsOf(record)) isLong ||= text.length > 30;
    record.unstored = entry("unstored", clean(value || (isLong ? contentOf(record.element) : ""), 400).replace(/\|/g, "¦"));
  }
  return record.unstored;
}

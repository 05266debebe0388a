// One look at the page, written as the text that `page/wire.rs` reads.

import { holdsText } from "./containing.js";
import { clean } from "./own.js";
import { isPromising, probe } from "./probe.js";
import { matchesOf, treesIn } from "./query.js";
import { keep } from "./resolve.js";
import { survey } from "./survey.js";
import { FIELD, FLAGS, READINGS, Table } from "./table.js";
import { append, isInside, isShown, itemOf, options, rootElement, select } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/**
 * @typedef {object} Request
 * @property {import("./probe.js").Probe[]} probes
 * @property {"never" | "fallback" | "always"} survey When to describe the whole page.
 * @property {import("./query.js").Selector | null} by
 * @property {string | null} containing
 * @property {string[]} skip Readings that a probe does not need.
 * @property {string[]} testIds
 * @property {string} ignore
 * @property {number} limit The most elements that a survey reads.
 * @property {number} handles The most element references to return unasked.
 */

/** @param {Request} request @param {Element | null} scope @param {Element | null} picked */
export function look(request, scope, picked) {
  if (!rootElement()) throw new Error("the document is still empty");
  options.ignore = request.ignore;
  options.testIds = request.testIds;
  let entersIcons = false;
  const selected = new Set();
  for (const element of picked ? [picked] : request.by ? matchesOf(scope, request.by) : []) {
    if (!scope || isInside(itemOf(element), scope)) selected.add(element);
    entersIcons ||= !!(/** @type {SVGElement} */ (element).ownerSVGElement);
  }
  /** @param {Item} item */
  const flagsOf = ({ element }) =>
    (selected.has(element) ? FLAGS.selected : 0) |
    (request.containing !== null && holdsText(element, request.containing, treesIn(scope).length === 1) ? FLAGS.containing : 0);

  let table = new Table(request.skip);
  let extent = "probe";
  const seen = request.survey === "always" ? new Set() : probe(table, request.probes, scope, flagsOf);
  if (request.survey === "always" || (request.survey === "fallback" && !isPromising(seen, request.probes))) {
    let size = 0;
    for (const tree of scope ? [document] : treesIn(null)) size += select(tree, "*").length;
    extent = size > request.limit ? "oversized" : "survey";
    table = new Table([]);
    if (extent === "survey") survey(table, scope, flagsOf, entersIcons);
  } else {
    for (const element of selected) {
      const item = itemOf(element);
      if (!seen.has(item) && isShown(item)) table.add(item, FLAGS.shown | FLAGS.inScope | flagsOf(item), "");
    }
  }

  // Element references are slow to return, so most wait in the page until Rust has chosen among them.
  const ticket = keep(table.elements);
  const isWanted = (/** @type {Element} */ element) => extent === "probe" || selected.has(element);
  /** @type {Element[]} */
  const returned = [];
  if ((extent === "probe" ? table.elements.length : selected.size) <= request.handles) {
    for (const element of table.elements) if (isWanted(element)) append(returned, element);
  }
  let keys = "";
  for (const key in READINGS) keys += `${key} `;
  const frames = select(document, "iframe,frame").length;
  const address = `${location.protocol}//${location.host}${location.pathname}${location.hash}`;
  let head = "";
  const facts = [extent, ticket, performance.timeOrigin, document.readyState, window.top !== window, frames];
  for (const fact of facts) head += `${fact} `;
  const language = clean(itemOf(rootElement()).attributes.lang);
  return [head + FIELD + clean(address, 2000) + FIELD + language + FIELD + keys + FIELD + table.rows + table.texts, returned];
}

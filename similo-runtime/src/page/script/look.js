// One look at the page, written as the text that `page/wire.rs` reads.

import { forgetAnswers, isMoreOfTheSame } from "./containing.js";
import { flagger } from "./flags.js";
import { pageTime } from "./live/clock.js";
import { isPlainlyDrawn } from "./loading.js";
import { clean } from "./own.js";
import { hiddenMatches, holdsNeedles, isPromising, probe } from "./probe.js";
import { matchesOf, treesIn } from "./query.js";
import { keep } from "./resolve.js";
import { survey } from "./survey.js";
import { FIELD, FLAGS, READINGS, Table } from "./table.js";
import { append, forgetItems, inPageOrder, isInside, itemOf, options, rootElement, select } from "./tree.js";
import { isIgnored, isShown, sightOf } from "./visibility.js";

/**
 * @typedef {object} Request
 * @property {import("./probe.js").Probe[]} probes
 * @property {"never" | "fallback" | "always"} survey When to describe the whole page.
 * @property {import("./query.js").Selector | null} by
 * @property {string | null} containing
 * @property {boolean} isList
 * @property {boolean} mayLack Whether the caller takes the lack of an item for an answer.
 * @property {string[]} skip Readings that a probe does not need.
 * @property {string[]} testIds
 * @property {string} ignore
 * @property {number} limit The most elements that a survey reads.
 * @property {number | null} budget The most milliseconds that the survey of a large page may take.
 * @property {number} handles The most element references to return unasked.
 */

const MOST_HIDDEN = 8;
/** A smaller page is read to its end, however busy the machine is. */
const LARGE = 20000;

/** @param {Request} request @param {Element | null} scope @param {Element | null} picked */
export function look(request, scope, picked) {
  if (!rootElement()) throw new Error("the document is still empty");
  Object.assign(options, { ignore: request.ignore, testIds: request.testIds, scope, isBlind: false });
  forgetAnswers();
  let [entersIcons, showsSelected] = [false, false];
  /** @type {Set<Element>} */
  const selected = new Set();
  for (const element of picked ? [picked] : request.by ? matchesOf(scope, request.by) : []) {
    if (scope && !isInside(itemOf(element), scope)) continue;
    selected.add(element);
    showsSelected ||= isShown(itemOf(element));
    entersIcons ||= !!(/** @type {SVGElement} */ (element).ownerSVGElement);
  }
  const flagsOf = flagger(selected, request.containing, request.isList);

  let [extent, deadline] = ["probe", Infinity];
  const { containing } = request;
  /** @type {Set<Element>} */
  const spared = new Set();
  const isSpared = (/** @type {Element} */ element) =>
    containing !== null && treesIn(scope).length === 1 && (spared.has(element) || (isMoreOfTheSame(element, containing, selected) && !!spared.add(element)));
  const found = request.survey === "always" ? new Set() : probe(request.probes, isSpared);
  if (request.survey === "always" || (request.survey === "fallback" && !isPromising(found, request.probes, false))) {
    let size = 0;
    for (const tree of scope ? [document] : treesIn(null)) size += select(tree, "*").length;
    extent = size > request.limit ? "oversized" : "survey";
    if (size > LARGE) deadline = pageTime() + (request.budget ?? Infinity);
  }
  let table = new Table(extent === "probe" ? request.skip : []);
  if (extent === "survey" && !survey(table, flagsOf, entersIcons, deadline)) [extent, table] = ["overdue", new Table([])];
  else if (extent === "probe") {
    const probed = found.size;
    for (const element of selected) if (!isSpared(element) && sightOf(itemOf(element)) !== "hidden") found.add(element);
    const hasOneSource = treesIn(scope).length === 1 && (!probed || (found.size === probed && request.probes.length === 1));
    for (const element of hasOneSource || found.size < 2 ? found : inPageOrder(found)) {
      table.add(itemOf(element), FLAGS.inScope | flagsOf(itemOf(element)), "");
    }
  }
  const mayBeHidden = extent === "survey" || selected.size > 0 || (found.size > 0 && !isPromising(found, request.probes, true));
  if (mayBeHidden && !showsSelected && !request.isList) addHidden(table, request.probes, selected, flagsOf);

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
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isAllDrawn = extent === "probe" && request.mayLack && !!table.elements[0] && isPlainlyDrawn(itemOf(table.elements[0]));
  const facts = [extent, ticket, performance.timeOrigin, document.readyState, window.top !== window, frames, navigation?.responseStatus ?? 0, selected.size, extent === "probe" ? spared.size : 0, isAllDrawn];
  for (const fact of facts) head += `${fact} `;
  const language = clean(itemOf(rootElement()).attributes.lang);
  return [head + FIELD + clean(address, 2000) + FIELD + language + FIELD + keys + FIELD + table.rows + table.texts, returned];
}

/**
 * Describes the few hidden elements that could be the control, as they would be if they showed.
 * @param {Table} table
 * @param {import("./probe.js").Probe[]} probes
 * @param {Set<Element>} selected
 * @param {(item: import("./tree.js").Item) => number} flagsOf
 */
function addHidden(table, probes, selected, flagsOf) {
  /** @type {Set<Element>} */
  const hidden = new Set();
  for (const element of selected) if (hidden.size < MOST_HIDDEN && sightOf(itemOf(element)) === "hidden") hidden.add(element);
  const others = hiddenMatches(probes);
  forgetItems();
  options.isBlind = true;
  try {
    for (const [element, needles] of others) if (hidden.size < MOST_HIDDEN && holdsNeedles(itemOf(element), needles)) hidden.add(element);
    for (const element of hidden) if (!isIgnored(itemOf(element))) table.add(itemOf(element), FLAGS.inScope | flagsOf(itemOf(element)), "");
  } finally {
    options.isBlind = false;
    forgetItems();
  }
}

// The titles that a page gives its parts, and the parts that are on every page.

import { isRecord, segment, segmentsOf } from "./context.js";
import { FIELDS, labelOf } from "./label.js";
import { hasLetters, textOf } from "./own.js";
import { BADGES, entry, minorCells } from "./record.js";
import { roleOf } from "./role.js";
import { elements, firstIn, firstOf, itemOf, nextOf, options, parentOf, previousOf, select, styleOf } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

export const HEADINGS = "h1,h2,h3,h4,h5,h6,legend,[role=heading]";
const CARD = /(^| |-|Mui)(card|tile|chip|toast|snackbar|drawer|sheet)( |$|-root)/i;
/** These come and go beside a control. */
export const MESSAGES = "[role=alert],[class*=error],[id*=error],[class*=invalid],[class*=alert]";

/** In the header, footer or navigation of the whole page. @param {Item} item @returns {boolean} */
export function isChrome(item) {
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
export function isDialog(item) {
  if (item.attributes.role === "menu") return false;
  return /dialog$/.test(roleOf(item)) || item.attributes["aria-modal"] === "true" || /(^| )modal( |$)/.test(item.attributes.class ?? "");
}

/** The open accordion, the chosen tab or the current step right before a panel. @param {Item} panel */
export function openerBefore(panel) {
  const before = previousOf(panel);
  if (!before || !firstOf(panel) || /^(button|a|li|tr|td)$/.test(panel.tag) || roleOf(panel) === "tabpanel" || !isRendered(before)) return "";
  const { attributes } = before;
  if (attributes["aria-expanded"] === "true" && roleOf(before) === "button" && !attributes["aria-haspopup"]) return entry("group", segment(textOf(before)));
  const current = segmentsOf(before).length < 8 && firstIn(before, "[role=tab][aria-selected=true],[aria-current=step],.nav-tabs .active,.tabs .active");
  return current && !isChrome(before) && !firstIn(before, "[role=tabpanel]") && !firstIn(panel, "[role=tabpanel]") ? entry("tab", segment(textOf(itemOf(current)))) : "";
}

/** The words that a card, a chip or a toast opens with, for a part of it that does not hold them. @param {Item} card @param {Item} part */
export function cardTitle(card, part) {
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

/** A form with no title of its own goes by the page's. */
export function pageTitle() {
  for (const heading of select(document, "h1")) {
    const item = itemOf(heading);
    // A heading that is only a link is the site's name.
    const link = firstIn(item, "a");
    if (isRendered(item) && !(link && textOf(itemOf(link)) === textOf(item))) return segment(textOf(item));
  }
  return "";
}

/** The caption of the tab that shows a panel. @param {Item} panel */
export function tabOf(panel) {
  const id = CSS.escape(panel.attributes.id ?? "");
  let tab = id ? select(document, `[aria-controls="${id}"],[href="#${id}"],[data-bs-target="#${id}"]`)[0] : undefined;
  for (let above = parentOf(panel), levels = 3; !tab && above && levels-- && !options.isBlind; above = parentOf(above)) {
    tab = firstIn(above, "[role=tab][aria-selected=true]") ?? undefined;
  }
  return tab ? segment(textOf(itemOf(tab)) || labelOf(itemOf(tab))) : "";
}

/** The heading that it starts with. @param {Item} item */
export function headingInside(item) {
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
export function titleBefore(item) {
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
export function titleIn(item) {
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

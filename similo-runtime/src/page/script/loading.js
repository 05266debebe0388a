// Signs that a page has not drawn all that it holds.

import { textOf } from "./own.js";
import { treesIn } from "./query.js";
import { contentOf, elements, itemOf, options, parentOf, rootElement, select, styleOf } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/** The share of a scroller's height that its text covers, at least, where all of it is drawn. */
const DRAWN_SHARE = 0.6;
/** All that `isBusyMarker` takes for one, unless it goes by words. */
const MAY_BE_BUSY =
  "[aria-busy=true],[role=progressbar],progress,[class*=skeleton i],[class*=spin i],[class*=shimmer i],[class*=load i],[class*=placeholder- i],[class*=animate-pulse i]";
const SAYS_WAIT =
  /^(loading|fetching|searching|retrieving|refreshing|getting|processing|updating|working|please wait|one moment|just a moment|wird geladen|lädt|laden|chargement|cargando|caricamento|carregando|загрузка|正在加载|加载中|読み込み中|로딩|불러오는|جار)[\p{L} ,]{0,30}(…|\.\.\.)$/iu;

/** @param {Item} item */
export function isBusyMarker(item) {
  const { attributes, tag, element } = item;
  if (attributes["aria-busy"] === "true") return true;
  if (attributes.role === "progressbar") return attributes["aria-valuenow"] === undefined;
  if (tag === "progress") return elements.matches.call(element, ":indeterminate");
  if (tag === "html" || tag === "body" || tag === "img") return false;
  const busyClass = /(^|[ _-])(skeleton|spinner|spinning|shimmer|loading-(mask|overlay|indicator))|(^| )(is-)?(loading|loader|fa-spin)( |$)|placeholder-(glow|wave)|animate-(pulse|spin)/i;
  // A number field with arrows is called a spinner too.
  const isStepper = () => /(ui|input|number)[_-]spinner/i.test(attributes.class ?? "") || tag === "input" || !!elements.querySelector.call(element, "input");
  return (busyClass.test(attributes.class ?? "") && !(/spinner/i.test(attributes.class ?? "") && isStepper())) || SAYS_WAIT.test(textOf(item));
}

/** Whether a survey would find no busy marker, and no list around the item that is drawn in part. @param {Item} item */
export function isPlainlyDrawn(item) {
  for (let at = /** @type {Item | null} */ (item); at; at = parentOf(at)) if (isPartlyDrawn(at)) return false;
  const isBusy = (/** @type {Item | null} */ marker) => !!marker && isRendered(marker) && isBusyMarker(marker);
  if (options.scope || treesIn(null).length > 1) return false;
  for (const element of select(document, MAY_BE_BUSY)) if (isBusy(itemOf(element))) return false;
  const walker = /…|\.\.\./.test(contentOf(rootElement())) && Document.prototype.createTreeWalker.call(document, rootElement(), NodeFilter.SHOW_TEXT);
  for (let text = walker && walker.nextNode(); walker && text; text = walker.nextNode()) {
    const holder = /…|\.\.\./.test(text.nodeValue ?? "") && text.parentElement && itemOf(text.parentElement);
    if (holder && (isBusy(holder) || isBusy(parentOf(holder)))) return false;
  }
  return true;
}

/** A row of a table that is still loading. @param {Item} item */
export function isPlaceholderRow({ tag, attributes, element }) {
  if (tag !== "tr" && tag !== "li" && attributes.role !== "row") return false;
  return /skeleton|animate-pulse/i.test(attributes.class ?? "") || (!/\S/.test(contentOf(element)) && select(element, "[class*=keleton],[class*=animate-pulse]").length > 0);
}

/** A list that draws only the items in view. @param {Item} item */
export function isPartlyDrawn(item) {
  const { element, attributes } = item;
  const total = attributes["aria-rowcount"] ?? attributes["aria-setsize"];
  const list = attributes["aria-rowcount"] ? element : element.parentElement;
  if (total && list) return total === "-1" || Number(total) > select(list, "tr,[role=row],[aria-setsize]").length;
  const height = item.tag === "html" || item.tag === "body" || !element.firstElementChild ? 0 : element.scrollHeight;
  if (!(height > 200)) return false;
  const scrolls = height > 1.5 * element.clientHeight && styleOf(item).overflowY !== "visible";
  const spacer = /** @type {Element} */ (element.firstElementChild);
  const isSpacer = height > 2 * innerHeight && spacer.nextElementSibling && getComputedStyle(spacer).position === "absolute";
  return !!(scrolls || isSpacer) && heightOfText(element) < DRAWN_SHARE * height;
}

/** How much of its height has text, in bands of half a view. @param {Element} element */
function heightOfText(element) {
  const walker = Document.prototype.createTreeWalker.call(document, element, NodeFilter.SHOW_TEXT);
  const bands = new Set();
  const band = Math.max(Math.min(element.clientHeight, innerHeight) / 2, 50);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const box = /\S/.test(node.nodeValue ?? "") && node.parentElement && elements.getBoundingClientRect.call(node.parentElement);
    if (box && box.height) for (let at = Math.floor(box.top / band); at * band < box.bottom; at++) bands.add(at);
  }
  return bands.size ? bands.size * band : Infinity;
}

// How an item holds the text given to `.containing(text)`.

import { SEPARATOR, cellsOf } from "./context.js";
import { TEXT_FIELD } from "./label.js";
import { clean, hasLetters, isOpaque, textOf } from "./own.js";
import { entry, minorCells } from "./record.js";
import { contentOf, eachChild, elements, firstIn, nextNode, styleOf, typeOf } from "./tree.js";
import { isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/** `maybe`: an element has it beside another that may be a badge, or the rest of a name. */
export const HOLDS = { no: 0, maybe: 1, yes: 2 };
const ASIDE_TAG = /^(small|sup|sub|button|br|img|svg|time|kbd)$/;
const ASIDE_CLASS = /badge|chip|pill|avatar|rounded|muted|secondary|(^|[ _-])(tag|label|status|bg)\b/i;

/** @type {Map<Item, number>} */
const answers = new Map();
export const forgetAnswers = () => answers.clear();

let sought = { text: "", words: [""] };

/** Rules out most elements at once, where no shadow root hides text. @param {Element} element @param {string} text */
export function mayMention(element, text) {
  if (sought.text !== text) sought = { text, words: text.toLowerCase().split(/[^\p{L}\p{N}]+/u) };
  const content = contentOf(element).toLowerCase();
  let hasAll = true;
  for (const word of sought.words) hasAll &&= content.includes(word);
  return hasAll || content.includes("…") || content.includes("...") || !!elements.querySelector.call(element, TEXT_FIELD);
}

/**
 * Whether an item neither has the text nor tells anything new about its list, being like the two before it.
 * @param {Element} element @param {string} text @param {Set<Element>} selected
 */
export function isMoreOfTheSame(element, text, selected) {
  const isLike = (/** @type {Element | null} */ other) =>
    !!other && other.localName === element.localName && other.className === element.className && other.role === element.role && selected.has(other) === selected.has(element);
  const before = element.localName === "form" ? null : element.previousElementSibling;
  return isLike(before) && isLike(before && before.previousElementSibling) && !mayMention(element, text);
}

/** @param {Item} item @param {string} text */
export function holdsText(item, text) {
  const holds = holding(item, text);
  // A row that is being edited has its name in a field.
  const field = /** @type {HTMLInputElement | null} */ (holds ? null : firstIn(item, TEXT_FIELD));
  return field?.value === text ? HOLDS.maybe : holds;
}

/** Whether the first words of a record start with the text, as a name does. @param {Item} item @param {string} text */
export function opensWith(item, text) {
  const minor = minorCells(item) + SEPARATOR;
  for (const part of cellsOf(item)) {
    if (minor.includes(entry("minor", part) + SEPARATOR)) continue;
    const rest = part.toLowerCase().startsWith(text.toLowerCase()) ? part.slice(text.length) : undefined;
    if (rest !== undefined) return !/^ ?[\p{L}\p{N}]/u.test(rest);
    // A number or the initials in an avatar may come first.
    if (hasLetters(part, 3) || /\p{Ll}|\p{Lo}/u.test(part)) return false;
  }
  return false;
}

/** @param {Item} item @param {string} text @returns {number} */
function holding(item, text) {
  let answer = answers.get(item);
  if (answer === undefined) answers.set(item, (answer = isRendered(item) && !isOpaque(item) ? search(item, text) : HOLDS.no));
  return answer;
}

/** @param {Item} item @param {string} text */
function search(item, text) {
  const says = (/** @type {string} */ words) => isSameText(item, words, text);
  const content = contentOf(item.element);
  // A highlight marks a part of a word.
  if (item.tag === "mark") return HOLDS.no;
  const isWhole = says(content) || (says(textOf(item)) && content.length < 100);
  let best = isWhole ? HOLDS.yes : HOLDS.no;
  /** The line so far, and its words that are in no element. */
  let [line, bare] = ["", ""];
  const endLine = () => {
    best = Math.max(best, says(line) ? HOLDS.yes : says(bare) || isDecorated(line, text) ? HOLDS.maybe : HOLDS.no);
    line = bare = "";
  };
  eachChild(item, (child) => {
    if (typeof child === "string") [line, bare] = [line + child, bare + child];
    else if (isRendered(child)) {
      if (!isPartOfAWord(child, line)) best = Math.max(best, Math.min(holding(child, text), isPartOfAName(child, line, text) ? HOLDS.maybe : HOLDS.yes));
      if (child.tag === "br" || isSetApart(child, item)) endLine();
      else line += contentOf(child.element);
    }
    return best === HOLDS.yes;
  });
  endLine();
  return best;
}

/** A search may highlight the start of a longer name. @param {Item} part @param {string} before */
function isPartOfAWord(part, before) {
  const after = nextNode(part.element);
  const goesOn = !!after && typeOf(after) === 3 && /^\p{Ll}/u.test(after.data);
  return styleOf(part).display === "inline" && (goesOn || (/\p{L}$/u.test(before) && /^\p{Ll}/u.test(textOf(part)) && /^(b|strong|em)$/.test(part.tag)));
}

/** One word in bold, with a capital word beside it: `<b>Ann</b> Leeson`. @param {Item} part @param {string} before @param {string} text */
function isPartOfAName(part, before, text) {
  const after = nextNode(part.element);
  const goesOn = (!!after && typeOf(after) === 3 && /^\s\p{Lu}\p{Ll}+\s*$/u.test(after.data)) || /^\s*\p{Lu}\p{Ll}+\s$/u.test(before);
  return goesOn && /^\p{L}+$/u.test(text) && /^(b|strong|em|u|span)$/.test(part.tag) && styleOf(part).display === "inline";
}

/** "Ann Lee (you)", "#1001", "ann lee" and "Ann L…" may each be the name. @param {string} line @param {string} text */
function isDecorated(line, text) {
  if (line.length > 200 + text.length) return false;
  const [ours, theirs] = [clean(line, 4000).toLowerCase(), clean(text, 4000).toLowerCase()];
  const start = /^(.{4,}?) ?(…|\.\.\.)$/.exec(ours)?.[1];
  return start ? theirs.startsWith(start) : ours.replace(/^[#@]| ?(\(you\)|\(me\)|\*)$/g, "") === theirs;
}

/** As the page has it, or as its style shows it. @param {Item} item @param {string} words @param {string} text */
function isSameText(item, words, text) {
  if (words.length < text.length || words.length > 2000 + 2 * text.length) return false;
  const [ours, theirs] = [clean(words, 4000), clean(text, 4000)];
  if (ours === theirs || ours.toLowerCase() !== theirs.toLowerCase()) return ours === theirs;
  const transform = styleOf(item).textTransform;
  if (transform === "capitalize") return ours.replace(/(^|[\s-])\p{Ll}/gu, (start) => start.toUpperCase()) === theirs;
  return theirs === (transform === "uppercase" ? ours.toUpperCase() : transform === "lowercase" ? ours.toLowerCase() : ours);
}

/** A badge, an avatar or a second line, and not the rest of a name. @param {Item} part @param {Item} item */
function isSetApart(part, item) {
  if (part.tag === "mark") return false;
  if (!/^[\p{L}]/u.test(textOf(part)) || ASIDE_TAG.test(part.tag) || ASIDE_CLASS.test(part.attributes.class ?? "")) return true;
  const [own, around] = [styleOf(part), styleOf(item)];
  return own.display !== "inline" || own.fontSize !== around.fontSize || own.backgroundColor !== "rgba(0, 0, 0, 0)" || (part.tag !== "a" && own.color !== around.color);
}

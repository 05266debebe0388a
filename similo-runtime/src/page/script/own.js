// What an element says about itself.

import { roleOf } from "./role.js";
import { append, eachChild, firstOf, nextOf, options, parentOf, styleOf } from "./tree.js";
import { isIgnored, isPainted, isRendered } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/** Stands for a part of a text that is left out. */
export const ANY = "{any}";
/** @type {RegExp[]} */
const LETTERS = [];
const TEXT_LIMIT = 100;
const PARTS = 12;
const UNCLEAN = /[^ -~]|^ | $| {2}/;
const OPAQUE = /^(script|style|noscript|template|textarea|select|title|desc|iframe|object|canvas)$/;
const PHRASING = /^(b|i|u|em|strong|mark|sub|sup|wbr)$/;
const ICON_TAG = /^(i|svg|use|img|path|.*-icon)$/;
const ICON_CLASS = /icon|glyph|^(fa|bi|mdi|ion|ti|ri|pi)-/i;
const ICON_STYLE = /button|btn|root$|size|color|wrapper|container/i;
const ACTION_ATTRIBUTE =
  /^(aria-controls|formaction|data-(.*-)?(action|command|cmd|target|toggle|dismiss|widget|role|field|tab|icon))$/;

/**
 * One line, without controls, direction marks, icon-font glyphs or lone surrogates. A word that the
 * limit would cut is dropped whole, since half a secret can no longer be recognised as one.
 * @param {string | undefined} text
 */
export function clean(text, limit = TEXT_LIMIT) {
  if (!text) return "";
  if (text.length <= limit && !UNCLEAN.test(text)) return text;
  let line = text.length > 8 * limit ? text.trimStart().slice(0, 8 * limit) : text;
  if (/[^ -~]/.test(line)) line = line.replace(/\s/g, " ").replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Co}\uFFFE\uFFFF]/gu, "");
  line = line.replace(/ {2,}/g, " ").trim();
  if (line.length <= limit) return line;
  return line.slice(0, limit + 1).replace(/ ?(?<![!-~])[!-~]+$|.$/u, "").replace(/\p{Cs}$/u, "");
}

/**
 * Whether the text has so many letters in a row. Unicode's classes are slow to compile in each new document, so
 * plain English does without.
 * @param {string} text @param {1 | 2 | 3} count
 */
export function hasLetters(text, count) {
  if ((count === 1 ? /[a-z]/i : count === 2 ? /[a-z]{2}/i : /[a-z]{3}/i).test(text)) return true;
  return /[^ -~]/.test(text) && (LETTERS[count] ??= new RegExp(`\\p{L}{${count}}`, "u")).test(text);
}

/** @param {Item} item */
export function isEditable(item) {
  const editable = item.attributes.contenteditable;
  return (editable !== undefined && editable !== "false") || /^(text|search)box$/.test(item.attributes.role ?? "");
}

/** Holds what someone typed, what is ignored, or nothing that a person reads. @param {Item} item @returns {boolean} */
export function isOpaque(item) {
  return (item.opaque ??= OPAQUE.test(item.tag) || isTypedIn(item) || isIgnored(item));
}

/** @param {Item} item @returns {boolean} */
function isTypedIn(item) {
  const parent = parentOf(item);
  if (isEditable(item) || /** @type {HTMLElement} */ (item.element).isContentEditable === true) return true;
  return !!parent && isOpaque(parent) && !OPAQUE.test(parent.tag);
}

/** @param {Item} item */
export function inputType(item) {
  if (item.tag === "input") return /** @type {HTMLInputElement} */ (item.element).type;
  return item.tag === "button" ? clean(item.attributes.type).toLowerCase() : "";
}

/** @param {Item} item @returns {string} */
export function textOf(item) {
  if (item.text === undefined) {
    const isButton = item.tag === "input" && /^(button|submit|reset)$/.test(inputType(item));
    item.text = isOpaque(item) ? "" : isButton ? clean(item.attributes.value) : joinText(item, false);
  }
  return item.text;
}

/** @param {Item} item @param {boolean} hiddenToo @returns {string} */
export function joinText(item, hiddenToo) {
  let text = "";
  eachChild(item, (child) => {
    if (typeof child === "string") {
      if (/\S/.test(child)) text += child.replace(/\s+/g, " ");
      else if (!text.endsWith(" ")) text += " ";
    } else if (hiddenToo && isIgnored(child)) text += ` ${ANY} `;
    else if (hiddenToo ? !isOpaque(child) : isRendered(child) && !isLigature(child) && !(/\S/.test(text) && isShortcut(child, item))) {
      const inner = hiddenToo ? joinText(child, true) : textOf(child);
      const unseen = inner && !hiddenToo && !isPainted(child) && styleOf(child).visibility !== "visible";
      if (!unseen) text += PHRASING.test(child.tag) || isLetterOfAWord(child, inner) ? padLike(child, inner) : ` ${inner} `;
    }
    return text.length > 2 * TEXT_LIMIT;
  });
  return clean(text);
}

/** A menu marks the letter that is an item's key. @param {Item} item @param {string} text */
const isLetterOfAWord = (item, text) => text.length === 1 && hasLetters(text, 1) && !options.isBlind && styleOf(item).display === "inline" && !parseFloat(styleOf(item).marginRight) && !parseFloat(styleOf(item).paddingRight);

/** Keeps the spaces in `<b>Total: </b>5`. @param {Item} item @param {string} text */
function padLike(item, text) {
  const content = item.element.textContent ?? "";
  return (/^\s/.test(content) ? " " : "") + text + (/\s/.test(content.slice(-1)) ? " " : "");
}

/** The keys shown after a menu item's name. @param {Item} part @param {Item} item */
function isShortcut(part, item) {
  const isKeys = part.tag === "kbd" || firstOf(part)?.tag === "kbd" || /shortcut|hotkey|keybinding/i.test(part.attributes.class ?? "");
  return isKeys && /^(button|link|menuitem.*|option)$/.test(roleOf(item));
}

/** An icon font that draws a word as a picture. @param {Item} item */
export function isLigature(item) {
  return /material-(icons|symbols)/.test(item.attributes.class ?? "");
}

/** The element and, where it is small enough to be one control, what is in it. @param {Item} item */
function partsOf(item) {
  if (item.parts) return item.parts;
  const parts = (item.parts = [item]);
  /** @param {Item | string} child */
  const descend = (child) => {
    if (typeof child === "string" || isIgnored(child)) return false;
    if (parts.length > PARTS) return true;
    append(parts, child);
    eachChild(child, descend);
    return false;
  };
  if (/^(button|link|clickable|tab|menuitem.*|img|option)$/.test(roleOf(item)) || item.tag === "svg") eachChild(item, descend);
  return parts;
}

/** @param {Item} item */
export function titleOf(item) {
  let title = "";
  for (const part of partsOf(item)) {
    const { attributes } = part;
    title ||= attributes.title || attributes["data-original-title"] || attributes["data-bs-original-title"] || "";
    title ||= attributes["data-tooltip"] || (part !== item && attributes["aria-label"]) || "";
    if (part.tag === "title") title ||= part.element.textContent ?? "";
  }
  // A tooltip is often put on a wrapper.
  const wrapper = !title && item.tag === "button" && parentOf(item);
  if (wrapper && wrapper.attributes.title && firstOf(wrapper) === item && !nextOf(item) && !textOf(wrapper)) title = wrapper.attributes.title;
  return clean(title);
}

/** @param {Item} item */
export function altOf(item) {
  let alt = "";
  for (const part of partsOf(item)) alt ||= part.attributes.alt ?? "";
  return clean(alt);
}

/** The names that a control's picture goes by. @param {Item} item */
export function iconOf(item) {
  let icon = "";
  for (const part of partsOf(item)) {
    const { tag, attributes } = part;
    const classes = attributes.class;
    if (classes && (tag === "i" || ICON_CLASS.test(classes) || classes.includes(" fa-"))) {
      for (const name of classes.split(" ")) if (ICON_CLASS.test(name) && !ICON_STYLE.test(name)) icon += ` ${name}`;
    }
    // Its outline may be yet to load.
    if (tag === "svg" && !icon && !firstOf(part)) icon = /\b(lucide|feather|octicon|tabler)-[\w-]+/.exec(classes ?? "")?.[0] ?? "";
    if (isLigature(part)) icon += ` ${textOf(part)}`;
    if (part === item && !ICON_TAG.test(tag)) continue;
    const file = attributes.src ?? attributes.href ?? attributes["xlink:href"];
    if (file && !/^(data|blob):/.test(file)) icon += ` ${/([^/#]*?)(\.\w+)?$/.exec(file.split("?")[0] ?? "")?.[1]}`;
    icon += ` ${attributes["data-icon"] ?? attributes.icon ?? (ICON_TAG.test(tag) ? (attributes["data-testid"] ?? attributes.name ?? "") : "")}`;
  }
  return clean(icon);
}

/** The outline of an inline icon, as a short hash. @param {Item} item */
export function drawingOf(item) {
  let outline = "";
  for (const part of partsOf(item)) outline += part.attributes.d ?? part.attributes.points ?? "";
  return outline && shortHash(outline);
}

/** 24 bits of FNV-1a, which `fingerprint::short_hash` also computes. @param {string} text */
export function shortHash(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 8).toString(16).padStart(6, "0");
}

/** Attributes that name what a control does. Other `data-` attributes may hold anything. @param {Item} item */
export function actionOf(item) {
  let action = "";
  for (const name in item.attributes) {
    if (name.length > 7 && ACTION_ATTRIBUTE.test(name)) action += ` ${item.attributes[name]?.split("?")[0]}`;
  }
  return clean(action);
}

/** A link's target. Only another site's has a host. @param {Item} item */
export function linkOf(item) {
  const href = item.tag === "a" || item.tag === "area" ? item.attributes.href?.trim() : "";
  if (!href || href === "#" || /^(javascript|data|blob):/i.test(href)) return "";
  if (/^[#?]/.test(href)) return clean(href, 2000);
  const link = /** @type {HTMLAnchorElement} */ (item.element);
  if (link.pathname === undefined) return clean(href, 2000);
  if (!/^(https?|file):$/.test(link.protocol)) return clean(`${link.protocol}${link.pathname}`, 2000);
  const host = link.hostname === location.hostname ? "" : `//${link.hostname}`;
  // A link back to this page reads the same on every page.
  const path = !host && link.pathname === location.pathname && link.hash && !href.startsWith("/") ? "" : link.pathname;
  return clean(host + path + link.search + link.hash, 2000);
}

/** Whether its text starts or ends with a number that is drawn as a counter. @param {Item} item */
export function hasBadge(item) {
  if (!/^\d|\d\+?$/.test(textOf(item))) return false;
  for (const part of partsOf(item)) {
    const isCounter = part !== item && /^\d+\+?$/.test(textOf(part));
    if (isCounter && (part.tag === "sup" || /badge|count|pill|chip/i.test(part.attributes.class ?? ""))) return true;
    if (isCounter && textOf(part) !== textOf(item) && styleOf(part).backgroundColor !== "rgba(0, 0, 0, 0)") return true;
  }
  return false;
}

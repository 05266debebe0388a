// The test behind `.containing(text)`.

import { isOpaque, textOf } from "./own.js";
import { contentOf, eachChild, isRendered, itemOf } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/** Whether the item, or an element in it, has exactly this text. @param {Item} item @param {string} text @returns {boolean} */
function contains(item, text) {
  return (item.holdsText ??= search(item, text));
}

/** @param {Item} item @param {string} text */
function search(item, text) {
  if (!isRendered(item) || isOpaque(item)) return false;
  const raw = contentOf(item.element);
  const content = raw.length > 2000 + 2 * text.length ? raw : raw.replace(/\s+/g, " ").trim();
  // A highlight marks a part of a word.
  if (item.tag !== "mark" && (content === text || (textOf(item) === text && content.length < 100))) return true;
  if (textWithoutBadges(item) === text) return true;
  let found = false;
  eachChild(item, (child) => (found = typeof child !== "string" && contains(child, text)));
  return found;
}

/** "Ann Lee" of a cell that also marks her as an admin. @param {Item} item */
function textWithoutBadges(item) {
  let [text, isPlain] = ["", true];
  eachChild(item, (child) => {
    if (typeof child === "string") text += child;
    else isPlain = !textOf(child) || /^(small|sup|button)$/.test(child.tag) || /badge|chip|pill|(^|[ _-])(tag|label)\b/i.test(child.attributes.class ?? "");
    return !isPlain;
  });
  return isPlain ? text.replace(/\s+/g, " ").trim() : undefined;
}

/** The same, ruling most elements out at once where no shadow root hides text. @param {Element} element @param {string} text @param {boolean} isPlain */
export function holdsText(element, text, isPlain) {
  return (!isPlain || contentOf(element).includes(text.split(" ")[0])) && contains(itemOf(element), text);
}

// Describes the whole page.

import { isRecord } from "./context.js";
import { isBusyMarker, isPlaceholderRow } from "./own.js";
import { FLAGS } from "./table.js";
import { append, boxOf, eachChild, isHiddenByDesign, isRendered, isShown, isVisible, itemOf, rootElement } from "./tree.js";
/** @typedef {import("./tree.js").Item} Item */

/**
 * @param {import("./table.js").Table} table
 * @param {Element | null} scope
 * @param {(item: Item) => number} flagsOf
 * @param {boolean} entersIcons Whether the caller chose a part of a drawing.
 */
export function survey(table, scope, flagsOf, entersIcons) {
  /** @param {Item} item @param {number} parent @param {number} nth @param {number} inherited */
  const visit = (item, parent, nth, inherited) => {
    const rendered = isRendered(item);
    if (!rendered && !isHiddenByDesign(item)) return;
    let flags = inherited | flagsOf(item) | (isRecord(item) ? FLAGS.record : 0);
    if (item.tag !== "html" && item.tag !== "body" && isShown(item)) flags |= FLAGS.shown;
    if (item.element === scope) flags |= FLAGS.scope;
    if (rendered && (isBusyMarker(item) || isPlaceholderRow(item)) && isVisible(item)) flags |= FLAGS.busy;
    /** @type {Item[]} */
    const children = [];
    eachChild(item, (child) => {
      if (typeof child !== "string") append(children, child);
      else if (/\S/.test(child)) flags |= FLAGS.ownText;
    });
    table.add(item, flags, `${parent ? `p${parent}` : ""}${nth > 1 ? `n${nth}` : ""}`);
    const number = table.elements.length;
    const isIcon = item.tag === "svg" && boxOf(item).width <= 48 && !entersIcons;
    if (isIcon || item.tag === "select") return;
    const counts = children.length > 1 ? new Map() : undefined;
    for (const child of children) {
      const place = (counts?.get(child.tag) ?? 0) + 1;
      counts?.set(child.tag, place);
      visit(child, number, place, item.element === scope ? FLAGS.inScope : inherited);
    }
  };
  visit(itemOf(rootElement()), 0, 1, scope ? 0 : FLAGS.inScope);
}

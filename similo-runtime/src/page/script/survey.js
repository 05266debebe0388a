// Describes the whole page.

import { pageTime } from "./live/clock.js";
import { isBusyMarker, isPartlyDrawn } from "./loading.js";
import { FLAGS } from "./table.js";
import { append, eachChild, itemOf, options, rootElement } from "./tree.js";
import { boxOf, isPainted, isRendered, isShown } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

/**
 * @param {import("./table.js").Table} table
 * @param {(item: Item) => number} flagsOf
 * @param {boolean} entersIcons Whether the caller chose a part of a drawing.
 * @param {number} deadline
 * @returns {boolean} Whether it ended in time.
 */
export function survey(table, flagsOf, entersIcons, deadline) {
  let isOverdue = false;
  /** @param {Item} item @param {number} parent @param {number} nth @param {number} inherited */
  const visit = (item, parent, nth, inherited) => {
    isOverdue ||= table.elements.length % 1024 === 0 && pageTime() > deadline;
    if (isOverdue) return;
    const rendered = isRendered(item);
    if (!rendered && item.tag !== "optgroup" && !isShown(item)) return;
    let flags = inherited | flagsOf(item);
    if (item.element === options.scope) flags |= FLAGS.scope;
    if (rendered && isBusyMarker(item) && (isPainted(item) || item.attributes["aria-busy"] === "true") && !(flags & FLAGS.clipped)) flags |= FLAGS.busy;
    if (rendered && isPartlyDrawn(item)) flags |= FLAGS.partlyDrawn;
    /** @type {Item[]} */
    const children = [];
    eachChild(item, (child) => {
      if (typeof child !== "string") append(children, child);
      else if (/\S/.test(child) && item.tag !== "option") flags |= FLAGS.ownText;
    });
    table.add(item, flags, `${parent ? `p${parent}` : ""}${nth > 1 ? `n${nth}` : ""}`);
    const number = table.elements.length;
    if (item.tag === "svg" && boxOf(item).width <= 48 && !entersIcons) return;
    const counts = children.length > 1 ? new Map() : undefined;
    for (const child of children) {
      const place = (counts?.get(child.tag) ?? 0) + 1;
      counts?.set(child.tag, place);
      visit(child, number, place, item.element === options.scope ? FLAGS.inScope : inherited);
    }
  };
  visit(itemOf(rootElement()), 0, 1, options.scope ? 0 : FLAGS.inScope);
  return !isOverdue;
}

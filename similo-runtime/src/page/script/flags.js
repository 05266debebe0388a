// The yes-or-no facts about an element.

import { HOLDS, holdsText, mayMention, opensWith } from "./containing.js";
import { isRecord, segmentsOf } from "./context.js";
import { FIELDS, labelOf } from "./label.js";
import { isPlaceholderRow } from "./loading.js";
import { hasBadge } from "./own.js";
import { treesIn } from "./query.js";
import { DESCRIBED, FLAGS } from "./table.js";
import { firstIn, firstOf, options } from "./tree.js";
import { blockedTest, sightOf } from "./visibility.js";
/** @typedef {import("./tree.js").Item} Item */

const SIGHTS = { shown: FLAGS.shown, proxied: FLAGS.shown | FLAGS.proxied, clipped: FLAGS.clipped, hidden: 0 };

/**
 * @param {Set<Element>} selected What the caller's `By` matches.
 * @param {string | null} containing
 * @param {boolean} isBrief The items of a list need few flags.
 * @returns {(item: Item) => number}
 */
export function flagger(selected, containing, isBrief) {
  const isBlocked = blockedTest();
  return (item) => {
    const { element } = item;
    let flags = options.isBlind ? FLAGS.hidden : /^(html|body)$/.test(item.tag) ? 0 : SIGHTS[sightOf(item)];
    if (selected.has(element)) flags |= FLAGS.selected;
    if (!(flags & DESCRIBED)) return flags;
    if (isRecord(item)) flags |= FLAGS.record;
    if (isPlaceholderRow(item)) flags |= FLAGS.busy;
    if (isBlocked(item)) flags |= FLAGS.blocked;
    if (labelOf(item) && item.labelIsImplied) flags |= FLAGS.impliedLabel;
    if (!isBrief && firstOf(item)) {
      if (hasBadge(item)) flags |= FLAGS.badge;
      if (segmentsOf(item).length > 3 || firstIn(item, FIELDS)) flags |= FLAGS.composite;
    }
    if (containing === null || (treesIn(options.scope).length === 1 && !mayMention(element, containing))) return flags;
    const holds = holdsText(item, containing);
    if (holds !== HOLDS.no) flags |= holds === HOLDS.yes ? FLAGS.containing : FLAGS.mayContain;
    return flags | (opensWith(item, containing) ? FLAGS.named : 0);
  };
}

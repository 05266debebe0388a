// The reader stays in the document, since code that has run before runs several times faster.

import { look } from "./look.js";
import { forgetTrees } from "./query.js";
import { resolve } from "./resolve.js";
import { forgetItems } from "./tree.js";

/** @param {"look" | "resolve"} job @param {any} request @param {Element | null} scope @param {Element | null} picked */
export function read(job, request, scope, picked) {
  try {
    const reply = job === "look" ? look(request, scope, picked) : resolve(request, scope);
    // Firefox would send what a page's own `Array.prototype.toJSON` makes of an array.
    for (const part of [reply, ...reply]) if (Array.isArray(part)) Object.defineProperty(part, "toJSON", { value: undefined });
    return reply;
  } finally {
    forgetItems();
    forgetTrees();
  }
}

// The reader stays in the document, since code that has run before runs several times faster.

import { look } from "./look.js";
import { forgetTrees } from "./query.js";
import { resolve } from "./resolve.js";
import { forgetItems } from "./tree.js";

/** @param {"look" | "resolve"} job @param {any} request @param {Element | null} scope @param {Element | null} picked */
export function read(job, request, scope, picked) {
  try {
    return job === "look" ? look(request, scope, picked) : resolve(request, scope);
  } finally {
    forgetItems();
    forgetTrees();
  }
}

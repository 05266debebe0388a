// The reader stays in the document, since code that has run before runs several times faster.

import { act } from "./act/jobs.js";
import { observeTree } from "./live/changes.js";
import { keepWatching } from "./live/listen.js";
import { actionTime, hasAppeared } from "./live/novelty.js";
import { awaitChange, awaitRest, pulse } from "./live/pulse.js";
import { look } from "./look.js";
import { forgetTrees, treesIn } from "./query.js";
import { keepScope, lastKept, resolve } from "./resolve.js";
import { forgetItems, rootElement } from "./tree.js";

/** Firefox would send what a page's own `Array.prototype.toJSON` makes of an array. @param {unknown[]} reply */
function sendable(reply) {
  for (const part of [reply, ...reply]) if (Array.isArray(part)) Object.defineProperty(part, "toJSON", { value: undefined });
  return reply;
}

function forgetReadings() {
  forgetItems();
  forgetTrees();
}

/** Whether all that the last look described came since the last action. It spares a question. @param {number | null} actionAge */
function haveAllAppeared(actionAge) {
  const time = actionTime(actionAge);
  for (const element of lastKept()) if (time < 0 || !hasAppeared(element, time)) return false;
  return true;
}

/**
 * The look, its elements, the page's pulse and whether they are new; or, in place of the look, null, what is wrong and its details.
 * @param {any} request @param {Element | null} scope @param {Element | null} picked
 */
function lookWithPulse(request, scope, picked) {
  if (!rootElement()) return [null, "empty", ""];
  try {
    const [wire, handles] = look(request.look, scope, picked);
    keepScope(scope);
    for (const tree of treesIn(scope)) if (tree instanceof ShadowRoot) observeTree(tree);
    return [wire, handles, pulse(request.watching, false), Number(haveAllAppeared(request.watching.actionAge))];
  } catch (error) {
    if (error instanceof DOMException && error.name === "SyntaxError") return [null, "selector", error.message];
    throw error;
  }
}

/** @param {"change" | "rest" | "act"} job @param {any} request @param {Element | null} scope */
async function workOn(job, request, scope) {
  try {
    return sendable(job === "act" ? await act(request, scope) : [await (job === "rest" ? awaitRest : awaitChange)(request)]);
  } finally {
    forgetReadings();
  }
}

/** @param {"look" | "resolve" | "change" | "rest" | "act"} job @param {any} request @param {Element | null} scope @param {Element | null} picked */
export function read(job, request, scope, picked) {
  keepWatching();
  try {
    if (job === "look") return sendable(lookWithPulse(request, scope, picked));
    return job === "resolve" ? sendable(resolve(request, scope)) : workOn(job, request, scope);
  } finally {
    forgetReadings();
  }
}

// Starts watching the document. Where this runs before the page's scripts, it hears each event before they do.

import { noteChange, observeTree } from "./changes.js";
import { pageTime } from "./clock.js";
import { noteInput } from "./novelty.js";
import { requestLog } from "./requests.js";
import { watchTimers } from "./timers.js";

const INPUTS = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu keydown keypress keyup beforeinput focusout";
/** What can change the page's looks without changing its nodes. */
const RESTYLES = "transitionend animationend scroll toggle input readystatechange hashchange";

export const inputGate = {
  /** Set during an action. An event for which it returns false never reaches the page. @type {((event: Event) => boolean) | null} */
  admits: null,
  scrolledAt: -1000,
};

/** @param {Event} event */
function onInput(event) {
  if (!event.isTrusted) return;
  if (inputGate.admits?.(event) === false) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (/^(pointerdown|keydown|beforeinput)$/.test(event.type)) noteInput(event.type !== "pointerdown");
}

/** @param {Event} event */
function onRestyle(event) {
  if (event.type === "scroll") inputGate.scrolledAt = pageTime();
  noteChange();
}

/** `document.open()` removes every listener, and adding one twice does nothing. */
function listen() {
  for (const type of INPUTS.split(" ")) addEventListener(type, onInput, true);
  for (const type of RESTYLES.split(" ")) addEventListener(type, onRestyle, true);
}

/** @type {Element | null} */
let listenedRoot = null;

/** Before each job. Nodes are only observed from here on, which spares the page while it is parsed. */
export function keepWatching() {
  const root = Reflect.get(Document.prototype, "documentElement", document);
  if (root !== listenedRoot) listen();
  listenedRoot = root;
  observeTree(document);
}

/** @param {boolean} isFirst Whether none of the page's scripts has run yet. */
export function startWatching(isFirst) {
  listen();
  if (isFirst) watchTimers();
  // The page knows that it is leaving a moment before the browser's events say so.
  /** @type {any} */ (window).navigation?.addEventListener?.("navigate", (/** @type {any} */ event) => {
    if (!event.destination.sameDocument && event.downloadRequest === null) requestLog.leavingAt = pageTime();
  });
  /** @type {any} */ (window).navigation?.addEventListener?.("currententrychange", () => (requestLog.leavingAt = -1));
}

// Follows requests from inside the page. This is only for a session that gives no events.

import { noteChange } from "./changes.js";
import { afterDelay, nextIdle, pageTime } from "./clock.js";
import { intercept } from "./timers.js";

export const requestLog = {
  /** @type {Set<{ began: number }>} */
  pending: new Set(),
  /** When the document was asked to navigate away, or -1. */
  leavingAt: -1,
};
let watchesRequests = false;

export function watchRequests() {
  if (watchesRequests) return;
  watchesRequests = true;
  /** @returns {() => void} What to call when it has ended. */
  const begin = () => {
    const request = { began: pageTime() };
    requestLog.pending.add(request);
    // The page has yet to read the answer and draw it.
    return () =>
      afterDelay(async () => {
        await nextIdle(250);
        requestLog.pending.delete(request);
        noteChange();
      }, 30);
  };
  intercept(window, "fetch", async (native, self, values) => {
    const end = begin();
    try {
      return await Reflect.apply(native, self, values);
    } finally {
      end();
    }
  });
  intercept(XMLHttpRequest.prototype, "send", (native, self, values) => {
    const request = /** @type {XMLHttpRequest} */ (self);
    const result = Reflect.apply(native, request, values);
    if (request.readyState !== XMLHttpRequest.DONE) request.addEventListener("loadend", begin(), { once: true });
    return result;
  });
  addEventListener("beforeunload", () => void (requestLog.leavingAt = pageTime()));
}

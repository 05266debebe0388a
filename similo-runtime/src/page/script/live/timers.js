// Keeps a list of the page's pending timers. They run as before, with the same ids and arguments.

import { pageTime } from "./clock.js";

/** @typedef {{ delay: number, setAt: number, repeats: boolean }} Timer */

const FRAME = 16;

export const timerLog = {
  /** False where the page's scripts ran first, so that some timers may be missing. */
  isWhole: false,
  /** Timeouts and intervals by id, and animation frames by negated id. @type {Map<number, Timer>} */
  pending: new Map(),
  /** Called when the page sets one. @type {(() => void) | null} */
  onSet: null,
};

/** @type {Timer | null} */
let runningTimer = null;

/**
 * Puts `apply` in front of a function, which keeps its name and length and still reads as native code.
 * @param {any} owner @param {string} name @param {(native: Function, self: unknown, values: any[]) => unknown} apply
 */
export function intercept(owner, name, apply) {
  if (typeof owner[name] === "function") owner[name] = new Proxy(owner[name], { apply });
}

export function watchTimers() {
  const { apply } = Reflect;
  /** @param {string} name @param {number} sign @param {boolean} isInterval */
  const watchSetter = (name, sign, isInterval) =>
    intercept(window, name, (native, self, values) => {
      const [work, given] = [values[0], values[1]];
      if (typeof work !== "function") return apply(native, self, values);
      const delay = sign < 0 ? FRAME : ((typeof given === "number" || typeof given === "string") && Math.max(Number(given), 0)) || 0;
      // A timer that sets its like again is a clock or a poll.
      const timer = { delay, setAt: pageTime(), repeats: isInterval || runningTimer?.delay === delay };
      values[0] = /** @this {unknown} */ function () {
        if (isInterval) timer.setAt = pageTime();
        else timerLog.pending.delete(sign * id);
        runningTimer = timer;
        try {
          return apply(work, this, arguments);
        } finally {
          runningTimer = null;
        }
      };
      const id = apply(native, self, values);
      timerLog.pending.set(sign * id, timer);
      timerLog.onSet?.();
      return id;
    });
  /** @param {string} name @param {number} sign */
  const watchClearer = (name, sign) =>
    intercept(window, name, (native, self, values) => {
      if (typeof values[0] === "number") timerLog.pending.delete(sign * values[0]);
      return apply(native, self, values);
    });
  watchSetter("setTimeout", 1, false);
  watchSetter("setInterval", 1, true);
  watchSetter("requestAnimationFrame", -1, false);
  watchClearer("clearTimeout", 1);
  watchClearer("clearInterval", 1);
  watchClearer("cancelAnimationFrame", -1);
  timerLog.isWhole = true;
}

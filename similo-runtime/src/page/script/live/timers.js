// Keeps a list of the page's pending timers. They run as before, with the same ids and arguments.

import { pageTime } from "./clock.js";

/** @typedef {{ delay: number, setAt: number, repeats: boolean }} Timer */

const FRAME = 16;
/** Each kind of callback has ids of its own, which these keep apart. */
const [TIMEOUTS, FRAMES, IDLE_CALLBACKS] = [0, 0.25, 0.5];

export const timerLog = {
  /** False where the page's scripts ran first, so that some timers may be missing. */
  isWhole: false,
  /** By id and kind. @type {Map<number, Timer>} */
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
  /** @param {string} name @param {number} kind @param {boolean} isInterval */
  const watchSetter = (name, kind, isInterval) =>
    intercept(window, name, (native, self, values) => {
      const [work, given] = [values[0], values[1]];
      if (typeof work !== "function") return apply(native, self, values);
      const delay = kind !== TIMEOUTS ? FRAME : ((typeof given === "number" || typeof given === "string") && Math.max(Number(given), 0)) || 0;
      // A timer that sets its like again is a clock or a poll.
      const timer = { delay, setAt: pageTime(), repeats: isInterval || runningTimer?.delay === delay };
      values[0] = /** @this {unknown} */ function () {
        if (isInterval) timer.setAt = pageTime();
        else timerLog.pending.delete(id + kind);
        runningTimer = timer;
        try {
          return apply(work, this, arguments);
        } finally {
          runningTimer = null;
        }
      };
      /** @type {number} */
      const id = apply(native, self, values);
      timerLog.pending.set(id + kind, timer);
      timerLog.onSet?.();
      return id;
    });
  /** @param {string} name @param {number} kind */
  const watchClearer = (name, kind) =>
    intercept(window, name, (native, self, values) => {
      if (typeof values[0] === "number") timerLog.pending.delete(values[0] + kind);
      return apply(native, self, values);
    });
  watchSetter("setTimeout", TIMEOUTS, false);
  watchSetter("setInterval", TIMEOUTS, true);
  watchSetter("requestAnimationFrame", FRAMES, false);
  watchSetter("requestIdleCallback", IDLE_CALLBACKS, false);
  watchClearer("clearTimeout", TIMEOUTS);
  watchClearer("clearInterval", TIMEOUTS);
  watchClearer("cancelAnimationFrame", FRAMES);
  watchClearer("cancelIdleCallback", IDLE_CALLBACKS);
  timerLog.isWhole = true;
}

// Checks each input event as it arrives, so that an action happens once on its control or not at all.

import { changeLog } from "../live/changes.js";
import { afterTask, pageTime, promised } from "../live/clock.js";
import { inputGate } from "../live/listen.js";
import { timerLog } from "../live/timers.js";
import { isUnderPointer } from "./aim.js";
import { encloses, fits, isEnabled } from "./state.js";

/**
 * "missed" may be tried again, as the page has not acted on it. "broken" may not.
 * @typedef {"arrived" | "missed" | "broken" | "unseen"} Arrival
 * @typedef {{ arrival: () => Arrival, admits: (event: Event) => boolean, release: () => void }} Guard
 */

/** A test may drop an action half-way, and its guard must not block later input for ever. */
const GUARD_LIFE = 5000;

/** @type {{ guard: Guard, ended: Promise<unknown>, result?: Arrival } | null} */
let armed = null;

/** @param {(end: () => void) => Guard} make */
function arm(make) {
  disarm();
  let end = () => {};
  const ended = promised((resolve) => (end = () => afterTask(() => resolve(armed?.guard === guard && disarm()))));
  /** @type {Guard} */
  const guard = make(end);
  const since = pageTime();
  armed = { guard, ended };
  inputGate.admits = (event) => guard.admits(event) || pageTime() - since > GUARD_LIFE;
}

/** @returns {Arrival | undefined} Nothing in a document that had no guard. */
export function disarm() {
  if (armed && !armed.result) {
    inputGate.admits = null;
    armed.guard.release();
    armed.result = armed.guard.arrival();
  }
  return armed?.result;
}

/** Waits for the action's last event. */
export async function awaitArrival() {
  const own = armed;
  await own?.ended;
  return own?.result;
}

/** @param {Event} event @param {Element} element */
function passesThrough(event, element) {
  for (const target of event.composedPath()) if (target === element) return true;
  return false;
}

/**
 * @param {import("./aim.js").Aim} aim
 * @param {"click" | "dblclick" | "contextmenu"} last The event that completes the gesture.
 * @param {() => boolean} isSameRecord
 */
export function guardPointer(aim, last, isSameRecord) {
  arm((end) => {
    let [presses, releases] = [0, 0];
    let [hasLanded, isOff, isDone, hasReacted, isConsumed, isShiftedByBlur] = [false, false, false, false, false, false];
    /** @type {Event | null} */
    let current = null;
    const [tag, text] = [aim.surface.localName, aim.surface.textContent];
    const isUsable = () => isUnderPointer(aim) && isEnabled(aim.surface);
    // A change made while an event is being dispatched is the page's reaction to that event.
    const onReaction = () => {
      if (!current?.eventPhase || !hasLanded || isDone) return;
      if (current.type === "focusout") isShiftedByBlur ||= !isConsumed && !isUsable();
      else if (current.type !== "click") [hasReacted, isConsumed] = [true, isConsumed || (!isShiftedByBlur && !isUsable())];
    };
    changeLog.listeners.add(onReaction);
    timerLog.onSet = onReaction;
    /** @param {Event} event */
    const admits = (event) => {
      const { type } = event;
      if (type === "pointerup" && ++releases === (last === "dblclick" ? 2 : 1)) end();
      if (isDone || /^(key|beforeinput)/.test(type)) return true;
      current = event;
      if (type === "focusout") return true;
      if (type === "pointerdown" && presses++ && !aim.surface.isConnected) {
        // The first click of two has redrawn it.
        const twin = /** @type {Element} */ (event.composedPath()[0]).closest(tag);
        if (twin && twin.textContent === text) aim.surface = twin;
      }
      const isOnIt = passesThrough(event, aim.surface);
      if (type === "pointerdown") {
        isOff ||= !isOnIt || (presses === 1 && !(isEnabled(aim.surface) && isSameRecord()));
        hasLanded ||= !isOff;
      }
      if (isOff || !hasLanded) return false;
      isDone = isOnIt && type === last;
      // What opens on the press takes the release, as it would from a person.
      return isOnIt || type === "mousedown" || (hasReacted && type !== "click");
    };
    /** @returns {Arrival} */
    const arrival = () => {
      if (isDone) return "arrived";
      if (!hasLanded) return isOff || releases ? "missed" : "unseen";
      if (last === "dblclick") return "broken";
      if (isConsumed || fits(aim.surface, "select")) return "arrived";
      if (isShiftedByBlur || !hasReacted) return "missed";
      const box = aim.surface.getBoundingClientRect();
      const isInPlace = aim.surface.isConnected && box.left <= aim.x && aim.x <= box.right && box.top <= aim.y && aim.y <= box.bottom;
      return isInPlace ? "arrived" : "broken";
    };
    const release = () => {
      changeLog.listeners.delete(onReaction);
      timerLog.onSet = null;
    };
    return { admits, arrival, release };
  });
}

/**
 * Only the first key is checked, as a key may rightly move the focus.
 * @param {Element} control @param {() => void} beforeFirst
 */
export function guardKeys(control, beforeFirst) {
  arm((end) => {
    /** @type {Arrival} */
    let arrival = "unseen";
    /** @param {Event} event */
    const admits = (event) => {
      if (arrival === "unseen" && /^(keydown|beforeinput)$/.test(event.type)) {
        const target = /** @type {Element} */ (event.composedPath()[0]);
        const isEditor = /** @type {HTMLElement} */ (control).isContentEditable && encloses(target, control);
        arrival = passesThrough(event, control) || isEditor ? "arrived" : "missed";
        if (arrival === "arrived") {
          beforeFirst();
          end();
        }
      }
      return arrival !== "missed" || !/^(key|beforeinput)/.test(event.type);
    };
    return { admits, arrival: () => arrival, release() {} };
  });
}

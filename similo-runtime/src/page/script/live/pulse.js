// What the page is doing, written as the text that `page/pulse.rs` reads.

import { changeLog } from "./changes.js";
import { afterDelay, nextIdle, pageTime, promised } from "./clock.js";
import { actionTime } from "./novelty.js";
import { requestLog, watchRequests } from "./requests.js";
import { timerLog } from "./timers.js";

/** @typedef {{ actionAge: number | null, watchesRequests: boolean }} Watching */

const TIMERS_LISTED = 200;
const SURFACE_ONLY = /^(offset|computedOffset|easing|composite)$|color|shadow|^(background|outline|fill|stroke|filter|textDecoration)|radius/i;

/** The properties that an animation changes, less those that only colour. @param {Animation} animation */
export function animatedProperties(animation) {
  let names = "";
  for (const frame of /** @type {KeyframeEffect} */ (animation.effect).getKeyframes()) {
    for (const name of Object.keys(frame)) if (!SURFACE_ONLY.test(name)) names += ` ${name}`;
  }
  return names;
}

/** Animations that will end, and may show or hide something when they do. A ripple is not one. @param {number} since */
function pendingAnimations(since) {
  let list = "";
  for (const animation of Document.prototype.getAnimations.call(document)) {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    const end = Number(effect?.getComputedTiming().endTime);
    if (animation.playState !== "running" || !effect?.target || !(end < Infinity) || !animatedProperties(animation)) continue;
    if (effect.pseudoElement || (!effect.target.textContent && getComputedStyle(effect.target).pointerEvents === "none")) continue;
    const done = Number(animation.currentTime);
    list += ` animation,${end},${end - done},${pageTime() - done >= since - 20}`;
  }
  return list;
}

/** This document's timers and animations, or null if it may have others. @param {number} since */
export function ownTimers(since) {
  if (!timerLog.isWhole || timerLog.pending.size > TIMERS_LISTED) return null;
  let list = "";
  for (const { delay, setAt, repeats } of timerLog.pending.values()) {
    list += ` ${repeats ? "repeating" : "once"},${delay},${setAt + delay - pageTime()},${setAt >= since}`;
  }
  return list;
}

/** The timers of the window's other documents, or null if one is out of reach. @param {Window} frame @returns {string | null} */
function timersAround(frame) {
  try {
    let list = frame === window ? "" : /** @type {any} */ (frame)[Symbol.for("similo.reader")].timers(Infinity);
    for (let at = 0; list !== null && at < frame.length; at++) {
      const inner = timersAround(/** @type {Window} */ (frame[at]));
      list = inner === null ? null : list + inner;
    }
    return list;
  } catch {
    return null;
  }
}

/** @param {Watching} watching @param {boolean} hasRested Whether the page has just run out of tasks. */
export function pulse({ actionAge, watchesRequests }, hasRested) {
  if (watchesRequests) watchRequests();
  const [now, since] = [pageTime(), actionTime(actionAge)];
  const [own, around] = [ownTimers(since), timersAround(window.top ?? window)];
  let requestedAt = -1;
  for (const { began } of requestLog.pending) if (began >= since) requestedAt = began;
  const age = (/** @type {number} */ time) => (time < 0 ? -1 : now - time);
  let text = `${document.readyState} ${performance.timeOrigin} ${changeLog.count} ${now - changeLog.at} ${now - Math.max(since, 0)} ${since >= 0}`;
  text += ` ${changeLog.isTyping} ${hasRested} ${own !== null && around !== null} ${age(requestedAt)} ${age(requestLog.leavingAt)}`;
  return text + (own ?? "") + (around ?? "") + pendingAnimations(since);
}

/**
 * Waits for `ending`, or for the next change after the one numbered `count`. It gives what `ending` gave, if that came first.
 * @param {number | null} count @param {(end: (value?: unknown) => void) => void} ending
 */
async function untilChange(count, ending) {
  if (count !== null && changeLog.count !== count) return false;
  let wake = () => {};
  const value = await promised((resolve) => {
    if (count !== null) changeLog.listeners.add((wake = resolve));
    ending(resolve);
  });
  changeLog.listeners.delete(wake);
  return value;
}

/** Waits `limit` milliseconds at most. @param {{ watching: Watching, count: number, limit: number }} request */
export async function awaitChange({ watching, count, limit }) {
  await untilChange(count, (end) => afterDelay(end, limit));
  return pulse(watching, false);
}

/** Waits until the page has run what it has queued. @param {{ watching: Watching, count: number | null, limit: number, isPrompt: boolean }} request */
export async function awaitRest({ watching, count, limit, isPrompt }) {
  return pulse(watching, (await untilChange(count, async (end) => end(await nextIdle(limit, isPrompt)))) === true);
}

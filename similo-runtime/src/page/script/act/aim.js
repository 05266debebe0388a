// Finds a point at which the pointer would reach a control, once the control has stopped moving.

import { afterDelay, nextFrame, pageTime, promised } from "../live/clock.js";
import { inputGate } from "../live/listen.js";
import { animatedProperties } from "../live/pulse.js";
import { timerLog } from "../live/timers.js";
import { elements } from "../tree.js";
import { coverOf } from "./obstacle.js";
import { elementAbove, encloses, fits, nearest } from "./state.js";

/** @typedef {{ surface: Element, drawn: Element, x: number, y: number }} Aim The surface takes the pointer for the control, in the box of `drawn`. */

const OPERABLE =
  "a[href],button,input:not([type=hidden]),select,textarea,summary,[role=button],[role=link],[role=checkbox],[role=switch],[role=tab],[role=option],[role^=menuitem]";
const MOVES = /transform|translate|scale|rotate|top|left|right|bottom|inset|margin|padding|width|height|grid|flex/i;
/** A script that animates sets timers at most this far apart. */
const SLOWEST_STEP = 50;
/** Shares of the width and height, from the middle outwards. */
const SPOTS = [0.5, 0.25, 0.75, 0.06, 0.94];
/** @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ["center", "end", "start"];

/** @param {Element} element */
const clientBox = (element) => elements.getBoundingClientRect.call(element);

/** @param {number} x @param {number} y */
export function elementAt(x, y) {
  let hit = Document.prototype.elementFromPoint.call(document, x, y);
  while (hit?.shadowRoot instanceof ShadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

/** Whether a pointer on `hit` is on the surface. Slotted text is reported as its host. @param {Element} surface @param {Element | null} hit */
function isOn(surface, hit) {
  if (encloses(surface, hit)) return true;
  const slot = hit?.shadowRoot instanceof ShadowRoot && encloses(hit, surface) && elements.querySelector.call(surface, "slot");
  return !!slot && getComputedStyle(surface).pointerEvents !== "none";
}

/** What lies over this point in the pages around this frame, as far as they are of its origin. @param {number} x @param {number} y */
function coverAroundFrame(x, y) {
  for (let frame = window.frameElement; frame; frame = frame.ownerDocument.defaultView?.frameElement ?? null) {
    const [box, html, style] = [frame.getBoundingClientRect(), /** @type {HTMLElement} */ (frame), getComputedStyle(frame)];
    const scale = box.width / html.offsetWidth;
    x = box.left + scale * (frame.clientLeft + parseFloat(style.paddingLeft) + x);
    y = box.top + scale * (frame.clientTop + parseFloat(style.paddingTop) + y);
    const hit = /** @type {Document} */ (frame.getRootNode()).elementFromPoint(x, y);
    if (hit !== frame) return hit ?? frame.ownerDocument.documentElement;
  }
  return null;
}

/** @param {Aim} aim */
export const isUnderPointer = ({ surface, x, y }) => isOn(surface, elementAt(x, y));

/** Whether the element's middle stays where it is, and it is not fading out. Frames are only waited for if something could move it. @param {Element} element */
export async function isStill(element) {
  let mayMove = !timerLog.isWhole || pageTime() - inputGate.scrolledAt < 100;
  let step = 0;
  for (const { delay } of timerLog.pending.values()) {
    if (delay <= SLOWEST_STEP) [mayMove, step] = [true, Math.max(step, delay)];
  }
  const root = /** @type {Document} */ (Node.prototype.getRootNode.call(element));
  for (const tree of new Set([document, root])) {
    for (const animation of tree.getAnimations?.() ?? []) {
      const effect = /** @type {KeyframeEffect} */ (animation.effect);
      if (animation.playState !== "running" || effect.pseudoElement || !effect.target) continue;
      const frames = effect.getKeyframes();
      const fadesOut = frames[frames.length - 1]?.opacity === "0";
      if (!fadesOut && !MOVES.test(animatedProperties(animation))) continue;
      const { endTime, delay } = effect.getComputedTiming();
      if (Number(delay) - Number(animation.currentTime) > 100) continue;
      if (Number(endTime) < Infinity && encloses(effect.target, element)) return false;
      mayMove = true;
    }
  }
  if (!mayMove) return true;
  const before = clientBox(element);
  await nextFrame();
  await (step > 16 ? promised((resolve) => afterDelay(resolve, step)) : nextFrame());
  const after = clientBox(element);
  return Math.abs(before.left + before.right - after.left - after.right) < 0.5 && Math.abs(before.top + before.bottom - after.top - after.bottom) < 0.5;
}

/**
 * What a person points at to use the control: itself, its labels, and for a widget the frame that is drawn around its input.
 * @param {Element} control @param {boolean} isWidget
 */
function* surfacesOf(control, isWidget) {
  yield control;
  if (control instanceof HTMLInputElement && (isWidget || /^(checkbox|radio|file)$/.test(control.type))) yield* control.labels ?? [];
  const holder = !fits(control, OPERABLE) && getComputedStyle(control).pointerEvents === "none" && nearest(control, (part) => fits(part, OPERABLE));
  if (holder) yield holder;
  let frame = isWidget && control instanceof HTMLInputElement ? elementAbove(control) : null;
  for (let levels = 3; frame && levels--; frame = elementAbove(frame)) {
    if (elements.querySelectorAll.call(frame, "input,textarea,select").length > 1 || clientBox(frame).height > clientBox(control).height + 30) break;
    yield frame;
  }
}

/** @param {Element} surface @param {Element} control @returns {{ aim: Aim | null, hit: Element | null }} */
function spotOn(surface, control) {
  let [fallback, cover] = /** @type {[Aim | null, Element | null]} */ ([null, null]);
  const own = clientBox(surface);
  // A link around a floated child has no box of its own, and nor has `display: contents`.
  const isBoxless = !own.width || !own.height;
  const drawn = isBoxless ? (surface.firstElementChild ?? elementAbove(surface) ?? surface) : surface;
  const content = new Range();
  content.selectNodeContents(surface);
  for (const box of isBoxless ? content.getClientRects() : elements.getClientRects.call(surface)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const down of SPOTS) {
      for (const across of SPOTS) {
        const [x, y] = [Math.floor(left + across * width), Math.floor(top + down * height)];
        const hit = elementAt(x, y);
        if (!isOn(surface, hit)) {
          cover ??= hit;
          continue;
        }
        const outer = coverAroundFrame(x, y);
        if (outer) {
          cover ??= outer;
          continue;
        }
        // The middle of a row may be one of its buttons.
        const taker = nearest(hit, (part) => part === surface || fits(part, OPERABLE));
        if (taker === surface || taker === control || !encloses(surface, hit)) return { aim: { surface, drawn, x, y }, hit };
        if (surface === control) fallback ??= { surface, drawn, x, y };
      }
    }
  }
  return { aim: fallback, hit: cover };
}

/** @param {Element} element @param {number} turn */
export function scrollClear(element, turn) {
  const before = clientBox(element);
  elements.scrollIntoView.call(element, { block: ALIGNMENTS[turn % ALIGNMENTS.length], inline: "center", behavior: "instant" });
  return before.top !== clientBox(element).top || before.left !== clientBox(element).left;
}

/**
 * Scrolls only if it has to. After a scroll the page gets a frame in which to move its bars and redraw its rows.
 * @param {Element} control @param {boolean} isWidget @returns {Promise<Aim | import("./reply.js").Reply>}
 */
export async function aimAt(control, isWidget) {
  let cover = null;
  for (let turn = 0; turn <= ALIGNMENTS.length; turn++) {
    let shown = null;
    for (const surface of surfacesOf(control, isWidget)) {
      const { aim, hit } = spotOn(surface, control);
      if (aim) return aim;
      if (turn <= 1 && surface === control) cover = hit;
      if (clientBox(surface).width > 1) shown ??= surface;
    }
    if (turn < ALIGNMENTS.length && (scrollClear(shown ?? control, turn) || window.frameElement)) {
      await nextFrame();
      if (!control.isConnected) return { obstacle: "redrawn" };
    }
  }
  return coverOf(control, cover);
}

/** WebDriver counts from the middle of what shows of an element's first box. @param {Aim} aim */
export function offsetFromMiddle({ drawn, x, y }) {
  const box = elements.getClientRects.call(drawn)[0] ?? clientBox(drawn);
  const middle = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ limit) => Math.floor((Math.max(from, 0) + Math.min(to, limit)) / 2);
  return { dx: x - middle(box.left, box.right, innerWidth), dy: y - middle(box.top, box.bottom, innerHeight) };
}

// The steps of each action that take place in the page.

import { rowOf } from "../context.js";
import { changeLog, isRewritten } from "../live/changes.js";
import { nextFrame } from "../live/clock.js";
import { actionTime, hasAppeared, noteInput } from "../live/novelty.js";
import { timerLog } from "../live/timers.js";
import { keptElement, keptScope } from "../resolve.js";
import { itemOf } from "../tree.js";
import { aimAt, isStill, offsetFromMiddle, scrollClear } from "./aim.js";
import { NOT_FOR_TEXT, beginFill, makeChange, takeFocus } from "./fill.js";
import { awaitArrival, disarm, guardKeys, guardPointer } from "./guard.js";
import { dialogOver } from "./obstacle.js";
import { encodeReply } from "./reply.js";
import { hoverHost } from "./reveal.js";
import { chooseOption, isChosenAlready, listOf, optionIn, selectNatively, turnPage, widgetOf } from "./select.js";
import { TOGGLES, attributeOf, checkedState, controlIn, fieldIn, fits, inspect, isEnabled, nearest } from "./state.js";
import { FILE_INPUT, awaitChooser, chooser } from "./upload.js";

/**
 * @typedef {import("./reply.js").Reply} Reply
 * @typedef {import("./aim.js").Aim} Aim
 * @typedef {{ control: Element, isSameRecord: () => boolean }} Subject
 */

const COMBOBOXES = "select,[role=combobox],[aria-haspopup=listbox],[role=listbox]";

/** What the last job left for the next ones. */
const lastAction = {
  /** The element that WebDriver is to point at or give a file. @type {Element | null} */
  element: null,
  /** @type {Element | null} */
  control: null,
  scrolls: 0,
  hasHeardPointer: false,
  /** @type {{ record: Element, words: string } | null} */
  rewritten: null,
};

/**
 * Frameworks give a row's nodes to another record, so a row that has changed since the look must be looked at again.
 * One whose figures tick all the time passes the second time.
 * @param {Element} control @param {Element | null} scope @param {number} count
 */
function recordCheck(control, scope, count) {
  const record = nearest(control, (part) => part === scope || fits(part, "tr,li,article,[role=row],[role=listitem]")) ?? control;
  return () => {
    if (!isRewritten(record, count)) return true;
    const words = (record.textContent ?? "").replace(/\d+/g, "");
    const isAsBefore = lastAction.rewritten?.record === record && lastAction.rewritten.words === words;
    lastAction.rewritten = { record, words };
    return isAsBefore;
  };
}

/**
 * Goes on with `then` once the control is enabled, still and within the pointer's reach.
 * @param {Subject} subject @param {{ isWidget?: boolean, mayBeDisabled?: boolean }} leeway @param {(aim: Aim) => Reply} then
 * @returns {Promise<Reply>}
 */
async function whenReady({ control, isSameRecord }, { isWidget = false, mayBeDisabled = false }, then) {
  const isUsable = () => mayBeDisabled || isEnabled(control);
  if (!isUsable()) return { obstacle: "disabled" };
  if (!(await isStill(control))) return { obstacle: control.isConnected ? "moving" : "redrawn" };
  const aim = control.isConnected ? await aimAt(control, isWidget) : { obstacle: "redrawn" };
  if ("obstacle" in aim) return aim;
  if (!isSameRecord()) return { obstacle: "redrawn" };
  return isUsable() ? then(/** @type {Aim} */ (aim)) : { obstacle: "disabled" };
}

/** @param {Aim} aim @param {string} next @returns {Reply} */
function pointAt(aim, next) {
  lastAction.element = aim.drawn;
  lastAction.hasHeardPointer = false;
  if (window.top !== window) addEventListener("pointermove", () => (lastAction.hasHeardPointer = true), { capture: true, once: true });
  return { next, x: aim.x, y: aim.y, ...offsetFromMiddle(aim), inFrame: window.top !== window };
}

/** @param {Subject} subject @param {boolean} isWidget @param {string} next @param {"click" | "dblclick" | "contextmenu"} last */
function readyToClick(subject, isWidget, next, last = "click") {
  return whenReady(subject, { isWidget }, (aim) => {
    guardPointer(aim, last, subject.isSameRecord);
    return pointAt(aim, next);
  });
}

/** Jobs on the element that a look found. @type {Record<string, (subject: Subject, request: any) => Reply | Promise<Reply>>} */
const CONTROL_JOBS = {
  inspect: ({ control }, { what }) => inspect(control, what),
  row: ({ control }) => ({ cells: rowOf(itemOf(control)) }),
  dialog: ({ control }) => ({ dialog: dialogOver(control) }),
  click(subject, { last }) {
    const { control } = subject;
    const select = control instanceof HTMLOptionElement && control.closest("select");
    // The browser draws the options of a closed select outside the page, where no pointer event reaches.
    if (select && select.size <= 1 && !select.multiple) return whenReady({ ...subject, control: select }, {}, () => chooseOption(select, control));
    return readyToClick(subject, false, "click", last);
  },
  hover: (subject) =>
    whenReady(subject, { mayBeDisabled: true }, (aim) => {
      noteInput(false);
      return pointAt(aim, "hover");
    }),
  fill(subject, { text, canInsert }) {
    const field = fieldIn(subject.control);
    if (!field || fits(field, NOT_FOR_TEXT)) return { obstacle: "wrong-sort" };
    if (fits(field, "[readonly],[aria-readonly=true]")) return { obstacle: "read-only" };
    return whenReady({ ...subject, control: field }, { isWidget: true }, () => beginFill(field, text, canInsert));
  },
  press(subject) {
    const control = fits(subject.control, "label") ? (fieldIn(subject.control) ?? subject.control) : subject.control;
    return whenReady({ ...subject, control }, { isWidget: true }, () => {
      const field = fits(control, "input,textarea") && !fits(control, ":focus") ? /** @type {HTMLInputElement} */ (control) : null;
      if (!takeFocus(control)) return { obstacle: control.isConnected ? "unfocused" : "redrawn" };
      if (field && field.selectionStart !== null) field.setSelectionRange(field.value.length, field.value.length);
      guardKeys(control, () => {});
      return { next: "keys" };
    });
  },
  async toggle(subject, { wanted }) {
    const toggle = controlIn(subject.control, TOGGLES);
    if (!toggle) return { obstacle: "wrong-sort" };
    if (checkedState(toggle) === String(wanted)) return { next: "done" };
    if (!wanted && fits(toggle, "[type=radio],[role=radio]")) return { obstacle: "radio" };
    lastAction.control = toggle;
    const wasMixed = checkedState(toggle) === "mixed";
    return { ...(await readyToClick({ ...subject, control: toggle }, true, "click")), wasMixed };
  },
  select(subject, { label }) {
    const control = widgetOf(controlIn(subject.control, COMBOBOXES) ?? subject.control);
    const combobox = { ...subject, control };
    if (control instanceof HTMLSelectElement) return whenReady(combobox, {}, () => selectNatively(control, label));
    lastAction.control = control;
    return listOf(control, false) ? { next: "option" } : readyToClick(combobox, true, "open");
  },
  upload(subject) {
    const input = controlIn(subject.control, FILE_INPUT);
    if (!input) {
      awaitChooser();
      return readyToClick(subject, false, "open");
    }
    if (!isEnabled(input)) return { obstacle: "disabled" };
    noteInput(false);
    lastAction.element = input;
    return { next: "file", takesMany: fits(input, "[multiple]") };
  },
};

/** Jobs that go on from the last one, or need no control. @type {Record<string, (request: any, scope: Element | null) => Reply | Promise<Reply>>} */
const FOLLOWING_JOBS = {
  arrival: async ({ waits }) => ({ arrival: waits ? await awaitArrival() : disarm(), isSure: timerLog.isWhole }),
  change: makeChange,
  async hovered() {
    const { element } = lastAction;
    // A frame is not told that something has come between it and a pointer at rest.
    const isUnder = () => !!element && fits(element, ":hover") && (window.top === window || lastAction.hasHeardPointer);
    if (!isUnder()) await nextFrame();
    const isHovered = isUnder();
    // Something in the page around this frame is in the way.
    if (element && !isHovered && window.top !== window) scrollClear(element, lastAction.scrolls++);
    return { isHovered };
  },
  toggled: () => ({ seen: lastAction.control ? checkedState(lastAction.control) : undefined }),
  async option({ label, wasOpened, mayFilter, canInsert }) {
    const { control } = lastAction;
    const list = control && listOf(control, wasOpened);
    const option = list ? optionIn(list, label) : { obstacle: "no-list" };
    if (option instanceof Element) {
      if (isChosenAlready(option)) return { next: "done" };
      const reply = await readyToClick({ control: option, isSameRecord: recordCheck(option, null, changeLog.count) }, false, "click");
      return reply.obstacle === "disabled" ? { obstacle: "disabled-option" } : reply;
    }
    if (option.obstacle === "many-options") return option;
    if (mayFilter && control && fits(control, "input:not([readonly])")) return beginFill(control, label, canInsert);
    if (list && turnPage(list)) await nextFrame();
    return { ...option, isClosed: !control?.isConnected || attributeOf(control, "aria-expanded") === "false" };
  },
  chooser({ givesUp }) {
    if (givesUp) chooser.isAwaited = false;
    lastAction.element = chooser.input;
    return chooser.input ? { next: "file", takesMany: chooser.input.multiple } : { obstacle: "no-chooser" };
  },
  async reveal(sought, scope) {
    const host = hoverHost(sought, scope);
    const aim = host && !fits(host, ":hover") ? await aimAt(host, false) : { obstacle: "unreachable" };
    return "obstacle" in aim ? {} : pointAt(/** @type {Aim} */ (aim), "hover");
  },
  appeared({ ticket, indexes, actionAge, countsToggle }) {
    const time = actionTime(actionAge);
    let haveAll = true;
    for (const index of indexes) {
      const element = keptElement(ticket, index);
      haveAll &&= !!element && (hasAppeared(element, time) || (countsToggle && (changeLog.toggled.get(element) ?? -1) >= time));
    }
    return { haveAll };
  },
};

/** @param {any} request @param {Element | null} scope @returns {Promise<[string, Element | null]>} */
export async function act(request, scope) {
  const { job, ticket, indexes, count } = request;
  let reply;
  if (Object.hasOwn(FOLLOWING_JOBS, job)) reply = await FOLLOWING_JOBS[job]?.(request, scope);
  else {
    const control = keptElement(ticket, indexes[0]);
    const subject = control?.isConnected && { control, isSameRecord: recordCheck(control, keptScope(ticket), count) };
    reply = subject ? await CONTROL_JOBS[job]?.(subject, request) : { obstacle: "redrawn" };
  }
  const isNeeded = reply?.next === "file" || (reply?.x !== undefined && !request.isDirect);
  return [encodeReply(reply ?? {}), isNeeded ? lastAction.element : null];
}

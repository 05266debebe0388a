// Lets a person choose an element by clicking it. The page hears none of it, and its DOM is not changed.

const KEY = Symbol.for("similo.pick");
const CONTROLS = "a,button,input,select,textarea,summary,[role=button],[role=link],[role=tab],[role=menuitem]";
const MARK = { outline: "3px solid #e6007a", outlineOffset: "-1px", cursor: "crosshair" };
const SWALLOWED = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick", "auxclick", "keydown", "keyup"];

/** @typedef {{ state: "waiting" | "picked" | "cancelled", element: Element | null }} Picking */

/** Starts picking, unless this document already is. @returns {Picking} */
export function pick() {
  const page = /** @type {Record<symbol, Picking | undefined>} */ (/** @type {unknown} */ (window));
  const picking = page[KEY] ?? start();
  Object.defineProperty(window, KEY, { value: picking.state === "waiting" ? picking : undefined, configurable: true });
  return picking;
}

/** @param {Event} event */
function elementOf(event) {
  const target = event.composedPath()[0];
  return target instanceof Element ? (Element.prototype.closest.call(target, CONTROLS) ?? target) : null;
}

function start() {
  /** @type {Picking} */
  const picking = { state: "waiting", element: null };
  const stop = new AbortController();
  const listening = { capture: true, signal: stop.signal };
  /** @type {Animation | undefined} */
  let mark;
  /** @param {Picking["state"]} state @param {Element | null} element */
  const finish = (state, element) => {
    mark?.cancel();
    stop.abort();
    Object.assign(picking, { state, element });
  };
  /** @param {Event} event */
  const highlight = (event) => {
    mark?.cancel();
    mark = elementOf(event)?.animate([MARK, MARK], { duration: 1000, iterations: Infinity });
  };
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "click") finish("picked", elementOf(event));
    if (event.type === "keyup" && /** @type {KeyboardEvent} */ (event).key === "Escape") finish("cancelled", null);
  };
  addEventListener("pointermove", highlight, listening);
  for (const type of SWALLOWED) addEventListener(type, swallow, listening);
  return picking;
}

// The page as a person sees it: one tree through shadow roots and slots.

/** An element, with whatever has been read about it during this look. All have one shape, which keeps them fast. */
export class Item {
  /** @type {Item | null | undefined} */ parent;
  /** @type {boolean | undefined} */ rendered;
  /** @type {boolean | undefined} */ painted;
  /** @type {boolean | undefined} */ visible;
  /** @type {boolean | undefined} */ ignored;
  /** @type {boolean | undefined} */ inert;
  /** @type {DOMRect | undefined} */ box;
  /** @type {CSSStyleDeclaration | undefined} */ style;
  /** @type {import("./visibility.js").Clip | undefined} */ clip;
  /** @type {import("./visibility.js").Clip | undefined} */ innerClip;
  /** @type {string | undefined} */ label;
  /** @type {boolean | undefined} */ labelIsImplied;
  /** @type {Item | null | undefined} */ recordAround;
  /** @type {string | undefined} */ title;
  /** @type {string | undefined} */ surroundings;
  /** @type {boolean | undefined} */ chrome;
  /** @type {(Item | string)[] | undefined} */ children;
  /** @type {string | undefined} */ role;
  /** @type {boolean | undefined} */ pointer;
  /** @type {boolean | undefined} */ opaque;
  /** @type {string | undefined} */ text;
  /** @type {Item[] | undefined} */ parts;
  /** @type {boolean | undefined} */ record;
  /** @type {boolean | undefined} */ small;
  /** @type {string[] | undefined} */ segments;
  /** @type {string | undefined} */ row;
  /** @type {string | undefined} */ unstored;
  /** @type {string | undefined} */ groupRow;
  /** @type {string | undefined} */ minor;
  /** @type {string | undefined} */ heading;
  /** @type {string | undefined} */ section;
  /** @type {string | undefined} */ region;
  /** @type {string | undefined} */ container;
  /** @type {string | undefined} */ lineage;
  /** @type {string[] | undefined} */ headers;
  /** @type {string | undefined} */ submit;

  /** @param {Element} element */
  constructor(element) {
    this.element = element;
    /** @type {string} */
    this.tag = tagOf(element);
    /** @type {Record<string, string | undefined>} */
    this.attributes = /** @type {{}} */ (new Attributes());
    const names = elements.getAttributeNames.call(element);
    for (let at = 0; at < names.length; at++) {
      const name = /** @type {string} */ (names[at]);
      this.attributes[name] = elements.getAttribute.call(element, name) ?? "";
    }
  }
}

/** Inherits nothing from `Object.prototype`, which pages add to. */
class Attributes {}
Object.setPrototypeOf(Attributes.prototype, null);

/**
 * A form's fields shadow its properties, so `form.parentNode` may be an `<input>`.
 * @param {{ prototype: object }} type
 * @param {string} name
 * @returns {(node: Node) => any}
 */
function getter(type, name) {
  const get = /** @type {() => any} */ (Object.getOwnPropertyDescriptor(type.prototype, name)?.get);
  return (node) => get.call(node);
}

export const typeOf = getter(Node, "nodeType");
export const previousNode = getter(Node, "previousSibling");
export const nextNode = getter(Node, "nextSibling");
export const contentOf = getter(Node, "textContent");
export const shadowOf = getter(Element, "shadowRoot");
const documentElement = getter(Document, "documentElement");
export const rootElement = () => /** @type {Element} */ (documentElement(document));
export const elements = Element.prototype;
const firstNode = getter(Node, "firstChild");
const parentNode = getter(Node, "parentNode");
const tagOf = getter(Element, "localName");
const slotOf = getter(Element, "assignedSlot");
const previousElement = getter(Element, "previousElementSibling");
const nextElement = getter(Element, "nextElementSibling");
const firstElement = getter(Element, "firstElementChild");

/** @type {Map<Element, Item>} */
const items = new Map();

export const options = {
  /** What the caller asked to leave out, as one CSS selector. */
  ignore: "",
  /** The attributes that hold test ids. */
  testIds: /** @type {string[]} */ ([]),
  /** The container given to `within`. */
  scope: /** @type {Element | null} */ (null),
  /** Reads hidden elements as they would be if they showed. */
  isBlind: false,
};

/**
 * Pages replace `Array.prototype` methods, so the script calls none.
 * @template T
 * @param {T[]} list
 * @param {T} value
 */
export function append(list, value) {
  list[list.length] = value;
}

/**
 * An object that inherits nothing, since pages add to `Object.prototype` too.
 * @template {object} T
 * @param {T} entries
 * @returns {T}
 */
export const bare = (entries) => Object.setPrototypeOf(entries, null);

export function forgetItems() {
  items.clear();
  labelsByTree.clear();
}

/** @param {Element} element @returns {Item} */
export function itemOf(element) {
  let item = items.get(element);
  if (!item) items.set(element, (item = new Item(element)));
  return item;
}

/** @param {Element | null} element */
const maybe = (element) => element && itemOf(element);
/** @param {Item} item */
export const previousOf = (item) => maybe(previousElement(item.element));
/** @param {Item} item */
export const nextOf = (item) => maybe(nextElement(item.element));
/** @param {Item} item */
export const firstOf = (item) => maybe(firstElement(item.element));

/** @param {Item} item @returns {Item | null} */
export function parentOf(item) {
  if (item.parent === undefined) {
    const node = slotOf(item.element) ?? parentNode(item.element);
    const type = node && typeOf(node);
    item.parent = maybe(type === 1 ? node : type === 11 ? (node.host ?? null) : null);
  }
  return item.parent;
}

/**
 * Calls `visit` with each child, or the text of a text node, until it returns true.
 * @param {Item} item
 * @param {(child: Item | string) => unknown} visit
 */
export function eachChild(item, visit) {
  if (item.children) {
    for (const child of item.children) if (visit(child) === true) return;
    return;
  }
  /** @type {(Item | string)[]} */
  const children = [];
  const slotted = item.tag === "slot" && /** @type {HTMLSlotElement} */ (item.element).assignedNodes?.();
  const assigned = slotted && slotted.length ? slotted : undefined;
  let node = assigned ? assigned[0] : firstNode(shadowOf(item.element) ?? item.element);
  for (let at = 1; node; node = assigned ? assigned[at++] : nextNode(node)) {
    const type = typeOf(node);
    if (type !== 1 && type !== 3) continue;
    /** @type {Item | string} */
    const child = type === 3 ? node.data : itemOf(node);
    if (typeof child !== "string") child.parent = item;
    if (visit(child) === true) return;
    append(children, child);
  }
  item.children = children;
}

/** @param {Element | Document | ShadowRoot} scope @param {string} css @returns {NodeListOf<Element>} */
export function select(scope, css) {
  const type = typeOf(scope);
  const prototype = type === 1 ? elements : type === 9 ? Document.prototype : DocumentFragment.prototype;
  return prototype.querySelectorAll.call(scope, css);
}

/** @param {Item} item */
export const styleOf = (item) => (item.style ??= getComputedStyle(item.element));

/** @param {Item} item @param {string} css @returns {Element | null} */
export const firstIn = (item, css) => elements.querySelector.call(item.element, css);

/** @type {Map<Node, Map<Element, Element[]>>} */
const labelsByTree = new Map();

/** `element.labels` searches the whole document for each field. @param {Item} item @returns {Element[]} */
export function labelsOf({ element }) {
  const tree = /** @type {Document | ShadowRoot} */ (Node.prototype.getRootNode.call(element));
  let labels = labelsByTree.get(tree);
  if (!labels) {
    labelsByTree.set(tree, (labels = new Map()));
    for (const label of select(tree, "label")) {
      const { control } = /** @type {HTMLLabelElement} */ (label);
      if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
    }
  }
  return labels.get(element) ?? [];
}

/** @param {Item} item @param {Element} scope */
export function isInside(item, scope) {
  for (let above = parentOf(item); above; above = parentOf(above)) if (above.element === scope) return true;
  return false;
}

/** The same elements in the order of the page, shadow roots and slots included. @param {Set<Element>} wanted */
export function inPageOrder(wanted) {
  /** @type {Set<Element>} */
  const onTheWay = new Set();
  for (const element of wanted) {
    for (let at = /** @type {Item | null} */ (itemOf(element)); at && !onTheWay.has(at.element); at = parentOf(at)) onTheWay.add(at.element);
  }
  /** @type {Element[]} */
  const ordered = [];
  /** @param {Item | string} item */
  const visit = (item) => {
    if (typeof item === "string" || !onTheWay.delete(item.element)) return;
    if (wanted.has(item.element)) append(ordered, item.element);
    if (onTheWay.size) eachChild(item, visit);
  };
  visit(itemOf(rootElement()));
  return ordered;
}

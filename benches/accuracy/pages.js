// What the accuracy benchmark asks of a page. `arguments[0]` names the job.

const resolve = (xpath) => document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
const resolveAll = (xpaths) => xpaths.map(resolve).filter(Boolean);
const surveyed = () => window[Symbol.for("similo")]?.elements ?? [];
const isIn = (element, others) => others.some((other) => other.contains(element));

const jobs = {
  /** The rows of the last survey that are the elements or inside them. */
  rows(xpaths) {
    const elements = resolveAll(xpaths);
    return surveyed().flatMap((element, row) => (isIn(element, elements) ? [row] : []));
  },
  element: (_, index) => surveyed()[index],
  holds: (xpaths, element) => isIn(element, resolveAll(xpaths)),
  remove(xpaths) {
    window.removed = resolveAll(xpaths).map((element) => {
      const mark = document.createComment("");
      element.replaceWith(mark);
      return [mark, element];
    });
  },
  restore: () => window.removed.reverse().forEach(([mark, element]) => mark.replaceWith(element)),
  /** Whether a selector's first match is right. Null without a match. */
  selects(xpaths, selector) {
    const element = selector.startsWith("/") ? resolve(selector) : document.querySelector(selector);
    return element && isIn(element, resolveAll(xpaths));
  },
};

return jobs[arguments[0]](arguments[1], arguments[2]);

// Where this document stands among the frames of its window.

/** @returns {number[] | null} The frame numbers that lead here from the top, if there are any to go by. */
export function framePath() {
  /** @type {number[]} */
  let path = [];
  for (let frame = /** @type {Window} */ (window); frame !== window.top; frame = frame.parent) {
    let at = 0;
    while (at < frame.parent.length && frame.parent[at] !== frame) at++;
    if (at === frame.parent.length) return null;
    path = [at, ...path];
  }
  return path;
}

// Finds the file input behind a button, by keeping the file chooser from opening.

import { intercept } from "../live/timers.js";

export const FILE_INPUT = "input[type=file i]";

export const chooser = {
  isAwaited: false,
  /** The input that asked for the chooser. @type {HTMLInputElement | null} */
  input: null,
};
let catchesChoosers = false;

export function awaitChooser() {
  [chooser.isAwaited, chooser.input] = [true, null];
  if (catchesChoosers) return;
  catchesChoosers = true;
  /** @param {unknown} target */
  const isCaught = (target) => {
    if (!chooser.isAwaited || !(target instanceof HTMLInputElement) || target.type !== "file") return false;
    [chooser.isAwaited, chooser.input] = [false, target];
    // WebDriver only reaches an input that is in the document.
    if (!target.isConnected) document.head.append(target);
    return true;
  };
  addEventListener("click", (event) => isCaught(event.composedPath()[0]) && event.preventDefault(), true);
  for (const name of ["click", "showPicker"]) {
    intercept(HTMLInputElement.prototype, name, (native, self, values) => (isCaught(self) ? undefined : Reflect.apply(native, self, values)));
  }
}

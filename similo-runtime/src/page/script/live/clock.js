// The browser's own timing functions, taken before the page or `timers.js` can replace them.

const [nativeTimeout, nativeFrame, NativeChannel] = [setTimeout, requestAnimationFrame, MessageChannel];
/** Safari has none. */
const nativeIdle = /** @type {typeof requestIdleCallback | undefined} */ (window.requestIdleCallback);
const nativeNow = performance.now;
const NativePromise = /** @type {PromiseConstructor} */ ((async () => {})().constructor);

/** Milliseconds since the document began. */
export const pageTime = () => nativeNow.call(performance);

/** @param {(resolve: (value?: unknown) => void) => void} start @returns {Promise<unknown>} */
export const promised = (start) => new NativePromise(start);

/** @param {() => void} work @param {number} delay */
export const afterDelay = (work, delay) => nativeTimeout.call(window, work, delay);

/** Runs the work after the current task and what it has queued. @param {() => void} work */
export function afterTask(work) {
  const { port1, port2 } = new NativeChannel();
  port1.onmessage = () => {
    port1.close();
    work();
  };
  port2.postMessage(0);
}

/** A page in a background tab gets no frames. */
export const nextFrame = () =>
  promised((resolve) => {
    nativeFrame.call(window, resolve);
    afterDelay(resolve, 100);
  });

/** Waits until the page has no task left to run, and says whether that came within the limit. @param {number} limit */
export const nextIdle = (limit) =>
  promised((resolve) => {
    if (nativeIdle) nativeIdle.call(window, () => resolve(true));
    afterDelay(() => resolve(!nativeIdle), nativeIdle ? limit : 20);
  });

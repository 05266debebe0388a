// The browser's own timing functions, taken before the page or `timers.js` can replace them.

const [nativeTimeout, nativeFrame, NativeChannel] = [setTimeout, requestAnimationFrame, MessageChannel];
/** Safari has none. */
const nativeIdle = /** @type {typeof requestIdleCallback | undefined} */ (window.requestIdleCallback);
const nativeScheduler = /** @type {any} */ (window).scheduler;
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

/**
 * Waits until the page has no task left to run, and says whether that came within the limit.
 * @param {number} limit @param {boolean} isPrompt Whether an empty queue is enough, without the frame after it.
 */
export const nextIdle = (limit, isPrompt = false) =>
  promised((resolve) => {
    afterDelay(() => resolve(!nativeIdle), nativeIdle ? limit : 20);
    if (isPrompt && nativeScheduler?.postTask) nativeScheduler.postTask(() => resolve(true), { priority: "background" });
    else {
      nativeIdle?.call(window, () => resolve(true));
      // After a click that draws nothing, Chromium begins no idle time until the next frame.
      nativeFrame.call(window, () => {});
    }
  });

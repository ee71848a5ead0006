"use strict";
// Runs long work a few milliseconds at a time, so that the page never freezes. The clock decides only when the work is
// put down, never what comes of it.
const slices = (() => {
  const MILLISECONDS = 8;
  /** @type {(() => boolean)[]} First come, first served. Each takes one step, and says whether it is over. */
  const queue = [];

  /** @type {<Result>(work: Work<Result>) => Result} */
  function finish(work) {
    for (;;) {
      const step = work.next();
      if (step.done) return step.value;
    }
  }

  /**
   * @template Result
   * @param {Work<Result>} work
   * @param {{onProgress?: (done: number) => void, signal?: AbortSignal}} [options]
   * @returns {Promise<Result>} Rejected if the signal aborts it, or the work throws.
   */
  function run(work, { onProgress, signal } = {}) {
    return new Promise((resolve, reject) => {
      const waiting = queue.push(() => {
        try {
          if (signal?.aborted) throw signal.reason;
          const step = work.next();
          if (step.done) resolve(step.value);
          else onProgress?.(step.value);
          return Boolean(step.done);
        } catch (error) {
          reject(error);
          return true;
        }
      });
      if (waiting === 1) soon();
    });
  }

  function slice() {
    const until = performance.now() + MILLISECONDS;
    do {
      if (queue[0]()) queue.shift();
    } while (queue.length && performance.now() < until);
    if (queue.length) soon();
  }

  /** A timer would wait 4 ms each time, and a second in a tab that is out of sight. */
  function soon() {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      slice();
    };
    port2.postMessage(null);
  }

  /**
   * Do `work` as the part of a longer job that runs from `from` to `to`.
   * @type {<Result>(work: Work<Result>, from: number, to: number) => Work<Result>}
   */
  function* part(work, from, to) {
    for (;;) {
      const step = work.next();
      if (step.done) return step.value;
      yield from + (to - from) * step.value;
    }
  }

  return { finish, run, part };
})();

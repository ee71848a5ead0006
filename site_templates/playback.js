"use strict";

/**
 * Runs through the steps of a replay, real or practice. A game's scene draws any moment between two of them.
 * @template {Step} S
 */
class Playback {
  at = 0;
  playing = false;
  speed = 1;
  #until = 0;
  #frame = 0;
  #still = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @param {S[]} steps
   * @param {Drawing<S>} draw
   * @param {{ onStep(step: S): void, onEnd(): void }} listener
   */
  constructor(steps, draw, listener) {
    this.steps = steps;
    this.draw = draw;
    this.listener = listener;
  }

  /** Stop at a step. Only the next one is moved to: any other is jumped to. @param {number} index */
  stepTo(index) {
    this.playing = false;
    this.#go(index, index === this.at + 1, 0);
  }

  /** @param {number} first @param {number} [last] */
  play(first, last = this.steps.length - 1) {
    this.playing = true;
    this.#until = last;
    this.#go(first, first > 0, 0);
  }

  stop() {
    this.playing = false;
    cancelAnimationFrame(this.#frame);
  }

  /** @param {number} index @param {boolean} moving @param {number} elapsed Left over from the step before. */
  #go(index, moving, elapsed) {
    cancelAnimationFrame(this.#frame);
    this.at = Math.max(0, Math.min(this.steps.length - 1, index));
    const [before, step] = [this.steps[Math.max(0, this.at - 1)], this.steps[this.at]];
    const motion = moving && !this.#still.matches ? step.duration : 0;
    const length = step.duration + step.rest;
    let [then, done] = [performance.now(), -1];
    const tick = () => {
      const now = performance.now();
      // A tab that was out of sight carries on from where it was.
      elapsed += Math.min(now - then, 250) * this.speed;
      then = now;
      if (done < 1) this.draw(before, step, (done = motion ? Math.min(1, elapsed / motion) : 1));
      if (done < 1 || (this.playing && elapsed < length)) this.#frame = requestAnimationFrame(tick);
      else if (this.playing && this.at < this.#until) this.#go(this.at + 1, true, elapsed - length);
      else if (this.playing) {
        this.playing = false;
        this.listener.onEnd();
      }
    };
    this.listener.onStep(step);
    tick();
  }
}

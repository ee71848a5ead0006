"use strict";

/** Pause, Hurry and Skip, for the playing of one turn. */
class Remote {
  static HURRIED = 3;
  skipped = false;
  #paused = false;
  #pause = dom.button("Pause", () => this.#setPaused(!this.#paused));
  #hurry = dom.button("Hurry", () => this.#setHurry(!this.habits.hurry));
  #skip = dom.button("Skip", () => this.#skipAll(), { class: "primary" });
  element = dom.make(
    "div",
    { class: "dock" },
    dom.make("div", { class: "actions even" }, this.#pause, this.#hurry, this.#skip),
  );
  /** @type {Playback<Told> | null} */
  #playback = null;
  #finish = () => {};

  /** @param {Habits} habits @param {Drawing<any>} draw @param {AbortSignal} signal */
  constructor(habits, draw, signal) {
    this.habits = habits;
    this.draw = draw;
    this.signal = signal;
    this.#hurry.setAttribute("aria-pressed", String(habits.hurry));
    signal.addEventListener("abort", () => this.#playback?.stop());
  }

  /**
   * Play on from the first of these steps. Each of the others is told, even if it is skipped.
   * @param {Told[]} steps
   * @param {(step: Told) => void} tell
   * @returns {Promise<void>}
   */
  play(steps, tell) {
    return new Promise((resolve) => {
      if (this.signal.aborted) return;
      this.#finish = () => {
        playback.stop();
        this.#finish = () => {};
        steps.slice(playback.at + 1).forEach(tell);
        resolve();
      };
      const playback = new Playback(steps, this.draw, { onStep: tell, onEnd: this.#finish });
      this.#playback = playback;
      this.#setSpeed();
      if (this.skipped) this.#finish();
      else playback.play(1);
    });
  }

  #skipAll() {
    this.skipped = true;
    this.#finish();
  }

  #setSpeed() {
    if (this.#playback) this.#playback.speed = this.#paused ? 0 : this.habits.hurry ? Remote.HURRIED : 1;
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.#paused = paused;
    this.#pause.textContent = paused ? "Go on" : "Pause";
    this.#setSpeed();
  }

  /** @param {boolean} hurry */
  #setHurry(hurry) {
    this.habits.hurry = hurry;
    this.habits.changed();
    this.#hurry.setAttribute("aria-pressed", String(hurry));
    this.#setPaused(false);
  }
}

"use strict";

/**
 * What the page keeps in the browser. Each thing is read afresh when it is needed, since another tab may have changed
 * it.
 */
class Kept {
  static #PREFIX = "finishpost-play-";
  static #LONGEST = 4000;
  /** Stands in for storage that refuses to be used. @type {Map<string, string | null>} */
  #unsaved = new Map();

  /** @param {(message: string) => void} complain */
  constructor(complain) {
    this.complain = complain;
  }

  /** @param {string} key */
  #get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key) ?? null;
    try {
      return localStorage.getItem(Kept.#PREFIX + key);
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {string | null} text */
  #set(key, text) {
    try {
      if (text === null) localStorage.removeItem(Kept.#PREFIX + key);
      else localStorage.setItem(Kept.#PREFIX + key, text);
      this.#unsaved.delete(key);
    } catch {
      if (!this.#unsaved.has(key))
        this.complain("This browser is not saving anything, so a reload will lose your race and tally.");
      this.#unsaved.set(key, text);
    }
  }

  /**
   * @template T
   * @param {string} key
   * @param {T} fresh
   * @param {(value: any) => boolean} isSound
   * @returns {T}
   */
  #read(key, fresh, isSound) {
    const text = this.#get(key);
    if (text === null) return fresh;
    try {
      const value = text.length <= Kept.#LONGEST ? JSON.parse(text) : null;
      if (value && isSound(value)) return value;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    this.#set(key, null);
    this.complain(`Your saved ${key} could not be read, and had to be started afresh.`);
    return fresh;
  }

  /** @returns {PracticeRace | null} */
  get race() {
    const text = this.#get("race");
    try {
      return text === null ? null : raceCode.read(text);
    } catch (error) {
      if (!(error instanceof UnreadableRace)) throw error;
      this.#set("race", null);
      this.complain(`Your saved race ${error.message}, so it cannot go on. Start a fresh one.`);
      return null;
    }
  }

  set race(race) {
    this.#set("race", race && raceCode.write(race));
  }

  /** By game and level, with a space between. @returns {Record<string, Score>} */
  get tally() {
    /** @param {any} score */
    const isScore = (score) =>
      ["races", "wins", "podiums", "best"].every((key) => Number.isInteger(score?.[key]) && score[key] >= 0);
    return this.#read("tally", {}, (tally) => tally.constructor === Object && Object.values(tally).every(isScore));
  }

  set tally(tally) {
    this.#set("tally", JSON.stringify(tally));
  }

  /** @returns {{ taught: string[], hurry: boolean, level: string, names: string[] }} */
  get settings() {
    /** @param {unknown} list */
    const areWords = (list) => Array.isArray(list) && list.every((one) => typeof one === "string");
    /** @param {any} kept */
    const isSound = (kept) =>
      areWords(kept.taught) && areWords(kept.names) && areWords([kept.level]) && typeof kept.hurry === "boolean";
    return this.#read("settings", { taught: [], hurry: false, level: "club", names: [] }, isSound);
  }

  /** @param {Partial<Kept["settings"]>} changes */
  remember(changes) {
    this.#set("settings", JSON.stringify({ ...this.settings, ...changes }));
  }
}

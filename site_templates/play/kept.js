"use strict";

/**
 * What the page keeps in the browser. Each thing is read afresh when it is needed, since another tab may have changed
 * it.
 */
class Kept {
  static #PREFIX = "finishpost-play-";
  /** Stands in for storage that refuses to be used. @type {Map<string, string | null>} */
  #unsaved = new Map();
  /** The races as they were last read or written, by their codes, since reading a code replays it. */
  #decoded = /** @type {Map<string, PracticeRace>} */ (new Map());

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
        this.complain("This browser is not saving anything, so a reload will lose your race, tally and streak.");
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
      const value = JSON.parse(text);
      if (value && isSound(value)) return value;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    this.#set(key, null);
    this.complain(`Your saved ${key} could not be read, and had to be started afresh.`);
    return fresh;
  }

  /** Null if none has ever been saved, or the browser has lost them. @returns {PracticeRace[] | null} */
  get races() {
    const codes = this.#get("race")?.split("\n").filter(Boolean);
    if (!codes) return null;
    const races = codes.flatMap((code) => this.#decode(code) ?? []);
    if (races.length < codes.length) this.races = races;
    return races;
  }

  /** @param {PracticeRace[]} races */
  set races(races) {
    this.#decoded = new Map(races.map((race) => [raceCode.write(race), race]));
    this.#set("race", [...this.#decoded.keys()].join("\n"));
  }

  /** @param {string} code */
  #decode(code) {
    try {
      if (!this.#decoded.has(code)) this.#decoded.set(code, raceCode.read(code));
    } catch (error) {
      if (!(error instanceof UnreadableRace)) throw error;
      this.complain(`Your saved race ${error.message}, so it cannot go on. Start a fresh one.`);
    }
    return this.#decoded.get(code);
  }

  /**
   * The place in each race of the day by its date, the last to be run first. It is 0 for a disqualification.
   * @returns {Record<string, number>}
   */
  get days() {
    /** @param {[string, unknown]} entry */
    const isPlace = ([day, place]) => raceCode.isDay(day) && Number.isInteger(place);
    return this.#read("days", {}, (days) => days.constructor === Object && Object.entries(days).every(isPlace));
  }

  set days(days) {
    this.#set("days", JSON.stringify(days));
  }

  /** By game, level and any variant's fingerprint, with spaces between. @returns {Record<string, Score>} */
  get tally() {
    /** @param {any} score */
    const isScore = (score) =>
      ["races", "wins", "podiums", "best"].every((key) => Number.isInteger(score?.[key]) && score[key] >= 0);
    return this.#read("tally", {}, (tally) => tally.constructor === Object && Object.values(tally).every(isScore));
  }

  set tally(tally) {
    this.#set("tally", JSON.stringify(tally));
  }

  /** @returns {{ taught: string[], hurry: boolean, level: string, company?: string, names: string[] }} */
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

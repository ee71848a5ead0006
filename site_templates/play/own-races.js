"use strict";

/**
 * The player's own races, which any number of tabs may be running. Starting one never replaces another, and a race
 * moves on only from the state that is saved, so a stale tab can neither rewind it nor finish it again.
 */
class OwnRaces {
  /** Races that are finished, or were never begun, are kept only so that their tabs can be reloaded. */
  static #SPARE = 5;

  /** @param {Kept} kept */
  constructor(kept) {
    this.kept = kept;
  }

  /** @param {PracticeRace} race */
  static isUnderWay(race) {
    const isBegun = race.turns.length || Object.keys(race.given).length || entryList.peopleIn(race).length > 1;
    return Boolean(isBegun) && !raceCode.isOver(race);
  }

  /** The one that last moved is first. */
  get all() {
    return this.kept.races ?? [];
  }

  /** @param {string} id */
  find(id) {
    return this.all.find((race) => raceCode.idOf(race) === id);
  }

  /** @param {PracticeRace} race */
  #others(race) {
    const id = raceCode.idOf(race);
    return this.all.filter((other) => raceCode.idOf(other) !== id);
  }

  /**
   * Returns the race to run. A challenge that is taken on a second time goes on from where it was left.
   * @param {PracticeRace} fresh
   */
  begin(fresh) {
    const saved = this.find(raceCode.idOf(fresh));
    const race = saved && !raceCode.isOver(saved) ? saved : fresh;
    const others = this.#others(race);
    const today = raceOfTheDay.today();
    const spare = others.filter((other) => other.day !== today && !OwnRaces.isUnderWay(other));
    const dropped = spare.slice(OwnRaces.#SPARE);
    this.kept.races = [race, ...others.filter((other) => !dropped.includes(other))];
    return race;
  }

  /**
   * Whether a tab that shows this is up to date. If the browser has lost all that was saved, the tab's is all there is.
   * @param {PracticeRace} race
   */
  isCurrent(race) {
    const saved = this.find(raceCode.idOf(race));
    return saved ? raceCode.write(saved) === raceCode.write(race) : this.kept.races === null;
  }

  /**
   * Save a race's next state, and count it if that is its finish. Returns false, having done neither, to a stale tab.
   * @param {PracticeRace} before
   * @param {PracticeRace} after
   * @param {Replayed} now
   */
  advance(before, after, now) {
    if (!this.isCurrent(before)) return false;
    this.kept.races = [after, ...this.#others(after)];
    if (now.game.toMove(now.race).length === 0) {
      tally.count(this.kept, after, now);
      raceOfTheDay.count(this.kept, after, now);
    }
    return true;
  }

  /** @param {PracticeRace} race */
  giveUp(race) {
    this.kept.races = this.#others(race);
  }
}

"use strict";
/**
 * A Sprint Finish while its turns are worked out (rules 2 to 6). Unlike a race it is changed in place, and it tells of
 * events only when given a list for them, so that the rivals can run thousands of finishes by these very rules.
 */
class SprintField {
  /** @param {Terms} terms @param {Sprint.Race} race */
  constructor({ rulings, numbers }, race) {
    /** @param {(runner: Sprint.Runner) => number} what */
    const byLane = (what) => Int32Array.from([0, ...race.runners.map(what)]);
    this.rulings = rulings;
    this.numbers = numbers;
    this.limits = sprintLegality.rememberedFor(numbers);
    this.turn = race.turn;
    this.runners = race.runners.length;
    this.rows = new SprintRows(race.rows);
    this.hand = byLane((runner) => sprintCards.setOf(runner.hand));
    this.spent = byLane((runner) => sprintCards.setOf(runner.spent));
    this.energy = byLane((runner) => runner.energy);
    this.dipped = byLane((runner) => Number(runner.dipped));
    /** The lanes in the order that their cards come up. */
    this.queue = new Int32Array(this.runners);
    /** The sets of lanes that played Hold Line and Increase Pace this turn. */
    this.holders = 0;
    this.pacers = 0;
    /** @type {Sprint.Event[] | null} */
    this.events = null;
  }

  /** @param {SprintField} other */
  copy(other) {
    this.turn = other.turn;
    this.rows.copy(other.rows);
    for (let lane = 1; lane <= this.runners; lane++) {
      this.hand[lane] = other.hand[lane];
      this.spent[lane] = other.spent[lane];
      this.energy[lane] = other.energy[lane];
      this.dipped[lane] = other.dipped[lane];
    }
  }

  /** Turn 1, once `hand` is filled in. */
  chooseCards() {
    this.rows.group(this.hand);
    this.turn = 2;
  }

  /** @param {Sprint.Move[]} moves By lane. A Refresh names its target, unless it returns every card. */
  playCards(moves) {
    const { queue, runners } = this;
    this.rows.lineUp(queue);
    this.holders = this.playFirst(moves, sprintCards.HOLD_LINE);
    this.pacers = this.playFirst(moves, sprintCards.INCREASE_PACE);
    for (let index = 0; index < runners; index++) {
      const lane = queue[index];
      if (!((this.holders | this.pacers) & (1 << lane))) this.play(lane, moves[lane]);
    }
    this.turn += 1;
  }

  /** @param {Sprint.Move[]} moves @param {number} card @returns {number} The set of those who played it. */
  playFirst(moves, card) {
    let lanes = 0;
    for (let index = 0; index < this.runners; index++) {
      const lane = this.queue[index];
      if (moves[lane].card === card) {
        lanes |= 1 << lane;
        this.play(lane, moves[lane]);
      }
    }
    return lanes;
  }

  /** @param {Lane} lane @param {Sprint.Move} move */
  play(lane, { card, spends, target }) {
    const { events } = this;
    const cards = sprintCards;
    if (card === cards.NONE) {
      events?.push({ kind: "Passed", lane, cards_left: cards.SIZE[this.hand[lane]] });
      return;
    }
    const energy = this.energy[lane];
    let returned = 0;
    if (card === cards.REFRESH) returned = this.rulings.refresh === "all" ? this.spent[lane] : 1 << target;
    this.hand[lane] = (this.hand[lane] | returned) & ~(1 << spends);
    this.spent[lane] = (this.spent[lane] & ~returned) | (1 << spends);
    this.energy[lane] = card === cards.SAVE_ENERGY ? energy + this.numbers.energy_saved : 0;
    if (card === cards.DIP) this.dipped[lane] = 1;

    if (cards.STRENGTH[card] !== cards.NONE) {
      sprintMoves.move(this, lane, cards.STRENGTH[card], energy);
    } else if (card === cards.SAVE_ENERGY) {
      events?.push({ kind: "SavedEnergy", lane, energy: energy + this.numbers.energy_saved });
    } else if (events) {
      if (card === cards.REFRESH) events.push({ kind: "Refreshed", lane, cards: cards.cardsIn(returned) });
      if (card === cards.HOLD_LINE) events.push({ kind: "HeldLine", lane });
      if (card === cards.INCREASE_PACE) events.push({ kind: "IncreasedPace", lane });
      if (card === cards.DIP) events.push({ kind: "Dipped", lane });
      if (energy) events.push({ kind: "WastedEnergy", lane, energy });
    }
  }

  /**
   * The lower finishes ahead, and two that are equal dead-heat (rule 6).
   * @param {Lane} lane
   */
  standing(lane) {
    const { row, place } = this.rows;
    if (this.dipped[lane]) return row[lane] * 16 + place[lane];
    return row[lane] * 16 + 8 + (this.rulings.level_finish === "inside" ? place[lane] : 0);
  }
}

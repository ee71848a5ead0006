"use strict";
/**
 * The rest of a Sprint Finish, as one runner can imagine it from their view.
 * @implements {Outlook}
 */
class SprintOutlook {
  /** @param {Seat<Sprint.Position>} seat @param {Order[]} orders */
  constructor({ game: { rulings }, view, lane }, orders) {
    const race = sprintFinish.supposed(rulings, view);
    this.view = view;
    this.lane = lane;
    this.orders = orders;
    this.mine = orders.map((order) => sprintFinish.moveFor(order, view.runners[lane - 1].spent));
    this.hands = orders.map((order) => sprintCards.read(order)).map((one) => (one?.kind === "Choose" ? sprintCards.setOf(one.cards) : 0));
    this.widest = new SprintField(rulings, race);
    this.guessed = new SprintField(rulings, race);
    this.field = new SprintField(rulings, race);
    this.returned = [0, ...view.runners.map((seen) => sprintCards.setOf(seen.returned))];
    /** @type {(Sprint.Move[][] | null)[]} */
    this.habits = this.returned.map(() => null);
    this.moves = this.returned.map(() => sprintCards.PASS);
    this.luck = 0;
  }

  /** @param {Draw} draw */
  guess(draw) {
    const { guessed, view } = this;
    for (let lane = 1; lane <= guessed.runners; lane++) {
      const kind = lane === this.lane ? 0 : draw(3);
      this.habits[lane] = kind === 2 ? null : sprintHabits.named(kind ? "eager" : "patient");
      let hand = this.widest.hand[lane];
      if (view.turn === 1) {
        hand = kind === 2 ? sprintFinish.npcHand(guessed.rulings, draw) : sprintRivals.usualHand(guessed.rulings, 3 + draw(6));
      } else {
        while (sprintCards.SIZE[hand] > view.runners[lane - 1].cards_left) {
          hand &= ~(1 << sprintCards.anyOf(draw, hand & ~this.returned[lane]));
        }
      }
      guessed.hand[lane] = hand;
    }
    this.luck = draw(2 ** 30);
  }

  /** @param {number} index */
  finish(index) {
    const { field, moves } = this;
    const draw = chance.stream(this.luck);
    field.copy(this.guessed);
    if (field.turn === 1) {
      field.hand[this.lane] = this.hands[index];
      field.chooseCards();
    }
    while (field.turn <= sprintLegality.LAST_TURN) {
      for (let lane = 1; lane <= field.runners; lane++) {
        const habit = this.habits[lane];
        moves[lane] = habit ? sprintHabits.move(habit, field, lane) : sprintFinish.npcMove(field, lane, draw);
      }
      if (field.turn === this.view.turn) moves[this.lane] = this.mine[index];
      field.playCards(moves);
    }
    const mine = field.standing(this.lane);
    let level = 0;
    let beaten = 0;
    for (let lane = 1; lane <= field.runners; lane++) {
      const theirs = field.standing(lane);
      if (theirs === mine) level += 1;
      if (theirs > mine) beaten += 1;
    }
    return { share: level + beaten === field.runners ? 1 / level : 0, beaten };
  }
}

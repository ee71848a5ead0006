"use strict";
/**
 * The rest of a Sprint Finish, as it can be imagined from one view.
 * @implements {Outlook}
 */
class SprintOutlook {
  /**
   * @param {Seat<Sprint.Position>} seat
   * @param {{order: Order, habit: Sprint.Habit}[]} options An order, and how the runner goes on from it.
   */
  constructor({ game, view, lane }, options) {
    const orders = options.map(({ order }) => order);
    const race = sprintFinish.supposed(game.rulings, view);
    this.game = game;
    this.lane = lane;
    this.orders = orders;
    this.ownHabits = options.map(({ habit }) => habit);
    this.ownMoves = orders.map((order) => sprintFinish.moveFor(order, view.runners[lane - 1].spent));
    this.ownHands = orders.map((order) => sprintCards.setOf(sprintFinish.handFor(order)));
    this.rivals = view.runners.map((seen, index) => ({
      habits: sprintGuesses.habits(game, view, index + 1),
      could: sprintCards.setOf(race.runners[index].hand),
      must: sprintCards.setOf(seen.hand ?? seen.returned),
      size: seen.cards_left,
    }));
    this.guessed = new SprintField(game, race);
    this.field = new SprintField(game, race);
    /** @type {(Sprint.Habit | null)[]} By lane. */
    this.habits = [null, ...view.runners.map(() => null)];
    this.moves = this.habits.map(() => sprintCards.PASS);
    this.luck = 0;
  }

  /** @param {Draw} draw */
  guess(draw) {
    const { hand, turn, runners } = this.guessed;
    for (let lane = 1; lane <= runners; lane++) {
      const rival = this.rivals[lane - 1];
      const habit = (this.habits[lane] = chance.pick(draw, rival.habits));
      if (turn > 1) hand[lane] = sprintGuesses.hand(habit, rival, draw);
      else if (habit) hand[lane] = sprintHabits.hand(habit, this.game, chance.pick(draw, habit.sizes));
      else hand[lane] = sprintFinish.npcHand(this.game, draw);
    }
    this.luck = draw(0x40000000);
  }

  /** @param {number | null} index */
  finish(index) {
    const { field, moves, habits } = this;
    const draw = chance.stream(this.luck);
    if (index !== null) habits[this.lane] = this.ownHabits[index];
    field.copy(this.guessed);
    if (field.turn === 1) {
      if (index !== null) field.hand[this.lane] = this.ownHands[index];
      field.chooseCards();
    }
    while (field.turn <= sprintLegality.LAST_TURN) {
      for (let lane = 1; lane <= field.runners; lane++) {
        const habit = habits[lane];
        moves[lane] = habit ? sprintHabits.move(habit, field, lane) : sprintFinish.npcMove(field, lane, draw);
      }
      if (index !== null && field.turn === this.guessed.turn) moves[this.lane] = this.ownMoves[index];
      field.playCards(moves);
    }
  }

  /** @param {Lane} lane @returns {Ending} */
  ending(lane) {
    const { field } = this;
    const own = field.standing(lane);
    let level = 0;
    let beaten = 0;
    for (let other = 1; other <= field.runners; other++) {
      const theirs = field.standing(other);
      if (theirs === own) level += 1;
      if (theirs > own) beaten += 1;
    }
    return { share: level + beaten === field.runners ? 1 / level : 0, beaten };
  }
}

"use strict";
/**
 * The rest of a 100 m, as it can be imagined from one seat.
 * @implements {Outlook}
 */
class HundredOutlook {
  /**
   * @param {Seat<Hundred.Race>} seat
   * @param {{order: Order, tactic: Order}[]} options An order, and the tactic that follows it or that it is.
   */
  constructor(seat, options) {
    const { game, view, lane } = seat;
    /** @param {Order} order */
    const planFor = (order) => hundredRunIn.planFor(order, game.tactics);
    this.game = game;
    this.view = view;
    this.lane = lane;
    this.orders = options.map(({ order }) => order);
    this.ownPlans = options.map(({ tactic }) => planFor(tactic));
    this.ownHabit = hundredHabits.all(game).club;
    this.likely = hundredHabits.likely(seat);
    this.planOf = Object.fromEntries(hundredOrders.everyTactic(game.tactics).map((order) => [order, planFor(order)]));
    /** These three are by lane. */
    this.habits = [0, ...view.runners].map(() => this.ownHabit);
    this.plans = this.habits.map(() => this.planOf.Relax);
    this.picks = this.habits.map(() => 0);
    /** @type {{lane: Lane, time: Hundred.Ticks}[]} */
    this.finishers = [];
    this.luck = 0;
  }

  /** @param {Draw} draw */
  guess(draw) {
    for (let lane = 1; lane < this.habits.length; lane++) {
      this.habits[lane] = chance.pick(draw, this.likely[lane - 1]);
      this.plans[lane] = this.planOf[chance.pick(draw, this.habits[lane].tactics)];
    }
    this.luck = draw(0x40000000);
  }

  /** @param {number | null} index */
  finish(index) {
    const { picks, habits, game, lane: own } = this;
    const draw = chance.stream(this.luck);
    if (index !== null) {
      habits[own] = this.ownHabit;
      this.plans[own] = this.ownPlans[index];
    }
    let race = this.view;
    while (race.stage !== "tactic") {
      for (let lane = 1; lane < habits.length; lane++) {
        picks[lane] = chance.pick(draw, hundredHabits.picks(game, habits[lane], race, lane));
      }
      if (index !== null && race === this.view) picks[own] = Number(this.orders[index]);
      if (race.stage === "start") race = hundredOpening.start(game, race, picks, null);
      else race = hundredOpening.pickUp(game, race, picks, null);
    }
    this.finishers = hundredRunIn.run(game, race, this.plans, null);
  }

  /**
   * How one runner would do with this tactic, on the latest guess at the others' tactics.
   * @param {Lane} lane @param {Order} tactic
   */
  tryTactic(lane, tactic) {
    this.plans[lane] = this.planOf[tactic];
    this.finish(null);
    return this.ending(lane);
  }

  /** @param {Lane} lane @returns {Ending} */
  ending(lane) {
    const own = this.finishers.find((one) => one.lane === lane)?.time ?? Infinity;
    let level = 0;
    let beaten = 0;
    for (const { time } of this.finishers) {
      if (time === own) level += 1;
      if (time > own) beaten += 1;
    }
    return { share: level + beaten === this.finishers.length ? 1 / level : 0, beaten };
  }
}

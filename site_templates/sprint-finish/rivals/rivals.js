"use strict";
/** @type {Rivalry} How the computer runs a Sprint Finish. */
const sprintRivals = (() => {
  const SIMULATIONS = 1200;
  const FOR_CHOOSING_A_HABIT = 200;
  /** A champion who looked at every hand would nearly always take the same one. */
  const HANDS_LOOKED_AT = 6;
  /** Under `selection: first-n` a hand is no more than its size, so each habit is tried with any that could win. */
  const FIRST_N_SIZES = [4, 5, 6, 7, 8, 9, 10];

  const ownHabits = () => ["late", "early", "saving"].map((name) => sprintHabits.all()[name]);

  /** @param {Seat<Sprint.Position>} seat @param {Sprint.Habit} habit */
  function byHabit({ game, view, lane }, habit) {
    return sprintHabits.move(habit, new SprintField(game, sprintFinish.supposed(game.rulings, view)), lane).order;
  }

  /** @param {Seat<Sprint.Position>} seat @param {Draw} draw @param {Draw} character */
  function clubOrder(seat, draw, character) {
    const habit = chance.pick(character, Object.values(sprintHabits.all()));
    if (seat.view.turn > 1) return byHabit(seat, habit);
    return sprintCards.choose(sprintHabits.hand(habit, seat.game, chance.pick(draw, habit.sizes)));
  }

  /** @param {Terms} terms */
  const goodHands = (terms) =>
    ownHabits().flatMap((habit) =>
      (terms.rulings.selection === "first-n" ? FIRST_N_SIZES : habit.sizes).map((size) => ({
        habit,
        order: sprintCards.choose(sprintHabits.hand(habit, terms, size)),
      })),
    );

  /** @param {Seat<Sprint.Position>} seat @param {Draw} draw @returns {Work<Order>} */
  function* championOrder(seat, draw) {
    const options =
      seat.view.turn === 1
        ? chance.shuffled(draw, goodHands(seat.game)).slice(0, HANDS_LOOKED_AT)
        : yield* slices.part(playsToTry(seat, draw), 0, 0.2);
    const best = yield* slices.part(orderSearch.best(new SprintOutlook(seat, options), SIMULATIONS, draw), 0.2, 1);
    return options[best].order;
  }

  /**
   * Settles first on the habit that suits the position, so that the main search has only the orders to tell apart.
   * @param {Seat<Sprint.Position>} seat @param {Draw} draw
   * @returns {Work<{order: Order, habit: Sprint.Habit}[]>}
   */
  function* playsToTry(seat, draw) {
    const usual = ownHabits().map((habit) => ({ habit, order: byHabit(seat, habit) }));
    const { habit } = usual[yield* orderSearch.best(new SprintOutlook(seat, usual), FOR_CHOOSING_A_HABIT, draw)];
    return worthTrying(seat).map((order) => ({ habit, order }));
  }

  /** @param {Seat<Sprint.Position>} seat */
  function worthTrying({ game, view, lane }) {
    if (view.turn === 1) return [...new Set(goodHands(game).map(({ order }) => order))];
    const { hand, dipped } = view.runners[lane - 1];
    const last = view.turn === sprintLegality.LAST_TURN;
    return game.possibleOrders(view, lane).filter((order) => {
      const play = sprintCards.read(order);
      if (play?.kind !== "Play") return true;
      if (play.joker && hand?.includes(play.card)) return false;
      if (play.card === "dip") return !dipped;
      if (play.card === "refresh") return !last && Boolean(play.target) === (game.rulings.refresh === "one");
      return !last || play.card !== "save-energy";
    });
  }

  /** @param {Seat<Sprint.Position>} seat */
  const mix = (seat) => (seat.view.turn === 1 ? worthTrying(seat) : []);

  /** @param {Seat<Sprint.Position>} seat @param {Order[]} orders @returns {Work<Outlook>} */
  function* imagine(seat, orders) {
    yield 0;
    return new SprintOutlook(
      seat,
      orders.flatMap((order) => ownHabits().map((habit) => ({ order, habit }))),
    );
  }

  return { clubOrder, championOrder, worthTrying, mix, imagine };
})();

games.register("sprint-finish", { rivals: sprintRivals });

"use strict";
const sprintRivals = (() => {
  const SIMULATIONS = 1500;
  const FAVOURITES = ["overtake-1", "save-energy", "joker", "overtake-2", "overtake-3", "dip", "move-alongside", "refresh", "hold-line", "increase-pace"];

  /** @param {Rulings} rulings @param {number} size */
  const usualHand = (rulings, size) =>
    rulings.selection === "first-n" ? sprintCards.first(size) : sprintCards.setOf(FAVOURITES.slice(0, size));

  /** @param {Seat<Sprint.Position>} seat @param {Draw} draw */
  function clubOrder({ game: { rulings }, view, lane }, draw) {
    if (view.turn === 1) return sprintCards.choose(usualHand(rulings, 4 + draw(4)));
    const field = new SprintField(rulings, sprintFinish.supposed(rulings, view));
    return sprintHabits.move(sprintHabits.named("patient"), field, lane).order;
  }

  /** @param {Seat<Sprint.Position>} seat @param {Draw} draw @returns {Work<Order>} */
  function* championOrder(seat, draw) {
    const { game, view, lane } = seat;
    const hands = [3, 4, 5, 6, 7, 8].map((size) => sprintCards.choose(usualHand(game.rulings, size)));
    const orders = view.turn === 1 ? hands : game.possibleOrders(view, lane).filter((one) => !one.endsWith("Refresh"));
    return yield* orderSearch.best(new SprintOutlook(seat, orders), SIMULATIONS, draw);
  }

  return { clubOrder, championOrder, usualHand };
})();

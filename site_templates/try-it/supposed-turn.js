"use strict";

/** The open turn of a running race, played on orders that one reader supposes. It has only what that reader may know. */
class SupposedTurn {
  /** @type {Orders} */
  orders = {};

  /** @param {TryIt.Race} race @param {TryIt.Player | null} player */
  constructor({ game: id, rulings, tactics, position }, player) {
    const game = rules.game({ game: id, rulings, tactics: clubTactics(tactics) });
    const knower = game.slug === "sprint-finish" && player?.hand ? player.lane : null;
    /** The hands that stand in for secret ones are never shown. @type {Game} */
    this.game = { ...game, view: (race) => game.view(race, knower) };
    /** @type {any} */
    this.view = structuredClone(position);
    if (knower) {
      const { cards } = gameWords["sprint-finish"];
      this.view.runners[knower - 1].hand = sprintCards.DECK.filter((card) => player?.hand?.includes(cards[card]));
    }
    if (player?.order && this.#couldBe(player.lane, player.order)) this.orders[player.lane] = player.order;
  }

  /** @param {Lane} lane @param {Order} order */
  #couldBe(lane, order) {
    const { game, view } = this;
    return !game.objection(
      game.slug === "sprint-finish" ? sprintFinish.supposed(game.rulings, view) : view,
      lane,
      order,
    );
  }

  /** A race that fits both the view and the orders. @returns {Pick<Replayed, "game" | "race" | "turns">} */
  get now() {
    const { game, view } = this;
    if (game.slug !== "sprint-finish") return { game, race: view, turns: [] };
    const widest = sprintFinish.supposed(game.rulings, view);
    const runners = widest.runners.map((runner, at) => {
      const play = sprintCards.read(this.orders[at + 1] ?? "Pass");
      const played = play?.kind === "Play" ? [play.joker ? "joker" : play.card] : [];
      const hand = [...new Set([...played, ...runner.returned, ...runner.hand])].slice(0, view.runners[at].cards_left);
      return { ...runner, hand: sprintCards.DECK.filter((card) => hand.includes(card)) };
    });
    return { game, race: { ...widest, runners }, turns: [] };
  }

  /** @returns {PlayedTurn} */
  play() {
    const { game, race: before } = this.now;
    const orders = { ...this.orders };
    const { race: after, events } = game.resolve(before, orders);
    // Most runners are given no card, and saying so of each would bury the rest.
    const moves = events.filter((event) => event.kind !== "Passed");
    return { game, before, orders, events: moves.length ? moves : events, after };
  }
}

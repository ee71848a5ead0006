"use strict";

/** The open turn of a running race, played on orders that one reader supposes. It has only what that reader may know. */
class SupposedTurn {
  /** @type {Orders} */
  orders = {};
  #secrets;

  /** @param {TryIt.Race} race @param {TryIt.Player | null} player */
  constructor({ game: id, rulings, numbers, tactics, position }, player) {
    const game = rules.game({ game: id, rulings, numbers, tactics: clubTactics(id, tactics) });
    const secrets = (this.#secrets = games.optional(game.slug, "secrets"));
    const knower = secrets && player?.hand ? player.lane : null;
    /** The hands that stand in for secret ones are never shown. @type {Game} */
    this.game = { ...game, view: (race) => game.view(race, knower) };
    /** @type {any} */
    this.view = secrets && player?.hand ? secrets.knowing(position, player.lane, player.hand) : position;
    if (player?.order && !game.objection(secrets?.widest(game, this.view) ?? this.view, player.lane, player.order)) {
      this.orders[player.lane] = player.order;
    }
  }

  /** Whether the reader can only guess at what a runner holds. @param {Lane} lane */
  isSecret(lane) {
    return this.#secrets?.isSecret(this.view, lane) ?? false;
  }

  /** A race that fits both the view and the orders. @returns {Pick<Replayed, "game" | "race" | "turns">} */
  get now() {
    const { game, view, orders } = this;
    return { game, race: this.#secrets?.fitting(game, view, orders) ?? view, turns: [] };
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

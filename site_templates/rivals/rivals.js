"use strict";
// The computer's runners. Each is given only its own lane's view, and one seat and seed always give one order.
const rivals = (() => {
  /** @param {Game} game @returns {Rivalry} */
  const of = (game) => games.part(game.slug, "rivals");

  /**
   * @param {RivalLevel} level @param {Seat} seat
   * @returns {Work<Order>}
   */
  function* think(level, seat) {
    const { game, view, lane, seed } = seat;
    const draw = chance.draws(seed, "rival", lane, game.turnName(view));
    if (level === "npc") return game.npcOrder(view, lane, draw);
    if (level === "club") return of(game).clubOrder(seat, draw, chance.draws(seed, "character", lane));
    if (level === "champion") return yield* of(game).championOrder(seat, draw);
    throw new RangeError(`there is no level of rival called ${level}`);
  }

  return { think, of };
})();

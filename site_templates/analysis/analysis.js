"use strict";
// What went wrong in a finished race. Every figure is an estimate, from finishes simulated among our own rivals.
const analysis = (() => {
  const SEED = 1;
  const FOR_CHANCES = 6000;
  const FOR_SEARCH = 6000;
  const FOR_COMPARING = 3000;
  const BETWEEN_PAUSES = 100;
  /** A difference counts only if it is this large, and this many times its standard error. */
  const LEAST_DIFFERENCE = 0.05;
  const STANDARD_ERRORS = 4;
  const MOST_MISTAKES = 2;

  /** @param {RaceScript} script A running race gets no advice. */
  function finished(script) {
    const replayed = rules.replay(script);
    if (replayed.illegal || replayed.game.toMove(replayed.race).length) {
      throw new RangeError("only a finished race can be analysed");
    }
    return replayed;
  }

  /** @param {number} times @param {() => void} simulate @returns {Work<void>} */
  function* repeat(times, simulate) {
    for (let done = 1; done <= times; done++) {
      simulate();
      if (done % BETWEEN_PAUSES === 0) yield done / times;
    }
  }

  /** @param {RaceScript} script @returns {Work<RaceAnalysis>} */
  function* ofRace(script) {
    const { turns, game, race } = finished(script);
    const lanes = rules.lanes(script.runners);
    /** @type {number[][]} */
    const chances = [];
    for (const [index, turn] of turns.entries()) {
      chances.push(yield* slices.part(chancesBefore(script, turn), index / turns.length, (index + 1) / turns.length));
    }
    const places = game.places(race);
    const winners = lanes.filter((lane) => places[lane] === 1);
    chances.push(lanes.map((lane) => (winners.includes(lane) ? 1 / winners.length : 0)));
    return { chances, turningPoint: turningPoint(chances, winners) };
  }

  /**
   * With every hand known, as it is once the race is over.
   * @param {RaceScript} script @param {PlayedTurn} turn
   * @returns {Work<number[]>}
   */
  function* chancesBefore(script, { game: played, before }) {
    const rulings = "hands" in played.rulings ? { ...played.rulings, hands: "open" } : played.rulings;
    const game = rules.game({ ...script, rulings });
    const draw = chance.draws(SEED, "chances", game.turnName(before));
    const seat = { game, view: game.view(before, null), lane: 1, seed: SEED };
    const outlook = yield* slices.part(rivals.of(game).imagine(seat, [], draw), 0, 0.1);
    const lanes = rules.lanes(script.runners);
    const wins = lanes.map(() => 0);
    const finishes = repeat(FOR_CHANCES, () => {
      outlook.guess(draw);
      outlook.finish(null);
      for (const lane of lanes) wins[lane - 1] += outlook.ending(lane).share;
    });
    yield* slices.part(finishes, 0.1, 1);
    return wins.map((won) => won / FOR_CHANCES);
  }

  /** @param {number[][]} chances @param {Lane[]} winners */
  function turningPoint(chances, winners) {
    const [greatest] = winners
      .flatMap((lane) =>
        chances.slice(1).map((after, index) => ({
          turn: index + 1,
          lane,
          before: chances[index][lane - 1],
          after: after[lane - 1],
        })),
      )
      .sort((one, other) => other.after - other.before - (one.after - one.before));
    return greatest.after - greatest.before >= LEAST_DIFFERENCE ? greatest : null;
  }

  /** @param {RaceScript} script @param {Lane} lane @returns {Work<Mistake[]>} The costliest first. */
  function* ofRunner(script, lane) {
    const { turns } = finished(script);
    /** @type {Mistake[]} */
    const mistakes = [];
    for (const [index, turn] of turns.entries()) {
      const { game, before, orders } = turn;
      if (!game.awaited(before).includes(lane)) continue;
      const played = orders[lane] ?? game.defaultOrder(before);
      const seat = { game, view: game.view(before, lane), lane, seed: SEED };
      const others = rivals
        .of(game)
        .worthTrying(seat)
        .filter((order) => order !== played && !putsOut(turn, lane, order));
      const found = yield* slices.part(
        betterThan(seat, played, others),
        index / turns.length,
        (index + 1) / turns.length,
      );
      if (found) mistakes.push({ turn: index + 1, played, missed: orders[lane] === undefined, ...found });
    }
    /** @param {Mistake} mistake */
    const cost = (mistake) => mistake.chanceIfBetter - mistake.chanceAsPlayed;
    return mistakes.sort((one, other) => cost(other) - cost(one)).slice(0, MOST_MISTAKES);
  }

  /**
   * However good it looked at the time, an order is no advice if it would have ended the runner's race on the spot.
   * @param {PlayedTurn} turn @param {Lane} lane @param {Order} order
   */
  function putsOut({ game, before, orders }, lane, order) {
    const left = game.toMove(game.resolve(before, { ...orders, [lane]: order }).race);
    return left.length > 0 && !left.includes(lane);
  }

  /**
   * The order that was played is given its best continuation, as the best of the others is.
   * @param {Seat} seat @param {Order} played @param {Order[]} others
   * @returns {Work<Pick<Mistake, "better" | "chanceAsPlayed" | "chanceIfBetter"> | null>}
   */
  function* betterThan(seat, played, others) {
    const rivalry = rivals.of(seat.game);
    const draw = chance.draws(SEED, "mistakes", seat.lane, seat.game.turnName(seat.view));
    // A hint may have been any order in the champion's mix, so none of those is a mistake.
    if (!others.length || rivalry.mix(seat).includes(played)) return null;
    const outlook = yield* slices.part(rivalry.imagine(seat, [played, ...others], draw), 0, 0.05);
    /** @param {boolean} wasPlayed */
    const among = (wasPlayed) =>
      [...outlook.orders.keys()].filter((index) => (outlook.orders[index] === played) === wasPlayed);
    const own = yield* slices.part(orderSearch.best(outlook, FOR_SEARCH / 3, draw, among(true)), 0.05, 0.2);
    const best = yield* slices.part(orderSearch.best(outlook, FOR_SEARCH, draw, among(false)), 0.2, 0.6);
    const clear = yield* slices.part(compare(outlook, own, best, draw), 0.6, 1);
    return clear && { better: outlook.orders[best], ...clear };
  }

  /**
   * On fresh guesses, since those that made an order the best also flatter it.
   * @param {Outlook} outlook @param {number} own @param {number} best @param {Draw} draw
   * @returns {Work<Pick<Mistake, "chanceAsPlayed" | "chanceIfBetter"> | null>} Null within the noise.
   */
  function* compare(outlook, own, best, draw) {
    /** @param {number} index */
    function share(index) {
      outlook.finish(index);
      return outlook.ending(outlook.lane).share;
    }
    const sums = { own: 0, best: 0, squares: 0 };
    yield* repeat(FOR_COMPARING, () => {
      outlook.guess(draw);
      const [asPlayed, ifBetter] = [share(own), share(best)];
      sums.own += asPlayed;
      sums.best += ifBetter;
      sums.squares += (ifBetter - asPlayed) * (ifBetter - asPlayed);
    });
    const gain = (sums.best - sums.own) / FOR_COMPARING;
    const error = Math.sqrt(Math.max(sums.squares / FOR_COMPARING - gain * gain, 0) / FOR_COMPARING);
    if (gain < LEAST_DIFFERENCE || gain < STANDARD_ERRORS * error) return null;
    return { chanceAsPlayed: sums.own / FOR_COMPARING, chanceIfBetter: sums.best / FOR_COMPARING };
  }

  return { ofRace, ofRunner };
})();

"use strict";
/** @type {Rivalry} How the computer runs a 100 m. */
const hundredRivals = (() => {
  const SIMULATIONS = 700;
  const REHEARSALS = 16;
  /** What is kept of an expert's scores from one rehearsal to the next. */
  const MEMORY = 0.85;
  /** The tactics that a champion has in mind while it picks its numbers. */
  const MAIN_TACTICS = ["Respond", "Burst at 60", "Reserve until 70"];
  const EXPERT_TACTICS = [...MAIN_TACTICS, "Burst at 40", "Burst at 50", "Burst at 70", "Reserve until 60"];
  /** A champion who looked at every P.U. would nearly always pick the same one. */
  const PUS_LOOKED_AT = 6;

  /** @param {Seat<Hundred.Race>} seat @param {Draw} draw */
  function clubOrder({ game, view, lane }, draw) {
    const { club } = hundredHabits.all(game);
    if (view.stage === "tactic") return chance.pick(draw, club.tactics);
    return String(chance.pick(draw, hundredHabits.picks(game, club, view, lane)));
  }

  /**
   * Experts would foresee any one best number. So the start is always a mix, and among them so is the P.U.
   * @param {Seat<Hundred.Race>} seat
   */
  function mix(seat) {
    const { game, view, lane } = seat;
    if (view.stage === "tactic" || (view.stage === "pu" && !hundredHabits.amongExperts(seat))) return [];
    return hundredHabits.picks(game, hundredHabits.all(game).expert, view, lane).map(String);
  }

  /** @param {Seat<Hundred.Race>} seat @param {Draw} draw @returns {Work<Order>} */
  function* championOrder(seat, draw) {
    const mixed = mix(seat);
    if (mixed.length) return chance.pick(draw, mixed);
    const every = worthTrying(seat);
    const orders = seat.view.stage === "pu" ? chance.shuffled(draw, every).slice(0, PUS_LOOKED_AT) : every;
    const outlook = yield* slices.part(imagine(seat, orders, draw), 0, 0.5);
    return outlook.orders[yield* slices.part(orderSearch.best(outlook, SIMULATIONS, draw), 0.5, 1)];
  }

  /** @param {Seat<Hundred.Race>} seat */
  const worthTrying = ({ game, view, lane }) => game.possibleOrders(view, lane);

  /** @param {Seat<Hundred.Race>} seat @param {Order[]} orders @param {Draw} draw @returns {Work<Outlook>} */
  function* imagine(seat, orders, draw) {
    const ratified = hundredOrders.ratified(seat.game.tactics);
    const last = seat.view.stage === "tactic";
    const options = orders.flatMap((order) =>
      (last ? [order] : [...MAIN_TACTICS, ...ratified]).map((tactic) => ({ order, tactic })),
    );
    const outlook = new HundredOutlook(seat, options);
    if (last && hundredHabits.amongExperts(seat)) yield* rehearse(outlook, [...EXPERT_TACTICS, ...ratified], draw);
    return outlook;
  }

  /**
   * Experts look at the times at 40 m too. So each in turn finds its best answer to the others, again and
   * again, and its latest answers become the tactics that the outlook expects of it.
   * @param {HundredOutlook} outlook @param {Order[]} tactics @param {Draw} draw
   * @returns {Work<void>}
   */
  function* rehearse(outlook, tactics, draw) {
    const experts = hundredOpening.running(outlook.view).map((lane) => ({
      lane,
      expected: outlook.likely[lane - 1][0].tactics,
      scores: tactics.map(() => 0),
    }));
    for (let round = 0; round < REHEARSALS; round++) {
      for (const { lane, expected, scores } of chance.shuffled(draw, experts)) {
        outlook.guess(draw);
        tactics.forEach((tactic, index) => {
          scores[index] = scores[index] * MEMORY + orderSearch.worth(outlook.tryTactic(lane, tactic));
        });
        expected.shift();
        expected.push(tactics[scores.indexOf(Math.max(...scores))]);
      }
      yield round / REHEARSALS;
    }
  }

  return { clubOrder, championOrder, worthTrying, mix, imagine };
})();

games.register("hundred-metres", { rivals: hundredRivals });

"use strict";
// John Walker's 100 m. Rule numbers are those of the site's rules page.
const hundredMetres = (() => {
  const RULINGS = {
    pu_ties: ["dense", "competition"],
    relax: ["once", "every-block"],
    burst: ["compound", "steady", "recalculated"],
    burst_kept_by: ["burster", "anyone"],
    failed_burst: ["keep", "drop"],
    respond: ["keep", "drop"],
    reserve: ["keep", "drop"],
    overtaken: ["each-passer", "once-per-block"],
  };

  /** @param {Terms} terms @param {Hundred.Race} race */
  function defaultOrder({ numbers }, { stage }) {
    if (stage === "start") return String(Math.min(numbers.missed_start, numbers.highest_start));
    return stage === "pu" ? String(numbers.lowest_pu) : "Relax";
  }

  /** @param {NumberValues} values */
  function inTicks(values) {
    const sheet = games.part("hundred-metres", "sheet");
    /** @param {string} name */
    const scale = (name) => ((sheet[name].step ?? 1) < 1 ? hundredRunIn.SECOND : 1);
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Math.round(value * scale(name))]));
  }

  /** @param {Hundred.Race} race */
  const toMove = (race) => (race.stage === "finished" ? [] : hundredOpening.running(race));

  /** @param {Terms} terms @param {Hundred.Race} race @param {Orders} orders */
  function resolve(terms, race, orders) {
    const byLane = [0, ...rules.lanes(race.runners.length)].map((lane) => orders[lane] ?? defaultOrder(terms, race));
    /** @type {Hundred.Event[]} */
    const events = [];
    if (race.stage === "start") return { race: hundredOpening.start(terms, race, byLane.map(Number), events), events };
    if (race.stage === "pu") return { race: hundredOpening.pickUp(terms, race, byLane.map(Number), events), events };
    const plans = byLane.map((order) => hundredRunIn.planFor(order, terms.tactics));
    hundredRunIn.run(terms, race, plans, events);
    const runners = race.runners.map((runner, index) => {
      const run = events.flatMap((event) => (event.kind === "RanBlock" && event.lane === index + 1 ? event.time : []));
      return { ...runner, times: [...runner.times, ...run] };
    });
    /** @type {Hundred.Race} */
    const after = { ...race, stage: "finished", runners };
    return { race: after, events: [...events, ...finish(after)] };
  }

  /** @param {Hundred.Race} race @returns {Hundred.Finished[]} */
  function finish(race) {
    if (race.stage !== "finished") return [];
    const everyone = hundredOpening.running(race);
    /** @param {Lane} lane */
    const timeOf = (lane) => Math.max(...race.runners[lane - 1].times);
    const times = [...new Set(everyone.map(timeOf))].sort((one, other) => one - other);
    return times.map((time) => ({
      kind: "Finished",
      lanes: everyone.filter((lane) => timeOf(lane) === time),
      place: 1 + everyone.filter((lane) => timeOf(lane) < time).length,
      time,
    }));
  }

  /** @param {Terms} terms @returns {Omit<Game<Hundred.Race, Hundred.Race, Hundred.Event>, "changed">} */
  const under = (terms) => ({
    slug: "hundred-metres",
    ...terms,
    start: (runners) => ({
      stage: "start",
      recalls: 0,
      runners: rules.lanes(runners).map(() => ({ false_starts: 0, delay: 0, pace: 0, times: [] })),
      disqualified: [],
    }),
    turnName: ({ stage, recalls }) => (stage === "start" && recalls ? `start ${recalls + 1}` : stage),
    toMove,
    awaited: toMove,
    legalOrders: (race, lane) => hundredOrders.legalOrders(terms, race, lane),
    possibleOrders: (view, lane) => hundredOrders.legalOrders(terms, view, lane),
    objection: (race, lane, order) => hundredOrders.objection(terms, race, lane, order),
    defaultOrder: (race) => defaultOrder(terms, race),
    npcOrder: (view, lane, draw) => chance.pick(draw, hundredOrders.legalOrders(terms, view, lane)),
    resolve: (race, orders) => resolve(terms, race, orders),
    places: (race) => rules.places(finish(race)),
    view: (race) => race,
  });

  /** @type {Rulebook["game"]} */
  const game = (rulings, values, tactics) => under({ rulings, numbers: inTicks(values), tactics });

  return { RULINGS, game };
})();

games.register("hundred-metres", {
  rules: { ids: ["100m"], rulings: hundredMetres.RULINGS, game: hundredMetres.game },
});

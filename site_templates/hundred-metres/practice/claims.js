"use strict";

/** What is worth saying of a turn or a race, as claims that its times bear out. sentences.js finds their words. */
const hundredClaims = (() => {
  /** At a mark, or else at the last that is known. @param {Hundred.Race} race @param {Lane} lane @param {number} [mark] */
  function timeOf(race, lane, mark) {
    const { times, delay } = race.runners[lane - 1];
    return times.at(mark ? mark / 10 - 3 : -1) ?? delay;
  }

  /** @param {Hundred.Race} race @param {number} [mark] */
  const leadAt = (race, mark) => Math.min(...hundredOpening.running(race).map((lane) => timeOf(race, lane, mark)));

  /** @param {Hundred.Race} race @param {number} [mark] @returns {Record<Lane, number>} */
  function places(race, mark) {
    const lanes = race.stage === "start" ? [] : hundredOpening.running(race);
    const ahead = (/** @type {Lane} */ lane) =>
      lanes.filter((other) => timeOf(race, other, mark) < timeOf(race, lane, mark));
    return Object.fromEntries(lanes.map((lane) => [lane, ahead(lane).length + 1]));
  }

  /** What one turn did, for a runner if one is given. @param {PlayedTurn} turn @param {Lane | null} lane @returns {Hundred.Claim[]} */
  function ofTurn({ before, events, after }, lane) {
    const fault = events.find((event) => event.kind === "FalseStart");
    if (fault) {
      const out = after.disqualified.includes(fault.lane);
      return [{ kind: "Jumped", lane: fault.lane, turn: hundredLines.turnOf(before), number: fault.number, out }];
    }
    if (!lane || after.disqualified.includes(lane)) return [];
    if (before.stage === "start") return [{ kind: "Away", lane, delay: after.runners[lane - 1].delay }];
    const gap = timeOf(after, lane) - leadAt(after);
    return [{ kind: before.stage === "pu" ? "At40" : "Finished", lane, places: places(after), gap }];
  }

  /** @param {PlayedTurn} turn @param {Lane} lane @returns {Hundred.RunIn} */
  function runIn({ game, before, orders, events }, lane) {
    const markOf = (/** @type {string} */ kind) =>
      events.find((one) => one.kind === kind && one.lane === lane)?.mark ?? 0;
    const passes = events.filter((one) => one.kind === "Overtook" && one.mark < 100 && one.passed.includes(lane));
    return {
      kind: "RunIn",
      lane,
      tactic: orders[lane] ?? game.defaultOrder(before),
      missed: !(lane in orders),
      respondedAt: markOf("Responded"),
      failedAt: markOf("BurstFailed"),
      slowed: game.numbers.overtaken_cost ? passes.length : 0,
    };
  }

  /** @param {Hundred.Race} race @param {Lane} lane @param {Lane} other @param {Cast} cast @returns {Hundred.Claim[]} */
  function margin(race, lane, other, cast) {
    const start = race.runners[lane - 1].delay - race.runners[other - 1].delay;
    const [at40, gap] = [40, 100].map((mark) => timeOf(race, lane, mark) - timeOf(race, other, mark));
    /** @type {Hundred.Claim[]} */
    const claims = [{ kind: "Margin", lane, other, gap }];
    // A standby neither gained nor lost anything over a stretch that someone else ran.
    if ([lane, other].some((one) => voice.earlierHolders(cast, one).length)) return claims;
    return [...claims, { kind: "Stretches", lane, start, to40: at40 - start, toLine: gap - at40 }];
  }

  /**
   * Where the gap between two runners came from: you and the winner, or the winner and the next.
   * @param {PlayedTurn[]} turns @param {Cast} cast
   * @returns {Hundred.Claim[][]} In paragraphs.
   */
  function ofRace(turns, cast) {
    const last = turns[turns.length - 1];
    const { you } = cast;
    /** @type {Hundred.Race} */
    const race = last.after;
    const [first, ...rest] = hundredOpening.running(race).sort((one, other) => timeOf(race, one) - timeOf(race, other));
    const winners = [first, ...rest.filter((lane) => timeOf(race, lane) === timeOf(race, first))];
    /** @type {Hundred.Claim[]} */
    const opening = [];
    if (you && race.disqualified.includes(you)) {
      opening.push({ kind: "PutOut", lane: you, falseStarts: race.runners[you - 1].false_starts });
    }
    if (winners.length > 1) opening.push({ kind: "DeadHeat", lanes: winners });
    if (!rest.length) return [opening, [{ kind: "OnlyRunner", lane: first }]];
    const pair = you && rest.includes(you) ? [you, first] : [first, rest[0]];
    return [opening, margin(race, pair[0], pair[1], cast), pair.map((lane) => runIn(last, lane))];
  }

  return { timeOf, leadAt, places, ofTurn, ofRace };
})();

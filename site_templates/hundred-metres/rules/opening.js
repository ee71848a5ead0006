"use strict";
// The first 40 m: the start (rule 2) and the P.U. (rule 3). Times are in ticks of 1/3000 s.
const hundredOpening = (() => {
  const THOUSANDTH = 3;

  /** @param {Hundred.Race} race */
  function running(race) {
    const lanes = [];
    for (let lane = 1; lane <= race.runners.length; lane++) if (!race.disqualified.includes(lane)) lanes.push(lane);
    return lanes;
  }

  /**
   * @param {Terms} terms
   * @param {Hundred.Race} race
   * @param {number[]} picks By lane.
   * @param {Hundred.Event[] | null} events Told what happens, if given.
   * @returns {Hundred.Race}
   */
  function start({ numbers }, race, picks, events) {
    const lanes = running(race);
    const first = lanes.reduce((best, lane) => (picks[lane] > picks[best] ? lane : best));
    const highest = picks[first];
    const next = lanes.reduce((most, lane) => (lane === first ? most : Math.max(most, picks[lane])), 0);
    const runners = race.runners.slice();
    if (lanes.length > 1 && highest - next >= numbers.false_start_lead) {
      const falseStarts = runners[first - 1].false_starts + 1;
      runners[first - 1] = { false_starts: falseStarts, delay: 0, pace: 0, times: [] };
      events?.push({ kind: "FalseStart", lane: first, number: highest, next_highest: next });
      const out = falseStarts === numbers.false_starts_out;
      if (out) events?.push({ kind: "Disqualified", lane: first });
      const disqualified = out ? [...race.disqualified, first] : race.disqualified;
      return { stage: "start", recalls: race.recalls + 1, runners, disqualified };
    }
    for (const lane of lanes) {
      const delay = (highest - picks[lane]) * numbers.slow_start;
      runners[lane - 1] = { false_starts: runners[lane - 1].false_starts, delay, pace: 0, times: [] };
      events?.push({ kind: "Started", lane, number: picks[lane], highest, delay });
    }
    return { stage: "pu", recalls: race.recalls, runners, disqualified: race.disqualified };
  }

  /**
   * @param {Terms} terms
   * @param {Hundred.Race} race
   * @param {number[]} pus By lane.
   * @param {Hundred.Event[] | null} events
   * @returns {Hundred.Race}
   */
  function pickUp({ rulings, numbers }, race, pus, events) {
    const lanes = running(race);
    /** @type {number[]} */
    const ladder = [];
    for (const lane of lanes) if (rulings.pu_ties !== "dense" || !ladder.includes(pus[lane])) ladder.push(pus[lane]);
    /** @param {number} pu */
    const positionOf = (pu) => ladder.reduce((position, other) => (other < pu ? position + 1 : position), 1);
    const lastPosition = positionOf(Math.max(...ladder));
    const runners = race.runners.slice();
    for (const lane of lanes) {
      const { false_starts, delay } = runners[lane - 1];
      const pu = pus[lane];
      const position = positionOf(pu);
      const base = thirtyMetres(numbers, position, lastPosition);
      const pace = paceFor(numbers, pu);
      runners[lane - 1] = { false_starts, delay, pace, times: [base + delay, base + delay + pace] };
      events?.push({ kind: "PickedUp", lane, pu, position, base, delay, pace });
    }
    return { stage: "tactic", recalls: race.recalls, runners, disqualified: race.disqualified };
  }

  /**
   * Position 1 is a step behind the slowest other, and at least three behind position 2 (rule 3.3).
   * @param {Game["numbers"]} numbers @param {number} position @param {number} lastPosition
   */
  const thirtyMetres = (numbers, position, lastPosition) =>
    numbers.second_time + numbers.position_step * (position > 1 ? position - 2 : Math.max(lastPosition - 1, 3));

  /** @param {Game["numbers"]} numbers @param {number} pu */
  const paceFor = (numbers, pu) => numbers.base_pace + (99 - pu) * THOUSANDTH;

  /** @param {Game["numbers"]} numbers @param {Hundred.Ticks} pace The P.U. that gave it. */
  const puFor = (numbers, pace) => (paceFor(numbers, 0) - pace) / THOUSANDTH;

  return { paceFor, puFor, running, start, pickUp };
})();

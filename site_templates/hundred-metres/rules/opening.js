"use strict";
// The first 40 m: the start (rule 2) and the P.U. (rule 3). Times are in ticks of 1/3000 s.
const hundredOpening = (() => {
  const THOUSANDTH = 3;
  const SLOWEST_PACE = (900 + 99) * THOUSANDTH;
  const FALSE_START_LEAD = 2;
  const SLOW_START = 25 * THOUSANDTH;
  const SECOND_POSITION = 3200 * THOUSANDTH;
  const POSITION_STEP = 30 * THOUSANDTH;
  const FIRST_POSITION_AT_LEAST = 3290 * THOUSANDTH;

  /** @param {Hundred.Race} race */
  function running(race) {
    const lanes = [];
    for (let lane = 1; lane <= race.runners.length; lane++) if (!race.disqualified.includes(lane)) lanes.push(lane);
    return lanes;
  }

  /**
   * @param {Hundred.Race} race
   * @param {number[]} numbers By lane.
   * @param {Hundred.Event[] | null} events Told what happens, if given.
   * @returns {Hundred.Race}
   */
  function start(race, numbers, events) {
    const lanes = running(race);
    const first = lanes.reduce((best, lane) => (numbers[lane] > numbers[best] ? lane : best));
    const highest = numbers[first];
    const next = lanes.reduce((most, lane) => (lane === first ? most : Math.max(most, numbers[lane])), 0);
    const runners = race.runners.slice();
    if (lanes.length > 1 && highest - next >= FALSE_START_LEAD) {
      const falseStarts = runners[first - 1].false_starts + 1;
      runners[first - 1] = { false_starts: falseStarts, delay: 0, pace: 0, times: [] };
      events?.push({ kind: "FalseStart", lane: first, number: highest, next_highest: next });
      if (falseStarts === 2) events?.push({ kind: "Disqualified", lane: first });
      const disqualified = falseStarts === 2 ? [...race.disqualified, first] : race.disqualified;
      return { stage: "start", recalls: race.recalls + 1, runners, disqualified };
    }
    for (const lane of lanes) {
      const delay = (highest - numbers[lane]) * SLOW_START;
      runners[lane - 1] = { false_starts: runners[lane - 1].false_starts, delay, pace: 0, times: [] };
      events?.push({ kind: "Started", lane, number: numbers[lane], highest, delay });
    }
    return { stage: "pu", recalls: race.recalls, runners, disqualified: race.disqualified };
  }

  /**
   * @param {Rulings} rulings
   * @param {Hundred.Race} race
   * @param {number[]} pus By lane.
   * @param {Hundred.Event[] | null} events
   * @returns {Hundred.Race}
   */
  function pickUp(rulings, race, pus, events) {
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
      const base = thirtyMetres(position, lastPosition);
      const pace = SLOWEST_PACE - pu * THOUSANDTH;
      runners[lane - 1] = { false_starts, delay, pace, times: [base + delay, base + delay + pace] };
      events?.push({ kind: "PickedUp", lane, pu, position, base, delay, pace });
    }
    return { stage: "tactic", recalls: race.recalls, runners, disqualified: race.disqualified };
  }

  /** @param {number} position @param {number} lastPosition */
  function thirtyMetres(position, lastPosition) {
    if (position > 1) return SECOND_POSITION + POSITION_STEP * (position - 2);
    return Math.max(SECOND_POSITION + POSITION_STEP * (lastPosition - 1), FIRST_POSITION_AT_LEAST);
  }

  /** @param {Hundred.Ticks} pace The P.U. that gave it. */
  const puFor = (pace) => (SLOWEST_PACE - pace) / THOUSANDTH;

  return { SLOW_START, puFor, running, start, pickUp };
})();

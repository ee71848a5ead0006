"use strict";
// From 40 m to the line: six blocks in one turn (rule 4), and what each tactic does to the pace (rule 5).
const hundredRunIn = (() => {
  const SECOND = 3000;
  const FIRST_BLOCK = 40;
  const LINE = 100;

  /** One runner's working while the six blocks are run. */
  class Stride {
    /** @param {Lane} lane @param {Hundred.Runner} runner @param {Hundred.Plan} plan */
    constructor(lane, runner, plan) {
      this.lane = lane;
      this.plan = plan;
      this.pace = runner.pace;
      this.time = runner.times[0];
      /** The set of lanes that were behind at the last mark where they were not level. */
      this.leads = 0;
      /** The set of lanes overtaken in the last block, and how many overtook this runner in it. */
      this.passed = 0;
      this.passers = 0;
      this.firstOvertakenAt = 0;
      this.burstGain = 0;
      this.burstFailed = false;
      /** @type {Hundred.Change[] | null} */
      this.changes = null;
    }

    /** @param {string} cause @param {Hundred.Ticks} ticks */
    change(cause, ticks) {
      this.pace += ticks;
      // A gain of nothing is -0, which would be shown with its sign.
      this.changes?.push([cause, ticks || 0]);
    }
  }

  /** @param {Order} order @param {Hundred.Tactic[]} tactics @returns {Hundred.Plan} */
  function planFor(order, tactics) {
    const reading = hundredOrders.read(order) ?? { kind: "Relax" };
    const mark = reading.kind === "Burst" ? reading.at : reading.kind === "Reserve" ? reading.until : 0;
    return { kind: reading.kind, mark, proposed: tactics.find((tactic) => tactic.name === order) ?? null };
  }

  /**
   * @param {Terms} terms
   * @param {Hundred.Race} race
   * @param {Hundred.Plan[]} plans By lane.
   * @param {Hundred.Event[] | null} events Told what happens, if given.
   * @returns {{lane: Lane, time: Hundred.Ticks}[]} The times at the line.
   */
  function run(terms, race, plans, events) {
    const strides = hundredOpening.running(race).map((lane) => new Stride(lane, race.runners[lane - 1], plans[lane]));
    findOvertakes(strides);
    for (const stride of strides) stride.time += stride.pace;
    findOvertakes(strides);
    for (let mark = FIRST_BLOCK; mark < LINE; mark += 10) {
      for (const stride of strides) runBlock(terms, stride, mark, events);
      const anyPassed = findOvertakes(strides);
      if (events) tellOvertakes(strides, mark + 10, events);
      if (mark + 10 < LINE) for (const stride of strides) settle(terms, stride, anyPassed, mark + 10, events);
    }
    return strides;
  }

  /** @param {Terms} terms @param {Stride} stride @param {number} mark @param {Hundred.Event[] | null} events */
  function runBlock(terms, stride, mark, events) {
    stride.changes = events && [];
    applyTactic(terms, stride, mark);
    // A change of order between 30 m and 40 m costs nothing.
    if (stride.passers && mark > FIRST_BLOCK) {
      const charged = terms.rulings.overtaken === "each-passer" ? stride.passers : 1;
      stride.change("overtaken", terms.numbers.overtaken_cost * charged);
    }
    stride.passed = stride.passers = 0;
    stride.time += stride.pace;
    if (stride.changes) {
      const { lane, changes, pace, time } = stride;
      events?.push({ kind: "RanBlock", lane, mark: mark + 10, changes, pace, time });
    }
  }

  /** @param {Stride[]} strides @returns {boolean} Whether anyone overtook anyone (rule 4.3). */
  function findOvertakes(strides) {
    let any = false;
    for (let first = 0; first < strides.length; first++) {
      const one = strides[first];
      for (let second = first + 1; second < strides.length; second++) {
        const other = strides[second];
        if (one.time === other.time) continue;
        const ahead = one.time < other.time ? one : other;
        const behind = ahead === one ? other : one;
        ahead.leads |= 1 << behind.lane;
        if (behind.leads & (1 << ahead.lane)) {
          behind.leads &= ~(1 << ahead.lane);
          ahead.passed |= 1 << behind.lane;
          behind.passers += 1;
          any = true;
        }
      }
    }
    return any;
  }

  /** @param {Stride[]} strides @param {number} mark @param {Hundred.Event[]} events */
  function tellOvertakes(strides, mark, events) {
    const lanes = strides.map((stride) => stride.lane);
    for (const { lane, passed } of strides) {
      if (passed) events.push({ kind: "Overtook", lane, mark, passed: lanes.filter((other) => passed & (1 << other)) });
    }
  }

  /**
   * What a block's overtakes mean for the next one.
   * @param {Terms} terms @param {Stride} stride @param {boolean} anyPassed @param {number} mark
   * @param {Hundred.Event[] | null} events
   */
  function settle(terms, stride, anyPassed, mark, events) {
    const { lane, plan } = stride;
    if (stride.passers && !stride.firstOvertakenAt) {
      stride.firstOvertakenAt = mark;
      if (plan.kind === "Respond") events?.push({ kind: "Responded", lane, mark });
    }
    if (plan.kind === "Burst" && mark > plan.mark && !stride.burstFailed) {
      stride.burstFailed = !(terms.rulings.burst_kept_by === "burster" ? stride.passed : anyPassed);
      if (stride.burstFailed) events?.push({ kind: "BurstFailed", lane, mark });
    }
  }

  /** @param {Terms} terms @param {Stride} stride @param {number} mark Where the coming block starts. */
  function applyTactic(terms, stride, mark) {
    const { rulings, numbers } = terms;
    const { plan } = stride;
    const first = mark === FIRST_BLOCK;
    const justOvertaken = stride.firstOvertakenAt === mark;
    if (plan.kind === "Burst") {
      if (stride.burstFailed) fade(terms, stride);
      else if (mark >= plan.mark) burst(terms, stride, mark);
    } else if (plan.kind === "Reserve") {
      if (first) stride.change("reserve", numbers.reserve_cost);
      if (mark === plan.mark) {
        stride.change("reserve-released", -released(numbers, mark));
        if (rulings.reserve === "drop") stride.change("reserve-dropped", -numbers.reserve_cost);
      }
    } else if (plan.kind === "Relax") {
      if (first || rulings.relax === "every-block") stride.change("relax", -numbers.relax_gain);
    } else if (plan.kind === "Respond") {
      if (first) stride.change("respond", numbers.respond_cost);
      if (justOvertaken && rulings.respond === "drop") stride.change("respond-dropped", -numbers.respond_cost);
      if (stride.firstOvertakenAt) burst(terms, stride, mark);
    } else if (plan.proposed) {
      const { changes, when_overtaken: whenOvertaken } = plan.proposed;
      for (const [at, ticks] of changes) if (at === mark) stride.change("tactic", ticks);
      if (justOvertaken && whenOvertaken) stride.change("tactic-overtaken", whenOvertaken);
    }
  }

  /** @param {Terms} terms @param {Stride} stride @param {number} mark */
  function burst(terms, stride, mark) {
    if (stride.burstGain && terms.rulings.burst === "steady") return;
    if (stride.burstGain && terms.rulings.burst === "recalculated") {
      stride.change("burst-replaced", stride.burstGain);
      stride.burstGain = 0;
    }
    const gain = burstAt(terms.numbers, mark);
    stride.burstGain += gain;
    stride.change("burst", -gain);
  }

  /** @param {Terms} terms @param {Stride} stride */
  function fade(terms, stride) {
    stride.change("burst-failed", terms.numbers.burst_fade);
    if (terms.rulings.failed_burst === "drop" && stride.burstGain) {
      stride.change("burst-given-back", stride.burstGain);
      stride.burstGain = 0;
    }
  }

  /** What a burst takes off the pace before a block. @param {Game["numbers"]} numbers @param {number} mark */
  const burstAt = (numbers, mark) => numbers.burst_gain / (LINE - mark);

  /** What a reserve that was held until there takes off. @param {Game["numbers"]} numbers @param {number} mark */
  const released = (numbers, mark) => (numbers.reserve_gain * (mark - FIRST_BLOCK)) / 10;

  return { SECOND, burstAt, released, planFor, run };
})();

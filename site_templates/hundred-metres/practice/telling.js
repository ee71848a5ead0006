"use strict";

/**
 * The 100 m as the browser shows it. The clock stops for each choice, and the last turn runs the whole race.
 * @param {Cast} cast
 * @returns {Telling<Hundred.Race, HundredStep>}
 */
function hundredTelling(cast) {
  const { exact } = hundredLines;
  const { who, does } = voice.addressing(cast);
  const OUT_OF_THE_BLOCKS = 0.7;
  const TITLES = { start: "The start", pu: "To 40 m", tactic: "The last 60 m", finished: "" };
  const SURGES = ["burst", "reserve-released"];

  /** @param {Hundred.Ticks} ticks */
  const seconds = (ticks) => ticks / hundredRunIn.SECOND;
  /** @param {Hundred.Race} race */
  const running = (race) => race.runners.map((_, at) => at + 1).filter((lane) => !race.disqualified.includes(lane));
  /**
   * At a mark, or by default at the last that is known.
   * @param {Hundred.Race} race
   * @param {Lane} lane
   */
  const timeOf = (race, lane, mark = 20) =>
    race.runners[lane - 1].times.at(mark / 10 - 3) ?? race.runners[lane - 1].delay;
  /** @param {Hundred.Race} race @param {number} [mark] */
  const leadAt = (race, mark) => Math.min(...running(race).map((lane) => timeOf(race, lane, mark)));

  /** @param {Hundred.Race} race @param {number} clock @returns {HundredStep & Told} */
  function at(race, clock) {
    const times = Object.fromEntries(race.runners.map((one, at) => [at + 1, [one.delay, ...one.times].map(seconds)]));
    return { clock, times, jumped: [], out: race.disqualified, duration: 0, rest: 0 };
  }

  /**
   * At the real pace.
   * @param {Hundred.Race} race
   * @param {number} from
   * @param {number} to
   */
  const run = (race, from, to) => ({ ...at(race, to), duration: (to - from) * 1000 });
  /** @param {Hundred.Race} race @param {number} mark */
  const clockAt = (race, mark) => seconds(leadAt(race, mark));

  /** @param {Hundred.Race} race @param {number} [mark] */
  function places(race, mark) {
    const lanes = race.stage === "start" ? [] : running(race);
    const ahead = (/** @type {Lane} */ lane) =>
      lanes.filter((other) => timeOf(race, other, mark) < timeOf(race, lane, mark));
    return Object.fromEntries(lanes.map((lane) => [lane, ahead(lane).length + 1]));
  }

  /** @param {Hundred.Race} race */
  function still(race) {
    if (race.stage === "start" || race.stage === "pu") return at(race, race.stage === "pu" ? OUT_OF_THE_BLOCKS : 0);
    const paces = running(race).map((lane) => [lane, `pace ${exact(race.runners[lane - 1].pace)}`]);
    return { ...at(race, seconds(leadAt(race))), notes: race.stage === "tactic" ? Object.fromEntries(paces) : {} };
  }

  /** @param {Hundred.Race} race */
  function leadIn(race) {
    const blocks = { ...at(race, 0), cut: true };
    const text = race.stage === "tactic" ? "Now the whole race, from the gun, at its real speed." : "Every pick is in.";
    const lines = [{ text, yours: false }];
    if (race.stage === "start")
      return [
        { ...blocks, lines, call: "On your marks", rest: 700 },
        { ...blocks, call: "Set", rest: 800 },
      ];
    if (race.stage === "pu") return [{ ...still(race), lines, rest: 250 }];
    return [
      { ...blocks, lines, places: {}, call: "From the gun…", rest: 1000 },
      { ...run(race, 0, OUT_OF_THE_BLOCKS), call: "Go!" },
      run(race, OUT_OF_THE_BLOCKS, clockAt(race, 40)),
    ];
  }

  /** @param {PlayedTurn} turn */
  function steps(turn) {
    const { before, after } = turn;
    const events = /** @type {Hundred.Event[]} */ (turn.events);
    /** Yours come last, where they stay in sight. @param {Hundred.Event[]} some */
    const told = (some) =>
      some.map((event) => hundredLines.line(event, turn, cast)).sort((a, b) => +a.yours - +b.yours);
    if (after.stage === "start") {
      const jumped = events.flatMap((event) => (event.kind === "FalseStart" ? [event.lane] : []));
      return [{ ...at(after, 0), jumped, lines: told(events), call: "False start!", duration: 300, rest: 2200 }];
    }
    if (before.stage !== "tactic") {
      const away = before.stage === "start";
      const moving = away ? run(after, 0, OUT_OF_THE_BLOCKS) : run(after, OUT_OF_THE_BLOCKS, clockAt(after, 40));
      return [
        { ...moving, call: away ? "Go!" : undefined },
        { ...still(after), lines: told(events), places: places(after), rest: 1700 },
      ];
    }
    const blocks = [50, 60, 70, 80, 90, 100].map((mark) => {
      const ran = events.flatMap((event) => (event.kind === "RanBlock" && event.mark === mark ? [event] : []));
      const said = events.filter((event) => {
        if (event.kind === "RanBlock") return event.mark === mark && event.lane === cast.you && event.changes.length;
        return "mark" in event && event.mark === (event.kind === "Overtook" ? mark : mark - 10);
      });
      const surging = ran.filter((one) => one.changes.some(([cause]) => SURGES.includes(cause))).map((one) => one.lane);
      return {
        ...run(after, clockAt(after, mark - 10), clockAt(after, mark)),
        surging,
        lines: told(said),
        places: places(after, mark - 10),
      };
    });
    const finishes = told(events.filter((event) => event.kind === "Finished"));
    return [...blocks, { ...still(after), lines: finishes, places: places(after), finish: true, rest: 1500 }];
  }

  /** @param {PlayedTurn} turn */
  function recap(turn) {
    const { you } = cast;
    const fault = turn.events.find((event) => event.kind === "FalseStart");
    if (fault) return `${does(fault.lane, `jumped the gun with ${fault.number}`)}, so everyone picks again.`;
    if (!you || turn.after.disqualified.includes(you)) return "";
    const gap = timeOf(turn.after, you) - leadAt(turn.after);
    if (turn.before.stage === "start")
      return gap ? `You lost ${exact(gap)} s at the start.` : "You were away with the gun.";
    return `You are ${voice.place(places(turn.after), you)} at 40 m${gap ? `, ${exact(gap)} s behind` : ""}.`;
  }

  /** @param {Game} _ @param {Hundred.Race} race */
  function lessons(_, { stage }) {
    const text = {
      start: "Pick a secret number. The highest is away first, but 2 above everyone else is a false start.",
      pu: "Pick a speed number, called the P.U. Low is quick to 30 m, except the lowest of all. High is faster after that.",
      tactic: "Pick a tactic. Pace is your time for 10 m, so less is faster. Being overtaken slows you.",
      finished: "",
    }[stage];
    return [{ key: `100-${stage}`, text }];
  }

  /** @param {Hundred.Race} race @param {Lane} lane */
  function facts(race, lane) {
    const { false_starts, delay, pace, times } = race.runners[lane - 1];
    if (race.disqualified.includes(lane)) return "Disqualified";
    if (race.stage === "start") return false_starts ? "One false start" : "";
    if (race.stage === "pu") return delay ? `Lost ${exact(delay)} s at the start` : "Away with the gun";
    return `40 m in ${exact(times[1])} s, at a pace of ${exact(pace)} s`;
  }

  /** @param {PlayedTurn[]} turns @param {Lane} lane */
  function outcome(turns, lane) {
    const { after } = turns[turns.length - 1];
    if (after.disqualified.includes(lane)) return { mark: "DQ", note: "Two false starts" };
    const [start, pu, tactic] = turns.slice(-3).map((turn) => turn.orders[lane] ?? turn.game.defaultOrder(turn.before));
    const mark = hundredLines.clock(
      timeOf(after, lane),
      running(after).map((one) => timeOf(after, one)),
    );
    return { mark, note: `Start ${start}, P.U. ${pu}, ${tactic}` };
  }

  /**
   * Where the gap between two runners came from: you and the winner, or the winner and the next.
   * @param {PlayedTurn[]} turns
   */
  function verdict(turns) {
    const { after: race } = turns[turns.length - 1];
    const [first, ...rest] = running(race).sort((one, other) => timeOf(race, one) - timeOf(race, other));
    const out = race.disqualified.includes(cast.you) ? ["Your second false start put you out of the race."] : [];
    if (!rest.length) return [...out, does(first, "[was|were] the only runner left.")];
    const beaten = rest.find((lane) => lane === cast.you);
    const [one, other] = beaten ? [beaten, first] : [first, rest[0]];
    const start = race.runners[one - 1].delay - race.runners[other - 1].delay;
    const [at40, at100] = [40, 100].map((mark) => timeOf(race, one, mark) - timeOf(race, other, mark));
    /** @param {Hundred.Ticks} gap */
    const change = (gap) => (gap ? `${gap > 0 ? "lost" : "gained"} ${exact(Math.abs(gap))} s` : "kept level");
    const margin = at100 ? `${exact(Math.abs(at100))} s ${at100 > 0 ? "behind" : "ahead of"}` : "level with";
    const stretches = `${change(start)} at the start, ${change(at40 - start)} from there to 40 m, and ${change(at100 - at40)}`;
    return [
      ...out,
      `${does(one, `finished ${margin} ${who(other)}.`)} Against them, ${who(one)} ${stretches} over the last 60 m.`,
      [one, other].map((lane) => runIn(turns[turns.length - 1], lane)).join(" "),
    ];
  }

  /**
   * A runner's tactic, and what came of it.
   * @param {PlayedTurn} turn
   * @param {Lane} lane
   */
  function runIn({ game, before, orders, events }, lane) {
    const tactic = orders[lane] ?? game.defaultOrder(before);
    const own = (/** @type {string} */ kind) => events.find((event) => event.kind === kind && event.lane === lane);
    const [failed, responded] = [own("BurstFailed"), own("Responded")];
    const passes = events.filter(
      (event) => event.kind === "Overtook" && event.mark < 100 && event.passed.includes(lane),
    );
    const deeds = [
      `chose ${tactic}`,
      responded && `burst from ${responded.mark} m`,
      tactic === "Respond" && !responded && "[was|were] not overtaken in time to burst",
      failed && `faded from ${failed.mark} m for want of an overtake`,
      passes.length &&
        `[was|were] slowed by being passed ${["once", "twice"][passes.length - 1] ?? `${passes.length} times`}`,
    ];
    return does(lane, `${voice.listed(deeds.filter(Boolean))}.`);
  }

  return {
    scene: (stage) => hundredScene(stage, cast),
    // Every order here depends on the others' too much for a preview to mean anything.
    preview: (_, race) => ({ text: "", step: still(race) }),
    title: ({ stage, recalls }) => (stage === "start" && recalls ? `Start ${recalls + 1}` : TITLES[stage]),
    ...{ places, still, leadIn, steps, recap, lessons, facts, outcome, verdict },
  };
}

games.register("hundred-metres", { telling: (_, cast) => hundredTelling(cast) });

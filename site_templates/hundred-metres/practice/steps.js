"use strict";

/** The 100 m's turns as steps for its scene to draw. The clock stops for each choice, and the last turn runs the whole race. */
const hundredSteps = (() => {
  const OUT_OF_THE_BLOCKS = 0.7;
  const SURGES = ["burst", "reserve-released"];

  /** @param {Hundred.Ticks} ticks */
  const seconds = (ticks) => ticks / hundredRunIn.SECOND;
  /** When the leader is there. @param {Hundred.Race} race @param {number} [mark] */
  const clockAt = (race, mark) => seconds(hundredClaims.leadAt(race, mark));

  /** @param {Hundred.Race} race @param {number} clock @returns {HundredStep & Told} */
  function at(race, clock) {
    const times = Object.fromEntries(race.runners.map((one, at) => [at + 1, [one.delay, ...one.times].map(seconds)]));
    return { clock, times, jumped: [], out: race.disqualified, duration: 0, rest: 0 };
  }

  /** At the real pace. @param {Hundred.Race} race @param {number} from @param {number} to */
  const run = (race, from, to) => ({ ...at(race, to), duration: (to - from) * 1000 });

  /** @param {Hundred.Race} race */
  function still(race) {
    if (race.stage === "start" || race.stage === "pu") return at(race, race.stage === "pu" ? OUT_OF_THE_BLOCKS : 0);
    const lanes = race.stage === "tactic" ? hundredOpening.running(race) : [];
    const paces = lanes.map((lane) => [lane, `pace ${hundredLines.exact(race.runners[lane - 1].pace)}`]);
    return { ...at(race, clockAt(race)), notes: Object.fromEntries(paces) };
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

  /** Yours come last, where they stay in sight. @param {Hundred.Event[]} events @param {PlayedTurn} turn @param {Cast} cast */
  const told = (events, turn, cast) =>
    events.map((event) => hundredLines.line(event, turn, cast)).sort((a, b) => +a.yours - +b.yours);

  /** The 10 m that end at a mark. @param {PlayedTurn} turn @param {number} mark @param {Cast} cast */
  function block(turn, mark, cast) {
    const { after } = turn;
    const events = /** @type {Hundred.Event[]} */ (turn.events);
    const ran = events.flatMap((event) => (event.kind === "RanBlock" && event.mark === mark ? [event] : []));
    const said = events.filter((event) => {
      if (event.kind === "RanBlock")
        return event.mark === mark && event.lane === cast.you && event.changes.some(([, by]) => by);
      return "mark" in event && event.mark === (event.kind === "Overtook" ? mark : mark - 10);
    });
    return {
      ...run(after, clockAt(after, mark - 10), clockAt(after, mark)),
      surging: ran.filter((one) => one.changes.some(([cause, by]) => by && SURGES.includes(cause))).map((one) => one.lane),
      lines: told(said, turn, cast),
      places: hundredClaims.places(after, mark - 10),
    };
  }

  /** @param {PlayedTurn} turn @param {Cast} cast */
  function of(turn, cast) {
    const { before, events, after } = turn;
    const places = hundredClaims.places(after);
    if (before.stage === "tactic") {
      const finishes = events.filter((event) => event.kind === "Finished");
      return [
        ...[50, 60, 70, 80, 90, 100].map((mark) => block(turn, mark, cast)),
        { ...still(after), lines: told(finishes, turn, cast), places, finish: true, rest: 1500 },
      ];
    }
    const lines = told(events, turn, cast);
    if (after.stage === "start") {
      const jumped = events.flatMap((event) => (event.kind === "FalseStart" ? [event.lane] : []));
      return [{ ...at(after, 0), jumped, lines, call: "False start!", duration: 300, rest: 2200 }];
    }
    const away = { ...run(after, 0, OUT_OF_THE_BLOCKS), call: "Go!" };
    return [
      before.stage === "start" ? away : run(after, OUT_OF_THE_BLOCKS, clockAt(after, 40)),
      { ...still(after), lines, places, rest: 1700 },
    ];
  }

  return { still, leadIn, of };
})();

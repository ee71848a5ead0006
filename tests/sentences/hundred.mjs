// What each sentence about a 100 m claims, checked against the orders and the times.
import { areNamed, isPlaced, lanesNamed, reader } from "./reading.mjs";

const COUNTS = { one: 1, once: 1, two: 2, twice: 2, three: 3 };
const ticks = (time) => Math.round(parseFloat(time) * 3000) + "⅓⅔".indexOf(time.at(-1)) + 1;
/** A clock's reading is rounded to its last figure. */
const reads = (time, exact) => Math.abs(time - exact / 3000) <= 0.5001 * 10 ** -time.split(".")[1].length;
const running = (race) => race.runners.map((_, at) => at + 1).filter((lane) => !race.disqualified.includes(lane));
const timeAt = (race, lane, mark) => race.runners[lane - 1].times[mark / 10 - 3];
const placesAt = (race, mark) =>
  Object.fromEntries(
    running(race).map((lane) => [
      lane,
      1 + running(race).filter((one) => timeAt(race, one, mark) < timeAt(race, lane, mark)).length,
    ]),
  );
const orderOf = ({ game, before, orders }, lane) => orders[lane] ?? game.defaultOrder(before);
const picks = (turn) => running(turn.before).map((lane) => Number(orderOf(turn, lane)));
const falseStarts = (race, lane) => race.runners[lane - 1].false_starts;
const jumped = ({ before, after }, lane) => falseStarts(after, lane) > falseStarts(before, lane);
const eventOf = ({ events }, kind, lane, mark) =>
  events.find((one) => one.kind === kind && one.lane === lane && (!mark || one.mark === mark));
const causes = (turn, lane, mark) => eventOf(turn, "RanBlock", lane, mark).changes;

/** Those whom a runner is ahead of at a mark, having been behind when they were last apart. */
function overtaken(race, lane, mark) {
  const gaps = (other) =>
    [30, 40, 50, 60, 70, 80, 90, 100]
      .filter((at) => at <= mark)
      .map((at) => timeAt(race, lane, at) - timeAt(race, other, at));
  return running(race).filter((other) => gaps(other).at(-1) < 0 && gaps(other).slice(0, -1).findLast(Boolean) > 0);
}

/** For a sentence that begins with a runner, named as on that turn. */
const deed = (pattern, check) =>
  reader(pattern, (facts, who, ...caught) => {
    const lanes = lanesNamed(facts.cast, who, facts.number);
    return !lanes.includes(NaN) && check({ ...facts, lane: lanes[0], lanes }, ...caught);
  });

function pickedUp({ turn, lane }, total, rank = 1, slowest, base, late = "0", pace) {
  const { times, delay } = turn.after.runners[lane - 1];
  const lower = picks(turn).filter((pick) => pick < orderOf(turn, lane));
  const bases = running(turn.after).map((one) => timeAt(turn.after, one, 30) - turn.after.runners[one - 1].delay);
  return (
    [ticks(total), ticks(base), ticks(late), ticks(pace)].join() ===
      [times[0], times[0] - delay, delay, times[1] - times[0]].join() &&
    rank - 1 === (turn.game.rulings.pu_ties === "dense" ? new Set(lower).size : lower.length) &&
    (!slowest || (Math.max(...bases) === ticks(base) && Math.min(...bases) < ticks(base)))
  );
}

function paceChanged({ turn, lane }, mark, pace, changes) {
  const block = (end) => timeAt(turn.after, lane, end) - timeAt(turn.after, lane, end - 10);
  const each = [...changes.matchAll(/([+−])(\d\.\d{3}[⅓⅔]?)/g)].map(
    ([, sign, by]) => ticks(by) * (sign === "+" ? 1 : -1),
  );
  return (
    each.length > 0 &&
    !each.includes(0) &&
    ticks(pace) === block(Number(mark) + 10) &&
    each.reduce((sum, by) => sum + by, block(Number(mark))) === ticks(pace)
  );
}

const LINES = [
  deed(
    "<who> false-starts?! <n> is <n> above the next number. The field is recalled.",
    ({ turn, lane }, pick, lead) => {
      const next = picks(turn).sort((one, other) => other - one)[1];
      return jumped(turn, lane) && pick === orderOf(turn, lane) && pick - lead === next && turn.after.stage === "start";
    },
  ),
  deed("<who> (?:is|are) disqualified. That is the penalty for (\\w+) false starts?.", ({ turn, lane }, count) => {
    return turn.after.disqualified.includes(lane) && falseStarts(turn.after, lane) === COUNTS[count];
  }),
  deed(
    "<who> (?:loses? <time> s|(?:is|are) away with the gun). (?:<n> is <n> below the highest pick|Nobody picked higher).",
    ({ turn, lane }, delay = "0", pick = orderOf(turn, lane), below = 0) =>
      ticks(delay) === turn.after.runners[lane - 1].delay &&
      pick === orderOf(turn, lane) &&
      Math.max(...picks(turn)) - pick === Number(below),
  ),
  deed(
    "<who> reach(?:es)? 30 m in <time> s. The (?:<n>\\w\\w )?lowest pick(, which is the slowest,)? takes <time> s" +
      "(?:, plus <time> s lost at the start)?. The next 10 m takes <time> s.",
    pickedUp,
  ),
  deed("<whose> pace from <n> m is <time> s. ([^]+).$", paceChanged),
  deed("<who> overtakes? <who> on the way to <n> m.", ({ turn, lane, cast }, who, mark) => {
    return areNamed(cast, who, overtaken(turn.after, lane, Number(mark)));
  }),
  deed(
    "<whose> burst fails at <n> m. The last 10 m brought no overtake(?:, so each further 10 m adds <time> s to the pace)?.",
    ({ turn, lane }, mark, fade = "0") =>
      !overtaken(turn.after, lane, Number(mark)).length &&
      causes(turn, lane, 100).some(([cause, by]) => cause === "burst-failed" && by === ticks(fade)),
  ),
  deed("<who> responds? at <n> m. Being overtaken starts a burst to the line.", ({ turn, lane }, mark) => {
    const wasPassed = running(turn.after).some((other) => overtaken(turn.after, other, Number(mark)).includes(lane));
    return wasPassed && causes(turn, lane, Number(mark) + 10).some(([cause]) => cause === "burst");
  }),
  deed(
    "<who> (?:wins?|(?:is|are) <place>|dead-heat for <place>) in <time> s.",
    ({ turn, lanes }, alone = "1st", shared, time) => {
      const place = shared ? `equal ${shared}` : alone;
      return lanes.every(
        (lane) => isPlaced(place, placesAt(turn.after, 100), lane) && reads(time, timeAt(turn.after, lane, 100)),
      );
    },
  ),
];

function standsAt(mark, { turn: { after }, cast: { you } }, place, gap = "0") {
  const lead = Math.min(...running(after).map((lane) => timeAt(after, lane, mark)));
  const isLatest = after.runners[you - 1].times.length === mark / 10 - 2;
  return isLatest && isPlaced(place, placesAt(after, mark), you) && ticks(gap) === timeAt(after, you, mark) - lead;
}

const RECAP = [
  deed(
    "<who> jumped the gun with <n>, (?:so everyone picks again|and (?:is|are) (disqualified)).",
    ({ turn, lane }, pick, out) => {
      return (
        jumped(turn, lane) && pick === orderOf(turn, lane) && turn.after.disqualified.includes(lane) === Boolean(out)
      );
    },
  ),
  reader("You (?:lost <time> s at the start|were away with the gun).", ({ turn: { after }, cast }, delay = "0") => {
    return after.stage === "pu" && after.runners[cast.you - 1].delay === ticks(delay);
  }),
  reader("You are <place> at 40 m(?:, <time> s behind)?.", (...caught) => standsAt(40, ...caught)),
  reader("You finished <place>(?:, <time> s behind)?.", (...caught) => standsAt(100, ...caught)),
];

const STRETCH = "(?:(lost|gained) <time> s|kept level)";
const signed = (way, time) => (time ? ticks(time) * (["lost", "behind"].includes(way) ? 1 : -1) : 0);

function finishedApart({ turn: { after }, cast, lane }, time, way, who, again, ...stretches) {
  const [other] = lanesNamed(cast, who);
  const delay = (one) => after.runners[one - 1].delay;
  const gaps = [
    delay(lane) - delay(other),
    ...[40, 100].map((mark) => timeAt(after, lane, mark) - timeAt(after, other, mark)),
  ];
  const told = [0, 2, 4].map((at) => signed(stretches[at], stretches[at + 1]));
  const ranItAll = [who, again].every((name) => !name || !lanesNamed(cast, name, 1).includes(NaN));
  const addsUp = () =>
    areNamed(cast, again, [lane]) && told.join() === [gaps[0], gaps[1] - gaps[0], gaps[2] - gaps[1]].join();
  return signed(way, time) === gaps[2] && (!again || (ranItAll && addsUp()));
}

function ranIn({ turn, lane }, how, tactic, missed, burst, waited, failed, passed) {
  const slowing = turn.events.filter(
    (one) =>
      one.kind === "RanBlock" && one.lane === lane && one.changes.some(([cause, by]) => cause === "overtaken" && by),
  );
  const passers = slowing.flatMap(({ mark }) =>
    running(turn.after).filter((other) => overtaken(turn.after, other, mark - 10).includes(lane)),
  );
  const responded = eventOf(turn, "Responded", lane);
  return (
    tactic === orderOf(turn, lane) &&
    (how === "chose") === lane in turn.orders &&
    Boolean(missed) === (how === "ran") &&
    Number(burst ?? 0) === (responded?.mark ?? 0) &&
    (!waited || !responded) &&
    Number(failed ?? 0) === (eventOf(turn, "BurstFailed", lane)?.mark ?? 0) &&
    (COUNTS[passed] ?? parseInt(passed ?? 0)) === passers.length
  );
}

const AND = "(?:, | and )";
const VERDICT = [
  reader("You were put out of the race by (\\w+) false starts?.", ({ turn: { after }, cast: { you } }, count) => {
    return after.disqualified.includes(you) && falseStarts(after, you) === COUNTS[count];
  }),
  deed("<who> w(?:as|ere) the only runner left.", ({ turn, lane }) => running(turn.after).join() === String(lane)),
  reader("<who> dead-heated for 1st.", ({ cast, winners }, who) => winners.length > 1 && areNamed(cast, who, winners)),
  deed(
    "<who> finished (?:<time> s (behind|ahead of)|level with) <who>." +
      `(?: Against them, <who> ${STRETCH} at the start, ${STRETCH} from there to 40 m, and ${STRETCH} over the last 60 m.)?`,
    finishedApart,
  ),
  deed(
    `<who> (chose|ran) <text>( for want of an order)?(?:${AND}burst from <n> m)?(${AND}w\\w+ not overtaken in time to burst)?` +
      `(?:${AND}lost the burst at <n> m for want of an overtake)?(?:${AND}w\\w+ slowed by being passed (once|twice|\\d+ times))?.`,
    ranIn,
  ),
];

/** The turn as it goes if you give one order, and everyone else another. */
function against({ turn: { game, before }, cast }, own, theirs) {
  return game.resolve(
    before,
    Object.fromEntries(running(before).map((lane) => [lane, String(lane === cast.you ? own : theirs)])),
  ).race;
}
const pickedAt = (facts, own, theirs) => against(facts, own, theirs).runners[facts.cast.you - 1];

const TIPS = [
  reader("Pick a secret number.", ({ turn }) => turn.before.stage === "start"),
  reader("The highest is away first.", ({ turn }) => turn.game.numbers.slow_start > 0),
  reader("It is a false start if it is <n> or more above everyone else's.", (facts, lead) => {
    const isLegal = !facts.turn.game.objection(facts.turn.before, facts.cast.you, lead);
    return isLegal && against(facts, lead, 0).stage === "start" && against(facts, lead - 1, 0).stage === "pu";
  }),
  reader("Pick a speed number, called the P.U.", ({ turn }) => turn.before.stage === "pu"),
  reader("Low is quick to 30 m, except the lowest of all.", (facts) => {
    const { game, before } = facts.turn;
    const lanes = running(before);
    const pus = lanes.map((_, at) => Math.min(game.numbers.lowest_pu + at, game.numbers.highest_pu));
    const { race } = game.resolve(before, Object.fromEntries(lanes.map((lane, at) => [lane, String(pus[at])])));
    const [lowest, ...others] = lanes.map((lane) => timeAt(race, lane, 30) - race.runners[lane - 1].delay);
    return others.every((time, at) => time < lowest && (at === 0 || pus[at + 1] === pus[at] || time > others[at - 1]));
  }),
  reader("High is faster after 30 m.", (facts) => {
    const { lowest_pu: lowest, highest_pu: highest } = facts.turn.game.numbers;
    return pickedAt(facts, highest, lowest).pace < pickedAt(facts, lowest, lowest).pace;
  }),
  reader("Pick a tactic. Pace is your time for 10 m, so less is faster.", ({ turn }) => turn.before.stage === "tactic"),
  reader("Being overtaken slows you.", ({ turn }) => turn.game.numbers.overtaken_cost > 0),
];

const NOTES = [
  reader("Disqualified", ({ turn, lane }) => turn.before.disqualified.includes(lane)),
  reader("DQ", ({ turn, lane }) => turn.after.disqualified.includes(lane)),
  reader(
    "(?:Has made|Made) (\\w+) false starts?",
    ({ turn, lane }, count) => falseStarts(turn.before, lane) === COUNTS[count],
  ),
  reader("(?:Lost <time> s at the start|Away with the gun)", ({ turn, lane }, delay = "0") => {
    return turn.before.runners[lane - 1].delay === ticks(delay);
  }),
  reader("40 m in <time> s, at a pace of <time> s", ({ turn: { before }, lane }, time, pace) => {
    return ticks(time) === timeAt(before, lane, 40) && ticks(pace) === ticks(time) - timeAt(before, lane, 30);
  }),
  reader("Start <n>, P.U. <n>, <text>$", ({ turns, lane }, ...orders) => {
    const leadingTo = (stage) => turns.find(({ after }) => after.stage === stage);
    return orders.join() === ["pu", "tactic", "finished"].map((stage) => orderOf(leadingTo(stage), lane)).join();
  }),
  reader("<time>", ({ turn, lane }, time) => reads(time, timeAt(turn.after, lane, 100))),
];

export const hundred = { readers: { LINES, RECAP, VERDICT, TIPS, NOTES } };

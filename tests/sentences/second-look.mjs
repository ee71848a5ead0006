// What each sentence of What if and What went wrong claims. `real` and `supposed` are the race and its what-if.
import { areNamed, isPlaced, lanesNamed, reader, same } from "./reading.mjs";

const placesOf = ({ game, race }) => game.places(race);
const nameOf = ({ game, before }) => game.turnName(before);
const turnNamed = ({ turns }, name) => turns.find((turn) => nameOf(turn) === name);
const isOut = ({ race }, lane) => race.disqualified.includes(lane);
const TURNS = { "the start": "start", "the P.U.": "pu", "the last 60 m": "tactic" };
const TURN = "(turn \\d|start \\d+|the start|the P.U.|the last 60 m)";
const named = (title) => TURNS[title] ?? title.replace("turn ", "");

/** The number of the real turn with this name. A recall that never happened counts as the last real start. */
function realNumber({ real }, name) {
  const names = real.turns.map(nameOf);
  return (names.includes(name) ? names.indexOf(name) : names.indexOf("pu") - 1) + 1;
}

/** Whether some words, such as "Start on 5" or "the first 3 cards", give this order. */
function spell(words, order) {
  const bare = words.replace(/^(Start on |P\.U\. |\d+ cards?: )/, "");
  const count = /^(?:the first (?:(\d+) cards|card)|(no) cards?)$/i.exec(words);
  if (count) return count[2] ? ["0", "Pass"].includes(order) : order === (count[1] ?? "1");
  return order === bare || order === `[${bare}]`;
}

function isTheChange(facts, who, words, title = "turn 1") {
  const { cast, change } = facts;
  const isNamed = areNamed(cast, who, [change.lane], realNumber(facts, change.turn));
  return isNamed && named(title) === change.turn && spell(words, change.order);
}

function isSetAside(facts, whose, order, title, why, who) {
  const number = realNumber(facts, named(title));
  const [lane] = lanesNamed(facts.cast, whose, number);
  const { game, before, orders } = turnNamed(facts.supposed, named(title));
  const { hand, spent, energy } = before.runners[lane - 1];
  const cards = facts.site.gameWords["sprint-finish"].cards;
  const has = (list) => list.some((card) => why.startsWith(`${cards[card]} `));
  const figures = why.match(/\d+/g)?.map(Number) ?? [];
  const reasons = {
    "is already spent": () => has(spent),
    "is not in the hand": () => !has(hand),
    "has not been spent": () => !has(spent),
    "no spent card": () => !spent.length,
    "cannot be played after": () => before.turn > figures.at(-1),
    "saved energy makes it": () => figures[0] === Number(order.match(/\d/)) + energy && before.turn > figures[1],
    "only from the front row": () => !before.rows[0].includes(lane),
  };
  return (
    facts.real.turns[number - 1].orders[lane] === order &&
    Boolean(game.objection(before, lane, order)) &&
    Object.entries(reasons).some(([words, isSo]) => why.includes(words) && isSo()) &&
    areNamed(facts.cast, who, [lane], number) &&
    !(lane in orders)
  );
}

/** The lane that a name had on the turn which disqualified it. */
const putOut = (facts, { race, turns }, who) =>
  race.disqualified.find((lane) => {
    const turn = turns.find(({ after }) => after.disqualified.includes(lane));
    return areNamed(facts.cast, who, [lane], realNumber(facts, nameOf(turn)));
  });

const WOULD_HAVE_BEEN = reader(
  "<who> would (still )?have been <place>(?:, and not <place>)?.",
  (facts, who, still, now, then = now) => {
    const { cast, change, real, supposed } = facts;
    const areSo = isPlaced(now, placesOf(supposed), change.lane) && isPlaced(then, placesOf(real), change.lane);
    return areSo && areNamed(cast, who, [change.lane]) && Boolean(still) === (now === then);
  },
);

const WHAT_IF = [
  reader(`What if <who> had (?:played|picked|chosen) <text> (?:on|at|for) ${TURN}\\?`, isTheChange),
  reader("What if <who> had taken <text>\\?", isTheChange),
  reader(`What if <who> had raced on from ${TURN}, against the computer\\?`, (facts, who, title) => {
    return areNamed(facts.cast, who, [facts.change.lane], realNumber(facts, named(title)));
  }),
  reader("Every place would have been the same.", ({ real, supposed }) => {
    return JSON.stringify(placesOf(real)) === JSON.stringify(placesOf(supposed));
  }),
  reader("<who> took over from <who>.", ({ cast, change }, standby, holder) => {
    const last = cast.earlier.findLast(({ lane }) => lane === change.lane);
    return areNamed(cast, standby, [change.lane]) && holder === last.name;
  }),
  WOULD_HAVE_BEEN,
  reader("In the real race <who> won.", ({ cast, winners }, who) => areNamed(cast, who, winners)),
  reader(`<whose> <text> on ${TURN} is now illegal: <text>. <who> pass(?:es)? instead.`, isSetAside),
  reader(`The GM ruled on the rows at the end of ${TURN}, and they stand here too.`, ({ real, supposed }, title) => {
    const [was, now] = [real, supposed].map((race) => turnNamed(race, named(title)));
    const isRuled = was.events.some((event) => event.kind === "Overruled");
    return isRuled && JSON.stringify(was.after.rows) === JSON.stringify(now.after.rows);
  }),
  reader(
    "There was really no <text>, so any unchanged picks are those of the last real start.",
    ({ real, supposed }, list) => {
      const last = real.turns.at(-3);
      const repeats = (turn) => Object.entries(turn.orders).every(([lane, order]) => last.orders[lane] === order);
      return list.split(/, | and /).every((name) => !turnNamed(real, name) && repeats(turnNamed(supposed, name)));
    },
  ),
  reader("Here there is no <text>, so those picks are not used.", ({ real, supposed }, list) => {
    return list.split(/, | and /).every((name) => turnNamed(real, name) && !turnNamed(supposed, name));
  }),
  reader("<who> (?:is|are) disqualified here, so their later orders are not played.", (facts, who) => {
    const { real, supposed } = facts;
    const lane = putOut(facts, supposed, who);
    return lane && !isOut(real, lane);
  }),
  reader("<who> w(?:as|ere) really disqualified, so their later moves count as missed.", (facts, who) => {
    const { real, supposed } = facts;
    const lane = putOut(facts, real, who);
    return lane && !isOut(supposed, lane) && !(lane in supposed.turns.at(-1).orders);
  }),
  reader("Earlier run by <text>$", ({ cast, change }, names) => {
    return same(
      names.split(" and then "),
      cast.earlier.filter(({ lane }) => lane === change.lane).map(({ name }) => name),
    );
  }),
];

/** For a sentence about the runner and turn of the turning point. */
const turning = (pattern, check) =>
  reader(pattern, ({ cast, real, point: { turn: number, lane } }, who, ...caught) => {
    const turn = real.turns[number - 1];
    const isRuled = turn.events.some((event) => event.kind === "Overruled");
    const canChoose = turn.game.awaited(turn.before).includes(lane);
    return (
      (!who || areNamed(cast, who, [lane], number)) &&
      check({ isRuled, canChoose, order: turn.orders[lane] }, ...caught)
    );
  });

const WHAT_WENT_WRONG = [
  turning("<whose> chance went from 25% to 75%.", () => true),
  turning("The GM ruled on the rows that turn.", ({ isRuled }) => isRuled),
  turning("<who> had no choice to make that turn.", ({ canChoose }) => !canChoose),
  turning("<who> gave no order that turn.", ({ canChoose, order }) => canChoose && order === undefined),
  turning("<whose> order that turn: ([^]+).$", ({ isRuled, canChoose, order }, words) => {
    return !isRuled && canChoose && spell(words, order);
  }),
  reader(
    "With every other order as it was, it brings (?:a|(no)) better place.",
    ({ real, supposed, change, next }, no) => {
      const [was, now] = [real, supposed].map((race) => placesOf(race)[change.lane] ?? 9);
      return now < was === !no && (next === "watch") === !no;
    },
  ),
  WOULD_HAVE_BEEN,
];

export const secondLook = { WHAT_IF, WHAT_WENT_WRONG };

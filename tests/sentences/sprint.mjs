// What each sentence about a Sprint Finish claims, checked against the rows as they stood before and after each move.
import { areNamed, isPlaced, lanesNamed, reader, same } from "./reading.mjs";

const rowOf = (rows, lane) => rows.findIndex((row) => row.includes(lane));
const besideIn = (rows, lane) => rows[rowOf(rows, lane)].filter((other) => other !== lane);
const placesIn = (rows) =>
  Object.fromEntries(rows.flat().map((lane) => [lane, rows.slice(0, rowOf(rows, lane)).flat().length + 1]));
const cardOf = (order = "Pass") => order.replace("Joker as ", "");
const isRuled = ({ events }) => events.some((event) => event.kind === "Overruled");
const isStopped = ({ events }, lane) => events.some((one) => one.kind === "Boxed" && one.lane === lane && one.stopped);
const finalPlaces = ({ game, after }) => game.places(after);
const cardNames = ({ site }, cards) => cards.map((card) => site.gameWords["sprint-finish"].cards[card]);

/** Each event of a turn, with the rows before and after it. */
function moments(turn) {
  const grouped = turn.events.filter((event) => event.kind === "Grouped").map((event) => event.lanes);
  let rows = grouped.length ? grouped : turn.before.rows;
  return turn.events.map((event) => ({ turn, event, was: rows, now: (rows = event.rows ?? rows) }));
}

/** Whom a move left behind: those who were ahead, or who shared the lead. */
function passedIn({ event: { lane }, was, now }) {
  if (!lane) return [];
  const wasAhead = (other) => rowOf(was, other) < Math.max(rowOf(was, lane), 1);
  return was.flat().filter((other) => wasAhead(other) && rowOf(now, other) > rowOf(now, lane));
}

/** Whether "Overtake 1 and 2 saved energy" made this move. */
function madeWith(text, { turn, event }) {
  const [, order, energy = 0] = /^(.+?)(?: and (\d+) saved energy)?$/.exec(text);
  const wasBoxed = turn.events.some((one) => one.kind === "Boxed" && one.lane === event.lane);
  const saved = wasBoxed ? 0 : turn.before.runners[event.lane - 1].energy;
  return order === turn.orders[event.lane] && Number(energy) === saved;
}

// A finish, for the runners in `lanes`.

function inRow({ turn, cast, lanes }) {
  const others = besideIn(turn.after.rows, lanes[0]).filter((other) => !lanes.includes(other));
  const places = finalPlaces(turn);
  const dipped = (lane) => turn.after.runners[lane - 1].dipped;
  const row = turn.after.rows[rowOf(turn.after.rows, lanes[0])];
  const beat = (one, other) => places[one] < places[other];
  return { lane: lanes[0], row, others, dipped, beat, areOthers: (who) => areNamed(cast, who, others) };
}
const finishing = (pattern, check) => reader(pattern, (facts, ...caught) => check(inRow(facts), ...caught));

const FINISH = [
  finishing("Level with <who>, and ahead on the dip.", ({ lane, others, dipped, beat, areOthers }, who) => {
    return areOthers(who) && dipped(lane) && others.every((other) => beat(lane, other));
  }),
  finishing("Between two dips, the inside one wins.", ({ lane, row, dipped, beat }) => {
    return dipped(lane) && beat(row.find(dipped), lane);
  }),
  finishing("Level, but out-dipped by <who>.", ({ lane, others, dipped, beat, areOthers }, who) => {
    return areOthers(who) && !dipped(lane) && others.every((other) => dipped(other) && beat(other, lane));
  }),
  finishing("Level, with no dip between them.", ({ row, dipped }) => row.length > 1 && !row.some(dipped)),
  finishing("Level with <who>, and the nearest to the inside without a dip.", (level, who) => {
    return level.areOthers(who) && level.row.find((lane) => !level.dipped(lane)) === level.lane;
  }),
  finishing("Level with <who>, and a level finish goes to the inside.", (level, who) => {
    const inside = level.row.find((lane) => !level.dipped(lane));
    return level.areOthers(who) && level.beat(inside, level.lane);
  }),
];

// One event's line.

/** `check` is given the moment, and `names`, which tells whether a text names some lanes on that turn. */
const moving = (pattern, check) =>
  reader(pattern, ({ cast, moment, site }, ...caught) => {
    const { turn, event } = moment;
    const names = (text, lanes) => areNamed(cast, text, lanes, turn.before.turn);
    const playing = (card) =>
      Object.keys(turn.orders)
        .filter((lane) => cardOf(turn.orders[lane]) === card)
        .map(Number);
    const [before, after] = [turn.before, turn.after].map(({ runners }) => runners[event.lane - 1]);
    const card = cardOf(turn.orders[event.lane]);
    const { numbers, rulings } = turn.game;
    const lanesOf = (text) => lanesNamed(cast, text, turn.before.turn);
    return check(
      { ...moment, lane: event.lane, names, lanesOf, playing, before, after, card, numbers, rulings, site },
      ...caught,
    );
  });
/** For a sentence that begins with the runner whose event it is. */
const deed = (pattern, check) =>
  moving(
    `<who> ${pattern}`,
    (it, who, ...caught) => it.names(who, it.event.lanes ?? [it.lane]) && check(it, ...caught),
  );

function strengthAddsUp(it, printed, energy = 0, held = 0, holders, paced = 0, pacers, total) {
  const row = it.was[rowOf(it.was, it.lane)];
  const holding = it.playing("Hold Line").filter((lane) => row.includes(lane));
  const pacing = it
    .playing("Increase Pace")
    .filter((lane) => it.rulings.increase_pace === "field" || row.includes(lane));
  return (
    Number(printed) === Number(it.card.match(/\d/)) &&
    Number(energy) === it.before.energy &&
    Number(held) === (holding.length && it.numbers.hold_line_cost) &&
    Number(paced) === (pacing.length && it.numbers.pace_cost) &&
    (!holders || it.names(holders, holding)) &&
    (!pacers || it.names(pacers, pacing)) &&
    Number(printed) + Number(energy) - held - paced === Number(total ?? printed)
  );
}

function costAddsUp(it, who, cost, holders, pacers) {
  const row = it.was[rowOf(it.was, it.lanesOf(who)[0])];
  const within = (card) => it.playing(card).filter((lane) => row.includes(lane));
  const guard = (holders ? it.numbers.hold_line_cost : 0) + (pacers ? it.numbers.pace_cost : 0);
  return (
    it.names(who, row) &&
    (!holders || it.names(holders, within("Hold Line"))) &&
    (!pacers || it.names(pacers, within("Increase Pace"))) &&
    Number(cost) === (it.rulings.overtake_unit === "row" ? 1 : row.length) + guard &&
    [...it.event.passed, it.event.stopped_by].some((one) => one?.cost === Number(cost) && same(one.lanes, row))
  );
}

const LINES = [
  deed("overtakes? <who>(?:, then draws? alongside <who>)?.", (it, passed, beside) => {
    return (
      it.names(passed, passedIn(it)) &&
      (beside ? it.names(beside, besideIn(it.now, it.lane)) : !besideIn(it.now, it.lane).length)
    );
  }),
  deed("(?:only draws?|can only move|moves?) alongside <who>.", (it, who) => {
    return it.names(who, besideIn(it.now, it.lane)) && it.names(who, it.was[rowOf(it.was, it.lane) - 1]);
  }),
  deed(
    "go(?:es)? clear of <who>.",
    (it, who) => same(it.now[0], [it.lane]) && it.names(who, besideIn(it.was, it.lane)),
  ),
  deed("stays? in the front row.", (it) => it.was === it.now && it.now[0].includes(it.lane)),
  moving("Nobody is ahead.", (it) => it.now[0].includes(it.lane)),
  moving(
    "Strength <n>(?:, plus <n> for saved energy)?(?:, less <n> for <who> holding the line in the same row)?" +
      "(?:, less <n> for the pace set by <who>)?(?:, makes <n>)?.",
    strengthAddsUp,
  ),
  moving(
    "Passing <who> costs <n>(?:, with (?:<who> holding the line)?(?: and )?(?:<who> setting the pace)?)?.",
    costAddsUp,
  ),
  moving("Each row passed costs 1.", ({ event }) => event.passed.every(({ cost }) => cost === 1) && !event.stopped_by),
  deed("(?:is|are) boxed in.", ({ event }) => event.kind === "Boxed"),
  moving(
    "With <who> ahead and <who> outside, (the card does nothing|any saved energy is lost).",
    (it, ahead, outside, loss) => {
      const [row, index] = [it.was[rowOf(it.was, it.lane)], rowOf(it.was, it.lane)];
      const place = row.indexOf(it.lane);
      const moved = it.turn.events.some((event) => event.lane === it.lane && event.rows);
      const isSo = it.after.energy === 0 && moved === loss.startsWith("any");
      return isSo && it.names(ahead, [it.was[index - 1][place]]) && it.names(outside, [row[place + 1]]);
    },
  ),
  deed("holds? the line.", (it) => it.card === "Hold Line"),
  moving("Passing that row costs <n> more this turn.", (it, cost) => Number(cost) === it.numbers.hold_line_cost),
  deed("increases? the pace.", (it) => it.card === "Increase Pace"),
  moving("Every Overtake loses <n> this turn.", (it, cost) => {
    const efforts = it.turn.events.flatMap((event) => event.effort ?? []);
    return Number(cost) === it.numbers.pace_cost && efforts.every(({ pacers }) => pacers.includes(it.lane));
  }),
  moving("Passing the pacer's row costs <n> more this turn.", (it, cost) => {
    const rows = it.turn.events.flatMap((event) => event.passed ?? []).filter(({ lanes }) => lanes.includes(it.lane));
    return Number(cost) === it.numbers.pace_cost && rows.every(({ pacers }) => pacers.includes(it.lane));
  }),
  deed("saves? energy.", (it) => it.card === "Save Energy"),
  moving(
    "That makes <n> saved for the next card.",
    (it, saved) => Number(saved) === it.after.energy && it.after.energy > 0 && it.turn.before.turn < 8,
  ),
  deed(
    "loses? <n> saved energy. That card cannot use it.",
    (it, lost) => Number(lost) === it.before.energy && !it.after.energy,
  ),
  deed("takes? back <text>.", (it, cards) => {
    return same(
      cards.split(/, | and /),
      cardNames(
        it,
        it.after.hand.filter((card) => it.before.spent.includes(card)),
      ),
    );
  }),
  deed("gets? ready to dip. At a level finish, that beats anyone who has not dipped.", (it) => it.after.dipped),
  deed("plays? no card.", (it) => it.card === "Pass"),
  deed("ha(?:s|ve) no card left.", (it) => it.before.hand.length === 0),
  deed("takes? <n> cards?, (?:the fewest, and leads?|and runs? in row <n>).", (it, cards, row = 1) => {
    const sizes = it.turn.after.runners.map(({ hand }) => hand.length);
    const smaller = new Set(sizes.filter((size) => size < Number(cards)));
    return it.event.lanes.every((lane) => sizes[lane - 1] === Number(cards)) && smaller.size === row - 1;
  }),
  moving("By the GM's ruling the rows are: <text>.", (it, rows) => {
    return JSON.stringify(rows.split(" / ").map(it.lanesOf)) === JSON.stringify(it.turn.after.rows);
  }),
  deed("(?:wins?!|(?:is|are) <place>.)", (it, place = "1st") =>
    isPlaced(place, finalPlaces(it.turn), it.event.lanes[0]),
  ),
  deed("dead-heat for <place>.", (it, place) =>
    it.event.lanes.every((lane) => isPlaced(`equal ${place}`, finalPlaces(it.turn), lane)),
  ),
  ...FINISH,
];

// What a turn did for you.

const RULED = reader("The GM ruled on the rows on (?:turn <n>|the last turn).", ({ turn }, number = 8) => {
  return isRuled(turn) && turn.before.turn === Number(number);
});

const RECAP = [
  reader("Your <n> cards? put you <place>.", ({ turn, cast: { you } }, cards, place) => {
    const isSo = turn.after.runners[you - 1].hand.length === Number(cards) && !isRuled(turn);
    return isSo && isPlaced(place, placesIn(turn.after.rows), you);
  }),
  reader("You were boxed in.", ({ turn, cast }) => isStopped(turn, cast.you)),
  reader("<few> got ahead of you.", ({ turn, cast }, who) => {
    const isAhead = ({ rows }, lane) => rowOf(rows, lane) < rowOf(rows, cast.you);
    const gained = turn.after.rows.flat().filter((lane) => isAhead(turn.after, lane) && !isAhead(turn.before, lane));
    return !isRuled(turn) && areNamed(cast, who, gained);
  }),
  reader("You (moved up to|dropped to|are still|are now) <place>.", ({ turn, cast: { you } }, change, place) => {
    const [was, now] = [turn.before, turn.after].map(({ rows }) => placesIn(rows));
    const isSo = {
      "moved up to": now[you] < was[you],
      "dropped to": now[you] > was[you],
      "are still": isPlaced(place, was, you),
    };
    return turn.before.turn < 8 && isPlaced(place, now, you) && (isSo[change] ?? true);
  }),
  reader("You finished <place>.", ({ turn, cast }, place) => isPlaced(place, finalPlaces(turn), cast.you)),
  RULED,
  ...FINISH,
];

// The result.

const holdsLead = (rows, lane, outright) => rows[0].includes(lane) && (!outright || rows[0].length === 1);

function cameToTheFront({ turns, cast, lanes: [lane, ...sharers] }, who, how, number = 8, means, standby) {
  const outright = /lead|clear/.test(how);
  const turn = turns[number - 1];
  const all = turns.flatMap(moments);
  const taken = all.findLast(({ was, now }) => !holdsLead(was, lane, outright) && holdsLead(now, lane, outright));
  const [atTheStart, wasLevel] = [holdsLead(turn.before.rows, lane, outright), taken?.was[0].includes(lane)];
  return (
    !sharers.length &&
    taken?.turn === turn &&
    holdsLead(turns.at(-1).after.rows, lane, outright) &&
    (how.includes("ruling") ? taken.event.kind === "Overruled" : taken.event.lane === lane && madeWith(means, taken)) &&
    (!how.includes("back") || atTheStart) &&
    (!how.includes("clear") || wasLevel) &&
    areNamed(cast, who, [lane], Number(number)) &&
    (Number(number) === 8 || areNamed(cast, standby ?? who, [lane]))
  );
}

/** The clauses must come in the order in which the moves did. */
function lastTurnWent({ turn, cast }, text) {
  const { you } = cast;
  const all = moments(turn);
  const own = all.findIndex(({ event }) => event.lane === you && (event.rows || event.stopped));
  const passers = (some) => some.filter((one) => passedIn(one).includes(you)).map(({ event }) => event.lane);
  const wentBy = (lanes) => (lanes.length ? [(clause) => areNamed(cast, clause.replace(" went by", ""), lanes)] : []);
  function didSo(clause) {
    if (own < 0 || all[own].event.stopped) return clause === (own < 0 ? "you made no move" : "you were boxed in");
    const [, means, how, who] = /^your (.+) (took you past|drew you alongside) (.+)$/.exec(clause) ?? [];
    if (!means || !madeWith(means, all[own])) return false;
    return areNamed(cast, who, how.startsWith("took") ? passedIn(all[own]) : besideIn(all[own].now, you));
  }
  const [before, after] = [all.slice(0, Math.max(own, 0)), all.slice(own + 1)].map(passers);
  const expected = [...wentBy(before), didSo, ...wentBy(after)];
  const clauses = text.split(own < 0 ? ", and " : ", then ");
  return clauses.length === expected.length && clauses.every((clause, at) => expected[at](clause));
}

const VERDICT = [
  reader("<text> (led|ran in the front row) from gun to line.", ({ turns, cast, lanes }, holders, how) => {
    const names = holders.split(" and then ");
    const heldBy = (_, index) => names.some((name) => areNamed(cast, name, lanes, index + 1));
    return turns.every(heldBy) && turns.flatMap(moments).every(({ now }) => holdsLead(now, lanes[0], how === "led"));
  }),
  ...[
    "took the lead",
    "won back the lead",
    "went clear",
    "reached the front row",
    "got back to the front row",
    "w(?:as|ere) put in the (?:lead|front row) by the GM's ruling",
  ].map((how) =>
    reader(
      `<who> (${how}) on (?:turn <n>|the last turn)(?:, with <text>)??(?:, and (?:<who> )?stayed there)?.`,
      cameToTheFront,
    ),
  ),
  reader("<who> dead-heated for 1st.", ({ cast, lanes }, who) => lanes.length > 1 && areNamed(cast, who, lanes)),
  reader("You were <place> at <n> m.", ({ turns, cast, setup }, place, metres) => {
    const turn = turns[(metres - 100) / (setup.game === "800m" ? 100 : 200)];
    return isPlaced(place, placesIn(turn.after.rows), cast.you);
  }),
  reader("Being boxed in cost you <n> cards?.", ({ turns, cast }, cards) => {
    return turns.filter((turn) => isStopped(turn, cast.you)).length === Number(cards);
  }),
  reader("On the last turn <text>.", lastTurnWent),
  RULED,
  ...FINISH,
];

// Tips are held to what happens when the turn is played in several ways. `trials(order)` gives those turns.

const ownMoment = (turn, lane) => moments(turn).findIndex(({ event }) => event.lane === lane);
/** Nobody's card comes up after yours. Hold Line and Increase Pace come first, whoever plays them. */
function movesLast({ cast, trials }) {
  return trials("Pass").every((turn) => turn.events.slice(ownMoment(turn, cast.you) + 1).every((event) => !event.lane));
}
const overtakesIn = ({ trials, cast }) =>
  trials("Overtake 1").map((turn) => ({
    boxed: turn.events.some((event) => event.kind === "Boxed" && event.lane === cast.you),
    moved: turn.events.some((event) => event.rows && event.lane === cast.you),
  }));

const TIPS = [
  reader("Here is a ready-made hand. Run with it, or tap cards to change it.", ({ turn }) => turn.before.turn === 1),
  reader("You are boxed: a runner ahead, another outside.", (facts) => {
    return isStopped(facts.alone("Overtake 1"), facts.cast.you);
  }),
  reader("An Overtake will do nothing this turn.", (facts) => overtakesIn(facts).every(({ moved }) => !moved)),
  reader("If you still are when your card comes up, an Overtake does nothing.", (facts) => {
    const { rows } = facts.turn.before;
    const canBeFreed = rows[rowOf(rows, facts.cast.you)][0] !== facts.cast.you;
    return canBeFreed && overtakesIn(facts).every(({ boxed, moved }) => !(boxed && moved));
  }),
  reader("Runners side by side are a row. All pick a card at once, and the back row moves first.", ({ turn }) => {
    const rows = turn.events
      .filter((event) => event.rows && event.lane)
      .map(({ lane }) => rowOf(turn.before.rows, lane));
    return rows.every((row, at) => at === 0 || row <= rows[at - 1]);
  }),
  reader("This is the last turn for <text>.", ({ turn: { game, before }, cast }, cards) => {
    const isLegal = (card, turn) => !game.objection({ ...before, turn }, cast.you, card);
    return cards.split(/, | and /).every((card) => isLegal(card, before.turn) && !isLegal(card, before.turn + 1));
  }),
  reader("The last card! After it, the rows cross the line in order.", ({ turn }) => turn.before.turn === 8),
  reader("(?:From here you|You) move last, after anyone who goes by.", movesLast),
  reader("You share the lead, and anyone outside you moves after you.", ({ turn, cast, alone }) => {
    const [front, played] = [turn.before.rows[0], alone("Pass")];
    const outside = front.slice(front.indexOf(cast.you) + 1);
    const isLater = (lane) => ownMoment(played, lane) > ownMoment(played, cast.you);
    return front.includes(cast.you) && outside.length > 0 && outside.every(isLater);
  }),
  reader("If nobody else plays, you stay boxed in: <who> is ahead, <who> outside.", (facts, ahead, outside) => {
    const { cast, turn } = facts;
    const box = facts.alone(facts.order).events.find((event) => event.stopped);
    return (
      areNamed(cast, ahead, [box.ahead], turn.before.turn) && areNamed(cast, outside, [box.outside], turn.before.turn)
    );
  }),
  reader("If nobody else plays, you (go|stay|finish) <place>.", ({ alone, order, cast: { you } }, how, place) => {
    const turn = alone(order);
    if (turn.before.turn === 8) return how === "finish" && isPlaced(place, finalPlaces(turn), you);
    const stays = JSON.stringify(turn.before.rows) === JSON.stringify(turn.after.rows);
    return (how === "stay") === stays && isPlaced(place, placesIn(turn.after.rows), you);
  }),
];

// Beside a runner's name, in the field or the result.

const runnerIn = ({ turn, lane }) => turn.before.runners[lane - 1];
const NOTES = [
  reader("Boxed.", ({ turn: { game, before }, lane }) =>
    game.resolve(before, { [lane]: "Overtake 1" }).events.some((one) => one.stopped),
  ),
  reader("<n> energy saved.", (facts, energy) => runnerIn(facts).energy === Number(energy)),
  reader("Will dip.", (facts) => runnerIn(facts).dipped),
  reader("Holds <text>(?:.|$)", (facts, cards) => same(cards.split(", "), cardNames(facts, runnerIn(facts).hand))),
  reader("Spent <text>$", (facts, cards) => same(cards.split(", "), cardNames(facts, runnerIn(facts).spent))),
  reader("<n> cards? left.?", (facts, cards) => runnerIn(facts).hand.length === Number(cards)),
  reader(
    "Ran with <n> cards?",
    ({ turns, lane }, cards) => turns[0].after.runners[lane - 1].hand.length === Number(cards),
  ),
  ...Object.entries({
    "on the dip": ({ lane, others, dipped, beat }) => dipped(lane) && others.every((other) => beat(lane, other)),
    dipped: ({ lane, dipped }) => dipped(lane),
    "dead heat": ({ lane, others, beat }) => others.some((other) => !beat(lane, other) && !beat(other, lane)),
    "on the inside": ({ lane, row, dipped }) => row.find((one) => !dipped(one)) === lane,
  }).map(([mark, check]) => finishing(mark, check)),
];

/** The telling has a line for each event, in their order. */
const factsOfLines = (turn) => moments(turn).map((moment) => ({ moment, lanes: moment.event.lanes }));

export const sprint = { readers: { LINES, RECAP, VERDICT, TIPS, NOTES }, factsOfLines };

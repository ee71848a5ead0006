// node check.mjs RACES SCRIPT...: has a site's scripts tell random races, and holds each sentence to what happened.
// It prints the first sentence that is untrue, or else how many were read, and which readers met none.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";
import { hundred } from "./hundred.mjs";
import { randomOrders, randomRun } from "./random-race.mjs";
import { hold } from "./reading.mjs";
import { secondLook } from "./second-look.mjs";
import { sprint } from "./sprint.mjs";

const [races, ...files] = process.argv.slice(2);
globalThis.addEventListener = () => {};
for (const filename of files) runInThisContext(readFileSync(filename, "utf8"), { filename });
const site = runInThisContext(
  "({ chance, games, gameWords, hindsight, rerun, rules, SupposedTurn, voice, whatIfWords })",
);
const { chance, games, hindsight, rerun, rules, SupposedTurn, voice, whatIfWords } = site;
const GAMES = { "sprint-finish": sprint, "hundred-metres": hundred };

const check = (text, readers, facts) => hold(voice.plain(text, facts.cast), readers, facts);
const tellingOf = ({ setup, cast }) => games.part(games.slugOf(setup.game), "telling")(setup, cast);
/** Those who finished with a runner, if the turn is the last. */
function levelWith({ game, after }, lane) {
  const places = game.places(after);
  return rules.lanes(after.runners.length).filter((other) => places[other] === places[lane]);
}

function checkTurn(facts) {
  const { turn, cast } = facts;
  const { readers, factsOfLines } = GAMES[turn.game.slug];
  const [telling, own] = [tellingOf(facts), factsOfLines?.(turn)];
  const lines = telling.steps(turn).flatMap((step) => step.lines ?? []);
  lines.forEach(({ text, why }, at) => check(`${text} ${why ?? ""}`.trim(), readers.LINES, { ...facts, ...own?.[at] }));
  check(telling.recap(turn), readers.RECAP, { ...facts, lanes: levelWith(turn, cast.you) });
}

function checkTips(facts, draw) {
  const { game, before } = facts.turn;
  const { you } = facts.cast;
  const [telling, view] = [tellingOf(facts), game.view(before, you)];
  const { TIPS, NOTES } = GAMES[game.slug].readers;
  const lane = 1 + draw(before.runners.length);
  check(telling.facts(view, lane), NOTES, { ...facts, lane });
  if (!game.awaited(before).includes(you)) return;
  function played(orders) {
    const { race: after, events } = game.resolve(before, orders);
    return { game, before, orders, events, after };
  }
  const alone = (order) => played({ [you]: order });
  const trials = (order) => [1, 2, 3].map(() => played({ ...randomOrders(site, draw, game, before), [you]: order }));
  const order = game.npcOrder(view, you, draw);
  const tips = [...telling.lessons(game, view), telling.preview(game, view, order)];
  for (const { text } of tips) check(text, TIPS, { ...facts, alone, trials, order });
}

/** Try it knows only the public position, and is given the orders that were really played. */
function checkTrying(facts) {
  const { setup, turn, cast } = facts;
  const position = turn.game.view(turn.before, null);
  const tactics = setup.tactics.map(({ name }) => ({ name, ratified_by: "Ann", changes: { 70: -30 } }));
  const supposed = new SupposedTurn({ ...setup, rulings: turn.game.rulings, tactics, position }, null);
  Object.assign(supposed.orders, turn.orders);
  checkTurn({ ...facts, cast: { ...cast, earlier: [] }, turn: supposed.play() });
}

function checkResult(facts) {
  const { turns, cast } = facts;
  const turn = turns.at(-1);
  const { VERDICT, NOTES } = GAMES[turn.game.slug].readers;
  const places = turn.game.places(turn.after);
  const winners = Object.keys(places)
    .map(Number)
    .filter((lane) => places[lane] === 1);
  const telling = tellingOf(facts);
  const verdict = telling.verdict(turns);
  verdict.forEach((text, at) =>
    check(text, VERDICT, { ...facts, turn, winners, lanes: at ? levelWith(turn, cast.you) : winners }),
  );
  const unnamed = winners.filter((lane) => !verdict.join().toLowerCase().includes(voice.addressing(cast).who(lane)));
  if (unnamed.length) throw new Error(`Untrue by omission: the winner in lane ${unnamed} is not named`);
  for (const lane of rules.lanes(turn.after.runners.length)) {
    for (const text of Object.values(telling.outcome(turns, lane)))
      check(text, NOTES, { ...facts, turn, lane, lanes: [lane] });
  }
  return winners;
}

function checkSecondLook(run, real, facts, draw) {
  const { game, before } = chance.pick(draw, real.turns);
  const lane = chance.pick(draw, game.toMove(before));
  const change = { turn: game.turnName(before), lane, order: game.npcOrder(game.view(before, lane), lane, draw) };
  const outcome = rerun.withChanges(run, [change]);
  const supposed = outcome.replayed;
  const places = [supposed, real].map((one) => one.game.places(one.race));
  const said = [
    whatIfWords.question(run, outcome, null),
    whatIfWords.question(run, outcome, change),
    ...outcome.setAside.map((one) => whatIfWords.setAside(run, outcome, one)),
    ...whatIfWords.assumptions(run, outcome, real, false),
    whatIfWords.answer(run, lane, ...places),
    whatIfWords.takenOver(run, lane),
  ];
  const point = { turn: 1 + draw(real.turns.length), lane: facts.winners[0], before: 0.25, after: 0.75 };
  const { text, next } = hindsight.tried(run, real, change);
  const known = { ...facts, real, supposed, change, point, next };
  for (const one of said) check(one, secondLook.WHAT_IF, known);
  for (const one of [text, hindsight.turningPoint(run, real, point)]) check(one, secondLook.WHAT_WENT_WRONG, known);
  checkResult({ ...facts, turns: supposed.turns, cast: rerun.castOf(run, supposed) });
}

function checkRace(seed) {
  const draw = chance.draws(seed);
  const run = randomRun(site, draw);
  const real = rules.replay(run.script);
  const facts = { site, setup: run.script, turns: real.turns, cast: { ...run.cast, earlier: run.earlier } };
  real.turns.forEach((turn, index) => {
    checkTurn({ ...facts, turn, number: index + 1 });
    checkTips({ ...facts, turn }, draw);
  });
  checkTrying({ ...facts, turn: chance.pick(draw, real.turns) });
  checkSecondLook(run, real, { ...facts, winners: checkResult(facts) }, draw);
}

function checkAll() {
  for (let seed = 0; seed < races; seed++) {
    try {
      checkRace(seed);
    } catch (error) {
      return { seed, fault: error.message, where: error.stack };
    }
  }
  const readers = [...new Set([sprint.readers, hundred.readers, secondLook].flatMap(Object.values).flat())];
  const unmet = readers.filter(({ met }) => !met).map(({ pattern }) => pattern);
  return { read: readers.reduce((sum, { met }) => sum + met, 0), unmet };
}

console.log(JSON.stringify(checkAll()));

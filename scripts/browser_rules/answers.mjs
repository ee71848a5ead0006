import { createInterface } from "node:readline";
import { readSandbox, result } from "./sandbox.mjs";
import { site } from "./site.mjs";

const { analysis, rivals, rules, slices } = site;

export async function serve(input, output) {
  for await (const line of createInterface({ input, crlfDelay: Infinity })) {
    if (line.trim()) output.write(`${JSON.stringify(answerOrError(line))}\n`);
  }
}

function answerOrError(line) {
  try {
    return answer(JSON.parse(line));
  } catch (error) {
    return { error: error.message };
  }
}

function answer(request) {
  const { script, names, laneOf, comingRulings } = readSandbox(request?.race);
  const replayed = rules.replay(script);
  checkPublished(script, replayed);
  if (replayed.illegal) return { illegal: firstIllegal(script, replayed, names) };
  const game = rules.game({ ...script, rulings: { ...replayed.game.rulings, ...comingRulings } });
  const { race } = replayed;
  if (request.choose !== undefined) return { order: choose(game, race, laneOf(request.choose), request) };
  if (request.analyse !== undefined) return analyse(script, request.analyse === null ? null : laneOf(request.analyse));
  const outcome = result(replayed, names);
  if (request.inspect) outcome.inspected = inspect(replayed, request.inspect);
  return outcome;
}

function checkPublished(script, { turns }) {
  turns.forEach(({ after }, index) => {
    const { published } = script.turns[index];
    if (published && JSON.stringify(published) !== JSON.stringify(after.rows)) {
      throw new RangeError(`turn ${index + 1} was published with other rows than we get`);
    }
  });
}

/** The sandbox names the first in the file, whatever their lane. */
function firstIllegal(script, { game, race, illegal: { turn } }, names) {
  const [lane] = script.turns[turn - 1].listed.find(([one, order]) => game.objection(race, one, order));
  return { runner: names[lane - 1], turn };
}

function choose(game, race, lane, { seed = 0, level = "champion" }) {
  if (!game.toMove(race).includes(lane)) throw new RangeError("that runner has no next turn");
  return slices.finish(rivals.think(level, { game, view: game.view(race, lane), lane, seed }));
}

function analyse(script, lane) {
  return lane ? { mistakes: slices.finish(analysis.ofRunner(script, lane)) } : slices.finish(analysis.ofRace(script));
}

/**
 * All that the rules say before each turn and at the end, for comparing with the engine. `asked` has, for each of
 * those moments, the lanes to look at and the orders to try there.
 */
function inspect({ turns, game: last, race: end }, asked) {
  return [...turns, { game: last, before: end, events: [] }].map(({ game, before: race, events }, index) => ({
    race,
    name: game.turnName(race),
    to_move: game.toMove(race),
    awaited: game.awaited(race),
    public: game.view(race, null),
    places: game.places(race),
    lanes: asked[index].map(({ lane, orders }) => ({
      view: game.view(race, lane),
      legal: game.legalOrders(race, lane),
      possible: game.possibleOrders(game.view(race, null), lane),
      objections: orders.map((order) => game.objection(race, lane, order)),
    })),
    events,
  }));
}

// Random races, under random rulings and numbers, with missed moves, ruled rows and standbys.
import { EARLIER_NAMES, NAMES } from "./reading.mjs";

const KICK = { name: "Late Kick", ratified: true, changes: [[70, -90]], when_overtaken: -15 };

/** Often at an end of its range, where a rule may come to nothing. */
function randomNumbers({ chance, games, rules }, draw, id) {
  const sheet = Object.entries(games.part(games.slugOf(id), "sheet"));
  const values = sheet
    .filter(() => draw(3) === 0)
    .map(([name, { least, most, step }]) => {
      const between = least + draw(Math.round((most - least) / (step ?? 1)) + 1) * (step ?? 1);
      return [name, Number(chance.pick(draw, [least, most, between, between]).toFixed(3))];
    });
  try {
    return rules.game({ game: id, numbers: Object.fromEntries(values) }).changed;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return randomNumbers({ chance, games, rules }, draw, id);
  }
}

function randomRows({ chance, rules }, draw, runners) {
  const rows = [];
  for (const lane of chance.shuffled(draw, rules.lanes(runners))) {
    if (rows.length && draw(2)) rows.at(-1).push(lane);
    else rows.push([lane]);
  }
  return rows;
}

/** Runners often copy one another, which makes for shared rows and dead heats. */
export function randomOrders({ chance }, draw, game, race) {
  const orders = {};
  for (const lane of game.toMove(race).filter(() => draw(15))) {
    const copied = chance.pick(draw, Object.values(orders));
    const copies = copied !== undefined && draw(3) === 0 && !game.objection(race, lane, copied);
    orders[lane] = copies ? copied : game.npcOrder(game.view(race, lane), lane, draw);
  }
  return orders;
}

function randomStandbys(draw, runners, turns) {
  const earlier = EARLIER_NAMES.map((name) => ({ lane: 1 + draw(runners), name, last: 1 + draw(turns - 1) }));
  const isFirst = (one, at) => earlier.findIndex(({ lane, last }) => lane === one.lane && last === one.last) === at;
  return earlier.filter(isFirst).sort((one, other) => one.last - other.last);
}

/** A finished race, as the What if page has it. */
export function randomRun(site, draw) {
  const { chance, games, rules } = site;
  const id = chance.pick(draw, ["800m", "1500m", "100m"]);
  const choices = Object.entries(games.part(games.slugOf(id), "rules").rulings);
  const randomRulings = () => Object.fromEntries(choices.map(([name, values]) => [name, chance.pick(draw, values)]));
  const runners = chance.pick(draw, [1, 2, 3, 4, 5, 8, 8, 8]);
  const numbers = draw(2) ? randomNumbers(site, draw, id) : {};
  const script = {
    game: id,
    rulings: randomRulings(),
    numbers,
    tactics: id === "100m" ? [KICK] : [],
    runners,
    turns: [],
  };
  let game = rules.game(script);
  for (let race = game.start(runners); game.toMove(race).length;) {
    if (script.turns.length && draw(30) === 0) game = rules.game({ ...script, rulings: randomRulings() });
    const orders = randomOrders(site, draw, game, race);
    const ruled = game.overrule && draw(20) === 0 ? randomRows(site, draw, runners) : null;
    script.turns.push({ name: game.turnName(race), orders, rulings: game.rulings, ruled });
    race = { ...game.resolve(race, orders).race, ...(ruled && { rows: ruled }) };
  }
  const names = Object.fromEntries(rules.lanes(runners).map((lane) => [lane, NAMES[lane - 1]]));
  const earlier = draw(3) ? [] : randomStandbys(draw, runners, script.turns.length);
  return { script, earlier, cast: { names, you: earlier.length || draw(8) === 0 ? null : 1 + draw(runners) } };
}

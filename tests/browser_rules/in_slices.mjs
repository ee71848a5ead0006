// Work that never ends is queued ahead of the rest. Only a timer stops it, and the timer must first be let in.
import { site } from "../../scripts/browser_rules/site.mjs";

const { rivals, rules, slices } = site;
const game = rules.game({ game: "800m" });
const { race } = game.resolve(game.start(8), {});
const think = (lane, level = "champion") => rivals.think(level, { game, view: game.view(race, lane), lane, seed: 7 });

function* endless() {
  for (;;) yield 0;
}

const stopper = new AbortController();
const failing = [slices.run(endless(), { signal: stopper.signal }), slices.run(think(1, "wizard"))];
const ends = Promise.all(failing.map((work) => work.catch((error) => error.name)));
setTimeout(() => stopper.abort(), 30);

const progress = [];
const lanes = rules.lanes(8);
const sliced = await Promise.all(
  lanes.map((lane) => slices.run(think(lane), lane === 1 ? { onProgress: (done) => progress.push(done) } : {})),
);
const atOnce = lanes.map((lane) => slices.finish(think(lane)));
console.log(JSON.stringify({ sliced, atOnce, progress, ends: await ends }));

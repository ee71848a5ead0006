"use strict";

/** What went wrong, in sentences. The chances are estimates, and all else that is said is held to the race's record. */
const hindsight = (() => {
  /**
   * What lay behind a turn's change in a runner's chance. An order is named only if the runner gave one that counted.
   * @param {WhatIf.Run} run @param {Replayed} real @param {number} turn @param {Lane} lane
   */
  function cause(run, real, turn, lane) {
    const { does, whose } = voice.addressing(rerun.castOf(run, real), turn);
    const { game, before: race, orders } = real.turns[turn - 1];
    if (run.script.turns[turn - 1].ruled) return "The GM ruled on the rows that turn.";
    if (!game.awaited(race).includes(lane)) return does(lane, "had no choice to make that turn.");
    if (!(lane in orders)) return does(lane, "gave no order that turn.");
    return `${whose(lane)} order that turn: ${orderList.words({ game, race }, orders[lane])}.`;
  }

  /** @param {WhatIf.Run} run @param {Replayed} real @param {NonNullable<RaceAnalysis["turningPoint"]>} point */
  function turningPoint(run, real, { turn, lane, before, after }) {
    const { percent } = chancesChart;
    const { whose } = voice.addressing(rerun.castOf(run, real), turn);
    return `${whose(lane)} chance went from ${percent(before)} to ${percent(after)}. ${cause(run, real, turn, lane)}`;
  }

  /**
   * What a better order would have done in the race as it was run. It was judged on what the runner could know, so it
   * may gain nothing there, or need other orders after it.
   * @param {WhatIf.Run} run @param {Replayed} real @param {WhatIf.Change} change
   * @returns {{ text: string, next: "watch" | "race on" | null }} `next` is what is worth offering.
   */
  function tried(run, real, change) {
    const { lane } = change;
    const { replayed, made } = rerun.withChanges(run, [change]);
    const [places, really] = [replayed, real].map(({ game, race }) => game.places(race));
    if (places[lane] < (really[lane] ?? Infinity)) {
      const outcome = whatIfWords.wouldHaveBeen(run, lane, places, really);
      return { text: `With every other order as it was, it brings a better place. ${outcome}`, next: "watch" };
    }
    const { game, after } = replayed.turns[made[0].index];
    const text = "With every other order as it was, it brings no better place.";
    return { text, next: game.awaited(after).includes(lane) ? "race on" : null };
  }

  return { turningPoint, tried };
})();

"use strict";

/**
 * A club race's proposed tactics, as the rules take them. Records give changes in thousandths of a second.
 * @param {RecordedTactic[]} recorded
 * @returns {Hundred.Tactic[]}
 */
function hundredTactics(recorded) {
  const ticks = (/** @type {number} */ thousandths) => (thousandths * hundredRunIn.SECOND) / 1000;
  return recorded.map(({ name, ratified_by, changes, when_overtaken = 0 }) => ({
    name,
    ratified: Boolean(ratified_by),
    changes: Object.entries(changes).map(([mark, change]) => [Number(mark), ticks(change)]),
    when_overtaken: ticks(when_overtaken),
  }));
}

/** What a proposed tactic does. @param {Hundred.Tactic} tactic */
function hundredTacticWords({ changes, when_overtaken }) {
  const signed = (/** @type {Hundred.Ticks} */ ticks) =>
    `${ticks < 0 ? "-" : "+"}${hundredLines.exact(Math.abs(ticks))} s`;
  const effects = changes.map(([mark, change]) => `${signed(change)} at ${mark} m`);
  if (when_overtaken) effects.push(`${signed(when_overtaken)} when first overtaken`);
  return `Pace ${effects.join(", ") || "unchanged"}.`;
}

games.register("hundred-metres", { clubTactics: hundredTactics, tacticWords: hundredTacticWords });

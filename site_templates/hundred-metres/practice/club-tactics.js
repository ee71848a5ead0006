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

games.register("hundred-metres", { clubTactics: hundredTactics });

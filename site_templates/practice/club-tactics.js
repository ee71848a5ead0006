"use strict";

/**
 * A club race's proposed tactics, as the rules take them.
 * @param {string} id The race's `game`.
 * @param {RecordedTactic[]} recorded
 */
const clubTactics = (id, recorded) => games.optional(games.slugOf(id), "clubTactics")?.(recorded) ?? [];

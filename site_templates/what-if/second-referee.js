"use strict";

/** The browser's rules, as a check on a club's record. They never overrule it. */
const secondReferee = (() => {
  /**
   * Keys that the record lacks are passed over: the build leaves some out, and an older finishpost kept fewer.
   * @param {any} recorded @param {any} replayed
   * @returns {boolean}
   */
  function agree(recorded, replayed) {
    if (!recorded || !replayed || typeof recorded !== "object") return recorded === replayed;
    if (Array.isArray(recorded) && recorded.length !== replayed.length) return false;
    return Object.keys(recorded).every((key) => agree(recorded[key], replayed[key]));
  }

  /**
   * @param {RaceScript} script
   * @param {(WhatIf.Published & { state: "finished" })["turns"]} records
   * @returns {{ turn: number, fault: string } | null} The first turn on which they differ.
   */
  function objection(script, records) {
    for (const [index, record] of records.entries()) {
      const fault = faultIn(
        { ...script, turns: script.turns.slice(0, index + 1) },
        record,
        index === records.length - 1,
      );
      if (fault) return { turn: index + 1, fault };
    }
    return null;
  }

  /** @param {RaceScript} script @param {Parameters<typeof objection>[1][0]} record @param {boolean} isLast */
  function faultIn(script, record, isLast) {
    try {
      const { turns, game, race, illegal } = rules.replay(script);
      if (illegal) return `the order on record for lane ${illegal.lane} could not have been played`;
      const { before, events } = turns[turns.length - 1];
      const places = game.places(race);
      if (record.name !== game.turnName(before) || !agree(record.events, events)) {
        return "the moves on record do not follow from the orders";
      }
      if (!agree(record.position, game.view(race, null)))
        return "the position on record does not follow from the moves";
      if (!agree(record.places, places) || !agree(places, record.places) || (isLast && game.toMove(race).length)) {
        return "the result on record does not follow from the moves";
      }
      return "";
    } catch (error) {
      if (error instanceof RangeError) return error.message;
      throw error;
    }
  }

  return { objection };
})();

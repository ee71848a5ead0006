"use strict";

/** A race that can have no what-if. Its message is for the reader, and `page` is the race's own, if it has one. */
class NoWhatIf extends Error {
  /** @param {string} message @param {{ title: string, page: string }} [race] */
  constructor(message, race) {
    super(message);
    this.race = race;
  }
}

/** Finding the finished race that an address names. */
const runs = (() => {
  const NOT_FINISHED = {
    running: "This race is running, or has been reopened. It has no what-if and gets no advice until it is finished.",
    held: "Some of this race is held back from the site, so it has no what-if for now.",
    abandoned: "This race was abandoned, so it has no what-if.",
  };

  /**
   * A script, because a page that is opened from disk can fetch nothing else. It is never taken from a cache.
   * @param {string} name
   * @returns {Promise<WhatIf.Published | undefined>}
   */
  function published(name) {
    if (!/^[\w-]{1,40}$/.test(name)) return Promise.resolve(undefined);
    const script = dom.make("script", { src: `../races/${name}/record.js?at=${Date.now()}` });
    return new Promise((resolve) => {
      script.onload = script.onerror = () => {
        script.remove();
        resolve(/** @type {{ record?: WhatIf.Published }} */ (script).record);
      };
      document.head.append(script);
    });
  }

  /** @param {string} name @param {WhatIf.Published | undefined} record @returns {WhatIf.Run} */
  function ofClub(name, record) {
    if (!record) throw new NoWhatIf("That race could not be loaded. You may be offline, or it is not on this site.");
    const race = { title: record.title, page: `../races/${name}/index.html` };
    if (record.state !== "finished") throw new NoWhatIf(NOT_FINISHED[record.state], race);
    const { id, edition, game, numbers, names, earlier } = record;
    const turns = record.turns.map(({ name, orders, rulings, ruled }) => ({ name, orders, rulings, ruled }));
    const tactics = clubTactics(game, record.tactics);
    const script = { game, rulings: turns[0].rulings, numbers, tactics, runners: Object.keys(names).length, turns };
    const objection = secondReferee.objection(script, record.turns);
    if (objection) {
      const found = `on turn ${objection.turn}, ${objection.fault}`;
      throw new NoWhatIf(
        `This page replayed the race, and does not agree with the record: ${found}. So it offers no what-if. ` +
          `The record stands. Tell the GM, who can check it with “finishpost verify ${name}”.`,
        race,
      );
    }
    const orders = JSON.stringify(turns.map((turn) => [turn.orders, turn.ruled]));
    const version = { id, edition: String(edition), of: raceCode.checksum(orders) };
    return { ...race, source: { race: name }, version, cast: { names, you: null }, earlier, level: "club", script };
  }

  /** @param {string} code @returns {WhatIf.Run} */
  function ofPractice(code) {
    const race = raceCode.read(code);
    const script = raceCode.script(race);
    const { turns, game, race: end } = rules.replay(script);
    if (game.toMove(end).length) throw new UnreadableRace("holds a race that is not finished");
    const named = turns.map(({ before, orders }) => ({ name: game.turnName(before), orders, rulings: race.rulings }));
    const hasNames = Object.values(race.people).some(Boolean);
    return {
      title: `A practice ${entryList.nameOf(race)}`,
      page: `../play/index.html#${hasNames ? code : `race=${raceCode.idOf(race)}`}`,
      source: { practice: code },
      version: {},
      cast: entryList.castOf(race, { watching: hasNames }),
      earlier: [],
      level: race.level,
      script: { ...script, turns: named },
    };
  }

  return { published, ofClub, ofPractice };
})();

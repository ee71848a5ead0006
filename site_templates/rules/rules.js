"use strict";
// The way in to the browser's rules. They are held to engine/ by tests/browser_rules, and never referee a club's race.
const rules = (() => {
  const MOST_RUNNERS = 8;

  /**
   * @param {Record<string, string[]>} choices Each ruling's values, the default first.
   * @param {Rulings} given
   * @returns {Rulings}
   */
  function withDefaults(choices, given) {
    for (const [name, value] of Object.entries(given)) {
      if (!Object.hasOwn(choices, name) || !choices[name].includes(value)) {
        throw new RangeError(`there is no ruling ${name}: ${value}`);
      }
    }
    const chosen = Object.entries(choices).map(([name, values]) => [
      name,
      values.find((value) => value === given[name]) ?? values[0],
    ]);
    return Object.fromEntries(chosen);
  }

  /**
   * @param {RaceSetup} setup
   * @returns {Game}
   * @throws {RangeError} If there is no such game, ruling, number or value.
   */
  function game({ game: id, rulings = {}, numbers = {}, tactics = [] }) {
    const slug = games.slugOf(id);
    const rulebook = games.part(slug, "rules");
    const changed = sheetNumbers.changed(slug, numbers);
    const values = sheetNumbers.values(slug, changed);
    return { ...rulebook.game(withDefaults(rulebook.rulings, rulings), values, tactics), changed };
  }

  /** @param {number} runners @returns {Lane[]} */
  const lanes = (runners) => Array.from({ length: runners }, (_, index) => index + 1);

  /** @param {{lanes: Lane[], place: number}[]} finishes @returns {Record<Lane, number>} */
  const places = (finishes) =>
    Object.fromEntries(finishes.flatMap((finish) => finish.lanes.map((lane) => [lane, finish.place])));

  /**
   * @param {Game} played
   * @param {{race: any, events: any[]}} outcome
   * @param {Rows} rows
   */
  function overruled(played, { race, events }, rows) {
    if (!played.overrule) throw new RangeError("this game has no rows to rule on");
    if (rows.some((row) => !row.length) || rows.flat().sort().join() !== lanes(race.runners.length).join()) {
      throw new RangeError("ruled rows must place every runner once");
    }
    return played.overrule(race, events, rows);
  }

  /**
   * Run a race as far as its orders go, or up to the first turn that has an illegal one.
   * @param {RaceScript} script
   * @param {Replayed} [soFar] Where the race has got to, if the script has only the turns that follow.
   * @returns {Replayed}
   * @throws {RangeError} If anything but an order is wrong with the script.
   */
  function replay(script, soFar) {
    if (!Number.isInteger(script.runners) || script.runners < 1 || script.runners > MOST_RUNNERS) {
      throw new RangeError(`a race has 1 to ${MOST_RUNNERS} runners`);
    }
    let played = soFar?.game ?? game(script);
    let race = soFar?.race ?? played.start(script.runners);
    const turns = [...(soFar?.turns ?? [])];
    for (const { orders, rulings, ruled } of script.turns) {
      const turn = turns.length + 1;
      if (rulings) played = game({ ...script, rulings: { ...played.rulings, ...rulings } });
      for (const [key, order] of Object.entries(orders)) {
        const lane = lanes(script.runners).find((one) => String(one) === key);
        if (!lane) throw new RangeError(`there is no lane ${key}`);
        const objection = played.objection(race, lane, order);
        if (objection) return { turns, game: played, race, illegal: { turn, lane, order, objection } };
      }
      if (!played.toMove(race).length) throw new RangeError(`turn ${turn} comes after the finish`);
      const resolved = played.resolve(race, orders);
      const { race: after, events } = ruled ? overruled(played, resolved, ruled) : resolved;
      turns.push({ game: played, before: race, orders, events, after });
      race = after;
    }
    return { turns, game: played, race, illegal: null };
  }

  return { game, replay, lanes, places };
})();

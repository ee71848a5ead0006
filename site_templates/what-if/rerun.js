"use strict";

/** A finished race, run again with some orders changed. Its own rulings, tactics and ruled rows apply. */
const rerun = (() => {
  /**
   * The real turn that stands for one of this name. One that never happened, such as "start 3", takes the last
   * of its kind, or else the last of all.
   * @param {WhatIf.Run} run @param {string} name
   * @returns {WhatIf.Turn}
   */
  function realTurn({ script }, name) {
    /** @type {WhatIf.Turn[]} */
    const turns = script.turns;
    const alike = turns.filter((turn) => turn.name.split(" ")[0] === name.split(" ")[0]);
    return turns.find((turn) => turn.name === name) ?? alike.at(-1) ?? turns[turns.length - 1];
  }

  /**
   * What a runner gives when nothing is changed.
   * @param {WhatIf.Run} run @param {Pick<Replayed, "game" | "race">} now @param {Lane} lane
   */
  const realOrder = (run, { game, race }, lane) =>
    realTurn(run, game.turnName(race)).orders[lane] ?? game.defaultOrder(race);

  /** The race with `game` under the rulings of its coming turn. @param {WhatIf.Run} run @param {Replayed} now */
  function onRealTerms(run, now) {
    if (!now.game.toMove(now.race).length) return now;
    const { rulings } = realTurn(run, now.game.turnName(now.race));
    return { ...now, game: rules.game({ ...run.script, rulings }) };
  }

  /** One more turn, which ends in the real turn's ruled rows. @param {WhatIf.Run} run @param {Replayed} now @param {Orders} orders */
  function playOn(run, now, orders) {
    const { ruled } = realTurn(run, now.game.turnName(now.race));
    return onRealTerms(run, rules.replay({ ...run.script, turns: [{ orders, ruled }] }, now));
  }

  /**
   * Each turn is played on the real turn's terms, and `game` has those of the coming one.
   * @param {WhatIf.Run} run @param {{ orders: Orders }[]} turns
   * @returns {Replayed}
   */
  function replay(run, turns) {
    let now = onRealTerms(run, rules.replay({ ...run.script, turns: [] }));
    for (const { orders } of turns) now = playOn(run, now, orders);
    return now;
  }

  /** @param {Game} game @param {Illegal} objection */
  function whyNot(game, objection) {
    const why = games.part(game.slug, "whatIf").whyNot?.(objection);
    // No change can do this to another order, so it came from the link.
    if (!why) throw new UnreadableRace("holds an order that nobody could give");
    return why;
  }

  /**
   * An order that has become illegal is a missed move, as it would be for the referee.
   * @param {WhatIf.Run} run @param {WhatIf.Change[]} changes
   * @returns {WhatIf.Rerun}
   */
  function withChanges(run, changes) {
    /** @type {WhatIf.Rerun} */
    const outcome = { replayed: replay(run, []), made: [], setAside: [] };
    for (let index = 0; outcome.replayed.game.toMove(outcome.replayed.race).length; index++) {
      const { game, race } = outcome.replayed;
      const name = game.turnName(race);
      /** @type {Orders} */
      const orders = {};
      for (const lane of game.toMove(race)) {
        const change = changes.find((one) => one.turn === name && one.lane === lane);
        const order = change?.order ?? realTurn(run, name).orders[lane];
        if (change) outcome.made.push({ ...change, index });
        if (order === undefined) continue;
        const objection = game.objection(race, lane, order);
        if (objection) outcome.setAside.push({ index, lane, order, why: whyNot(game, objection) });
        else orders[lane] = order;
      }
      outcome.replayed = playOn(run, outcome.replayed, orders);
    }
    return outcome;
  }

  /**
   * Who held each runner on each turn of a what-if, whose recalls may have moved the turns' numbers.
   * @param {WhatIf.Run} run @param {Replayed} replayed
   * @returns {Cast}
   */
  function castOf(run, { turns }) {
    const real = turns.map(({ game, before }) => run.script.turns.indexOf(realTurn(run, game.turnName(before))) + 1);
    const earlier = run.earlier.map((one) => ({ ...one, last: real.filter((turn) => turn <= one.last).length }));
    return { ...run.cast, earlier };
  }

  /**
   * The changes that give these turns.
   * @param {WhatIf.Run} run @param {PlayedTurn[]} turns
   * @returns {WhatIf.Change[]}
   */
  const changesIn = (run, turns) =>
    turns.flatMap(({ game, before: race, orders }) =>
      Object.entries(orders)
        .map(([lane, order]) => ({ turn: game.turnName(race), lane: Number(lane), order }))
        .filter(({ lane, order }) => order !== realOrder(run, { game, race }, lane)),
    );

  return { realTurn, realOrder, replay, withChanges, castOf, changesIn };
})();

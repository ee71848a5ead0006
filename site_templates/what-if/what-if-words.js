"use strict";

/** A what-if in sentences. Runners stand in them as tokens: see voice.js. */
const whatIfWords = (() => {
  /** The game's own words. @param {WhatIf.Run} run */
  const of = ({ script }) => games.part(games.slugOf(script.game), "whatIf");

  /** Names each runner for whoever held them on one turn. @param {WhatIf.Run} run @param {Replayed} replayed @param {number} index */
  const speakerAt = (run, replayed, index) => voice.addressing(rerun.castOf(run, replayed), index + 1);

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Rerun["made"][0]} change */
  const supposing = (run, { replayed }, { index, lane, order }) =>
    `${speakerAt(run, replayed, index).who(lane)} had ${of(run).deed(racing.before(replayed, index), order)}`;

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Supposing["took"]} took */
  function question(run, outcome, took) {
    const { made, replayed } = outcome;
    if (took) {
      const index = replayed.turns.findIndex(({ game, before }) => game.turnName(before) === took.turn);
      const runner = speakerAt(run, replayed, index).who(took.lane);
      return `What if ${runner} had raced on from ${of(run).turnTitle(took.turn)}, against the computer?`;
    }
    if (made.length > 2) return `What if ${made.length} orders had been different?`;
    return `What if ${made.map((change) => supposing(run, outcome, change)).join(", and ")}?`;
  }

  /** @param {Record<Lane, number>} places @param {Lane} lane */
  const placed = (places, lane) => (places[lane] ? voice.place(places, lane) : "disqualified");

  /** @param {WhatIf.Run} run @param {Lane} lane @param {Record<Lane, number>} places @param {Record<Lane, number>} real */
  function wouldHaveBeen({ cast }, lane, places, real) {
    const [now, then] = [placed(places, lane), placed(real, lane)];
    const deed = now === then ? `would still have been ${now}.` : `would have been ${now}, and not ${then}.`;
    return voice.addressing(cast).does(lane, deed);
  }

  /** Who had a runner before a standby, by name, or nothing. @param {WhatIf.Run} run @param {Lane} lane */
  function takenOver({ cast, earlier }, lane) {
    const names = voice.earlierHolders({ ...cast, earlier }, lane).map(({ name }) => name);
    return names.length ? `Earlier run by ${names.join(" and then ")}` : "";
  }

  /**
   * What became of the runner whom the what-if is about, and of the win.
   * @param {WhatIf.Run} run @param {Lane} lane @param {Record<Lane, number>} places @param {Record<Lane, number>} real
   */
  function answer(run, lane, places, real) {
    const lanes = rules.lanes(run.script.runners);
    if (lanes.every((one) => places[one] === real[one])) return "Every place would have been the same.";
    const cast = { ...run.cast, earlier: run.earlier };
    const { who, does } = voice.addressing(cast);
    const holder = voice.earlierHolders(cast, lane).at(-1);
    const winners = lanes.filter((one) => real[one] === 1);
    const sentences = [
      holder && does(lane, `took over from ${voice.addressing(cast, holder.last).who(lane)}.`),
      wouldHaveBeen(run, lane, places, real),
      winners.some((one) => one !== lane && places[one] !== 1) && `In the real race ${who(winners)} won.`,
    ];
    return sentences.filter(Boolean).join(" ");
  }

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Rerun["setAside"][0]} aside */
  function setAside(run, { replayed }, { index, lane, order, why }) {
    const { game, race } = racing.before(replayed, index);
    const { whose, does } = speakerAt(run, replayed, index);
    const when = of(run).when(game.turnName(race));
    return `${whose(lane)} ${order} ${when} is now illegal: ${why}. ${does(lane, "pass[es]")} instead.`;
  }

  /** The turns, from one on, that end as the GM ruled. @param {WhatIf.Run} run @param {Replayed} replayed @param {number} index */
  function ruledFrom(run, replayed, index) {
    const names = replayed.turns.slice(index).map(({ game, before }) => game.turnName(before));
    const ruled = names.filter((name) => rerun.realTurn(run, name).ruled).map(of(run).turnTitle);
    return ruled.map((turn) => `The GM ruled on the rows at the end of ${turn}, and they stand here too.`);
  }

  /**
   * Whatever else could not be as it really was, or had to be.
   * @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {Replayed} real @param {boolean} racedOn
   */
  function assumptions(run, { replayed, made }, real, racedOn) {
    const ruled = ruledFrom(run, replayed, made[0].index);
    return racedOn ? ruled : [...ruled, ...(of(run).assumptions?.(run, replayed, real) ?? [])];
  }

  /** The order that a runner really gave, if any. @param {WhatIf.Run} run @param {Pick<Replayed, "game" | "race">} now @param {Lane} lane */
  function really(run, now, lane) {
    const order = rerun.realTurn(run, now.game.turnName(now.race)).orders[lane];
    return `Really: ${order === undefined ? "no order" : orderList.words(now, order)}`;
  }

  return {
    of,
    supposing,
    question,
    placed,
    wouldHaveBeen,
    takenOver,
    answer,
    setAside,
    ruledFrom,
    assumptions,
    really,
  };
})();

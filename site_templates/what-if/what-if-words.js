"use strict";

/** A what-if in sentences. Runners stand in them as tokens: see voice.js. */
const whatIfWords = (() => {
  /** The game's own words. @param {WhatIf.Run} run */
  const of = ({ script }) => games.part(games.slugOf(script.game), "whatIf");

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Rerun["made"][0]} change */
  const supposing = (run, { replayed }, { index, lane, order }) =>
    `${voice.addressing(run.cast).who(lane)} had ${of(run).deed(racing.before(replayed, index), order)}`;

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Supposing["took"]} took */
  function question(run, outcome, took) {
    const { made } = outcome;
    if (took) {
      const runner = voice.addressing(run.cast).who(took.lane);
      return `What if ${runner} had raced on from ${of(run).turnTitle(took.turn)}, against the computer?`;
    }
    if (made.length > 2) return `What if ${made.length} orders had been different?`;
    return `What if ${made.map((change) => supposing(run, outcome, change)).join(", and ")}?`;
  }

  /** @param {Record<Lane, number>} places @param {Lane} lane */
  const placed = (places, lane) => (places[lane] ? voice.place(places, lane) : "disqualified");

  /**
   * What became of the runner whom the what-if is about, and of the win.
   * @param {Cast} cast @param {Lane} lane @param {Record<Lane, number>} places @param {Record<Lane, number>} real
   */
  function answer(cast, lane, places, real) {
    const { who, does } = voice.addressing(cast);
    const lanes = Object.keys(cast.names).map(Number);
    if (lanes.every((one) => places[one] === real[one])) return "Every place would have been the same.";
    const [now, then] = [placed(places, lane), placed(real, lane)];
    const own = does(lane, now === then ? `would still have been ${now}.` : `would have been ${now}, and not ${then}.`);
    const beaten = lanes.filter((one) => one !== lane && real[one] === 1 && places[one] !== 1);
    return beaten.length ? `${own} In the real race ${who(beaten)} won.` : own;
  }

  /** @param {Cast} cast @param {WhatIf.Rerun} outcome @param {WhatIf.Rerun["setAside"][0]} aside */
  function setAside(cast, { replayed }, { index, lane, order, why }) {
    const { game, race } = racing.before(replayed, index);
    const { whose, does } = voice.addressing(cast);
    const { when } = games.part(game.slug, "whatIf");
    return `${whose(lane)} ${order} ${when(game.turnName(race))} is now illegal: ${why}. ${does(lane, "pass[es]")} instead.`;
  }

  /**
   * Whatever else could not be as it really was, or had to be.
   * @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {Replayed} real @param {boolean} racedOn
   */
  function assumptions(run, { replayed, made }, real, racedOn) {
    const names = replayed.turns.map(({ game, before }) => game.turnName(before));
    const ruled = names.slice(made[0].index).filter((name) => rerun.realTurn(run, name).ruled);
    const said = ruled.map((name) => `The GM ruled on the rows at the end of turn ${name}, and they stand here too.`);
    return racedOn ? said : [...said, ...(of(run).assumptions?.(run.cast, replayed, real) ?? [])];
  }

  return { of, supposing, question, placed, answer, setAside, assumptions };
})();

"use strict";

/** A what-if in sentences. Runners stand in them as tokens: see voice.js. */
const whatIfWords = (() => {
  /** @param {string} name Of a turn. */
  const turnLabel = (name) => ({ pu: "P.U.", tactic: "Tactic" })[name] ?? `${name[0].toUpperCase()}${name.slice(1)}`;

  /** @param {string} name */
  function turnTitle(name) {
    if (/^\d+$/.test(name)) return `turn ${name}`;
    return { start: "the start", pu: "the P.U.", tactic: "the last 60 m" }[name] ?? name;
  }

  /** @param {string} name */
  const when = (name) => `${name === "tactic" ? "for" : /^\d+$/.test(name) ? "on" : "at"} ${turnTitle(name)}`;

  /** As in "had ...". @param {Pick<Replayed, "game" | "race">} now @param {Order} order */
  function deed(now, order) {
    const name = now.game.turnName(now.race);
    if (name === "1") return `taken ${orderList.words(now, order).replace(/^(The|No)/, (word) => word.toLowerCase())}`;
    if (now.game.slug === "hundred-metres") return `${name === "tactic" ? "chosen" : "picked"} ${order} ${when(name)}`;
    return `${order === "Pass" ? "passed" : `played ${order}`} ${when(name)}`;
  }

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Rerun["made"][0]} change */
  const supposing = ({ cast }, { replayed }, { index, lane, order }) =>
    `${voice.addressing(cast).who(lane)} had ${deed(racing.before(replayed, index), order)}`;

  /** @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {WhatIf.Supposing["took"]} took */
  function question(run, outcome, took) {
    const { made } = outcome;
    if (took) {
      const runner = voice.addressing(run.cast).who(took.lane);
      return `What if ${runner} had raced on from ${turnTitle(took.turn)}, against the computer?`;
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
    return `${whose(lane)} ${order} ${when(game.turnName(race))} is now illegal: ${why}. ${does(lane, "pass[es]")} instead.`;
  }

  /**
   * Whatever else could not be as it really was, or had to be.
   * @param {WhatIf.Run} run @param {WhatIf.Rerun} outcome @param {Replayed} real @param {boolean} racedOn
   */
  function assumptions(run, { replayed, made }, real, racedOn) {
    const { does } = voice.addressing(run.cast);
    /** @param {Replayed} one */
    const namesIn = ({ turns }) => turns.map(({ game, before }) => game.turnName(before));
    const [names, realNames] = [namesIn(replayed), namesIn(real)];
    const ruled = names.slice(made[0].index).filter((name) => rerun.realTurn(run, name).ruled);
    const said = ruled.map((name) => `The GM ruled on the rows at the end of turn ${name}, and they stand here too.`);
    if (racedOn) return said;
    const added = names.filter((name) => !realNames.includes(name));
    const dropped = realNames.filter((name) => !names.includes(name));
    if (added.length)
      said.push(`There was really no ${voice.listed(added)}, so the picks are those of the last real start.`);
    if (dropped.length) said.push(`Here there is no ${voice.listed(dropped)}, so those picks are not used.`);
    const [out, reallyOut] = [replayed, real].map(({ race }) => /** @type {Lane[]} */ (race.disqualified ?? []));
    for (const lane of out.filter((one) => !reallyOut.includes(one))) {
      said.push(does(lane, "[is|are] disqualified here, so their later orders are not played."));
    }
    for (const lane of reallyOut.filter((one) => !out.includes(one))) {
      said.push(does(lane, "[was|were] really disqualified, so their later moves count as missed."));
    }
    return said;
  }

  return { turnLabel, turnTitle, when, deed, supposing, question, placed, answer, setAside, assumptions };
})();

"use strict";

/** @type {WhatIfWords} */
const hundredWhatIf = {
  turnLabel: (name) => ({ pu: "P.U.", tactic: "Tactic" })[name] ?? `${name[0].toUpperCase()}${name.slice(1)}`,
  turnTitle: (name) => ({ start: "the start", pu: "the P.U.", tactic: "the last 60 m" })[name] ?? name,
  when: (name) => `${name === "tactic" ? "for" : "at"} ${hundredWhatIf.turnTitle(name)}`,

  deed({ game, race }, order) {
    const name = game.turnName(race);
    return `${name === "tactic" ? "chosen" : "picked"} ${order} ${hundredWhatIf.when(name)}`;
  },

  assumptions(cast, supposed, real) {
    const { does } = voice.addressing(cast);
    /** @type {<T>(some: T[], others: T[]) => T[]} */
    const without = (some, others) => some.filter((one) => !others.includes(one));
    const [names, realNames] = [supposed, real].map(({ turns }) => turns.map((one) => one.game.turnName(one.before)));
    const [added, dropped] = [without(names, realNames), without(realNames, names)].map(voice.listed);
    const [out, reallyOut] = [supposed, real].map(({ race }) => /** @type {Lane[]} */ (race.disqualified));
    return [
      added && `There was really no ${added}, so the picks are those of the last real start.`,
      dropped && `Here there is no ${dropped}, so those picks are not used.`,
      ...without(out, reallyOut).map((lane) =>
        does(lane, "[is|are] disqualified here, so their later orders are not played."),
      ),
      ...without(reallyOut, out).map((lane) =>
        does(lane, "[was|were] really disqualified, so their later moves count as missed."),
      ),
    ].filter(Boolean);
  },
};

games.register("hundred-metres", { whatIf: hundredWhatIf });

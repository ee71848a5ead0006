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

  assumptions(run, supposed, real) {
    /** Of the runner as they were on the turn that put them out. @param {Replayed} race @param {Lane} lane @param {string} deed */
    function does(race, lane, deed) {
      const turn = race.turns.findIndex(({ after }) => after.disqualified.includes(lane)) + 1;
      return voice.addressing(rerun.castOf(run, race), turn).does(lane, deed);
    }
    /** @type {<T>(some: T[], others: T[]) => T[]} */
    const without = (some, others) => some.filter((one) => !others.includes(one));
    const [names, realNames] = [supposed, real].map(({ turns }) => turns.map((one) => one.game.turnName(one.before)));
    const [added, dropped] = [without(names, realNames), without(realNames, names)].map(voice.listed);
    const [out, reallyOut] = [supposed, real].map(({ race }) => /** @type {Lane[]} */ (race.disqualified));
    return [
      added && `There was really no ${added}, so any unchanged picks are those of the last real start.`,
      dropped && `Here there is no ${dropped}, so those picks are not used.`,
      ...without(out, reallyOut).map((lane) =>
        does(supposed, lane, "[is|are] disqualified here, so their later orders are not played."),
      ),
      ...without(reallyOut, out).map((lane) =>
        does(real, lane, "[was|were] really disqualified, so their later moves count as missed."),
      ),
    ].filter(Boolean);
  },
};

games.register("hundred-metres", { whatIf: hundredWhatIf });

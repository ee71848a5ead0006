"use strict";

games.register("sprint-finish", {
  whatIf: {
    turnLabel: (name) => name,
    turnTitle: (name) => `turn ${name}`,
    when: (name) => `on turn ${name}`,

    deed(now, order) {
      const { turn } = now.race;
      if (turn === 1) return `taken ${orderList.words(now, order).replace(/^(The|No)/, (word) => word.toLowerCase())}`;
      return `${order === "Pass" ? "played no card" : `played ${order}`} on turn ${turn}`;
    },

    whyNot({ kind, card, spent, last_turn: last, strength }) {
      const name = gameWords["sprint-finish"].cards[String(card)];
      return {
        NotInHand: spent ? `${name} is already spent` : `${name} is not in the hand`,
        NotSpent: card ? `${name} has not been spent` : "there is no spent card to take back",
        TooLate: `${name} cannot be played after turn ${last}`,
        TooStrong: `saved energy makes it an Overtake ${strength}, which is barred after turn ${last}`,
        NotLeading: "it can be played only from the front row",
      }[kind];
    },
  },
});

"use strict";

/** Hands to stand in for those that a reader cannot see. @type {Secrets<Sprint.Race, Sprint.Position>} */
const sprintSecrets = {
  knowing(view, lane, hand) {
    const { cards } = gameWords["sprint-finish"];
    const known = structuredClone(view);
    known.runners[lane - 1].hand = sprintCards.DECK.filter((card) => hand.includes(cards[card]));
    return known;
  },

  isSecret: (view, lane) => view.turn > 1 && !view.runners[lane - 1].hand,

  widest: (game, view) => sprintFinish.supposed(game.rulings, view),

  fitting(game, view, orders) {
    const widest = sprintSecrets.widest(game, view);
    const runners = widest.runners.map((runner, at) => {
      const play = sprintCards.read(orders[at + 1] ?? "Pass");
      const played = play?.kind === "Play" ? [play.joker ? "joker" : play.card] : [];
      const hand = [...new Set([...played, ...runner.returned, ...runner.hand])].slice(0, view.runners[at].cards_left);
      return { ...runner, hand: sprintCards.DECK.filter((card) => hand.includes(card)) };
    });
    return { ...widest, runners };
  },
};

games.register("sprint-finish", { secrets: sprintSecrets });

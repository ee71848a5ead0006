"use strict";

/** Orders as a link spells them. People keep links, so these spellings must always be read as they are here. */
const hundredShortOrders = (() => {
  const TACTICS = Object.entries({ Relax: "x", Respond: "r", "Burst at ": "b", "Reserve until ": "v" });

  /** @param {Order} order */
  const shorten = (order) => TACTICS.reduce((text, [name, letter]) => text.replace(name, letter), order);

  /** @param {string} short */
  function lengthen(short) {
    const tactic = TACTICS.find(([, letter]) => letter === short[0]);
    return tactic ? tactic[0] + short.slice(1) : short;
  }

  return { shorten, lengthen };
})();

games.register("hundred-metres", { shortOrders: hundredShortOrders });

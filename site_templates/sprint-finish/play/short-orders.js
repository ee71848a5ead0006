"use strict";

/** Orders as a link spells them. People keep links, so these spellings must always be read as they are here. */
const sprintShortOrders = (() => {
  /** A card is its letter, in the deck's order. */
  const LETTERS = "abcdefghij";
  const PASS = "0";

  /** @param {Order} order */
  function shorten(order) {
    const reading = sprintCards.read(order);
    const cards = reading?.kind === "Choose" ? reading.cards : [];
    if (reading?.kind === "Play")
      cards.push(...(reading.joker ? ["joker"] : []), reading.card, ...(reading.target ? [reading.target] : []));
    return cards.map((card) => LETTERS[sprintCards.DECK.indexOf(card)]).join("") || PASS;
  }

  /** @param {string} short @param {number} index */
  function lengthen(short, index) {
    if (short === PASS) return index ? "Pass" : "0";
    if (!/^[a-j]{1,10}$/.test(short)) return "?";
    const cards = [...short].map((letter) => sprintCards.DECK[LETTERS.indexOf(letter)]);
    if (!index) return sprintCards.spell({ kind: "Choose", cards });
    const joker = cards[0] === "joker" && cards.length > 1;
    const [card, target = null, ...extra] = cards.slice(Number(joker));
    return extra.length ? "?" : sprintCards.spell({ kind: "Play", card, joker, target });
  }

  return { shorten, lengthen };
})();

games.register("sprint-finish", { shortOrders: sprintShortOrders });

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

/** A proposed tactic as a link spells it: its change at each mark, its change when overtaken, and its name. */
const hundredShortTactics = (() => {
  const MARKS = [40, 50, 60, 70, 80, 90];
  const LARGEST_CHANGE = 100;
  const LONGEST_NAME = 40;

  /** @param {RecordedTactic} tactic */
  const shorten = ({ name, changes = {}, when_overtaken = 0 }) =>
    [...MARKS.map((mark) => changes[mark] ?? 0), when_overtaken, name].join(".");

  /** @param {string} short @returns {RecordedTactic | null} */
  function lengthen(short) {
    const [, digits = "", typed = ""] = /^((?:-?\d{1,3}\.){7})(.+)$/.exec(short) ?? [];
    const name = raceCode.tidyName(typed, LONGEST_NAME);
    const amounts = digits.split(".").map(Number);
    if (!name || hundredOrders.read(name)?.kind !== "Proposed") return null;
    if (amounts.some((amount) => Math.abs(amount) > LARGEST_CHANGE)) return null;
    const changes = MARKS.map((mark, at) => [mark, amounts[at]]).filter(([, amount]) => amount);
    return { name, changes: Object.fromEntries(changes), when_overtaken: amounts[MARKS.length] };
  }

  return { shorten, lengthen };
})();

games.register("hundred-metres", { shortOrders: hundredShortOrders, shortTactics: hundredShortTactics });

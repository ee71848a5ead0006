"use strict";
// Ways to run a Sprint Finish without looking ahead. The club runner has one. A champion imagines them in its rivals,
// and in itself for the turns after the one that it is choosing for.
const sprintHabits = (() => {
  /** @type {Record<string, Sprint.Card>} */
  const SHORT = {
    O3: "overtake-3",
    O2: "overtake-2",
    O1: "overtake-1",
    Save: "save-energy",
    Hold: "hold-line",
    Pace: "increase-pace",
    Along: "move-alongside",
    Refresh: "refresh",
    Dip: "dip",
    Joker: "joker",
  };
  const ATTACK = "Save Refresh Hold O2 | O3* O2* O1* Refresh Along Save | Save Refresh Hold";
  const DEFEND = "Pace Hold | O3 O2 | ";

  /**
   * A runner takes the first few of `cards`. For each of turns 2 to 8, `turns` has the cards to play, the most wanted
   * first: in the front row | behind it | boxed. The Joker stands in for a card that is starred.
   * The first three were improved by trial, a card at a time. The others are what newcomers and the lab tend to do.
   */
  const WRITTEN = {
    late: {
      cards: "O1 O2 Joker O3 Save Refresh Along Dip Hold Pace",
      sizes: [5, 6, 7],
      turns: [
        "Dip | Along* | Dip",
        "Refresh Dip | Refresh Along Dip | Refresh Dip",
        "Save | Save Refresh | Save",
        "Pace O3 | O3* | Dip",
        "O2 Pace | Save O2 | Along",
        "O2* Along Save | O2* Along Save | Save O2*",
        "O1* Along Dip",
      ],
    },
    early: {
      cards: "O1 O2 Joker O3 Refresh Along Save Dip Hold Pace",
      sizes: [4, 5, 6],
      turns: [
        "O3 | O3 | Save Along",
        "Refresh O3",
        "Save Refresh O3",
        "O3 Along | O3* Along | Save Dip",
        "Along O2 Save | Along O2 | Along O2 Refresh",
        "O2* Along Save | O2* Along Save | Save O2*",
        "O1* Along Dip",
      ],
    },
    saving: {
      cards: "O1 Save Joker O2 O3 Refresh Along Dip Hold Pace",
      sizes: [4, 5, 6, 7],
      turns: [
        "Dip | Along Dip | Dip",
        "Dip Refresh | Along Dip Refresh | Dip Refresh",
        "Save",
        "O3 | O3 O2 | Dip Save",
        "O2 Save | O2 Refresh Save | Refresh Save",
        "O2* Save*",
        "O1* Along Dip",
      ],
    },
    defending: {
      cards: "O1 O2 Save Pace Hold O3 Joker Dip Along Refresh",
      sizes: [3, 4, 5, 6],
      turns: [...Array(5).fill(DEFEND), "Save O2 | O2 Save | O2 Save", "O1 Along Dip"],
    },
    attacking: {
      cards: "O3 O2 O1 Joker Refresh Save Along Hold Dip Pace",
      sizes: [5, 6, 7, 8],
      turns: [...Array(6).fill(ATTACK), "O1 Along Dip"],
    },
    waiting: {
      cards: "O3 O2 O1 Save Joker Dip Along Refresh Pace Hold",
      sizes: [7, 8, 9, 10],
      turns: ["Dip", "Along", "Save", "O3 O2", "O2 Refresh", "Save* O2* Along* Hold*", "O1* Along Dip"],
    },
  };

  /** @param {string} word */
  const numberOf = (word) => sprintCards.DECK.indexOf(SHORT[word.replace("*", "")]);

  /** @param {string} words @returns {Sprint.Move[]} */
  const movesIn = (words) =>
    (words.match(/\S+/g) ?? []).flatMap((word) =>
      (word.endsWith("*") ? [false, true] : [false]).map((joker) => sprintCards.move(numberOf(word), joker)),
    );

  /** @param {{cards: string, sizes: number[], turns: string[]}} written @returns {Sprint.Habit} */
  const read = ({ cards, sizes, turns }) => ({
    cards: cards.split(" ").map(numberOf),
    sizes,
    turns: turns.map((turn) => (turn.includes("|") ? turn.split("|") : [turn, turn, turn]).map(movesIn)),
  });

  /** @type {Record<string, Sprint.Habit> | undefined} */
  let habits;
  const all = () => (habits ??= Object.fromEntries(Object.entries(WRITTEN).map(([name, one]) => [name, read(one)])));

  /** @param {Sprint.Habit} habit @param {Terms} terms @param {number} wanted @returns {number} A set of cards. */
  function hand(habit, { rulings, numbers }, wanted) {
    const size = Math.min(wanted, numbers.most_cards);
    if (rulings.selection === "first-n") return sprintCards.first(size);
    let set = 0;
    for (let index = 0; index < size; index++) set |= 1 << habit.cards[index];
    return set;
  }

  /** @param {Sprint.Habit} habit @param {SprintField} field @param {Lane} lane */
  function move(habit, field, lane) {
    const held = field.hand[lane];
    if (!held) return sprintCards.PASS;
    const situation = field.rows.row[lane] === 0 ? 0 : sprintMoves.isBoxed(field, lane) ? 2 : 1;
    const wanted = habit.turns[field.turn - 2][situation];
    const allowed = sprintLegality.withinLimits(field, lane);
    for (let index = 0; index < wanted.length; index++) {
      const one = wanted[index];
      if (held & (1 << one.spends) && allowed & (1 << one.card)) {
        return one.card === sprintCards.REFRESH ? refresh(field, lane, one.spends !== one.card) : one;
      }
    }
    return sprintCards.PASS;
  }

  /**
   * Takes back the Joker, or else the first in the deck, which is the strongest, of those that are not too late.
   * @param {SprintField} field @param {Lane} lane @param {boolean} joker
   */
  function refresh(field, lane, joker) {
    const { JOKER, OVERTAKE_3, REFRESH } = sprintCards;
    const spent = field.spent[lane];
    const useful = (field.turn < field.numbers.overtake_3_until ? spent : spent & ~(1 << OVERTAKE_3)) || spent;
    return sprintCards.move(REFRESH, joker, spent & (1 << JOKER) ? JOKER : 31 - Math.clz32(useful & -useful));
  }

  return { all, hand, move };
})();

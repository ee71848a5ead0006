"use strict";
// Ways to run a Sprint Finish without looking ahead. The club runner has one, and a champion imagines them in others.
const sprintHabits = (() => {
  /**
   * For each of turns 2 to 8, the cards to play if they can be, the most wanted first: when in the front row, when
   * boxed, and otherwise. A Joker stands in only where a card is starred.
   * @type {Record<string, string[][]>}
   */
  const TIMETABLES = {
    patient: [
      ["", "", "dip"],
      ["dip", "dip", "dip move-alongside"],
      ["dip", "dip", "overtake-3 move-alongside"],
      ["overtake-3", "dip", "overtake-3 overtake-2"],
      ["overtake-2 save-energy", "save-energy", "overtake-2 save-energy"],
      ["save-energy*", "save-energy*", "save-energy* overtake-2"],
      Array(3).fill("overtake-1* move-alongside dip"),
    ],
    eager: [
      ...Array(6).fill([
        "increase-pace hold-line save-energy refresh",
        "save-energy refresh hold-line",
        "overtake-3* overtake-2* overtake-1 refresh move-alongside save-energy",
      ]),
      Array(3).fill("overtake-1 move-alongside dip"),
    ],
  };

  /** @param {string[][]} timetable @returns {Sprint.Move[][]} By turn and situation. */
  const compiled = (timetable) =>
    timetable.flat().map((wanted) =>
      (wanted.match(/\S+/g) ?? []).flatMap((word) => {
        const card = sprintCards.DECK.indexOf(word.replace("*", ""));
        return [sprintCards.move(card, false), ...(word.endsWith("*") ? [sprintCards.move(card, true)] : [])];
      }),
    );

  /** @type {Record<string, Sprint.Move[][]>} */
  const habits = {};
  /** @param {string} name */
  const named = (name) => (habits[name] ??= compiled(TIMETABLES[name]));

  /** @param {Sprint.Move[][]} habit @param {SprintField} field @param {Lane} lane */
  function move(habit, field, lane) {
    const hand = field.hand[lane];
    if (!hand) return sprintCards.PASS;
    const situation = field.rows.row[lane] === 0 ? 0 : sprintMoves.isBoxed(field, lane) ? 1 : 2;
    const wanted = habit[(field.turn - 2) * 3 + situation];
    const allowed = sprintLegality.withinLimits(field, lane);
    for (let index = 0; index < wanted.length; index++) {
      const one = wanted[index];
      if (hand & (1 << one.spends) && allowed & (1 << one.card)) {
        return one.card === sprintCards.REFRESH ? refresh(field, lane, one) : one;
      }
    }
    return sprintCards.PASS;
  }

  /** @param {SprintField} field @param {Lane} lane @param {Sprint.Move} one */
  function refresh(field, lane, one) {
    const { OVERTAKE_1, OVERTAKE_2, SAVE_ENERGY, JOKER } = sprintCards;
    const spent = field.spent[lane];
    const best = [JOKER, OVERTAKE_1, SAVE_ENERGY, OVERTAKE_2].find((card) => spent & (1 << card));
    return sprintCards.move(one.card, one.spends === JOKER, best ?? 31 - Math.clz32(spent));
  }

  return { named, move, compiled, habits, TIMETABLES };
})();

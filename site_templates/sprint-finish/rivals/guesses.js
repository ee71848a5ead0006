"use strict";
// What can be guessed of a Sprint Finish runner from what everyone has seen of them.
const sprintGuesses = (() => {
  /** How much less likely a habit becomes for each thing seen that does not fit it. */
  const MISFIT = 6;

  /**
   * Habits to draw from, the likelier ones more often. With null, the runner plays by chance, as an NPC does.
   * @param {Terms} terms @param {Sprint.Position} view @param {Lane} lane
   * @returns {(Sprint.Habit | null)[]}
   */
  function habits(terms, view, lane) {
    const seen = view.runners[lane - 1];
    const size = seen.cards_left + seen.spent.length;
    const known = [null, null, ...Object.values(sprintHabits.all())];
    if (view.turn === 1) return known;
    const played = seen.spent.length + (seen.spent.includes("refresh") || seen.returned.length ? 1 : 0);
    const npcMisfits = (size < sprintFinish.npcFewest(terms) ? 2 : 0) + (played < view.turn - 2 ? 1 : 0);
    const weights = known.map((habit) => {
      let weight = habit ? 1 : 0.5;
      // Not a power, which browsers may round differently.
      for (let left = habit ? misfits(terms, habit, view.turn, seen) : npcMisfits; left; left--) weight /= MISFIT;
      return weight;
    });
    return chance.inProportion(known, weights);
  }

  /** @param {Terms} terms @param {Sprint.Habit} habit @param {number} turn @param {Sprint.RunnerView} seen */
  function misfits(terms, habit, turn, seen) {
    const { SIZE, DECK, setOf } = sprintCards;
    const size = seen.cards_left + seen.spent.length;
    const usual = sprintHabits.hand(habit, terms, size);
    const shown = setOf([...seen.spent, ...seen.returned, ...(seen.hand ?? [])]);
    const sizeFits = habit.sizes.some((one) => Math.min(one, terms.numbers.most_cards) === size);
    let count = (sizeFits ? 0 : 1) + Math.min(SIZE[shown & ~usual], 2);
    // Could it have spent these cards in this order, passing only where it had nothing that it wanted to play?
    let left = usual | shown;
    let next = 0;
    for (const situations of habit.turns.slice(0, turn - 2)) {
      const plays = situations.map((wanted) => wanted.find((one) => left & (1 << one.spends))?.spends);
      const card = DECK.indexOf(seen.spent[next]);
      if (situations.some((wanted) => wanted.some((one) => one.spends === card))) {
        left &= ~(1 << card);
        next += 1;
      } else if (!plays.includes(undefined) && !seen.spent.includes("refresh")) {
        count += 1;
      }
    }
    return count + Math.min(seen.spent.length - next, 2);
  }

  /**
   * A hand that fits all that has been seen, and as far as it can the habit.
   * @param {Sprint.Habit | null} habit
   * @param {{could: number, must: number, size: number}} fit The sets of cards that it could and must hold.
   * @param {Draw} draw
   */
  function hand(habit, { could, must, size }, draw) {
    const { SIZE, anyOf } = sprintCards;
    let held = must;
    if (habit) {
      // Now and then a favourite is left out, since nobody need run to type.
      for (let index = 0; SIZE[held] < size && index < habit.cards.length; index++) {
        if (could & (1 << habit.cards[index]) && draw(12)) held |= 1 << habit.cards[index];
      }
    }
    while (SIZE[held] < size) held |= 1 << anyOf(draw, could & ~held);
    return held;
  }

  return { habits, hand };
})();

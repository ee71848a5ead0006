"use strict";
// Which orders are legal, judged on the position at the start of the turn (rules 2.2 and 3.2).
const sprintLegality = (() => {
  const LAST_TURN = 8;

  /**
   * Of the cards that cannot be played to the end.
   * @param {Game["numbers"]} numbers
   * @returns {Record<Sprint.Card, number>}
   */
  function lastTurns(numbers) {
    const turns = {
      "overtake-3": numbers.overtake_3_until,
      "overtake-2": numbers.overtake_2_until,
      "overtake-1": numbers.overtake_1_until,
      "hold-line": numbers.hold_line_until,
    };
    return Object.fromEntries(Object.entries(turns).filter(([, turn]) => turn < LAST_TURN));
  }

  /**
   * @param {Terms} terms @param {Sprint.Race} race @param {Lane} lane @param {Order} order
   * @returns {Illegal | null}
   */
  function objection(terms, race, lane, order) {
    const reading = sprintCards.read(order);
    if (!reading) return { kind: "Unreadable", rule: "7.2" };
    if (race.turn > LAST_TURN || (reading.kind === "Choose") !== (race.turn === 1)) {
      return { kind: "WrongTurn", rule: "3.1", turn: race.turn };
    }
    if (reading.kind === "Choose") return choiceObjection(terms, reading.cards);
    if (reading.kind === "Pass") return null;
    const { hand, spent } = race.runners[lane - 1];
    const spends = reading.joker ? "joker" : reading.card;
    if (!hand.includes(spends)) {
      return { kind: "NotInHand", rule: "3.2", card: spends, hand, spent: spent.includes(spends) };
    }
    if (reading.target && !spent.includes(reading.target)) {
      return { kind: "NotSpent", rule: "3.2", card: reading.target, spent };
    }
    return limit(new SprintField(terms, race), lane, reading.card);
  }

  /** @param {Terms} terms @param {Sprint.Card[]} cards @returns {Illegal | null} */
  function choiceObjection({ rulings, numbers }, cards) {
    const twice = cards.find((card, index) => cards.indexOf(card) !== index);
    if (twice) return { kind: "ChosenTwice", rule: "2.2", card: twice };
    if (cards.length > numbers.most_cards) {
      return { kind: "TooManyCards", rule: "2.2", count: cards.length, most: numbers.most_cards };
    }
    if (rulings.selection === "first-n" && sprintCards.setOf(cards) !== sprintCards.first(cards.length)) {
      return { kind: "NotFirstCards", rule: "2.2", count: cards.length };
    }
    return null;
  }

  /**
   * The limits on a card, whether it is held or a Joker stands for it.
   * @param {SprintField} field @param {Lane} lane @param {Sprint.Card} card
   * @returns {Illegal | null}
   */
  function limit(field, lane, card) {
    const limits = lastTurns(field.numbers);
    if (field.turn > (limits[card] ?? LAST_TURN)) return { kind: "TooLate", rule: "3.2", card, last_turn: limits[card] };
    const printed = sprintCards.STRENGTH[sprintCards.DECK.indexOf(card)];
    const strength = printed + field.energy[lane];
    if (printed !== sprintCards.NONE && field.rulings.card_limits === "boosted" && strength >= 1) {
      const last = limits[`overtake-${Math.min(strength, 3)}`] ?? LAST_TURN;
      if (field.turn > last) return { kind: "TooStrong", rule: "3.2", card, strength, last_turn: last };
    }
    if (card === "increase-pace" && field.rows.row[lane] > 0) return { kind: "NotLeading", rule: "3.2" };
    if (card === "refresh" && !field.spent[lane]) return { kind: "NotSpent", rule: "3.2", card: null, spent: [] };
    return card === "joker" ? { kind: "UndeclaredJoker", rule: "3.2" } : null;
  }

  /** @type {WeakMap<Game["numbers"], Int32Array>} */
  const remembered = new WeakMap();

  /**
   * Under one game's numbers, the limits depend on so little that every case can be remembered.
   * @param {Game["numbers"]} numbers
   */
  function rememberedFor(numbers) {
    const cases = remembered.get(numbers) ?? new Int32Array((LAST_TURN + 1) * 16);
    remembered.set(numbers, cases);
    return cases;
  }

  /**
   * The set of cards that break no limit, which are also those that a Joker may stand for.
   * @param {SprintField} field @param {Lane} lane
   */
  function withinLimits(field, lane) {
    const boost = field.rulings.card_limits === "boosted" ? Math.min(field.energy[lane], 3) : 0;
    const situation = field.turn * 16 + boost * 4 + (field.rows.row[lane] ? 2 : 0) + (field.spent[lane] ? 1 : 0);
    return field.limits[situation] || (field.limits[situation] = allowedCards(field, lane));
  }

  /** @param {SprintField} field @param {Lane} lane */
  const allowedCards = (field, lane) => sprintCards.setOf(sprintCards.DECK.filter((card) => !limit(field, lane, card)));

  /** @param {Terms} terms @param {Sprint.Race} race @param {Lane} lane @returns {Order[]} */
  function legalOrders(terms, race, lane) {
    if (race.turn > LAST_TURN) return [];
    if (race.turn === 1) return hands(terms).map((cards) => sprintCards.spell({ kind: "Choose", cards }));
    const { hand, spent } = race.runners[lane - 1];
    const allowed = sprintCards.cardsIn(withinLimits(new SprintField(terms, race), lane));
    /** @param {Sprint.Card} card @param {boolean} joker */
    const ways = (card, joker) =>
      (card === "refresh" ? [null, ...spent] : [null]).map((target) =>
        sprintCards.spell({ kind: "Play", card, joker, target }),
      );
    const held = allowed.filter((card) => hand.includes(card)).flatMap((card) => ways(card, false));
    const jokers = hand.includes("joker") ? allowed.flatMap((card) => ways(card, true)) : [];
    return [...held, ...jokers, "Pass"];
  }

  /** @param {Terms} terms @returns {Sprint.Card[][]} The smallest first. */
  function hands({ rulings, numbers }) {
    const { DECK } = sprintCards;
    const most = numbers.most_cards;
    if (rulings.selection === "first-n") return Array.from({ length: most + 1 }, (_, size) => DECK.slice(0, size));
    /** @type {(cards: readonly Sprint.Card[]) => Sprint.Card[][]} */
    const subsets = (cards) => [
      [],
      ...cards.flatMap((card, index) => subsets(cards.slice(index + 1)).map((rest) => [card, ...rest])),
    ];
    const allowed = subsets(DECK).filter((cards) => cards.length <= most);
    return allowed.sort((one, other) => one.length - other.length);
  }

  return { LAST_TURN, lastTurns, rememberedFor, objection, withinLimits, legalOrders };
})();

"use strict";
// Sprint Finish's cards, and the orders that choose and play them.
// Within a turn a card is its number in the deck, and a set of cards has a bit for each, which keeps a search quick.
const sprintCards = (() => {
  /** @type {readonly Sprint.Card[]} */
  const DECK = [
    "overtake-3",
    "overtake-2",
    "overtake-1",
    "save-energy",
    "hold-line",
    "increase-pace",
    "move-alongside",
    "refresh",
    "dip",
    "joker",
  ];
  const NUMBERS = {
    OVERTAKE_3: 0,
    OVERTAKE_2: 1,
    OVERTAKE_1: 2,
    SAVE_ENERGY: 3,
    HOLD_LINE: 4,
    INCREASE_PACE: 5,
    MOVE_ALONGSIDE: 6,
    REFRESH: 7,
    DIP: 8,
    JOKER: 9,
  };
  const NONE = -1;
  /** The number printed on each card that moves a runner. */
  const STRENGTH = [3, 2, 1, NONE, NONE, NONE, 0, NONE, NONE, NONE];

  const NAMES = DECK.map((card) => card.replace("-", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase()));
  /** @param {Sprint.Card} card */
  const name = (card) => NAMES[DECK.indexOf(card)];
  const NAMED = new Map(DECK.map((card) => [name(card), card]));

  /** @param {readonly Sprint.Card[]} cards */
  const setOf = (cards) => cards.reduce((set, card) => set | (1 << DECK.indexOf(card)), 0);
  /** @param {number} set */
  const cardsIn = (set) => DECK.filter((_, number) => set & (1 << number));
  /** How many are in each set of cards, or of lanes. */
  const SIZE = Uint8Array.from({ length: 1 << DECK.length }, (_, set) => cardsIn(set).length);
  /** @param {number} count */
  const first = (count) => (1 << count) - 1;

  /** @param {Draw} draw @param {number} set @returns {number} One of the set, by chance. */
  function anyOf(draw, set) {
    for (let skip = draw(SIZE[set]); skip > 0; skip--) set &= set - 1;
    return 31 - Math.clz32(set & -set);
  }

  /** @param {number} set @returns {Order} */
  const choose = (set) => (set === first(SIZE[set]) ? String(SIZE[set]) : `[${cardsIn(set).map(name).join(", ")}]`);

  /** @param {Sprint.Reading} reading @returns {Order} */
  function spell(reading) {
    if (reading.kind === "Pass") return "Pass";
    if (reading.kind === "Choose") return choose(setOf(reading.cards));
    const played = reading.target ? `${name(reading.card)} ${name(reading.target)}` : name(reading.card);
    return reading.joker ? `Joker as ${played}` : played;
  }

  /** @type {Sprint.Move[]} */
  const MOVES = [false, true].flatMap((joker) =>
    DECK.flatMap((card, number) =>
      [null, ...DECK].map((target, index) => ({
        card: number,
        spends: joker ? NUMBERS.JOKER : number,
        target: index - 1,
        order: spell({ kind: "Play", card, joker, target }),
      })),
    ),
  );
  /** @type {Sprint.Move} */
  const PASS = { card: NONE, spends: NONE, target: NONE, order: "Pass" };

  /** @param {number} card @param {boolean} joker @param {number} target */
  const move = (card, joker, target = NONE) =>
    MOVES[(card + (joker ? DECK.length : 0)) * (DECK.length + 1) + target + 1];

  /**
   * Tidy spellings only: what people type is read by the referee.
   * @param {Order} order
   * @returns {Sprint.Reading | null}
   */
  function read(order) {
    if (typeof order !== "string") return null;
    if (order === "Pass") return { kind: "Pass" };
    if (/^(\d|10)$/.test(order)) return { kind: "Choose", cards: DECK.slice(0, Number(order)) };
    if (order.startsWith("[") && order.endsWith("]")) {
      const names = order === "[]" ? [] : order.slice(1, -1).split(", ");
      if (!names.every((one) => NAMED.has(one))) return null;
      const cards = DECK.flatMap((card) => names.filter((one) => NAMED.get(one) === card).map(() => card));
      return { kind: "Choose", cards };
    }
    const [, joker, played, named] = /^(Joker as )?(Refresh(?= )|.*)(?: (.+))?$/.exec(order) ?? [];
    const card = NAMED.get(played);
    const target = named ? NAMED.get(named) : null;
    return card && target !== undefined ? { kind: "Play", card, joker: Boolean(joker), target } : null;
  }

  const constants = { DECK, ...NUMBERS, NONE, STRENGTH, SIZE, PASS };
  return { ...constants, name, setOf, cardsIn, first, anyOf, choose, move, spell, read };
})();

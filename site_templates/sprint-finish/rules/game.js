"use strict";
// Sprint Finish, John Walker's 800 m and 1500 m card game. Rule numbers are those of the site's rules page.
const sprintFinish = (() => {
  const RULINGS = {
    hands: ["secret", "open"],
    selection: ["free", "first-n"],
    card_limits: ["printed", "boosted"],
    boxed: ["ahead-and-outside", "rail"],
    boxed_stops: ["all-moves", "overtakes"],
    overtake_unit: ["row", "runner"],
    increase_pace: ["field", "leader"],
    refresh: ["one", "all"],
    level_finish: ["dead-heat", "inside"],
  };
  const MISSED_CARDS = 7;

  /** @param {Terms} terms @returns {Order} */
  const missedChoice = ({ numbers }) => String(Math.min(MISSED_CARDS, numbers.most_cards));

  /** @param {Terms} terms */
  const npcFewest = ({ numbers }) => Math.min(numbers.npc_fewest_cards, numbers.most_cards);

  /** @param {string} id Where each turn ends, in metres. */
  const marks = (id) =>
    Array.from({ length: sprintLegality.LAST_TURN }, (_, n) => 100 + n * (id === "800m" ? 100 : 200));

  /** @param {{turn: number}} race */
  const isOver = (race) => race.turn > sprintLegality.LAST_TURN;

  /** @param {Sprint.Card[]} hand @returns {Sprint.Runner} */
  const fresh = (hand) => ({ hand, spent: [], returned: [], energy: 0, dipped: false });

  /** @param {Order} order */
  function handFor(order) {
    const reading = sprintCards.read(order);
    return reading?.kind === "Choose" ? reading.cards : [];
  }

  /** @param {Terms} terms @param {Sprint.Race} race @param {Orders} orders */
  function chooseCards(terms, race, orders) {
    const runners = race.runners.map((_, index) => fresh(handFor(orders[index + 1] ?? missedChoice(terms))));
    const field = new SprintField(terms, { ...race, runners });
    field.chooseCards();
    const rows = field.rows.all();
    /** @type {Sprint.Event[]} */
    const events = rows.map((lanes, index) => ({
      kind: "Grouped",
      lanes,
      cards: runners[lanes[0] - 1].hand.length,
      row: index + 1,
    }));
    return { race: { turn: field.turn, rows, runners }, events };
  }

  /**
   * A Refresh that names no card takes the one spent most recently (rule 5.6).
   * @param {Order | undefined} order @param {Sprint.Card[]} spent
   */
  function moveFor(order, spent) {
    const { DECK, PASS, move, read } = sprintCards;
    const play = read(order ?? "Pass");
    if (play?.kind !== "Play") return PASS;
    const target = play.card === "refresh" ? (play.target ?? spent[spent.length - 1]) : "";
    return move(DECK.indexOf(play.card), play.joker, DECK.indexOf(target));
  }

  /** @param {Terms} terms @param {Sprint.Race} race @param {Orders} orders */
  function playCards(terms, race, orders) {
    const field = new SprintField(terms, race);
    /** @type {Sprint.Event[]} */
    const events = (field.events = []);
    field.playCards([sprintCards.PASS, ...race.runners.map(({ spent }, index) => moveFor(orders[index + 1], spent))]);
    // The field keeps sets of cards, but a race lists spent ones oldest first.
    for (const event of events) {
      if (event.kind === "Refreshed") event.cards = oldestFirst(event.cards, race.runners[event.lane - 1]);
    }
    const runners = race.runners.map((before, index) => {
      const hand = sprintCards.cardsIn(field.hand[index + 1]);
      return {
        hand,
        spent: oldestFirst(sprintCards.cardsIn(field.spent[index + 1]), before),
        returned: hand.filter((card) => before.returned.includes(card) || before.spent.includes(card)),
        energy: field.energy[index + 1],
        dipped: Boolean(field.dipped[index + 1]),
      };
    });
    const after = { turn: field.turn, rows: field.rows.all(), runners };
    return { race: after, events: [...events, ...finish(terms, after)] };
  }

  /** @param {Sprint.Card[]} cards @param {Sprint.Runner} before */
  const oldestFirst = (cards, before) => [...before.spent, ...before.hand].filter((card) => cards.includes(card));

  /** @param {Terms} terms @param {Sprint.Race} race @returns {Sprint.Finished[]} */
  function finish(terms, race) {
    if (!isOver(race)) return [];
    const field = new SprintField(terms, race);
    const everyone = race.rows.flat();
    const standings = [...new Set(everyone.map((lane) => field.standing(lane)))].sort((one, other) => one - other);
    return standings.map((standing) => {
      const lanes = everyone.filter((lane) => field.standing(lane) === standing);
      const row = race.rows[field.rows.row[lanes[0]]];
      return {
        kind: "Finished",
        lanes,
        place: 1 + everyone.filter((lane) => field.standing(lane) < standing).length,
        how: lanes.length > 1 ? "dead-heat" : howPlaced(field, row, lanes[0]),
        level_with: row.filter((lane) => !lanes.includes(lane)),
      };
    });
  }

  /** @param {SprintField} field @param {Lane[]} row @param {Lane} lane @returns {Sprint.How} */
  function howPlaced({ dipped }, row, lane) {
    if (row.length === 1) return "clear";
    const alike = row.filter((other) => dipped[other] === dipped[lane]);
    if (dipped[lane]) return alike[0] === lane ? "dip" : "outside-dip";
    if (alike.length === 1) return "out-dipped";
    return alike[0] === lane ? "inside" : "outside";
  }

  /** @param {Rulings} rulings @param {Sprint.RunnerView} seen */
  function couldHold(rulings, { hand, returned, spent, cards_left: left }) {
    if (hand) return hand;
    if (returned.length === left) return returned;
    const deck = rulings.selection === "first-n" ? sprintCards.DECK.slice(0, left + spent.length) : sprintCards.DECK;
    return deck.filter((card) => !spent.includes(card));
  }

  /**
   * The race in which everyone holds every card that they might, for all that the view shows.
   * @param {Rulings} rulings @param {Sprint.Position} view
   * @returns {Sprint.Race}
   */
  const supposed = (rulings, view) => ({
    turn: view.turn,
    rows: view.rows,
    runners: view.runners.map((seen) => ({ ...seen, hand: couldHold(rulings, seen) })),
  });

  /** @param {Terms} terms @param {Draw} draw @returns {number} A set of cards (rule 7.3). */
  function npcHand(terms, draw) {
    const size = npcFewest(terms) + draw(terms.numbers.most_cards - npcFewest(terms) + 1);
    if (terms.rulings.selection === "first-n") return sprintCards.first(size);
    let hand = sprintCards.first(sprintCards.DECK.length);
    while (sprintCards.SIZE[hand] > size) hand &= ~(1 << sprintCards.anyOf(draw, hand));
    return hand;
  }

  /** @param {SprintField} field @param {Lane} lane @param {Draw} draw */
  function npcMove(field, lane, draw) {
    const { JOKER, REFRESH, NONE, PASS, anyOf, move } = sprintCards;
    const allowed = sprintLegality.withinLimits(field, lane);
    const playable = field.hand[lane] & (allowed | (1 << JOKER));
    if (!playable) return PASS;
    const held = anyOf(draw, playable);
    const card = held === JOKER ? anyOf(draw, allowed) : held;
    const namesOne = card === REFRESH && field.rulings.refresh === "one";
    return move(card, held === JOKER, namesOne ? anyOf(draw, field.spent[lane]) : NONE);
  }

  /** @param {Terms} terms @param {Sprint.Race} race @param {Lane | null} viewer @returns {Sprint.Position} */
  function view(terms, race, viewer) {
    const open = isOver(race) || terms.rulings.hands === "open";
    const field = new SprintField(terms, race);
    return {
      turn: race.turn,
      rows: race.rows,
      boxed: isOver(race) ? [] : race.rows.flat().filter((lane) => sprintMoves.isBoxed(field, lane)),
      runners: race.runners.map(({ hand, spent, returned, energy, dipped }, index) => ({
        cards_left: hand.length,
        hand: open || index + 1 === viewer ? hand : null,
        spent,
        returned,
        energy,
        dipped,
      })),
    };
  }

  /** @param {Sprint.Race} race */
  const toMove = (race) => (isOver(race) ? [] : rules.lanes(race.runners.length));

  /** @param {Terms} terms @returns {Omit<Game<Sprint.Race, Sprint.Position, Sprint.Event>, "changed">} */
  const under = (terms) => ({
    slug: "sprint-finish",
    ...terms,
    start: (runners) => ({ turn: 1, rows: [rules.lanes(runners)], runners: rules.lanes(runners).map(() => fresh([])) }),
    turnName: (race) => String(race.turn),
    toMove,
    awaited: (race) => toMove(race).filter((lane) => race.turn === 1 || race.runners[lane - 1].hand.length),
    legalOrders: (race, lane) => sprintLegality.legalOrders(terms, race, lane),
    possibleOrders: (seen, lane) => sprintLegality.legalOrders(terms, supposed(terms.rulings, seen), lane),
    objection: (race, lane, order) => sprintLegality.objection(terms, race, lane, order),
    defaultOrder: (race) => (race.turn === 1 ? missedChoice(terms) : "Pass"),
    npcOrder: (seen, lane, draw) =>
      seen.turn === 1
        ? sprintCards.choose(npcHand(terms, draw))
        : npcMove(new SprintField(terms, supposed(terms.rulings, seen)), lane, draw).order,
    resolve: (race, orders) => (race.turn === 1 ? chooseCards : playCards)(terms, race, orders),
    places: (race) => rules.places(finish(terms, race)),
    view: (race, viewer) => view(terms, race, viewer),
    overrule(race, events, rows) {
      const after = { ...race, rows };
      const played = events.filter((event) => event.kind !== "Finished");
      return {
        race: after,
        events: [...played, { kind: "Overruled", rows, instead_of: race.rows }, ...finish(terms, after)],
      };
    },
  });

  /** @type {Rulebook["game"]} */
  const game = (rulings, numbers) => under({ rulings, numbers, tactics: [] });

  return { RULINGS, marks, game, handFor, moveFor, supposed, npcFewest, npcHand, npcMove };
})();

games.register("sprint-finish", {
  rules: { ids: ["800m", "1500m"], rulings: sprintFinish.RULINGS, game: sprintFinish.game },
});

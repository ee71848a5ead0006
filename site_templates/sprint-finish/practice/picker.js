"use strict";

/** Sprint Finish's cards, to choose on turn 1 and to play after it. */
const sprintPicker = (() => {
  /** @type {Record<Sprint.Card, string>} */
  const ICONS = {
    "overtake-3": "M2 5l6 7-6 7M9 5l6 7-6 7M16 5l6 7-6 7",
    "overtake-2": "M5.5 5l6 7-6 7M12.5 5l6 7-6 7",
    "overtake-1": "M9 5l6 7-6 7",
    "save-energy": "M13 2L4 14h7l-1 8 10-13h-7z",
    "hold-line": "M12 2l8 3v7c0 5-4 8-8 10-4-2-8-5-8-10V5z",
    "increase-pace": "M9 2h6M12 14l4-4M12 6a8 8 0 1 0 .01 0",
    "move-alongside": "M9 7h12m-4-4l4 4-4 4M2 12c5 0 3 5 9 5h10m-4-4l4 4-4 4",
    refresh: "M20 14a8.2 8.2 0 1 1-2-8l2 2m0-6v6h-6",
    dip: "M22 2v20M16 5a2 2 0 1 0 .01 0M13 11l-6 3-5 7M7 14l5 3-1 5M12 11L5 7",
    joker: "M12 2l3 7 7 .6-5.4 4.8L18.3 22 12 18l-6.3 4 1.7-7.6L2 9.6 9 9z",
  };
  /** @param {Sprint.Card} card */
  const nameOf = (card) => gameWords["sprint-finish"].cards[card];

  /** @param {Sprint.Card} card */
  const icon = (card) =>
    dom.svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, dom.svg("path", { d: ICONS[card] }));

  /**
   * What the others hold, front to back.
   * @param {Sprint.Position} view
   * @param {Lane} lane
   */
  function openHands({ rows, runners }, lane) {
    const { make } = dom;
    /** @param {Sprint.Card} card */
    const small = (card) =>
      make(
        "span",
        { class: `small-card ${card}`, role: "img", "aria-label": nameOf(card), title: nameOf(card) },
        icon(card),
      );
    const others = rows.flat().filter((other) => other !== lane);
    const items = others.map((other) =>
      make(
        "li",
        {},
        make("b", { class: `bib l${other}` }, String(other)),
        ...(runners[other - 1].hand ?? []).map(small),
      ),
    );
    return make(
      "div",
      { class: "open-hands" },
      make("p", {}, "The others hold these. The field, below, names them."),
      make("ul", {}, ...items),
    );
  }

  /** @param {Sprint.Card} card @param {string} type @param {string} foot @param {boolean} [barred] */
  function playingCard(card, type, foot, barred) {
    const face = [icon(card), dom.make("b", {}, nameOf(card)), " ", foot && dom.make("small", {}, foot)];
    return tiles.tile({ name: "card", value: card, type, look: `playing-card ${card}`, barred }, ...face);
  }

  /** Short, for the card, and in full. @param {Illegal} objection */
  function whyNot({ kind, last_turn, strength }) {
    /** @type {Record<string, string[]>} */
    const reasons = {
      TooLate: ["Too late", `cannot be played after turn ${last_turn}.`],
      TooStrong: [
        "Too strong",
        `is an Overtake ${strength} with your saved energy, which is barred after turn ${last_turn}.`,
      ],
      NotLeading: ["Front row only", "can be played only from the front row."],
      NotSpent: ["None spent", "needs a spent card to take back, and you have none."],
    };
    return reasons[kind];
  }

  /** @param {Choosing<Sprint.Position>} seat @returns {Picker} */
  function choosing({ game }) {
    const { DECK } = sprintCards;
    const most = game.numbers.most_cards;
    const lastTurns = sprintLegality.lastTurns(game.numbers);
    const readyMade = gameWords["sprint-finish"].readyMade.slice(0, most);
    const inOrder = game.rulings.selection === "first-n";
    const cards = DECK.map((card) =>
      playingCard(card, "checkbox", lastTurns[card] ? `By turn ${lastTurns[card]}` : ""),
    );
    const element = tiles.group("Your hand", "hand taking", cards);
    let about = inOrder
      ? "Tap a card to take it and all those before it."
      : "Seven turns follow, and each can use up one card.";
    element.addEventListener("change", (event) => {
      const { value: card, checked } = /** @type {HTMLInputElement} */ (event.target);
      if (inOrder) tiles.check(element, DECK.slice(0, DECK.indexOf(card) + Number(checked)));
      about = `${nameOf(card)}: ${voice.hints(game)[card]}`;
    });
    tiles.check(element, inOrder ? DECK.slice(0, readyMade.length) : readyMade);
    const limited = most < DECK.length ? `up to ${voice.counted(most, "card")}` : "your cards";
    return {
      element,
      prompt: `Choose ${limited}. The fewer you take, the further forward you start.`,
      read() {
        const taken = tiles.checked(element);
        if (taken.length > most) {
          return { order: null, label: "Too many cards", about: `In this race you take ${limited}. Put some back.` };
        }
        const label = `Run with ${voice.counted(taken.length, "card")}`;
        return { order: sprintCards.spell({ kind: "Choose", cards: taken }), label, about };
      },
      set(order) {
        const reading = sprintCards.read(order);
        if (reading?.kind === "Choose") tiles.check(element, reading.cards);
        about = `${voice.listed(tiles.checked(element).map(nameOf)) || "No cards"}.`;
      },
    };
  }

  /** @typedef {Choosing<Sprint.Position>} Seat */

  /** @param {Sprint.Card} card @param {boolean} joker @param {Sprint.Card | null} target */
  const spell = (card, joker, target = null) => sprintCards.spell({ kind: "Play", card, joker, target });

  /** @param {Seat} seat @param {Sprint.Card} card @param {boolean} joker */
  function barred({ game, view, lane }, card, joker) {
    const objection = card === "joker" ? null : game.objection(sprintSupposed(view), lane, spell(card, joker));
    return objection && whyNot(objection);
  }

  /** Empty unless saved energy adds to the card. @param {Seat} seat @param {Sprint.Card} card */
  function boostedHint({ game, view, lane }, card) {
    const { energy } = view.runners[lane - 1];
    const printed = sprintCards.STRENGTH[sprintCards.DECK.indexOf(card)];
    if (!energy || printed === sprintCards.NONE) return "";
    return voice.filled(voice.hints(game).boosted, {
      reach: voice.counted(printed + energy, game.rulings.overtake_unit),
    });
  }

  /** The cards that the runner holds, or if those are secret, might hold. @param {Seat} seat */
  function handOf(seat) {
    const { game, view, lane } = seat;
    const { hand, energy } = view.runners[lane - 1];
    const possible = game.possibleOrders(view, lane).map(sprintCards.read);
    const mayHold = (/** @type {Sprint.Card} */ card) =>
      possible.some((play) => play?.kind === "Play" && (play.joker ? "joker" : play.card) === card);
    const cards = (hand ?? sprintCards.DECK.filter(mayHold)).map((card) => {
      const why = barred(seat, card, false);
      const last = sprintLegality.lastTurns(game.numbers)[card] === view.turn ? "Last chance" : "";
      const boosted = boostedHint(seat, card) ? `+${energy} energy` : "";
      return playingCard(card, "radio", why ? why[0] : last || boosted, Boolean(why));
    });
    return tiles.group("Your hand", "hand", cards);
  }

  /** What the Joker stands for, and what a Refresh takes back. @param {Seat} seat */
  function furtherChoices(seat) {
    const { spent } = seat.view.runners[seat.lane - 1];
    /** @param {string} name @param {Sprint.Card} card @param {boolean} [out] */
    const chip = (name, card, out) =>
      tiles.tile({ name, value: card, barred: out, label: out ? `${nameOf(card)}, barred` : undefined }, nameOf(card));
    const others = sprintCards.DECK.filter((card) => card !== "joker");
    const standIns = others.map((card) => chip("as", card, Boolean(barred(seat, card, true))));
    const targets = [...new Set(spent)].map((card) => chip("back", card));
    const takeBack = tiles.group("Take back", "chips", targets);
    tiles.check(takeBack, spent.slice(-1));
    return { standsFor: tiles.group("Play the Joker as", "chips", standIns), takeBack };
  }

  /** @param {Seat} seat @returns {Picker} */
  function playing(seat) {
    const { game, view, lane } = seat;
    const hints = voice.hints(game);
    const cards = handOf(seat);
    const { standsFor, takeBack } = furtherChoices(seat);
    const pass = tiles.tile({ name: "card", value: "pass" }, "Pass");

    function read() {
      const [picked] = tiles.checked(cards);
      const joker = picked === "joker";
      const [card] = joker ? tiles.checked(standsFor) : [picked];
      const why = card && barred(seat, card, joker);
      standsFor.hidden = !joker;
      takeBack.hidden = card !== "refresh" || Boolean(why) || game.rulings.refresh === "all";
      if (tiles.checked(pass).length) return { order: "Pass", label: "Play no card", about: hints.pass };
      if (!picked) return { order: null, label: "Pick a card", about: "Tap a card to see what it would do." };
      if (!card) return { order: null, label: "Joker as…", about: hints.joker };
      if (why) return { order: null, label: why[0], about: `${nameOf(card)} ${why[1]}` };
      const order = spell(card, joker, takeBack.hidden ? null : tiles.checked(takeBack)[0]);
      const label = joker ? spell(card, true) : `Play ${nameOf(card)}`;
      return { order, label, about: boostedHint(seat, card) || hints[card] };
    }

    /** @param {Order} order */
    function set(order) {
      const play = sprintCards.read(order);
      if (play?.kind !== "Play") return tiles.check(pass, ["pass"]);
      tiles.check(cards, [play.joker ? "joker" : play.card]);
      if (play.joker) tiles.check(standsFor, [play.card]);
      if (play.target) tiles.check(takeBack, [play.target]);
    }

    const isOpen = game.rulings.hands === "open";
    const element = dom.make("div", {}, cards, standsFor, takeBack, isOpen && openHands(view, lane));
    return { prompt: isOpen ? "Hands are open: the others' are below yours." : "", element, aside: pass, read, set };
  }

  return (/** @type {Choosing<Sprint.Position>} */ seat) => (seat.view.turn === 1 ? choosing(seat) : playing(seat));
})();

games.register("sprint-finish", { picker: sprintPicker });

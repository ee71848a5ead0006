"use strict";

/** What Sprint Finish teaches along the way. A tip is given only in a position of which it is true. */
const sprintTips = (() => {
  /** The outside of the front row comes up after every other card (rule 3.4). @param {Rows} rows @param {Lane} lane */
  const movesLast = (rows, lane) => rows[0].at(-1) === lane;

  /**
   * Those ahead and outside move later, so only a new row, made by a runner from behind, can open the box. Even that
   * leaves a runner ahead of the rail.
   * @param {Rows} rows @param {Lane} lane
   */
  function boxed(rows, lane) {
    const onTheRail = rows.some((row) => row[0] === lane);
    const effect = onTheRail
      ? "An Overtake will do nothing this turn."
      : "If you still are when your card comes up, an Overtake does nothing.";
    return `You are boxed: a runner ahead, another outside. ${effect}`;
  }

  /** The cards in hand that can be played now, and never again. @param {Choosing<Sprint.Position>} seat */
  function expiring({ game, view, lane }) {
    /** @param {number} turn @param {Sprint.Card} card */
    const objection = (turn, card) =>
      game.objection(sprintSupposed({ ...view, turn }), lane, sprintLines.cardName(card));
    const hand = view.runners[lane - 1].hand ?? [];
    return hand.filter((card) => objection(view.turn + 1, card)?.kind === "TooLate" && !objection(view.turn, card));
  }

  /** Before an order, the most pressing first. @param {Choosing<Sprint.Position>} seat @returns {Lesson[]} */
  function beforeOrder(seat) {
    const { view, lane } = seat;
    const { turn, rows } = view;
    if (turn === 1)
      return [{ key: "hand", text: "Here is a ready-made hand. Run with it, or tap cards to change it." }];
    const last = expiring(seat).map(sprintLines.cardName);
    const sharesLead = rows[0].includes(lane) && !movesLast(rows, lane);
    /** @type {[boolean, string, string][]} */
    const all = [
      [view.boxed.includes(lane), "boxed", boxed(rows, lane)],
      [true, "rows", "Runners side by side are a row. All pick a card at once, and the back row moves first."],
      [last.length > 0, `expiring-${turn}`, `This is the last turn for ${voice.listed(last)}.`],
      [turn === sprintLegality.LAST_TURN, "finish", "The last card! After it, the rows cross the line in order."],
      [movesLast(rows, lane), "leading", "From here you move last, after anyone who goes by."],
      [sharesLead, "sharing", "You share the lead, and anyone outside you moves after you."],
    ];
    return all.filter(([matters]) => matters).map(([, key, text]) => ({ key, text }));
  }

  /**
   * As a move is shown.
   * @param {Game} game @param {Sprint.Event} event @param {Order | undefined} order @param {Lane | null} you
   * @returns {Lesson | undefined}
   */
  function onMove(game, event, order, you) {
    if (event.kind === "Boxed") return { key: "square", text: "A black square on the track marks a boxed runner." };
    const played = order ? sprintCards.read(order) : null;
    // You have read your own card, and a card that moves nobody is explained by its line every time.
    if (played?.kind !== "Play" || ("lane" in event && event.lane === you)) return undefined;
    if (!played.joker && !("rows" in event) && event.kind !== "Refreshed") return undefined;
    const card = played.joker ? "joker" : played.card;
    const key = card.startsWith("overtake") ? "overtake" : card;
    return { key, text: `${sprintLines.cardName(card)}: ${voice.hints(game)[card]}` };
  }

  /**
   * What an order would do if everyone else passed.
   * @param {Choosing<Sprint.Position>} seat @param {Order} order @param {Cast} cast
   * @returns {{ text: string, rows: Rows | null }} The rows afterwards, if it moves the runner.
   */
  function ifAlone({ game, view, lane }, order, cast) {
    const { who } = voice.addressing(cast, view.turn);
    const { race, events } = game.resolve(sprintSupposed(view), { [lane]: order });
    const moved = events.some((event) => "rows" in event);
    const box = events.find((event) => event.kind === "Boxed" && event.stopped);
    let outcome = `${moved ? "go" : "stay"} ${voice.place(sprintClaims.placesIn(race.rows), lane)}`;
    if (box) outcome = `stay boxed in: ${who(box.ahead)} is ahead, ${who(box.outside)} outside`;
    else if (!game.toMove(race).length) outcome = `finish ${voice.place(game.places(race), lane)}`;
    const answers = movesLast(view.rows, lane) && events.some((event) => event.kind === "StayedInFront");
    const text = `If nobody else plays, you ${outcome}.${answers ? " You move last, after anyone who goes by." : ""}`;
    return { text: voice.plain(text, cast), rows: moved ? race.rows : null };
  }

  return { beforeOrder, onMove, ifAlone };
})();

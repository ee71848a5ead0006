"use strict";

/**
 * Sprint Finish as the browser shows it.
 * @param {string} distance
 * @param {Cast} cast
 * @returns {Telling<Sprint.Position, SprintStep>}
 */
function sprintTelling(distance, cast) {
  const words = gameWords["sprint-finish"];
  const marks = sprintFinish.marks(distance);
  const { who, does } = voice.addressing(cast);
  /** The last cards are played this many metres out, so that the field then runs for the line. */
  const RUN_IN = 30;

  /** @param {Rows} rows @returns {Record<Lane, number>} */
  const placesIn = (rows) =>
    Object.fromEntries(rows.flatMap((row, at) => row.map((lane) => [lane, rows.slice(0, at).flat().length + 1])));
  /** @param {{ runners: { energy: number }[] }} race */
  const energyOf = (race) => Object.fromEntries(race.runners.map((runner, at) => [at + 1, runner.energy]));
  /** @param {number} turn */
  const playedAt = (turn) => marks[turn - 1] - (turn === marks.length ? RUN_IN : 0);
  /** @param {Sprint.Card[]} cards */
  const cardsText = (cards) => cards.map((card) => words.cards[card]).join(", ");

  /** @param {number} mark @param {Rows} rows @returns {SprintStep & Told} */
  function at(mark, rows) {
    const left = marks[marks.length - 1] - mark;
    const where = left ? `${left} m to go` : "The finish";
    return { mark, where, rows, boxed: [], lanes: [], duration: 0, rest: 0 };
  }

  /** @param {Sprint.Position} view */
  function still(view) {
    const over = view.turn > marks.length;
    return { ...at(marks[view.turn - 2] ?? 0, view.rows), boxed: view.boxed, energy: over ? {} : energyOf(view) };
  }

  /** @param {Sprint.Position} view */
  function leadIn(view) {
    const text =
      view.turn === marks.length ? "Into the home straight!" : `The field runs on to ${playedAt(view.turn)} m.`;
    const lines = [{ text, yours: false }];
    if (view.turn === 1) return [{ ...still(view), lines, call: "On your marks", rest: 700 }];
    const duration = marks[1] - marks[0] > 100 ? 1900 : 1400;
    return [{ ...still(view), ...at(playedAt(view.turn), view.rows), lines, duration }];
  }

  /**
   * @param {Game} game
   * @param {Sprint.Event} event
   * @param {Sprint.Reading | null} played
   * @returns {Lesson | undefined}
   */
  function lessonOf(game, event, played) {
    if (event.kind === "Boxed") return { key: "square", text: "A black square on the track marks a boxed runner." };
    // You have read your own card, and a card that moves nobody is explained by its line every time.
    if (played?.kind !== "Play" || ("lane" in event && event.lane === cast.you)) return undefined;
    if (!played.joker && !("rows" in event) && event.kind !== "Refreshed") return undefined;
    const card = played.joker ? "joker" : played.card;
    const key = card.startsWith("overtake") ? "overtake" : card;
    return { key, text: `${words.cards[card]}: ${voice.hints(game)[card]}` };
  }

  /** @param {PlayedTurn} turn */
  function steps({ game, before, orders, events, after }) {
    const grouped = events.filter((event) => event.kind === "Grouped").map((event) => event.lanes);
    let [mark, rows, energy] = [playedAt(before.turn), grouped.length ? grouped : before.rows, energyOf(before)];
    /** @type {(SprintStep & Told)[]} */
    const made = grouped.length ? [{ ...at(mark, rows), call: "Go!", duration: 1800 }] : [];
    for (const event of /** @type {Sprint.Event[]} */ (events)) {
      if (event.kind === "Finished" && mark < marks[before.turn - 1]) {
        mark = marks[before.turn - 1];
        made.push({ ...at(mark, rows), duration: 900 }, { ...at(mark, rows), finish: true, rest: 400 });
      }
      const { text, why, lanes, against = [] } = sprintLine(event, cast);
      const order = "lane" in event && event.kind !== "Passed" ? orders[event.lane] : undefined;
      const yours = [...lanes, ...against].some((lane) => lane === cast.you);
      const moves = "rows" in event;
      if (moves) rows = event.rows;
      if ("lane" in event) energy = { ...energy, [event.lane]: after.runners[event.lane - 1].energy };
      const brief = event.kind === "Passed" || (event.kind === "Finished" && event.place > 1);
      made.push({
        ...at(mark, rows),
        lanes,
        energy: event.kind === "Finished" ? {} : energy,
        card: order,
        places: event.kind === "Finished" ? game.places(after) : placesIn(rows),
        boxed: event.kind === "Boxed" ? lanes : [],
        lines: [{ text, why, card: order, yours }],
        lesson: lessonOf(game, event, order ? sprintCards.read(order) : null),
        duration: moves ? 750 : 0,
        rest: (brief ? 350 : moves ? 600 : 950) + (yours ? 900 : 0),
      });
    }
    return made;
  }

  /** @param {PlayedTurn} turn */
  function recap({ before, events, after }) {
    const { you } = cast;
    if (!you) return "";
    const [was, now] = [placesIn(before.rows), placesIn(after.rows)];
    const place = voice.place(now, you);
    if (before.turn === 1) return `Your ${voice.counted(after.runners[you - 1].hand.length, "card")} put you ${place}.`;
    const passers = after.rows
      .flat()
      .filter((/** @type {Lane} */ lane) => was[lane] >= was[you] && now[lane] < now[you]);
    const boxed = events.some((event) => event.kind === "Boxed" && event.lane === you && event.stopped);
    const change = now[you] === was[you] ? "stayed" : now[you] < was[you] ? "moved up to" : "dropped to";
    const by = passers.length ? `, ${now[you] > was[you] ? "as" : "though"} ${who(passers)} went by` : "";
    return `You ${boxed ? "were boxed in, and " : ""}${change} ${place}${by}.`;
  }

  /** @param {Game} game @param {Sprint.Position} view */
  function lessons(game, { turn, rows, boxed, runners }) {
    const you = cast.you ?? 0;
    const lastTurns = sprintLegality.lastTurns(game.numbers);
    const last = (runners[you - 1]?.hand ?? []).filter((card) => lastTurns[card] === turn);
    const expiring = voice.listed(last.map((card) => words.cards[card]));
    /** @type {[boolean, string, string][]} */
    const all = [
      [turn === 1, "hand", "Here is a ready-made hand. Run with it, or tap cards to change it."],
      [
        boxed.includes(you),
        "boxed",
        "You are boxed: a runner ahead, another outside. You cannot overtake unless one moves first.",
      ],
      [turn > 1, "rows", "Runners side by side are a row. All pick a card at once, and the back row moves first."],
      [last.length > 0, `expiring-${turn}`, `This is the last turn for ${expiring}.`],
      [turn === marks.length, "finish", "The last card! After it, the rows cross the line in order."],
      [turn > 1 && rows[0].includes(you), "leading", "In front you move last, so an Overtake can win back the lead."],
    ];
    return all.filter(([matters]) => matters).map(([, key, text]) => ({ key, text }));
  }

  /** @param {Game} game @param {Sprint.Position} view @param {Order} order */
  function preview(game, view, order) {
    const { you } = cast;
    if (!you || view.turn === 1) return { text: "", step: still(view) };
    const { race, events } = game.resolve(sprintSupposed(view), { [you]: order });
    const now = view.turn === marks.length ? game.places(race) : placesIn(race.rows);
    const row = race.rows.find((/** @type {Lane[]} */ lanes) => lanes.includes(you));
    const moved = events.some((event) => "rows" in event);
    const boxed = events.find((event) => event.kind === "Boxed" && event.stopped);
    const next = row.length > 1 ? row : race.rows[race.rows.indexOf(row) + 1];
    const target = view.rows.findIndex((lanes) => lanes.includes(next?.[0]));
    /** @type {[number, number]} */
    const aim = row.length > 1 ? [target, row.length - 1] : [target - 0.5, 0];
    if (events.some((event) => event.kind === "StayedInFront")) {
      return { text: "You move last, so this answers anyone who goes by.", step: still(view) };
    }
    const outcome = boxed
      ? `stay boxed in: ${who(boxed.ahead)} is ahead, ${who(boxed.outside)} outside`
      : `${moved ? "go" : "stay"} ${voice.place(now, you)}`;
    const text = voice.plain(`If nobody else moves, you ${outcome}.`, cast);
    return { text, step: { ...still(view), aim: moved ? aim : undefined } };
  }

  /** @param {Sprint.Position} view @param {Lane} lane */
  function facts({ turn, boxed, runners }, lane) {
    if (turn === 1) return "";
    const { hand, cards_left, spent, energy, dipped } = runners[lane - 1];
    const state = [boxed.includes(lane) && "Boxed", energy && `${energy} energy saved`, dipped && "Will dip"];
    const holds = hand?.length ? `Holds ${cardsText(hand)}` : `${voice.counted(cards_left, "card")} left`;
    return [...state, holds, spent.length && `Spent ${cardsText(spent)}`].filter(Boolean).join(". ");
  }

  /** @param {PlayedTurn[]} turns @param {Lane} lane @returns {Sprint.Finished} */
  const finishOf = (turns, lane) =>
    turns[turns.length - 1].events.find((event) => event.kind === "Finished" && event.lanes.includes(lane));

  /** @param {PlayedTurn[]} turns @param {Lane} lane */
  function outcome(turns, lane) {
    /** @type {Record<string, string>} */
    const close = { dip: "on the dip", "outside-dip": "dipped", "dead-heat": "dead heat", inside: "on the inside" };
    const cards = voice.counted(turns[0].after.runners[lane - 1].hand.length, "card");
    return { mark: close[finishOf(turns, lane).how] ?? "", note: `Took ${cards}` };
  }

  /**
   * A card, with whatever made it stronger.
   * @param {PlayedTurn} turn
   * @param {Lane} lane
   */
  function effort({ before, orders }, lane) {
    const { energy } = before.runners[lane - 1];
    return energy ? `${orders[lane]} and ${energy} saved energy` : orders[lane];
  }

  /**
   * Who went past you on the last turn, and how far your own card took you.
   * @param {PlayedTurn} turn
   * @param {Lane} you
   */
  function lastEffort(turn, you) {
    const events = /** @type {Sprint.Event[]} */ (turn.events);
    /** @param {Sprint.Event} event */
    const passedBy = (event) =>
      event.kind === "Overtook" ? event.passed.flatMap((row) => row.lanes) : event.kind === "WentClear" ? event.of : [];
    const passers = events.flatMap((event) => ("lane" in event && passedBy(event).includes(you) ? [event.lane] : []));
    const own = events.filter((event) => "lane" in event && event.lane === you);
    const passed = own.flatMap(passedBy);
    let deed = "you made no move";
    if (own.some((event) => event.kind === "Boxed" && event.stopped)) deed = "you were boxed in";
    else if (passed.length)
      deed = `your ${effort(turn, you)} took you past ${passed.length > 2 ? `${passed.length} runners` : who(passed)}, but no further`;
    else if (own.some((event) => "rows" in event))
      deed = `your ${effort(turn, you)} only drew you alongside the next row`;
    const went = passers.length > 2 ? `${passers.length} runners` : who(passers);
    return `On the last turn ${passers.length ? `${went} went by, and ` : ""}${deed}.`;
  }

  /** @param {PlayedTurn[]} turns */
  function verdict(turns) {
    const last = turns[turns.length - 1];
    const winner = last.events.find((event) => event.kind === "Finished").lanes[0];
    const since = turns.map((turn) => turn.after.rows[0].includes(winner)).lastIndexOf(false) + 1;
    const taken = turns[since];
    const how = taken.before.rows[0].includes(winner) || !taken.orders[winner] ? "" : `, with ${effort(taken, winner)}`;
    const when = taken === last ? `the last turn${how}` : `turn ${since + 1}${how}, and stayed there`;
    const lead = since ? `reached the front on ${when}.` : "led from gun to line.";
    const told = [[does(winner, lead), sprintLine(finishOf(turns, winner), cast).why].join(" ").trim()];
    const { you } = cast;
    if (you && you !== winner) {
      const places = turns.map((turn) => placesIn(turn.after.rows));
      const best = places.map((place) => place[you]).lastIndexOf(Math.min(...places.map((place) => place[you])));
      const boxed = turns.filter((turn) =>
        turn.events.some((event) => event.kind === "Boxed" && event.lane === you && event.stopped),
      );
      const story = [
        best < turns.length - 1 && `You were ${voice.place(places[best], you)} at ${marks[best]} m.`,
        boxed.length && `Being boxed in cost you ${voice.counted(boxed.length, "card")}.`,
        lastEffort(last, you),
        sprintLine(finishOf(turns, you), cast).why,
      ];
      told.push(story.filter(Boolean).join(" "));
    }
    return told;
  }

  return {
    scene(stage) {
      stage.dataset.metres = String(words.starts[distance]);
      return sprintScene(stage, cast);
    },
    title: ({ turn }) => `Turn ${turn} of ${marks.length}`,
    places: (view) => (view.turn > 1 ? placesIn(view.rows) : {}),
    ...{ still, leadIn, steps, recap, lessons, preview, facts, outcome, verdict },
  };
}

/** A race that fits a view, in which any hand that is secret could hold any card. @param {Sprint.Position} view */
function sprintSupposed({ turn, rows, runners }) {
  return { turn, rows, runners: runners.map((runner) => ({ ...runner, hand: runner.hand ?? sprintCards.DECK })) };
}

games.register("sprint-finish", { telling: (setup, cast) => sprintTelling(setup.game, cast) });

"use strict";

/** What is worth saying of a turn or a race, as claims that its events bear out. sentences.js finds their words. */
const sprintClaims = (() => {
  /** @param {Rows} rows @returns {Sprint.Places} */
  const placesIn = (rows) =>
    Object.fromEntries(rows.flatMap((row, at) => row.map((lane) => [lane, rows.slice(0, at).flat().length + 1])));

  /** @param {PlayedTurn} turn @param {Lane} lane @returns {Sprint.Finished} */
  const finishOf = ({ events }, lane) => events.find((one) => one.kind === "Finished" && one.lanes.includes(lane));
  /** @param {PlayedTurn} turn @param {Lane} lane */
  const wasBoxed = ({ events }, lane) => events.some((one) => one.kind === "Boxed" && one.lane === lane && one.stopped);
  /** @param {PlayedTurn} turn @returns {Sprint.Claim | undefined} */
  const ruling = ({ before, events }) =>
    events.some((one) => one.kind === "Overruled") ? { kind: "RuledOn", turn: before.turn } : undefined;
  /** @param {PlayedTurn} turn @param {{ lane: Lane, effort: Sprint.Effort | null }} move @returns {Sprint.Means} */
  const meansOf = ({ orders }, { lane, effort }) => ({ order: orders[lane], energy: effort?.energy ?? 0 });
  /** @param {(Sprint.Claim | false | undefined)[]} claims */
  const made = (...claims) => claims.flatMap((claim) => claim || []);

  /**
   * The front row once the cards are chosen, and again after every move. A lead can be lost and won back within a turn.
   * @param {PlayedTurn[]} turns
   * @returns {{ front: Lane[], turn: PlayedTurn, event: any }[]}
   */
  const frontRows = (turns) =>
    turns.flatMap((turn) =>
      turn.events
        .filter((event) => event.rows || (event.kind === "Grouped" && event.row === 1))
        .map((event) => ({ front: event.rows?.[0] ?? event.lanes, turn, event })),
    );

  /** How the winner came to the front for the last time. @param {PlayedTurn[]} turns @param {Lane} lane @returns {Sprint.Lead} */
  function lead(turns, lane) {
    const moments = frontRows(turns);
    const alone = moments[moments.length - 1].front.length === 1;
    const leads = (/** @type {Lane[]} */ front) => front.includes(lane) && (!alone || front.length === 1);
    const since = moments.map(({ front }) => leads(front)).lastIndexOf(false) + 1;
    if (since === 0) return { lane, alone, how: "from the gun" };
    const { turn, event } = moments[since];
    if (event.kind === "Overruled") return { lane, alone, how: "by ruling", turn: turn.before.turn };
    const how = event.kind === "WentClear" ? "went clear" : leads(turn.before.rows[0]) ? "won back" : "took";
    return { lane, alone, how, turn: turn.before.turn, means: meansOf(turn, event) };
  }

  /** @param {Sprint.Event} event @returns {Lane[]} */
  function passedIn(event) {
    if (event.kind === "Overtook") return event.passed.flatMap((row) => row.lanes);
    return event.kind === "WentClear" ? event.of : [];
  }

  /** @param {PlayedTurn} turn @param {any} event One of the runner's own. @returns {Sprint.Deed | undefined} */
  function deedIn(turn, event) {
    if (event.kind === "Boxed" && event.stopped) return { what: "was boxed" };
    if (!event.rows) return undefined;
    const [passed, means] = [passedIn(event), meansOf(turn, event)];
    if (passed.length) return { what: "passed", others: passed, means };
    return { what: "drew alongside", others: event.beside ?? event.stopped_by.lanes, means };
  }

  /** In the order in which they happened. @param {PlayedTurn} turn @param {Lane} lane @returns {Sprint.Deed[]} */
  function deeds(turn, lane) {
    const { events } = turn;
    /** @param {any[]} some @returns {Sprint.Deed[]} */
    function passing(some) {
      const by = some.filter((event) => passedIn(event).includes(lane)).map((event) => event.lane);
      return by.length ? [{ what: "was passed", by }] : [];
    }
    for (const [at, event] of events.entries()) {
      const own = event.lane === lane && deedIn(turn, event);
      if (own) return [...passing(events.slice(0, at)), own, ...passing(events.slice(at))];
    }
    return [{ what: "made no move" }, ...passing(events)];
  }

  /** What one turn did for a runner. @param {PlayedTurn} turn @param {Lane} lane */
  function ofTurn(turn, lane) {
    const { game, before, after } = turn;
    const [ruled, finished] = [ruling(turn), finishOf(turn, lane)];
    const boxed = wasBoxed(turn, lane) && { kind: /** @type {const} */ ("WasBoxed"), lane };
    if (finished) {
      return made(
        boxed,
        ruled,
        { kind: "Finished", lane, places: game.places(after) },
        { kind: "SettledInRow", finished },
      );
    }
    const [was, now] = [placesIn(before.rows), placesIn(after.rows)];
    if (before.turn === 1) {
      return made(ruled ?? { kind: "Chose", lane, cards: after.runners[lane - 1].hand.length, places: now });
    }
    const others = rules.lanes(after.runners.length).filter((one) => was[one] >= was[lane] && now[one] < now[lane]);
    const gotAhead = others.length > 0 && { kind: /** @type {const} */ ("GotAhead"), lane, others };
    return made(boxed, ruled ?? gotAhead, { kind: "Placed", lane, was, now });
  }

  /** How a race was won. @param {PlayedTurn[]} turns */
  function ofWin(turns) {
    const last = turns[turns.length - 1];
    /** @type {Sprint.Finished} */
    const finished = last.events.find((event) => event.kind === "Finished");
    const { lanes } = finished;
    const won = lanes.length === 1 && lead(turns, lanes[0]);
    const isTold = won && won.how === "by ruling" && won.turn === turns.length;
    return made(won ? { kind: "Led", ...won } : { kind: "DeadHeat", lanes }, !isTold && ruling(last), {
      kind: "SettledInRow",
      finished,
    });
  }

  /** How it went for a runner who did not win. @param {PlayedTurn[]} turns @param {Lane} lane */
  function ofDefeat(turns, lane) {
    const last = turns[turns.length - 1];
    const finished = finishOf(last, lane);
    if (finished.place === 1) return [];
    const places = turns.map((turn) => placesIn(turn.after.rows));
    const own = places.map((place) => place[lane]);
    const best = own.lastIndexOf(Math.min(...own));
    const cards = turns.filter((turn) => wasBoxed(turn, lane)).length;
    return made(
      best < turns.length - 1 && { kind: "BestPlace", lane, turn: best + 1, places: places[best] },
      cards > 0 && { kind: "LostCards", lane, cards },
      { kind: "LastTurn", lane, deeds: deeds(last, lane) },
      { kind: "SettledInRow", finished },
    );
  }

  return { placesIn, finishOf, ofTurn, ofWin, ofDefeat };
})();

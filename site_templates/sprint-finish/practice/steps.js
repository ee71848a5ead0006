"use strict";

/** Sprint Finish's turns as steps for its scene to draw, each with its lines. */
class SprintSteps {
  /** The last cards are played this many metres out, so that the field then runs for the line. */
  static #RUN_IN = 30;

  /** @param {number[]} marks Where each turn ends. @param {Cast} cast */
  constructor(marks, cast) {
    this.marks = marks;
    this.cast = cast;
  }

  /** @param {{ runners: { energy: number }[] }} race */
  static #energyOf(race) {
    return Object.fromEntries(race.runners.map((runner, at) => [at + 1, runner.energy]));
  }

  /** @param {number} turn */
  #playedAt(turn) {
    return this.marks[turn - 1] - (turn === this.marks.length ? SprintSteps.#RUN_IN : 0);
  }

  /** @param {number} mark @param {Rows} rows @returns {SprintStep & Told} */
  #at(mark, rows) {
    const left = this.marks[this.marks.length - 1] - mark;
    const where = left ? `${left} m to go` : "The finish";
    return { mark, where, rows, boxed: [], lanes: [], duration: 0, rest: 0 };
  }

  /** @param {Sprint.Position} view */
  still(view) {
    const energy = view.turn > this.marks.length ? {} : SprintSteps.#energyOf(view);
    return { ...this.#at(this.marks[view.turn - 2] ?? 0, view.rows), boxed: view.boxed, energy };
  }

  /** @param {Sprint.Position} view */
  leadIn(view) {
    const { marks } = this;
    const mark = this.#playedAt(view.turn);
    const text = view.turn === marks.length ? "Into the home straight!" : `The field runs on to ${mark} m.`;
    const lines = [{ text, yours: false }];
    if (view.turn === 1) return [{ ...this.still(view), lines, call: "On your marks", rest: 700 }];
    const duration = marks[1] - marks[0] > 100 ? 1900 : 1400;
    return [{ ...this.still(view), ...this.#at(mark, view.rows), lines, duration }];
  }

  /** @param {PlayedTurn} turn */
  of(turn) {
    const { before, events, after } = turn;
    const grouped = events.filter((event) => event.kind === "Grouped").map((event) => event.lanes);
    const line = this.marks[before.turn - 1];
    let mark = this.#playedAt(before.turn);
    let rows = grouped.length ? grouped : before.rows;
    let energy = SprintSteps.#energyOf(before);
    /** @type {(SprintStep & Told)[]} */
    const steps = grouped.length ? [{ ...this.#at(mark, rows), call: "Go!", duration: 1800 }] : [];
    for (const event of /** @type {Sprint.Event[]} */ (events)) {
      if (event.kind === "Finished" && mark < line) {
        [mark, energy] = [line, {}];
        steps.push({ ...this.#at(mark, rows), duration: 900 }, { ...this.#at(mark, rows), finish: true, rest: 400 });
      }
      if ("rows" in event) rows = event.rows;
      if ("lane" in event) energy = { ...energy, [event.lane]: after.runners[event.lane - 1].energy };
      steps.push({ ...this.#at(mark, rows), energy, ...this.#told(turn, event, rows) });
    }
    return steps;
  }

  /** @param {PlayedTurn} turn @param {Sprint.Event} event @param {Rows} rows As they stand after it. */
  #told(turn, event, rows) {
    const { game, orders, after } = turn;
    const { you } = this.cast;
    const { text, why, lanes, against = [] } = sprintLines.line(event, turn, this.cast);
    const card = "lane" in event && event.kind !== "Passed" ? orders[event.lane] : undefined;
    const yours = [...lanes, ...against].some((lane) => lane === you);
    const moves = "rows" in event;
    const brief = event.kind === "Passed" || (event.kind === "Finished" && event.place > 1);
    return {
      lanes,
      card,
      places: event.kind === "Finished" ? game.places(after) : sprintClaims.placesIn(rows),
      boxed: event.kind === "Boxed" ? lanes : [],
      lines: [{ text, why, card, yours }],
      lesson: sprintTips.onMove(game, event, card, you),
      duration: moves ? 750 : 0,
      rest: (brief ? 350 : moves ? 600 : 950) + (yours ? 900 : 0),
    };
  }

  /** The field at rest, with a mark on the spot that a runner would move to. @param {Sprint.Position} view @param {Lane} lane @param {Rows} after */
  aiming(view, lane, after) {
    const index = after.findIndex((row) => row.includes(lane));
    const isShared = after[index].length > 1;
    const neighbour = after[isShared ? index : index + 1][0];
    const row = view.rows.findIndex((lanes) => lanes.includes(neighbour));
    /** @type {[number, number]} */
    const aim = isShared ? [row, after[index].length - 1] : [row - 0.5, 0];
    return { ...this.still(view), aim };
  }
}

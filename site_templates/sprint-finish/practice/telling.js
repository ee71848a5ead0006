"use strict";

/**
 * Sprint Finish as the browser shows it.
 * @implements {Telling<Sprint.Position, SprintStep>}
 */
class SprintTelling {
  #steps;

  /** @param {string} distance @param {Cast} cast */
  constructor(distance, cast) {
    this.distance = distance;
    this.cast = cast;
    this.marks = sprintFinish.marks(distance);
    this.#steps = new SprintSteps(this.marks, cast);
  }

  /** @param {HTMLElement} stage */
  scene(stage) {
    stage.dataset.metres = String(gameWords["sprint-finish"].starts[this.distance]);
    return new SprintScene(stage, this.cast).draw;
  }

  /** @param {Sprint.Position} view */
  title = (view) => `Turn ${view.turn} of ${this.marks.length}`;
  /** @param {Sprint.Position} view */
  places = (view) => (view.turn > 1 ? sprintClaims.placesIn(view.rows) : {});
  /** @param {Sprint.Position} view */
  still = (view) => this.#steps.still(view);
  /** @param {Sprint.Position} view */
  leadIn = (view) => this.#steps.leadIn(view);
  /** @param {PlayedTurn} turn */
  steps = (turn) => this.#steps.of(turn);

  /** @param {PlayedTurn} turn */
  recap(turn) {
    const { you } = this.cast;
    return you ? sprintSentences.paragraph(sprintClaims.ofTurn(turn, you), this.cast, this.marks) : "";
  }

  /** @param {Game} game @param {Sprint.Position} view */
  lessons(game, view) {
    const { you } = this.cast;
    return you ? sprintTips.beforeOrder({ game, view, lane: you }) : [];
  }

  /** @param {Game} game @param {Sprint.Position} view @param {Order} order */
  preview(game, view, order) {
    const { you } = this.cast;
    if (!you || view.turn === 1) return { text: "", step: this.still(view) };
    const { text, rows } = sprintTips.ifAlone({ game, view, lane: you }, order, this.cast);
    return { text, step: rows ? this.#steps.aiming(view, you, rows) : this.still(view) };
  }

  /** @param {Sprint.Position} view @param {Lane} lane */
  facts({ turn, boxed, runners }, lane) {
    if (turn === 1) return "";
    const { hand, cards_left, spent, energy, dipped } = runners[lane - 1];
    const named = (/** @type {Sprint.Card[]} */ cards) => cards.map(sprintLines.cardName).join(", ");
    const state = [boxed.includes(lane) && "Boxed", energy && `${energy} energy saved`, dipped && "Will dip"];
    const holds = hand?.length ? `Holds ${named(hand)}` : `${voice.counted(cards_left, "card")} left`;
    return [...state, holds, spent.length && `Spent ${named(spent)}`].filter(Boolean).join(". ");
  }

  /** @param {PlayedTurn[]} turns @param {Lane} lane */
  outcome(turns, lane) {
    /** @type {Record<string, string>} */
    const close = { dip: "on the dip", "outside-dip": "dipped", "dead-heat": "dead heat", inside: "on the inside" };
    const { how } = sprintClaims.finishOf(turns[turns.length - 1], lane);
    const cards = voice.counted(turns[0].after.runners[lane - 1].hand.length, "card");
    return { mark: close[how] ?? "", note: `Ran with ${cards}` };
  }

  /** @param {PlayedTurn[]} turns */
  verdict(turns) {
    const { you } = this.cast;
    return [sprintClaims.ofWin(turns), you ? sprintClaims.ofDefeat(turns, you) : []]
      .map((claims) => sprintSentences.paragraph(claims, this.cast, this.marks))
      .filter(Boolean);
  }
}

/** A race that fits a view, in which any hand that is secret could hold any card. @param {Sprint.Position} view */
function sprintSupposed({ turn, rows, runners }) {
  return { turn, rows, runners: runners.map((runner) => ({ ...runner, hand: runner.hand ?? sprintCards.DECK })) };
}

games.register("sprint-finish", { telling: (setup, cast) => new SprintTelling(setup.game, cast) });

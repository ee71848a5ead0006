"use strict";

/**
 * The 100 m as the browser shows it.
 * @implements {Telling<Hundred.Race, HundredStep>}
 */
class HundredTelling {
  /** @param {Cast} cast */
  constructor(cast) {
    this.cast = cast;
  }

  /** @param {HTMLElement} stage */
  scene = (stage) => new HundredScene(stage, this.cast).draw;
  places = hundredClaims.places;
  still = hundredSteps.still;
  leadIn = hundredSteps.leadIn;
  lessons = hundredTips;
  /** @param {PlayedTurn} turn */
  steps = (turn) => hundredSteps.of(turn, this.cast);
  /** @param {PlayedTurn} turn */
  recap = (turn) => hundredSentences.paragraph(hundredClaims.ofTurn(turn, this.cast.you), this.cast);

  /** @param {Hundred.Race} race */
  title({ stage, recalls }) {
    if (stage === "start" && recalls) return `Start ${recalls + 1}`;
    return { start: "The start", pu: "To 40 m", tactic: "The last 60 m", finished: "" }[stage];
  }

  /** Every order depends too much on the others' for a preview to mean anything. @param {Game} _ @param {Hundred.Race} race */
  preview(_, race) {
    return { text: "", step: this.still(race) };
  }

  /** @param {Hundred.Race} race @param {Lane} lane */
  facts(race, lane) {
    const { exact, falseStarts } = hundredLines;
    const { false_starts: count, delay, pace, times } = race.runners[lane - 1];
    if (race.disqualified.includes(lane)) return "Disqualified";
    if (race.stage === "start") return count ? `Has made ${falseStarts(count)}` : "";
    if (race.stage === "pu") return delay ? `Lost ${exact(delay)} s at the start` : "Away with the gun";
    return `40 m in ${exact(times[1])} s, at a pace of ${exact(pace)} s`;
  }

  /** @param {PlayedTurn[]} turns @param {Lane} lane */
  outcome(turns, lane) {
    const { after } = turns[turns.length - 1];
    if (after.disqualified.includes(lane)) {
      return { mark: "DQ", note: `Made ${hundredLines.falseStarts(after.runners[lane - 1].false_starts)}` };
    }
    const [start, pu, tactic] = turns.slice(-3).map((turn) => turn.orders[lane] ?? turn.game.defaultOrder(turn.before));
    const times = hundredOpening.running(after).map((one) => hundredClaims.timeOf(after, one));
    const mark = hundredLines.clock(hundredClaims.timeOf(after, lane), times);
    return { mark, note: `Start ${start}, P.U. ${pu}, ${tactic}` };
  }

  /** @param {PlayedTurn[]} turns */
  verdict(turns) {
    const paragraphs = hundredClaims.ofRace(turns, this.cast);
    return paragraphs.map((claims) => hundredSentences.paragraph(claims, this.cast)).filter(Boolean);
  }
}

games.register("hundred-metres", { telling: (_, cast) => new HundredTelling(cast) });

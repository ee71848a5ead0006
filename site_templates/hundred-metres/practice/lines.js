"use strict";

/** The 100 m's times and events in words. */
const hundredLines = (() => {
  /** Thousandths, and the thirds that a burst can leave. @param {Hundred.Ticks} ticks */
  function exact(ticks) {
    const size = Math.abs(ticks);
    return `${ticks < 0 ? "−" : ""}${(Math.floor(size / 3) / 1000).toFixed(3)}${["", "⅓", "⅔"][size % 3]}`;
  }

  /**
   * In thousandths, or finer where that would hide who was ahead.
   * @param {Hundred.Ticks} time
   * @param {Hundred.Ticks[]} among
   */
  function clock(time, among) {
    const apart = new Set(among.map((one) => Math.round(one / 3))).size === new Set(among).size;
    return (time / hundredRunIn.SECOND).toFixed(apart ? 3 : 4);
  }

  /** As in "two false starts". @param {number} count */
  const falseStarts = (count) => `${["one", "two", "three"][count - 1]} false start${count > 1 ? "s" : ""}`;

  /** Counted from 1. @param {Hundred.Race} race */
  const turnOf = ({ stage, recalls }) => recalls + ["start", "pu", "tactic"].indexOf(stage) + 1;

  /** @typedef {{ text: string, why?: string, card?: string }} Words */
  /** @typedef {ReturnType<typeof voice.addressing>} Speaker */

  /** @param {Hundred.Event & { kind: "Started" }} event @param {Speaker} speaker @returns {Words} */
  function started({ lane, number, highest, delay }, { does }) {
    return {
      text: does(lane, delay ? `lose[s] ${exact(delay)} s.` : "[is|are] away with the gun."),
      why: number < highest ? `${number} is ${highest - number} below the highest pick.` : "Nobody picked higher.",
      card: `Start ${number}`,
    };
  }

  /** @param {Hundred.Event & { kind: "PickedUp" }} event @param {PlayedTurn} turn @param {Speaker} speaker @returns {Words} */
  function pickedUp({ lane, pu, position, base, delay, pace }, { events }, { does }) {
    const slowest = events.some((other) => other.base < base) ? ", which is the slowest," : "";
    const rank = position === 1 ? `lowest pick${slowest}` : `${voice.ordinal(position)} lowest pick`;
    const late = delay ? `, plus ${exact(delay)} s lost at the start` : "";
    return {
      text: does(lane, `reach[es] 30 m in ${exact(base + delay)} s.`),
      why: `The ${rank} takes ${exact(base)} s${late}. The next 10 m takes ${exact(pace)} s.`,
      card: `P.U. ${pu}`,
    };
  }

  /** @param {Hundred.Event & { kind: "RanBlock" }} event @param {PlayedTurn} turn @param {Speaker} speaker @returns {Words} */
  function ranBlock({ lane, mark, changes, pace }, { orders }, { whose }) {
    const { causes } = gameWords["hundred-metres"];
    const each = changes.filter(([, by]) => by).map(([cause, by]) => `${by < 0 ? "" : "+"}${exact(by)} ${causes[cause]}`);
    return {
      text: `${whose(lane)} pace from ${mark - 10} m is ${exact(pace)} s.`,
      why: `${each.join(", ")}.`,
      card: mark === 50 ? orders[lane] : undefined,
    };
  }

  /** @param {Hundred.Finished} event @param {PlayedTurn} turn @param {Speaker} speaker @returns {Words} */
  function finished({ lanes, place, time }, { events }, { does }) {
    const times = events.filter((one) => one.kind === "Finished").map((one) => one.time);
    const alone = place === 1 ? "win[s]" : `[is|are] ${voice.ordinal(place)}`;
    const deed = lanes.length > 1 ? `dead-heat for ${voice.ordinal(place)}` : alone;
    return { text: does(lanes, `${deed} in ${clock(time, times)} s.`) };
  }

  /** @param {Hundred.Event} event @param {PlayedTurn} turn @param {Speaker} speaker @returns {Words} */
  function wordsFor(event, turn, speaker) {
    const { who, does, whose } = speaker;
    const { false_starts_out: allowed, burst_fade: fade } = turn.game.numbers;
    switch (event.kind) {
      case "FalseStart": {
        const why = `${event.number} is ${event.number - event.next_highest} above the next number. The field is recalled.`;
        return { text: does(event.lane, "false-start[s]!"), why };
      }
      case "Disqualified":
        return {
          text: does(event.lane, "[is|are] disqualified."),
          why: `That is the penalty for ${falseStarts(allowed)}.`,
        };
      case "Started":
        return started(event, speaker);
      case "PickedUp":
        return pickedUp(event, turn, speaker);
      case "RanBlock":
        return ranBlock(event, turn, speaker);
      case "Overtook":
        return { text: does(event.lane, `overtake[s] ${who(event.passed)} on the way to ${event.mark} m.`) };
      case "BurstFailed": {
        const fading = fade ? `, so each further 10 m adds ${exact(fade)} s to the pace` : "";
        return {
          text: `${whose(event.lane)} burst fails at ${event.mark} m.`,
          why: `The last 10 m brought no overtake${fading}.`,
        };
      }
      case "Responded":
        return {
          text: does(event.lane, `respond[s] at ${event.mark} m.`),
          why: "Being overtaken starts a burst to the line.",
        };
      case "Finished":
        return finished(event, turn, speaker);
    }
  }

  /** @param {Hundred.Event} event @param {PlayedTurn} turn @param {Cast} cast @returns {Line} */
  function line(event, turn, cast) {
    const lanes = "lanes" in event ? event.lanes : [event.lane, ...(event.kind === "Overtook" ? event.passed : [])];
    const words = wordsFor(event, turn, voice.addressing(cast, turnOf(turn.before)));
    return { ...words, yours: lanes.some((lane) => lane === cast.you) };
  }

  return { exact, clock, falseStarts, turnOf, line };
})();

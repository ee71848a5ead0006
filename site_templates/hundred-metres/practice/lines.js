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

  /** @param {Hundred.Event} event @param {PlayedTurn} turn @param {Cast} cast @returns {Line} */
  function line(event, { events, orders }, cast) {
    const { who, does, whose } = voice.addressing(cast);
    const lanes = "lanes" in event ? event.lanes : [event.lane, ...(event.kind === "Overtook" ? event.passed : [])];
    /** @param {string} text @param {string} [why] @param {string} [card] */
    const said = (text, why, card) => ({ text, why, card, yours: lanes.some((lane) => lane === cast.you) });
    switch (event.kind) {
      case "FalseStart": {
        const why = `${event.number} is ${event.number - event.next_highest} above anyone else's number. The field is recalled.`;
        return said(does(event.lane, "false-start[s]!"), why);
      }
      case "Disqualified":
        return said(does(event.lane, "[is|are] disqualified."), "That was a second false start.");
      case "Started": {
        const below = `${event.number} is ${event.highest - event.number} below the highest pick.`;
        const deed = event.delay ? `lose[s] ${exact(event.delay)} s.` : "[is|are] away with the gun.";
        return said(does(event.lane, deed), event.delay ? below : "Nobody picked higher.", `Start ${event.number}`);
      }
      case "PickedUp": {
        const rank =
          event.position === 1 ? "lowest pick, which is the slowest," : `${voice.ordinal(event.position)} lowest pick`;
        const late = event.delay ? `, plus ${exact(event.delay)} s lost at the start` : "";
        const why = `The ${rank} takes ${exact(event.base)} s${late}. Then each 10 m takes ${exact(event.pace)} s.`;
        return said(
          does(event.lane, `reach[es] 30 m in ${exact(event.base + event.delay)} s.`),
          why,
          `P.U. ${event.pu}`,
        );
      }
      case "RanBlock": {
        const { causes } = gameWords["hundred-metres"];
        const changes = event.changes.map(([cause, by]) => `${by < 0 ? "" : "+"}${exact(by)} ${causes[cause]}`);
        const text = `${whose(event.lane)} pace from ${event.mark - 10} m is ${exact(event.pace)} s.`;
        return said(text, `${changes.join(", ")}.`, event.mark === 50 ? orders[event.lane] : undefined);
      }
      case "Overtook":
        return said(does(event.lane, `overtake[s] ${who(event.passed)} on the way to ${event.mark} m.`));
      case "BurstFailed":
        return said(
          `${whose(event.lane)} burst fails at ${event.mark} m.`,
          "With no overtake, each 10 m will be slower.",
        );
      case "Responded":
        return said(does(event.lane, `respond[s] at ${event.mark} m.`), "Being overtaken starts a burst to the line.");
      case "Finished": {
        const time = clock(
          event.time,
          events.filter((one) => one.kind === "Finished").map((one) => one.time),
        );
        const alone = event.place === 1 ? "win[s]" : `[is|are] ${voice.ordinal(event.place)}`;
        return said(
          does(lanes, `${lanes.length > 1 ? `dead-heat for ${voice.ordinal(event.place)}` : alone} in ${time} s.`),
        );
      }
    }
  }

  return { exact, clock, line };
})();

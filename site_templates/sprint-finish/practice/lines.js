"use strict";

/** Sprint Finish's events in words, each with its reason. */
const sprintLines = (() => {
  /** @typedef {ReturnType<typeof voice.addressing> & { game: Game, isLast: boolean }} Speaker */

  /** @param {Sprint.Effort | null} effort @param {Speaker} speaker */
  function strength(effort, { who, game }) {
    if (!effort) return "";
    const { hold_line_cost: held, pace_cost: paced } = game.numbers;
    const parts = [
      effort.energy && `plus ${effort.energy} for saved energy`,
      held && effort.holders.length && `less ${held} for ${who(effort.holders)} holding the line in the same row`,
      paced && effort.pacers.length && `less ${paced} for the pace set by ${who(effort.pacers)}`,
    ].filter(Boolean);
    return parts.length ? `Strength ${effort.printed}, ${parts.join(", ")}, makes ${effort.strength}.` : "";
  }

  /** @param {Sprint.Hurdle} hurdle @param {Speaker} speaker */
  function cost({ lanes, cost, holders, pacers }, { who, game }) {
    const guards = [
      game.numbers.hold_line_cost && holders.length && `${who(holders)} holding the line`,
      game.numbers.pace_cost && pacers.length && `${who(pacers)} setting the pace`,
    ].filter(Boolean);
    return `Passing ${who(lanes)} costs ${cost}${guards.length ? `, with ${guards.join(" and ")}` : ""}.`;
  }

  /** @param {Sprint.Event & { kind: "Overtook" }} event @param {Speaker} speaker */
  function overtaking({ effort, passed, stopped_by: stop }, speaker) {
    const { who } = speaker;
    const deeds = passed.length ? [`overtake[s] ${who(passed.flatMap((hurdle) => hurdle.lanes))}`] : [];
    if (stop) deeds.push(`${passed.length ? "" : "only "}draw[s] alongside ${who(stop.lanes)}`);
    const hurdles = stop ? [...passed, stop] : passed;
    const costs = hurdles.filter((hurdle) => hurdle.cost > 1).map((hurdle) => cost(hurdle, speaker));
    const sum = strength(effort, speaker) || `Strength ${effort.strength}.`;
    return {
      deed: `${deeds.join(", then ")}.`,
      why: [sum, ...(costs.length ? costs : ["Each row passed costs 1."])].join(" "),
      against: hurdles.flatMap((hurdle) => hurdle.lanes),
    };
  }

  /** @param {Game} game */
  function pacing({ rulings, numbers: { pace_cost: cost } }) {
    if (!cost) return "";
    if (rulings.increase_pace === "field") return `Every Overtake loses ${cost} this turn.`;
    return `Passing the pacer's row costs ${cost} more this turn.`;
  }

  /** @param {number} energy */
  const saving = (energy) => (energy ? `That makes ${energy} saved for the next card.` : "");

  /**
   * @param {Extract<Sprint.Event, { lane: Lane }>} event @param {Speaker} speaker
   * @returns {{ deed: string, why?: string, against?: Lane[] }}
   */
  function deedOf(event, speaker) {
    const { who, game, isLast } = speaker;
    const held = game.numbers.hold_line_cost;
    const why = "effort" in event ? strength(event.effort, speaker) : "";
    switch (event.kind) {
      case "Overtook":
        return overtaking(event, speaker);
      case "MovedAlongside":
        return { deed: `${event.effort ? "can only move" : "move[s]"} alongside ${who(event.beside)}.`, why };
      case "WentClear":
        return { deed: `go[es] clear of ${who(event.of)}.`, why, against: event.of };
      case "StayedInFront":
        return { deed: "stay[s] in the front row.", why: (event.effort?.strength ?? 1) > 0 ? "Nobody is ahead." : why };
      case "Boxed": {
        const loss = event.stopped ? "the card does nothing" : "any saved energy is lost";
        return {
          deed: "[is|are] boxed in.",
          why: `With ${who(event.ahead)} ahead and ${who(event.outside)} outside, ${loss}.`,
        };
      }
      case "HeldLine":
        return { deed: "hold[s] the line.", why: held ? `Passing that row costs ${held} more this turn.` : "" };
      case "IncreasedPace":
        return { deed: "increase[s] the pace.", why: pacing(game) };
      case "SavedEnergy":
        return { deed: "save[s] energy.", why: isLast ? "" : saving(event.energy) };
      case "WastedEnergy":
        return { deed: `lose[s] ${event.energy} saved energy.`, why: "That card cannot use it." };
      case "Refreshed":
        return { deed: `take[s] back ${voice.listed(event.cards.map(cardName))}.` };
      case "Dipped":
        return { deed: "get[s] ready to dip.", why: "At a level finish, that beats anyone who has not dipped." };
      case "Passed":
        return { deed: event.cards_left ? "play[s] no card." : "[has|have] no card left." };
    }
  }

  /** @param {Sprint.Card} card */
  const cardName = (card) => gameWords["sprint-finish"].cards[card];

  /** What settled a place within its row, if the row was shared. @param {Sprint.Finished} finished @param {Cast} cast */
  function whyPlaced({ how, level_with }, cast) {
    const others = voice.addressing(cast).who(level_with);
    return {
      clear: "",
      dip: `Level with ${others}, and ahead on the dip.`,
      "outside-dip": "Between two dips, the inside one wins.",
      "out-dipped": `Level, but out-dipped by ${others}.`,
      "dead-heat": level_with.length ? `Level, but out-dipped by ${others}.` : "Level, with no dip between them.",
      inside: `Level with ${others}, and the nearest to the inside without a dip.`,
      outside: `Level with ${others}, and a level finish goes to the inside.`,
    }[how];
  }

  /**
   * @param {Sprint.Event} event @param {PlayedTurn} turn @param {Cast} cast
   * @returns {{ text: string, why?: string, lanes: Lane[], against?: Lane[] }} Who did it, and to whom.
   */
  function line(event, { game, before, after }, cast) {
    const speaker = { ...voice.addressing(cast, before.turn), game, isLast: !game.toMove(after).length };
    const { who, does } = speaker;
    if (event.kind === "Overruled") {
      // One at a time, since `who` would put you first in your row.
      const rows = event.rows.map((row) => voice.listed(row.map(who)));
      return { text: `By the GM's ruling the rows are: ${rows.join(" / ")}.`, lanes: [] };
    }
    if (event.kind === "Grouped") {
      const where = event.row === 1 ? "the fewest, and lead[s]" : `and run[s] in row ${event.row}`;
      return {
        text: does(event.lanes, `take[s] ${voice.counted(event.cards, "card")}, ${where}.`),
        lanes: event.lanes,
      };
    }
    if (event.kind === "Finished") {
      const { lanes, place } = event;
      const alone = place === 1 ? "win[s]!" : `[is|are] ${voice.ordinal(place)}.`;
      const text = does(lanes, lanes.length > 1 ? `dead-heat for ${voice.ordinal(place)}.` : alone);
      return { text, why: whyPlaced(event, cast), lanes };
    }
    const { deed, why, against } = deedOf(event, speaker);
    return { text: does(event.lane, deed), why, lanes: [event.lane], against };
  }

  return { cardName, whyPlaced, line };
})();

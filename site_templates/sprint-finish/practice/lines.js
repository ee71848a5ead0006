"use strict";

/**
 * A Sprint Finish event in words, with its reason.
 * @param {Sprint.Event} event
 * @param {Cast} cast
 * @returns {{ text: string, why?: string, lanes: Lane[], against?: Lane[] }} Who did it, and to whom.
 */
function sprintLine(event, cast) {
  const { who, does } = voice.addressing(cast);

  /** @param {Sprint.Effort | null} effort */
  function strength(effort) {
    if (!effort) return "";
    const parts = [
      effort.energy && `plus ${effort.energy} for saved energy`,
      effort.holders.length && `less 1 for ${who(effort.holders)} holding the line in the same row`,
      effort.pacers.length && `less 1 for the pace set by ${who(effort.pacers)}`,
    ].filter(Boolean);
    return parts.length ? `Strength ${effort.printed}, ${parts.join(", ")}, makes ${effort.strength}.` : "";
  }

  /** @param {Sprint.Hurdle} hurdle */
  function cost({ lanes, cost, holders, pacers }) {
    const guards = holders.length ? [`${who(holders)} holding the line`] : [];
    if (pacers.length) guards.push(`${who(pacers)} setting the pace`);
    return `Passing ${who(lanes)} costs ${cost}${guards.length ? `, with ${voice.listed(guards)}` : ""}.`;
  }

  /** @param {Sprint.Finished} finished */
  function finish({ lanes, place, how, level_with }) {
    const others = who(level_with);
    const why = {
      clear: "",
      dip: `Level with ${others}, and ahead on the dip.`,
      "outside-dip": "Between two dips, the inside one wins.",
      "out-dipped": `Level, but out-dipped by ${others}.`,
      "dead-heat": level_with.length ? `Level, but out-dipped by ${others}.` : "Level, with no dip between them.",
      inside: `Level with ${others}, and the nearest to the inside without a dip.`,
      outside: `Level with ${others}, and a level finish goes to the inside.`,
    }[how];
    const alone = place === 1 ? "win[s]!" : `[is|are] ${voice.ordinal(place)}.`;
    return { text: does(lanes, lanes.length > 1 ? `dead-heat for ${voice.ordinal(place)}.` : alone), why, lanes };
  }

  if (event.kind === "Finished") return finish(event);
  if (event.kind === "Overruled") {
    return { text: `By the GM's ruling the rows are: ${event.rows.map(who).join(" / ")}.`, lanes: [] };
  }
  if (event.kind === "Grouped") {
    const where = event.row === 1 ? "the fewest, and lead[s]" : `and run[s] in row ${event.row}`;
    return { text: does(event.lanes, `take[s] ${voice.counted(event.cards, "card")}, ${where}.`), lanes: event.lanes };
  }

  /** @param {string} deed @param {string} [why] @param {Lane[]} [against] */
  const line = (deed, why, against) => ({ text: does(event.lane, deed), why, lanes: [event.lane], against });
  switch (event.kind) {
    case "Overtook": {
      const passed = event.passed.flatMap((hurdle) => hurdle.lanes);
      const deeds = passed.length ? [`overtake[s] ${who(passed)}`] : [];
      if (event.stopped_by)
        deeds.push(`${passed.length ? "" : "only "}draw[s] alongside ${who(event.stopped_by.lanes)}`);
      const hurdles = event.stopped_by ? [...event.passed, event.stopped_by] : event.passed;
      const costs = hurdles.filter((hurdle) => hurdle.cost > 1).map(cost);
      const sum = strength(event.effort) || `Strength ${event.effort.strength}.`;
      const why = [sum, ...(costs.length ? costs : ["Each row passed costs 1."])].join(" ");
      return line(
        `${deeds.join(", then ")}.`,
        why,
        hurdles.flatMap((hurdle) => hurdle.lanes),
      );
    }
    case "MovedAlongside":
      return line(
        `${event.effort ? "can only move" : "move[s]"} alongside ${who(event.beside)}.`,
        strength(event.effort),
      );
    case "WentClear":
      return line(`go[es] clear of ${who(event.of)}.`, strength(event.effort), event.of);
    case "StayedInFront":
      return line(
        "stay[s] in the front row.",
        event.effort && event.effort.strength <= 0 ? strength(event.effort) : "There is nobody to pass.",
      );
    case "Boxed": {
      const outcome = event.stopped ? "the card does nothing" : "any saved energy is lost";
      return line(
        "[is|are] boxed in.",
        `With ${who(event.ahead)} ahead and ${who(event.outside)} outside, ${outcome}.`,
      );
    }
    case "HeldLine":
      return line("hold[s] the line.", "Passing that row costs 1 more this turn.");
    case "IncreasedPace":
      return line("increase[s] the pace.", "Overtaking is 1 harder this turn.");
    case "SavedEnergy":
      return line("save[s] energy.", `The next card is ${event.energy} stronger.`);
    case "WastedEnergy":
      return line(`lose[s] ${event.energy} saved energy.`, "That card cannot use it.");
    case "Refreshed":
      return line(`take[s] back ${voice.listed(event.cards.map((card) => gameWords["sprint-finish"].cards[card]))}.`);
    case "Dipped":
      return line("get[s] ready to dip.", "That wins a level finish.");
    case "Passed":
      return line(event.cards_left ? "play[s] no card." : "[has|have] no card left.");
  }
}

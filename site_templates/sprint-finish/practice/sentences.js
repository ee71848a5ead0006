"use strict";

/** Sprint Finish's claims in words. All but those about the win are addressed to the runner whom they are about. */
const sprintSentences = (() => {
  /** @param {Sprint.Means} means */
  const card = ({ order, energy }) => (energy ? `${order} and ${energy} saved energy` : order);
  /** @param {number} turn @param {number[]} marks */
  const onTurn = (turn, marks) => (turn === marks.length ? "on the last turn" : `on turn ${turn}`);
  /** @param {Lane[]} lanes @param {Cast} cast */
  const few = (lanes, cast) => (lanes.length > 2 ? `${lanes.length} runners` : voice.addressing(cast).who(lanes));

  /** @param {Sprint.Lead} lead @param {Cast} cast */
  function fromTheGun({ lane, alone }, cast) {
    const turns = [...voice.earlierHolders(cast, lane).map(({ last }) => last), Infinity];
    const holders = new Set(turns.map((turn) => voice.addressing(cast, turn).who(lane)));
    const text = `${[...holders].join(" and then ")} ${alone ? "led" : "ran in the front row"} from gun to line.`;
    return text[0].toUpperCase() + text.slice(1);
  }

  /** @param {Sprint.Lead} lead @param {Cast} cast @param {number[]} marks */
  function led(lead, cast, marks) {
    if (lead.how === "from the gun") return fromTheGun(lead, cast);
    const { lane, alone, turn } = lead;
    const [then, now] = [voice.addressing(cast, turn), voice.addressing(cast)];
    const deed = {
      took: alone ? "took the lead" : "reached the front row",
      "won back": alone ? "won back the lead" : "got back to the front row",
      "went clear": "went clear",
      "by ruling": `[was|were] put in ${alone ? "the lead" : "the front row"} by the GM's ruling`,
    }[lead.how];
    const means = "means" in lead ? `, with ${card(lead.means)}` : "";
    const standby = then.who(lane) === now.who(lane) ? "" : `${now.who(lane)} `;
    const stayed = turn === marks.length ? "" : `, and ${standby}stayed there`;
    return `${then.does(lane, deed)} ${onTurn(turn, marks)}${means}${stayed}.`;
  }

  /** @param {Sprint.Deed} deed @param {Cast} cast */
  function done(deed, cast) {
    switch (deed.what) {
      case "was passed":
        return `${few(deed.by, cast)} went by`;
      case "passed":
        return `your ${card(deed.means)} took you past ${few(deed.others, cast)}`;
      case "drew alongside":
        return `your ${card(deed.means)} drew you alongside ${few(deed.others, cast)}`;
      case "was boxed":
        return "you were boxed in";
      case "made no move":
        return "you made no move";
    }
  }

  /** @param {Sprint.Claim & { kind: "Placed" }} claim */
  function placed({ lane, was, now }) {
    const place = voice.place(now, lane);
    if (now[lane] !== was[lane]) return `You ${now[lane] < was[lane] ? "moved up" : "dropped"} to ${place}.`;
    return `You are ${place === voice.place(was, lane) ? "still" : "now"} ${place}.`;
  }

  /** @param {Sprint.Claim} claim @param {Cast} cast @param {number[]} marks Where each turn ends. */
  function sentence(claim, cast, marks) {
    const { does } = voice.addressing(cast);
    switch (claim.kind) {
      case "Led":
        return led(claim, cast, marks);
      case "DeadHeat":
        return does(claim.lanes, "dead-heated for 1st.");
      case "RuledOn":
        return `The GM ruled on the rows ${onTurn(claim.turn, marks)}.`;
      case "SettledInRow":
        return sprintLines.whyPlaced(claim.finished, cast);
      case "Finished":
        return `You finished ${voice.place(claim.places, claim.lane)}.`;
      case "BestPlace":
        return `You were ${voice.place(claim.places, claim.lane)} at ${marks[claim.turn - 1]} m.`;
      case "LostCards":
        return `Being boxed in cost you ${voice.counted(claim.cards, "card")}.`;
      case "LastTurn": {
        const joint = claim.deeds[0].what === "made no move" ? ", and " : ", then ";
        return `On the last turn ${claim.deeds.map((deed) => done(deed, cast)).join(joint)}.`;
      }
      case "Chose":
        return `Your ${voice.counted(claim.cards, "card")} put you ${voice.place(claim.places, claim.lane)}.`;
      case "WasBoxed":
        return "You were boxed in.";
      case "GotAhead":
        return `${few(claim.others, cast)} got ahead of you.`;
      case "Placed":
        return placed(claim);
    }
  }

  /** @param {Sprint.Claim[]} claims @param {Cast} cast @param {number[]} marks */
  const paragraph = (claims, cast, marks) =>
    claims
      .map((claim) => sentence(claim, cast, marks))
      .filter(Boolean)
      .join(" ");

  return { paragraph };
})();

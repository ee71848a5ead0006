"use strict";

/** The 100 m's claims in words. */
const hundredSentences = (() => {
  /** @param {Hundred.Ticks} gap */
  const seconds = (gap) => `${hundredLines.exact(Math.abs(gap))} s`;
  /** @param {Hundred.Ticks} gap */
  const change = (gap) => (gap ? `${gap > 0 ? "lost" : "gained"} ${seconds(gap)}` : "kept level");

  /** @param {Hundred.RunIn} claim @param {Cast} cast */
  function runIn({ lane, tactic, missed, respondedAt, failedAt, slowed }, cast) {
    const { does } = voice.addressing(cast);
    const was = lane === cast.you ? "were" : "was";
    const deeds = [
      missed ? `${does(lane, "ran")} ${tactic} for want of an order` : `${does(lane, "chose")} ${tactic}`,
      respondedAt && `burst from ${respondedAt} m`,
      tactic === "Respond" && !respondedAt && `${was} not overtaken in time to burst`,
      failedAt && `lost the burst at ${failedAt} m for want of an overtake`,
      slowed && `${was} slowed by being passed ${["once", "twice"][slowed - 1] ?? `${slowed} times`}`,
    ];
    return `${voice.listed(deeds.flatMap((deed) => deed || []))}.`;
  }

  /** @param {Hundred.Claim} claim @param {Cast} cast */
  function sentence(claim, cast) {
    const { who, does } = voice.addressing(cast, claim.kind === "Jumped" ? claim.turn : Infinity);
    switch (claim.kind) {
      case "Jumped": {
        const result = claim.out ? "and [is|are] disqualified" : "so everyone picks again";
        return does(claim.lane, `jumped the gun with ${claim.number}, ${result}.`);
      }
      case "Away":
        return claim.delay ? `You lost ${seconds(claim.delay)} at the start.` : "You were away with the gun.";
      case "At40":
      case "Finished": {
        const place = voice.place(claim.places, claim.lane);
        const behind = claim.gap ? `, ${seconds(claim.gap)} behind` : "";
        return claim.kind === "At40" ? `You are ${place} at 40 m${behind}.` : `You finished ${place}${behind}.`;
      }
      case "PutOut":
        return `You were put out of the race by ${hundredLines.falseStarts(claim.falseStarts)}.`;
      case "OnlyRunner":
        return does(claim.lane, "[was|were] the only runner left.");
      case "DeadHeat":
        return does(claim.lanes, "dead-heated for 1st.");
      case "Margin": {
        const by = claim.gap ? `${seconds(claim.gap)} ${claim.gap > 0 ? "behind" : "ahead of"}` : "level with";
        return does(claim.lane, `finished ${by} ${who(claim.other)}.`);
      }
      case "Stretches": {
        const opening = `${change(claim.start)} at the start, ${change(claim.to40)} from there to 40 m`;
        return `Against them, ${who(claim.lane)} ${opening}, and ${change(claim.toLine)} over the last 60 m.`;
      }
      case "RunIn":
        return runIn(claim, cast);
    }
  }

  /** @param {Hundred.Claim[]} claims @param {Cast} cast */
  const paragraph = (claims, cast) => claims.map((claim) => sentence(claim, cast)).join(" ");

  return { paragraph };
})();

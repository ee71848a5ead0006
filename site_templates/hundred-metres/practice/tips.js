"use strict";

/**
 * What the 100 m teaches before an order. A variant may have taken away the rule behind a sentence.
 * @param {Game} game @param {Hundred.Race} race
 * @returns {Lesson[]}
 */
function hundredTips({ numbers }, race) {
  const lead = numbers.false_start_lead;
  const canJump = lead <= numbers.highest_start && hundredOpening.running(race).length > 1;
  const sentences = {
    start: [
      "Pick a secret number.",
      numbers.slow_start && "The highest is away first.",
      canJump && `It is a false start if it is ${lead} or more above everyone else's.`,
    ],
    pu: [
      "Pick a speed number, called the P.U.",
      numbers.position_step && "Low is quick to 30 m, except the lowest of all.",
      "High is faster after 30 m.",
    ],
    tactic: [
      "Pick a tactic.",
      "Pace is your time for 10 m, so less is faster.",
      numbers.overtaken_cost && "Being overtaken slows you.",
    ],
    finished: [],
  }[race.stage];
  return [{ key: `100-${race.stage}`, text: sentences.filter(Boolean).join(" ") }];
}

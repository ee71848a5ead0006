"use strict";
// Seeded chance, in whole-number arithmetic, so that one seed gives the same draws on every device.
const chance = (() => {
  /** @param {number} bits */
  function scrambled(bits) {
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return bits ^ (bits >>> 16);
  }

  /**
   * A run of draws that the seed and labels settle.
   * @param {number} seed
   * @param {...(string | number)} labels
   * @returns {Draw}
   */
  function draws(seed, ...labels) {
    const text = [seed, ...labels].join(" ");
    let bits = 0;
    for (let index = 0; index < text.length; index++) bits = scrambled(bits + text.charCodeAt(index));
    return stream(bits);
  }

  /**
   * The run of draws that one whole number settles. It is cheap enough to begin again for every simulation.
   * @param {number} bits
   * @returns {Draw}
   */
  function stream(bits) {
    let count = 0;
    return (n) => Math.floor(((scrambled(bits + Math.imul(++count, 0x9e3779b9)) >>> 0) * n) / 0x100000000);
  }

  /** @type {<T>(draw: Draw, choices: readonly T[]) => T} */
  const pick = (draw, choices) => choices[draw(choices.length)];

  /** @type {<T>(draw: Draw, items: readonly T[]) => T[]} */
  function shuffled(draw, items) {
    const left = [...items];
    return items.map(() => left.splice(draw(left.length), 1)[0]);
  }

  /**
   * A hundred or so to pick from, in which each choice has about its share by weight.
   * @type {<T>(choices: readonly T[], weights: number[]) => T[]}
   */
  function inProportion(choices, weights) {
    const total = weights.reduce((sum, weight) => sum + weight);
    return choices.flatMap((choice, index) => Array(Math.round((100 * weights[index]) / total)).fill(choice));
  }

  return { draws, stream, inProportion, pick, shuffled };
})();

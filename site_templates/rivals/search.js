"use strict";
// Finds the best of some orders by simulating finishes. Every order meets the same guesses, so that luck cancels out,
// and the worse half is dropped after each round, so that most simulations go on the close calls.
const orderSearch = (() => {
  const BETWEEN_PAUSES = 50;

  /**
   * @param {Outlook} outlook @param {number} simulations @param {Draw} draw
   * @param {number[]} among Indexes in `outlook.orders`.
   * @returns {Work<number>} The best of them.
   */
  function* best(outlook, simulations, draw, among = [...outlook.orders.keys()]) {
    let left = chance.shuffled(draw, among).map((index) => ({ index, score: 0 }));
    const rounds = 32 - Math.clz32(left.length - 1);
    for (let round = 0; round < rounds; round++) {
      const guesses = Math.ceil(simulations / rounds / left.length);
      const batch = Math.ceil(BETWEEN_PAUSES / left.length);
      for (let made = 0; made < guesses; made += batch) {
        tryAll(outlook, left, Math.min(batch, guesses - made), draw);
        yield (round + made / guesses) / rounds;
      }
      left = left.sort((one, other) => other.score - one.score).slice(0, Math.ceil(left.length / 2));
    }
    return left[0].index;
  }

  /**
   * @param {Outlook} outlook @param {{index: number, score: number}[]} tried @param {number} guesses @param {Draw} draw
   */
  function tryAll(outlook, tried, guesses, draw) {
    for (let made = 0; made < guesses; made++) {
      outlook.guess(draw);
      for (const one of tried) {
        outlook.finish(one.index);
        one.score += worth(outlook.ending(outlook.lane));
      }
    }
  }

  /**
   * Winning is nearly all, but a runner who cannot win still races for a place.
   * @param {Ending} ending
   */
  const worth = ({ share, beaten }) => share + beaten / 50;

  return { best, worth };
})();

"use strict";
const hundredRivals = (() => {
  /** @param {Seat<Hundred.Race>} seat @param {Draw} draw */
  function clubOrder({ view, lane }, draw) {
    if (view.stage === "start") return String((view.runners[lane - 1].false_starts ? 7 : 9) + draw(2));
    if (view.stage === "pu") return String(26 + draw(5));
    return chance.pick(draw, ["Respond", "Reserve until 70", "Burst at 80"]);
  }

  /** @param {Seat<Hundred.Race>} seat @param {Draw} draw @returns {Work<Order>} */
  function* championOrder(seat, draw) {
    yield 0;
    return clubOrder(seat, draw);
  }

  return { clubOrder, championOrder };
})();

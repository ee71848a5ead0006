"use strict";

/** One turn's orders, a runner to a line, for a reader who may set any of them. */
const orderList = (() => {
  /**
   * An order as it reads on its own, where a bare number would say too little.
   * @param {Pick<Replayed, "game" | "race">} now
   * @param {Order} order
   */
  const words = ({ game, race }, order) => games.part(game.slug, "orderWords").alone(race, order);

  /**
   * Leaders first.
   * @param {Arena} arena
   * @param {Pick<Replayed, "game" | "race">} now
   * @param {Orders} orders
   * @param {object} options
   * @param {(lane: Lane) => void} options.onChoose
   * @param {string} options.lacking What to say of a runner who has no order.
   * @param {(lane: Lane) => string} [options.remark] It marks the line out, and stands under the order.
   */
  function of({ cast, telling }, now, orders, { onChoose, lacking, remark = () => "" }) {
    const { make } = dom;
    const { game, race } = now;
    const places = telling.places(game.view(race, null));
    const lanes = game.toMove(race).sort((one, other) => (places[one] ?? 0) - (places[other] ?? 0));
    const lines = lanes.map((lane) => {
      const hasChoice = game.awaited(race).includes(lane);
      const note = remark(lane) || (hasChoice ? !(lane in orders) && lacking : "No cards left");
      const button = make(
        "button",
        { type: "button", "data-lane": lane, class: remark(lane) && "marked", disabled: !hasChoice },
        voice.runner(lane, cast.names[lane]),
        " ",
        make("span", {}, words(now, orders[lane] ?? game.defaultOrder(race)), " ", note && make("small", {}, note)),
      );
      button.addEventListener("click", () => onChoose(lane));
      return make("li", { class: lane === cast.you && "yours" }, button);
    });
    return make("ul", { class: "order-list" }, ...lines);
  }

  return { words, of };
})();

"use strict";

/**
 * The 100 m's numbers and tactics.
 * @param {Choosing<Hundred.Race>} seat
 * @returns {Picker}
 */
function hundredPicker({ game, view, lane }) {
  const hints = voice.hints(game);
  const { prompts } = gameWords["hundred-metres"];
  const warned = view.stage === "start" && view.runners[lane - 1].false_starts > 0;

  /** Tactics that differ only in their metres share a line. @type {Map<string, HTMLElement[]>} */
  const lines = new Map();
  for (const order of game.possibleOrders(view, lane)) {
    const atMark = ["Burst", "Reserve"].includes(hundredOrders.read(order)?.kind ?? "");
    const cut = atMark ? order.lastIndexOf(" ") : -1;
    const [line, face] = [atMark ? order.slice(0, cut) : "", order.slice(cut + 1)];
    lines.set(line, [...(lines.get(line) ?? []), tiles.tile({ name: "order", value: order, label: order }, face)]);
  }
  const look = view.stage === "tactic" ? "tactics" : "numbers";
  const groups = [...lines].map(([line, items]) => tiles.group(line || "Your pick", line ? "marks" : look, items));
  const element = dom.make("div", {}, ...groups);

  return {
    element,
    prompt: warned ? prompts.warned : prompts[view.stage],
    read() {
      const [order] = tiles.checked(element);
      const label = { start: `Start on ${order}`, pu: `Run with ${order}`, tactic: order, finished: "" }[view.stage];
      if (order) return { order, label, about: hints[`${view.stage} ${order}`] ?? "A tactic proposed for this race." };
      return {
        order: null,
        label: `Pick a ${view.stage === "tactic" ? "tactic" : "number"}`,
        about: "Tap one to see what it does.",
      };
    },
    set: (order) => tiles.check(element, [order]),
  };
}

games.register("hundred-metres", { picker: hundredPicker });

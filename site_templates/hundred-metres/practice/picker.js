"use strict";

/**
 * What an order does, in the build's words and with this race's figures.
 * @param {Game} game @param {Hundred.Stage} stage @param {Order} order
 */
function hundredHint(game, stage, order) {
  const { numbers } = game;
  const { exact } = hundredLines;
  const hints = voice.hints(game);
  const reading = hundredOrders.read(order);
  switch (reading?.kind) {
    case "Pick":
      if (stage === "pu")
        return voice.filled(hints.pu, { pace: exact(hundredOpening.paceFor(numbers, reading.number)) });
      if (reading.number < numbers.false_start_lead) return hints["safe start"];
      return voice.filled(hints.start, { cover: reading.number - numbers.false_start_lead + 1 });
    case "Relax":
      return voice.filled(hints.relax, { gain: exact(numbers.relax_gain) });
    case "Burst":
      return voice.filled(hints.burst, { gain: exact(hundredRunIn.burstAt(numbers, reading.at)), mark: reading.at });
    case "Respond":
      return voice.filled(hints.respond, { cost: exact(numbers.respond_cost) });
    case "Reserve": {
      const gain = exact(hundredRunIn.released(numbers, reading.until));
      const both = `${hints.reserve}, ${hints.release}`;
      return voice.filled(both, { cost: exact(numbers.reserve_cost), gain, mark: reading.until });
    }
    default:
      return `A proposed tactic. ${hundredTacticWords(game.tactics.find(({ name }) => name === order))}`;
  }
}

/**
 * The 100 m's numbers and tactics.
 * @param {Choosing<Hundred.Race>} seat
 * @returns {Picker}
 */
function hundredPicker({ game, view, lane }) {
  const { warnings } = gameWords["hundred-metres"];
  const falseStarts = view.runners[lane - 1].false_starts;
  const warned = view.stage === "start" && falseStarts + 1 === game.numbers.false_starts_out;
  const warning = warned ? ` ${falseStarts ? warnings.another : warnings.first}` : "";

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
    prompt: voice.hints(game)[`${view.stage} prompt`] + warning,
    read() {
      const [order] = tiles.checked(element);
      const label = { start: `Start on ${order}`, pu: `Run with ${order}`, tactic: order, finished: "" }[view.stage];
      if (order) return { order, label, about: hundredHint(game, view.stage, order) };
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

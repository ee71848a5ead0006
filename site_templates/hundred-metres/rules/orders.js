"use strict";
// The orders of the 100 m's three stages, and why one may be illegal (rule 6).
const hundredOrders = (() => {
  /** @param {number} first @param {number} last */
  const range = (first, last, step = 1) =>
    Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);
  const BURST_MARKS = range(40, 90, 10);
  const RESERVE_MARKS = range(50, 90, 10);

  const TACTICS = [
    "Relax",
    ...BURST_MARKS.map((at) => `Burst at ${at}`),
    "Respond",
    ...RESERVE_MARKS.map((until) => `Reserve until ${until}`),
  ];

  /** @param {Game["numbers"]} numbers */
  const starts = (numbers) => range(0, numbers.highest_start);
  /** @param {Game["numbers"]} numbers */
  const pus = (numbers) => range(numbers.lowest_pu, numbers.highest_pu);

  /**
   * Tidy spellings only. Any other words are taken for the name of a proposed tactic.
   * @param {Order} order
   * @returns {Hundred.Reading | null}
   */
  function read(order) {
    if (typeof order !== "string") return null;
    if (order === "Relax" || order === "Respond") return { kind: order };
    const [, words, digits] = /^(|Burst at |Reserve until )(0|-?[1-9]\d{0,8})$/.exec(order) ?? [];
    if (!digits) return { kind: "Proposed", name: order };
    if (words === "Burst at ") return { kind: "Burst", at: Number(digits) };
    return words ? { kind: "Reserve", until: Number(digits) } : { kind: "Pick", number: Number(digits) };
  }

  /** @param {Terms} terms @param {Hundred.Race} race @param {Lane} lane @returns {Order[]} */
  function legalOrders({ numbers, tactics }, { stage, disqualified }, lane) {
    if (stage === "finished" || disqualified.includes(lane)) return [];
    return stage === "tactic" ? everyTactic(tactics) : (stage === "start" ? starts : pus)(numbers).map(String);
  }

  /** @param {Hundred.Tactic[]} proposed */
  const everyTactic = (proposed) => [...TACTICS, ...ratified(proposed)];

  /** @param {Hundred.Tactic[]} proposed */
  const ratified = (proposed) => proposed.filter((tactic) => tactic.ratified).map((tactic) => tactic.name);

  /**
   * @param {Terms} terms @param {Hundred.Race} race @param {Lane} lane @param {Order} order
   * @returns {Illegal | null}
   */
  function objection(terms, race, lane, order) {
    const { stage, recalls } = race;
    const reading = read(order);
    if (!reading) return { kind: "Unreadable", rule: "6" };
    if (race.disqualified.includes(lane)) return { kind: "OutOfRace", rule: "6" };
    if (stage === "finished" || (reading.kind === "Pick") === (stage === "tactic")) {
      return { kind: "WrongStage", rule: "1.2", stage };
    }
    if (legalOrders(terms, race, lane).includes(order)) return null;
    if (reading.kind === "Burst") return { kind: "NoBurstThere", rule: "5.2", at: reading.at };
    if (reading.kind === "Reserve") return { kind: "NoReserveThere", rule: "5.4", until: reading.until };
    if (reading.kind !== "Pick") return { kind: "NotRatified", rule: "5.5", name: order };
    if (stage === "pu") return { kind: "PuOutOfRange", rule: "3.1", number: reading.number };
    return { kind: "StartOutOfRange", rule: "2.1", number: reading.number, recalls };
  }

  return { starts, pus, range, read, everyTactic, ratified, legalOrders, objection };
})();

"use strict";
// Boxing, overtaking and moving alongside (rules 4, 5.1 and 5.2).
const sprintMoves = (() => {
  /** @param {SprintField} field @param {Lane} lane */
  function isBoxed({ rows, rulings }, lane) {
    const index = rows.row[lane];
    const place = rows.place[lane];
    if (index === 0 || place === rows.size(index) - 1) return false;
    return place < (rulings.boxed === "rail" ? 1 : rows.size(index - 1));
  }

  /**
   * Play an Overtake or a Move Alongside on the position as it stands.
   * @param {SprintField} field @param {Lane} lane @param {number} printed @param {number} energy
   */
  function move(field, lane, printed, energy) {
    const { rows, rulings, events } = field;
    const index = rows.row[lane];
    if (isBoxed(field, lane)) {
      const stopped = printed > 0 || rulings.boxed_stops === "all-moves";
      const place = rows.place[lane];
      events?.push({
        kind: "Boxed",
        lane,
        ahead: rows.lanes(index - 1)[place],
        outside: rows.lanes(index)[place + 1],
        stopped,
      });
      if (!stopped) alongside(field, lane, null);
      return;
    }
    if (printed + energy === 0) {
      alongside(field, lane, null);
      return;
    }
    const holders = field.holders & rows.members[index];
    const pacers = rulings.increase_pace === "field" ? field.pacers : field.pacers & rows.members[index];
    const strength = printed + energy - guard(field, holders, pacers);
    const effort = events && {
      printed,
      energy,
      holders: queued(field, holders),
      pacers: queued(field, pacers),
      strength,
    };
    if (strength <= 0) alongside(field, lane, effort);
    else if (index === 0) goClear(field, lane, effort);
    else overtake(field, lane, strength, effort);
  }

  /** @param {SprintField} field @param {Lane} lane @param {Sprint.Effort | null} effort */
  function alongside({ rows, events }, lane, effort) {
    const index = rows.row[lane];
    if (index === 0) {
      events?.push({ kind: "StayedInFront", lane, effort });
      return;
    }
    const beside = events && rows.lanes(index - 1);
    rows.put(lane, index - 1, true);
    if (beside) events?.push({ kind: "MovedAlongside", lane, effort, beside, rows: rows.all() });
  }

  /** @param {SprintField} field @param {Lane} lane @param {Sprint.Effort | null} effort */
  function goClear({ rows, events }, lane, effort) {
    if (rows.size(0) === 1) {
      events?.push({ kind: "StayedInFront", lane, effort });
      return;
    }
    rows.put(lane, 0, false);
    if (effort) events?.push({ kind: "WentClear", lane, effort, of: rows.lanes(1), rows: rows.all() });
  }

  /** @param {SprintField} field @param {Lane} lane @param {number} strength @param {Sprint.Effort | null} effort */
  function overtake(field, lane, strength, effort) {
    const { rows, events } = field;
    /** @type {Sprint.Hurdle[] | null} */
    const hurdles = events && [];
    let reached = rows.row[lane];
    while (strength > 0 && reached > 0) {
      reached -= 1;
      strength -= cost(field, reached);
      hurdles?.push(hurdle(field, reached));
    }
    const fellShort = strength < 0;
    rows.put(lane, reached, fellShort);
    if (effort && hurdles) {
      const stoppedBy = (fellShort && hurdles.pop()) || null;
      events?.push({ kind: "Overtook", lane, effort, passed: hurdles, stopped_by: stoppedBy, rows: rows.all() });
    }
  }

  /**
   * Two holders count as one, and so do two pacers (rules 5.3 and 5.4).
   * @param {SprintField} field @param {number} holders @param {number} pacers
   */
  const guard = ({ numbers }, holders, pacers) =>
    (holders ? numbers.hold_line_cost : 0) + (pacers ? numbers.pace_cost : 0);

  /** @param {SprintField} field @param {number} index The pacers who guard that row. */
  const guardingPacers = (field, index) =>
    field.rulings.increase_pace === "leader" ? field.pacers & field.rows.members[index] : 0;

  /** @param {SprintField} field @param {number} index */
  function cost(field, index) {
    const guarded = guard(field, field.holders & field.rows.members[index], guardingPacers(field, index));
    return (field.rulings.overtake_unit === "row" ? 1 : field.rows.size(index)) + guarded;
  }

  /** @param {SprintField} field @param {number} index @returns {Sprint.Hurdle} */
  const hurdle = (field, index) => ({
    lanes: field.rows.lanes(index),
    cost: cost(field, index),
    holders: queued(field, field.holders & field.rows.members[index]),
    pacers: queued(field, guardingPacers(field, index)),
  });

  /** @param {SprintField} field @param {number} set */
  const queued = (field, set) => [...field.queue].filter((lane) => set & (1 << lane));

  return { isBoxed, move };
})();

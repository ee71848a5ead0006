"use strict";
// Ways to run a 100 m without looking ahead. The club runner has one, and a champion imagines them in its rivals.
const hundredHabits = (() => {
  /**
   * How often an expert picks each P.U., from 25 to 35. Among runners who all choose their tactics well, the high
   * ones do best. The shares come from champions racing each other until no P.U. paid much more than another.
   */
  const EXPERT_PUS = [0, 1, 1, 2, 10, 5, 7, 7, 9, 35, 23];
  /** How likely an expert is, beside 1 for any other habit, when 0, 1, 2 or more runners lost time at the start. */
  const EXPERTS_WHEN_LATE = [30, 20, 1, 0.1];
  const EXPERTS_BEFORE_THE_START = 0.5;
  /** The chance of a number that is not in a runner's habit. */
  const OUT_OF_HABIT = 0.01;

  /** @param {Game} game @returns {Record<string, Hundred.Habit>} Everyone is willing to try a ratified tactic. */
  function all({ tactics: proposed }) {
    const { STARTS, PUS, range, everyTactic, ratified } = hundredOrders;
    /** @param {number[]} starts @param {number[]} pus @param {Order[]} tactics */
    const habit = (starts, pus, tactics) => ({
      expert: false,
      starts,
      warned: range(6, 8),
      pus,
      tactics: [...tactics, ...ratified(proposed)],
    });
    const bursts = range(60, 90, 10).map((at) => `Burst at ${at}`);
    const strong = ["Respond", "Respond", "Respond", "Burst at 60", "Burst at 60", "Burst at 70", "Reserve until 70"];
    return {
      npc: { expert: false, starts: STARTS, warned: STARTS, pus: PUS, tactics: everyTactic(proposed) },
      flying: habit([9, 10], range(26, 29), ["Relax", "Respond", "Reserve until 60", "Reserve until 70"]),
      stalking: habit(range(8, 10), range(27, 32), [...bursts, "Reserve until 70"]),
      closing: habit(range(7, 9), range(31, 35), ["Reserve until 70", "Reserve until 80", ...bursts.slice(2)]),
      club: habit([9, 10], range(27, 32), strong),
      expert: { ...habit([10], chance.inProportion(PUS, EXPERT_PUS), strong), warned: [9, 10], expert: true },
    };
  }

  /** @param {Hundred.Race} view How many lost time at the start. Experts lose none, and so know each other. */
  const lateStarters = (view) => view.runners.filter((runner) => runner.delay).length;

  /**
   * For each runner in lane order, habits to draw from, the likelier more often, judging by their start and their P.U.
   * @param {Game} game @param {Hundred.Race} view
   * @returns {Hundred.Habit[][]}
   */
  function likely(game, view) {
    /** @param {number[]} picks @param {number} seen */
    const fit = (picks, seen) => Math.max(picks.filter((one) => one === seen).length / picks.length, OUT_OF_HABIT);
    const started = view.stage !== "start";
    const experts = started ? EXPERTS_WHEN_LATE[Math.min(lateStarters(view), 3)] : EXPERTS_BEFORE_THE_START;
    return view.runners.map(({ delay, pace, false_starts: falseStarts }) => {
      const { npc, flying, stalking, closing, expert } = all(game);
      const habits = [npc, flying, stalking, closing, expert];
      // The view shows only how far each was below the highest number, which is nearly always 10.
      const start = 10 - delay / hundredOpening.SLOW_START;
      const weights = habits.map(
        (habit) =>
          (habit.expert ? experts : 1) *
          (started ? fit(falseStarts ? habit.warned : habit.starts, start) : 1) *
          (pace ? fit(habit.pus, hundredOpening.puFor(pace)) : 1),
      );
      return chance.inProportion(habits, weights);
    });
  }

  /** @param {Hundred.Habit} habit @param {Hundred.Race} race @param {Lane} lane @param {Draw} draw */
  function number(habit, race, lane, draw) {
    if (race.stage === "pu") return chance.pick(draw, habit.pus);
    return chance.pick(draw, race.runners[lane - 1].false_starts ? habit.warned : habit.starts);
  }

  return { all, lateStarters, likely, number };
})();

"use strict";
// Ways to run a 100 m without looking ahead. The club runner has one, and a champion imagines them in its rivals.
const hundredHabits = (() => {
  /**
   * How often an expert picks each start from 0 to 10, and each P.U. from 25 to 35: after a quick start, and after a
   * late one. Among good runners it pays to be last at 40 m, though not by much, so any one pair of numbers could be
   * answered. The shares come from champions racing each other until no pair paid much more than another.
   */
  const EXPERT_STARTS = [0, 0, 1, 3, 7, 12, 14, 13, 13, 9, 28];
  const EXPERT_PUS = [0, 1, 5, 2, 10, 3, 14, 3, 14, 20, 28];
  const EXPERT_LATE_PUS = [0, 0, 0, 0, 0, 0, 3, 0, 7, 22, 68];
  const LATE_BY = 3;
  /** Experts come in fields, with a stranger or two. Taking them for novices costs more than the opposite mistake. */
  const STRANGERS = 0.15;
  const LEAST_ODDS_OF_EXPERTS = 0.25;
  /** The chance of a number that is not in a runner's habit. */
  const OUT_OF_HABIT = 0.01;

  /** @param {Game} game @returns {Record<string, Hundred.Habit>} Everyone is willing to try a ratified tactic. */
  function all({ tactics: proposed }) {
    const { STARTS, PUS, range, everyTactic, ratified } = hundredOrders;
    /** @param {number[]} starts @param {number[]} pus @param {Order[]} tactics */
    const habit = (starts, pus, tactics) => ({
      starts,
      warned: range(6, 8),
      pus,
      latePus: pus,
      tactics: [...tactics, ...ratified(proposed)],
    });
    const bursts = range(60, 90, 10).map((at) => `Burst at ${at}`);
    const strong = ["Respond", "Respond", "Respond", "Burst at 60", "Burst at 60", "Burst at 70", "Reserve until 70"];
    return {
      npc: { ...habit(STARTS, PUS, []), warned: STARTS, tactics: everyTactic(proposed) },
      flying: habit([9, 10], range(26, 29), ["Relax", "Respond", "Reserve until 60", "Reserve until 70"]),
      stalking: habit(range(8, 10), range(27, 32), [...bursts, "Reserve until 70"]),
      closing: habit(range(7, 9), range(31, 35), ["Reserve until 70", "Reserve until 80", ...bursts.slice(2)]),
      club: habit([9, 10], range(27, 32), strong),
      expert: {
        ...habit(chance.inProportion(STARTS, EXPERT_STARTS), chance.inProportion(PUS, EXPERT_PUS), strong),
        latePus: chance.inProportion(PUS, EXPERT_LATE_PUS),
      },
    };
  }

  /** @param {Hundred.Habit} habit @param {Hundred.Runner} runner */
  const startsOf = (habit, runner) => (runner.false_starts ? habit.warned : habit.starts);

  /** @param {Hundred.Habit} habit @param {Hundred.Runner} runner */
  const pusOf = (habit, runner) => (runner.delay >= LATE_BY * hundredOpening.SLOW_START ? habit.latePus : habit.pus);

  /** @param {Hundred.Habit} habit @param {Hundred.Race} race @param {Lane} lane */
  const numbers = (habit, race, lane) => (race.stage === "pu" ? pusOf : startsOf)(habit, race.runners[lane - 1]);

  /**
   * The chance that a runner with this habit would have picked what this one has.
   * @param {Hundred.Habit} habit @param {Hundred.Race} view @param {Hundred.Runner} runner
   */
  function fit(habit, view, runner) {
    /** @param {number[]} picks @param {number} seen */
    const share = (picks, seen) => Math.max(picks.filter((one) => one === seen).length / picks.length, OUT_OF_HABIT);
    if (view.stage === "start") return 1;
    // The view shows only how far each was below the highest number, which is nearly always 10.
    const start = share(startsOf(habit, runner), 10 - runner.delay / hundredOpening.SLOW_START);
    return runner.pace ? start * share(pusOf(habit, runner), hundredOpening.puFor(runner.pace)) : start;
  }

  /** @param {Record<string, Hundred.Habit>} habits */
  const novices = ({ npc, flying, stalking, closing }) => [npc, flying, stalking, closing];

  /** @param {Seat<Hundred.Race>} seat Whether the others' numbers so far could well be those of experts. */
  function amongExperts({ game, view, lane }) {
    const habits = all(game);
    let odds = 1;
    for (const other of hundredOpening.running(view).filter((one) => one !== lane)) {
      const runner = view.runners[other - 1];
      const fits = novices(habits).map((habit) => fit(habit, view, runner));
      const asNovice = fits.reduce((sum, one) => sum + one) / fits.length;
      odds *= STRANGERS + ((1 - STRANGERS) * fit(habits.expert, view, runner)) / asNovice;
    }
    return odds > LEAST_ODDS_OF_EXPERTS;
  }

  /**
   * For each runner in lane order, habits to draw from, the likelier more often. Each runner's are their own copies.
   * @param {Seat<Hundred.Race>} seat
   * @returns {Hundred.Habit[][]}
   */
  function likely(seat) {
    const { game, view } = seat;
    const experts = amongExperts(seat);
    return view.runners.map((runner) => {
      const habits = experts ? [all(game).expert] : novices(all(game));
      const fits = habits.map((habit) => fit(habit, view, runner));
      return chance.inProportion(habits, fits);
    });
  }

  return { all, numbers, amongExperts, likely };
})();

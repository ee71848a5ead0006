"use strict";
// Ways to run a 100 m without looking ahead. The club runner has one, and a champion imagines them in its rivals.
const hundredHabits = (() => {
  /**
   * How often an expert picks each start from 0 to 10, and each P.U. from 25 to 35: after a quick start, and after a
   * late one. Among good runners it pays to be last at 40 m, though not by much, so any one pair of numbers could be
   * answered. The shares come from champions racing each other until no pair paid much more than another.
   * Every habit is written for the sheet's ranges, and `all` moves it to a race's own.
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
  function all({ numbers, tactics: proposed }) {
    const { range, everyTactic, ratified } = hundredOrders;
    const [STARTS, PUS] = [range(0, 10), range(25, 35)];
    /** As far below the highest. @param {number} start */
    const ownStart = (start) => Math.max(numbers.highest_start - 10 + start, 0);
    /** As far up the range. @param {number} pu */
    const ownPu = (pu) => numbers.lowest_pu + Math.round(((numbers.highest_pu - numbers.lowest_pu) * (pu - 25)) / 10);
    /** @param {number[]} starts @param {number[]} pus @param {Order[]} tactics */
    const habit = (starts, pus, tactics, latePus = pus) => ({
      starts: starts.map(ownStart),
      warned: range(6, 8).map(ownStart),
      pus: pus.map(ownPu),
      latePus: latePus.map(ownPu),
      tactics: [...tactics, ...ratified(proposed)],
    });
    const [anyStart, anyPu] = [hundredOrders.starts(numbers), hundredOrders.pus(numbers)];
    const bursts = range(60, 90, 10).map((at) => `Burst at ${at}`);
    const strong = ["Respond", "Respond", "Respond", "Burst at 60", "Burst at 60", "Burst at 70", "Reserve until 70"];
    return {
      npc: { starts: anyStart, warned: anyStart, pus: anyPu, latePus: anyPu, tactics: everyTactic(proposed) },
      flying: habit([9, 10], range(26, 29), ["Relax", "Respond", "Reserve until 60", "Reserve until 70"]),
      stalking: habit(range(8, 10), range(27, 32), [...bursts, "Reserve until 70"]),
      closing: habit(range(7, 9), range(31, 35), ["Reserve until 70", "Reserve until 80", ...bursts.slice(2)]),
      club: habit([9, 10], range(27, 32), strong),
      expert: habit(
        chance.inProportion(STARTS, EXPERT_STARTS),
        chance.inProportion(PUS, EXPERT_PUS),
        strong,
        chance.inProportion(PUS, EXPERT_LATE_PUS),
      ),
    };
  }

  /** @param {Hundred.Habit} habit @param {Hundred.Runner} runner */
  const startsOf = (habit, runner) => (runner.false_starts ? habit.warned : habit.starts);

  /** @param {Terms} terms @param {Hundred.Habit} habit @param {Hundred.Runner} runner */
  const pusOf = ({ numbers }, habit, { delay }) =>
    delay && delay >= LATE_BY * numbers.slow_start ? habit.latePus : habit.pus;

  /** @param {Terms} terms @param {Hundred.Habit} habit @param {Hundred.Race} race @param {Lane} lane */
  const picks = (terms, habit, { stage, runners }, lane) =>
    stage === "pu" ? pusOf(terms, habit, runners[lane - 1]) : startsOf(habit, runners[lane - 1]);

  /**
   * The chance that a runner with this habit would have picked what this one has.
   * @param {Terms} terms @param {Hundred.Habit} habit @param {Hundred.Race} view @param {Hundred.Runner} runner
   */
  function fit(terms, habit, view, runner) {
    /** @param {number[]} usual @param {number} seen */
    const share = (usual, seen) => Math.max(usual.filter((one) => one === seen).length / usual.length, OUT_OF_HABIT);
    if (view.stage === "start") return 1;
    // The view shows only the time lost to the highest pick, which is nearly always the highest allowed.
    const { highest_start: highest, slow_start: slow } = terms.numbers;
    const start = slow ? share(startsOf(habit, runner), highest - runner.delay / slow) : 1;
    if (!runner.pace) return start;
    return start * share(pusOf(terms, habit, runner), hundredOpening.puFor(terms.numbers, runner.pace));
  }

  /** @param {Record<string, Hundred.Habit>} habits */
  const novices = ({ npc, flying, stalking, closing }) => [npc, flying, stalking, closing];

  /** @param {Seat<Hundred.Race>} seat Whether the others' numbers so far could well be those of experts. */
  function amongExperts({ game, view, lane }) {
    const habits = all(game);
    let odds = 1;
    for (const other of hundredOpening.running(view).filter((one) => one !== lane)) {
      const runner = view.runners[other - 1];
      const fits = novices(habits).map((habit) => fit(game, habit, view, runner));
      const asNovice = fits.reduce((sum, one) => sum + one) / fits.length;
      odds *= STRANGERS + ((1 - STRANGERS) * fit(game, habits.expert, view, runner)) / asNovice;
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
      const fits = habits.map((habit) => fit(game, habit, view, runner));
      return chance.inProportion(habits, fits);
    });
  }

  return { all, picks, amongExperts, likely };
})();

"use strict";

/** Running a race in an arena: watching turns that were played, and racing on from any turn. */
const racing = (() => {
  /**
   * The race as it stood before one of its turns.
   * @param {Replayed} replayed
   * @param {number} index
   */
  function before({ turns }, index) {
    return { game: turns[index].game, race: turns[index].before, turns: turns.slice(0, index) };
  }

  /** @param {Arena} arena @param {Replayed} replayed @param {number} [first] The number of turns to leave out. */
  async function watch(arena, replayed, first = 0) {
    await arena.breathe();
    for (let index = first; index < replayed.turns.length; index++) {
      await arena.play(before(replayed, index), replayed.turns[index]);
    }
    arena.show(replayed);
  }

  /**
   * Nothing secret is on the screen until the button is pressed.
   * @param {Arena} arena
   * @param {Replayed} now
   * @param {Lane | null} lane
   */
  function handOver(arena, now, lane) {
    const { make } = dom;
    arena.cast.you = null;
    arena.show(now);
    const name = lane && arena.cast.names[lane];
    return new Promise((resolve) => {
      const button = dom.button(name ? `I am ${name}` : "Play the turn", () => resolve(null), {
        class: "primary",
        disabled: true,
      });
      // A double tap on the last order must not open the next player's hand.
      setTimeout(() => (button.disabled = false), 400);
      const title = lane && name ? ["Pass the phone to ", voice.runner(lane, name)] : ["Every order is in"];
      const note = lane ? "Everyone else, look away." : "Put the phone where everyone can see it.";
      arena.put(make("div", { class: "hand-over" }, make("h3", {}, ...title), make("p", {}, note), button));
    });
  }

  /**
   * @param {Arena} arena @param {Replayed} now @param {Lane} lane @param {{ level: RivalLevel, seed: number }} rival
   * @returns {Promise<Order>}
   */
  const think = ({ signal }, { game, race }, lane, { level, seed }) =>
    new Promise((resolve, reject) => {
      const work = rivals.think(level, { game, view: game.view(race, lane), lane, seed });
      slices.run(work, { signal }).then(resolve, (error) => signal.aborted || reject(error));
    });

  /**
   * The computer thinks while the last turn is shown, and while people choose.
   * @param {Arena} arena @param {Replayed} now @param {{ people: Lane[], level: RivalLevel, seed: number }} field
   * @returns {Promise<Orders>}
   */
  async function computersOrders(arena, now, field) {
    const awaited = now.game.awaited(now.race);
    const orders = now.game.toMove(now.race).map(async (lane) => {
      if (!awaited.includes(lane)) return [[lane, now.game.defaultOrder(now.race)]];
      return field.people.includes(lane) ? [] : [[lane, await think(arena, now, lane, field)]];
    });
    return Object.fromEntries((await Promise.all(orders)).flat());
  }

  /**
   * Race to the finish from wherever a script stops, under its rulings, tactics and ruled rows.
   * @param {Arena} arena
   * @param {RaceScript} script It must be legal.
   * @param {object} field
   * @param {Lane[]} field.people Who give their own orders. Several pass one phone round.
   * @param {RivalLevel} field.level The computer's, in the other lanes.
   * @param {number} field.seed
   * @param {Orders} [field.given] People's orders that are in already for the coming turn.
   * @param {boolean} [field.hints] Whether people may ask what the champion would do.
   * @param {(script: RaceScript, given: Orders, now: Replayed) => void} [field.onChange] After each order, and each
   *   turn before it is shown.
   * @param {(script: RaceScript) => Replayed} [field.replay] For a race whose later turns have rulings of their own.
   * @returns {Promise<Replayed>}
   */
  async function raceOn(
    arena,
    script,
    { people, level, seed, given = {}, hints = true, onChange, replay = rules.replay },
  ) {
    const computer = { people, level, seed };
    let replayed = replay(script);
    let thinking = computersOrders(arena, replayed, computer);
    while (replayed.game.toMove(replayed.race).length) {
      const now = replayed;
      const choosers = now.game.awaited(now.race).filter((lane) => people.includes(lane));
      for (const lane of choosers.filter((one) => !(one in given))) {
        if (people.length > 1) await handOver(arena, now, lane);
        const hint = hints ? () => think(arena, now, lane, { level: "champion", seed }) : undefined;
        given = { ...given, [lane]: await arena.ask(now, lane, { hint }) };
        onChange?.(script, given, now);
      }
      if (people.length > 1 && choosers.length) await handOver(arena, now, null);
      await arena.breathe();
      // The second breath lets the turn's opening be drawn before the turn is worked out.
      const played = Promise.all([thinking, arena.breathe()]).then(([orders]) => {
        script = { ...script, turns: [...script.turns, { orders: { ...orders, ...given } }] };
        given = {};
        replayed = replay(script);
        thinking = computersOrders(arena, replayed, computer);
        onChange?.(script, given, replayed);
        return replayed.turns[replayed.turns.length - 1];
      });
      await arena.play(now, played);
    }
    arena.show(replayed);
    await arena.breathe();
    return replayed;
  }

  return { before, watch, raceOn };
})();

"use strict";

/** One what-if: a turn's orders to change, the rest of the race played out, and how it would have ended. */
class WhatIfScreens {
  #habits = new Habits();
  /** @type {Arena | null} */
  #arena = null;

  /**
   * @param {HTMLElement} home
   * @param {WhatIf.Run} run
   * @param {(asked: Partial<WhatIf.Asked>, opening?: WhatIf.Opening) => void} go Moves the page to another address.
   */
  constructor(home, run, go) {
    this.home = home;
    this.run = run;
    this.go = go;
    this.real = rules.replay(run.script);
    this.outcome = rerun.withChanges(run, []);
    /** @type {WhatIf.Supposing} */
    this.supposing = { changes: [], took: null };
  }

  close() {
    this.#arena?.close();
  }

  /** @param {WhatIf.Asked} asked @param {WhatIf.Opening} [opening] */
  show({ changes, took, turn }, { watch, takeOver } = {}) {
    this.outcome = rerun.withChanges(this.run, changes);
    const { made, replayed } = this.outcome;
    const names = replayed.turns.map(({ game, before }) => game.turnName(before));
    const fits = took && took.lane in this.run.cast.names && names.includes(took.turn);
    this.supposing = { changes: made, took: fits ? took : null };
    if (watch !== undefined && made.length) this.#watch(watch);
    else if (takeOver) this.#offerTakeOver(made[0].index + 1, made[0].lane);
    else if (turn || !made.length) this.#showTurn(Math.min(turn || 1, names.length) - 1);
    else this.#showResult();
  }

  /** With each runner under the name of whoever held them on a turn, or by default at the end. */
  #cast(index = Infinity) {
    const cast = rerun.castOf(this.run, this.outcome.replayed);
    const names = Object.entries(cast.names).map(([lane, name]) => [
      lane,
      voice.earlierHolders(cast, Number(lane), index + 1)[0]?.name ?? name,
    ]);
    return { ...cast, names: Object.fromEntries(names) };
  }

  /** A new arena, so that whatever was playing stops. @param {Cast} cast @param {HTMLElement} [corner] */
  #open(cast, corner) {
    this.close();
    this.#arena = new Arena(this.home, this.run.script, cast, { label: "What if", corner, habits: this.#habits });
    return this.#arena;
  }

  /** @param {Arena} arena */
  static #fillThePhone({ element }) {
    if (dom.find(element, ".panel").getBoundingClientRect().bottom > innerHeight) element.scrollIntoView();
  }

  /** @param {string} text */
  #said = (text) => voice.shown(text, this.#cast());

  /** @param {number} index */
  #showTurn(index) {
    const { make } = dom;
    const { replayed, made, setAside } = this.outcome;
    const now = racing.before(replayed, index);
    const arena = this.#open(this.#cast(index));
    const turns = replayed.turns.map(({ game, before }, at) =>
      dom.button(
        whatIfWords.of(this.run).turnLabel(game.turnName(before)),
        () => this.go({ ...this.supposing, turn: at + 1 }),
        {
          "aria-current": at === index && "step",
          class: made.some((change) => change.index === at) && "marked",
        },
      ),
    );
    /** @param {Lane} lane */
    const remark = (lane) => {
      const isHere = (/** @type {{ index: number, lane: Lane }} */ one) => one.index === index && one.lane === lane;
      const illegal = setAside.find(isHere);
      if (illegal) return `${illegal.order} is now illegal`;
      return made.some(isHere) ? whatIfWords.really(this.run, now, lane) : "";
    };
    const onChoose = (/** @type {Lane} */ lane) => this.#showOrder(index, lane);
    const toResult =
      made.length > 0 && dom.button("Back to the result", () => this.go(this.supposing), { class: "primary" });
    arena.show(now);
    arena.put(
      make("p", { class: "recap" }, "Pick a turn. Then tap a runner, to change their order or take over."),
      make("nav", { class: "turn-picker", "aria-label": "Turns" }, ...turns),
      orderList.of(arena, now, replayed.turns[index].orders, { onChoose, lacking: "No order came", remark }),
      toResult && make("div", { class: "dock" }, make("div", { class: "actions" }, toResult)),
    );
  }

  /** @param {number} index @param {Lane} lane */
  #showOrder(index, lane) {
    const { make, button } = dom;
    const { replayed } = this.outcome;
    const now = racing.before(replayed, index);
    const { game, race } = now;
    const real = rerun.realOrder(this.run, now, lane);
    const turn = game.turnName(race);
    const arena = this.#open(this.#cast(index));
    /** @param {Order} order */
    const onOrder = (order) => {
      const others = this.supposing.changes.filter((change) => change.turn !== turn || change.lane !== lane);
      const changes = order === real ? others : [...others, { turn, lane, order }];
      if (changes.length) this.go({ changes }, { watch: index });
      else this.go({ turn: index + 1 });
    };
    const title = [
      voice.runner(lane, arena.cast.names[lane]),
      make("small", {}, whatIfWords.really(this.run, now, lane)),
    ];
    const picked = replayed.turns[index].orders[lane] ?? game.defaultOrder(race);
    arena.cast.you = lane;
    arena.show(now);
    arena.put(
      make(
        "div",
        { class: "whose-order" },
        make("h3", {}, ...title),
        button("Take over", () => this.#offerTakeOver(index, lane)),
        button("Back", () => this.#showTurn(index)),
      ),
      orderForm({ game, view: game.view(race, lane), lane }, { onOrder, picked }),
    );
    WhatIfScreens.#fillThePhone(arena);
  }

  /** @param {number} index @param {Lane} lane */
  #offerTakeOver(index, lane) {
    const { make, button } = dom;
    const now = racing.before(this.outcome.replayed, index);
    const arena = this.#open(this.#cast(index));
    const from = whatIfWords.of(this.run).turnTitle(now.game.turnName(now.race));
    const levels = Object.entries(entryList.LEVELS).map(([level, rivals]) =>
      button(`Race ${rivals}`, () => this.#takeOver(index, lane, /** @type {RivalLevel} */ (level)), {
        class: level === this.run.level && "primary",
      }),
    );
    arena.cast.you = lane;
    arena.show(now);
    arena.put(
      make(
        "div",
        { class: "whose-order" },
        make("h3", {}, voice.runner(lane, arena.cast.names[lane])),
        button("Back", () => this.#showOrder(index, lane)),
      ),
      make("p", {}, `Give this runner's orders from ${from} to the finish. The computer runs everyone else.`),
      ...whatIfWords
        .ruledFrom(this.run, this.outcome.replayed, index)
        .map((text) => make("p", { class: "note" }, text)),
      make("div", { class: "actions stacked" }, ...levels),
    );
    WhatIfScreens.#fillThePhone(arena);
  }

  /** @param {number} index @param {Lane} lane @param {RivalLevel} level */
  async #takeOver(index, lane, level) {
    const { run, outcome } = this;
    const { game, race, turns } = racing.before(outcome.replayed, index);
    const arena = this.#open(
      this.#cast(),
      dom.button("Stop", () => this.#showTurn(index), { class: "way-out" }),
    );
    arena.cast.you = lane;
    const finished = await racing.raceOn(
      arena,
      { ...run.script, turns },
      {
        people: [lane],
        level,
        seed: crypto.getRandomValues(new Uint32Array(1))[0],
        replay: (script) => rerun.replay(run, script.turns),
      },
    );
    const kept = outcome.made.filter((change) => change.index < index);
    const changes = [...kept, ...rerun.changesIn(run, finished.turns.slice(index))];
    if (changes.length) this.go({ changes, took: { turn: game.turnName(race), lane } });
    else
      arena.put(
        resultSheet(arena, finished, dom.make("p", { class: "lesson" }, "Every order was as in the real race.")),
      );
  }

  /** @param {number} first */
  async #watch(first) {
    const arena = this.#open(
      this.#cast(),
      dom.button("To the result", () => this.#showResult(), { class: "way-out" }),
    );
    const { replayed, setAside } = this.outcome;
    const steps = arena.telling.steps.bind(arena.telling);
    arena.telling.steps = (turn) => {
      const illegal = setAside.filter(({ index }) => replayed.turns[index] === turn);
      const lines = illegal.map((one) => ({ text: whatIfWords.setAside(this.run, this.outcome, one), yours: true }));
      const [opening, ...rest] = steps(turn);
      const warned = {
        ...opening,
        lines: [...lines, ...(opening.lines ?? [])],
        rest: opening.rest + 2500 * lines.length,
      };
      return [warned, ...rest];
    };
    const watching = racing.watch(arena, replayed, first);
    WhatIfScreens.#fillThePhone(arena);
    await watching;
    this.#showResult();
  }

  #showResult() {
    const { make } = dom;
    const { run, outcome, supposing } = this;
    const { replayed, made } = outcome;
    const [places, real] = [replayed, this.real].map(({ game, race }) => game.places(race));
    const arena = this.#open(this.#cast());
    const finishOf = arena.telling.outcome.bind(arena.telling);
    arena.telling.outcome = (turns, lane) => {
      const { mark, note } = finishOf(turns, lane);
      const really = places[lane] !== real[lane] && `Really ${whatIfWords.placed(real, lane)}`;
      return { mark, note: [really, note, whatIfWords.takenOver(run, lane)].filter(Boolean).join(" · ") };
    };
    const last = made[made.length - 1];
    const runsOn = !supposing.took && replayed.game.awaited(replayed.turns[last.index].after).includes(last.lane);
    const answer = whatIfWords.answer(run, (supposing.took ?? made[0]).lane, places, real);
    arena.show(replayed);
    arena.put(
      make(
        "div",
        { class: "supposing" },
        make("p", { class: "question" }, ...this.#said(whatIfWords.question(run, outcome, supposing.took))),
        make("p", { class: "answer" }, ...this.#said(answer)),
        runsOn && make("p", { class: "note" }, "Later orders are not rethought to suit. Take over to do that."),
      ),
      resultSheet(arena, replayed, this.#cautions(), this.#actions(runsOn), ...this.#folds()),
    );
  }

  /** @param {boolean} runsOn Whether the runner of the last change has more orders to give. */
  #actions(runsOn) {
    const { button } = dom;
    const { made } = this.outcome;
    const [first, last] = [made[0], made[made.length - 1]];
    return dom.make(
      "div",
      { class: "actions even" },
      button("Change more", () => this.go({ ...this.supposing, turn: first.index + 1 }), { class: "primary" }),
      button("Watch it", () => this.#watch(first.index)),
      runsOn && button("Take over from there", () => this.#offerTakeOver(last.index + 1, last.lane)),
      button("Start again", () => this.go({ turn: first.index + 1 })),
    );
  }

  #cautions() {
    const { make, button } = dom;
    const { run, outcome } = this;
    const illegal = outcome.setAside.map((one) => {
      const { game, race } = racing.before(outcome.replayed, one.index);
      const mend =
        game.awaited(race).includes(one.lane) && button("Choose another", () => this.#showOrder(one.index, one.lane));
      return make("li", {}, make("span", {}, ...this.#said(whatIfWords.setAside(run, outcome, one))), mend);
    });
    const assumed = whatIfWords.assumptions(run, outcome, this.real, Boolean(this.supposing.took));
    const items = [...illegal, ...assumed.map((text) => make("li", {}, make("span", {}, ...this.#said(text))))];
    return items.length > 0 && make("ul", { class: "cautions" }, ...items);
  }

  #folds() {
    const { make } = dom;
    const { run, outcome, supposing } = this;
    const changes = outcome.made.map((one) =>
      make("li", {}, "If ", ...this.#said(whatIfWords.supposing(run, outcome, one))),
    );
    const question = voice.plain(whatIfWords.question(run, outcome, supposing.took), this.#cast());
    const link = linkBox(this.home.dataset.address ?? "", () => whatIfLink.write(run, supposing), question);
    return [
      (changes.length > 2 || supposing.took !== null) &&
        make("details", {}, make("summary", {}, "What was changed"), make("ul", { class: "rulings" }, ...changes)),
      make("details", { class: "share" }, make("summary", {}, "Share this what-if"), link.element),
    ];
  }
}

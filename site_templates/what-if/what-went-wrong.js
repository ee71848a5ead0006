"use strict";

/** A finished race, looked back on: everyone's chances, the turning point, and one runner's costliest orders. */
class WhatWentWrong {
  #closing = new AbortController();
  /** @type {RaceAnalysis | null} */
  #race = null;
  /** @type {Map<Lane, Mistake[]>} */
  #mistakes = new Map();
  #chart = dom.make("div");
  #runners = dom.make("div");
  #found = dom.make("div", { class: "found", "aria-live": "polite" });
  /** Hidden until the chart is drawn, which would push it from under a reader's finger. */
  #orders = dom.make(
    "section",
    { hidden: true },
    dom.make("h2", {}, "The orders that cost most"),
    this.#runners,
    this.#found,
  );
  #element;

  /** @param {HTMLElement} home @param {WhatIf.Run} run @param {WhatIfScreens["go"]} go */
  constructor(home, run, go) {
    const { make } = dom;
    this.home = home;
    this.run = run;
    this.go = go;
    this.real = rules.replay(run.script);
    const places = this.real.game.places(this.real.race);
    this.lanes = rules.lanes(run.script.runners).sort((one, other) => (places[one] ?? 99) - (places[other] ?? 99));
    const runners = this.lanes.map((lane) =>
      tiles.tile({ name: "runner", value: String(lane) }, voice.runner(lane, run.cast.names[lane])),
    );
    this.#runners.append(tiles.group("Whose orders?", "either whose", runners));
    this.#runners.addEventListener("change", () => {
      go({ show: "wrong", runner: Number(tiles.checked(this.#runners)[0]) });
      this.#found.scrollIntoView({ block: "nearest" });
    });
    const caveat =
      "These are estimates, from finishes simulated in your browser among our own computer rivals. People race " +
      "differently. The chart knows every hand, and has everyone run on alike. An order is judged only by what its " +
      "runner could know at the time, and is given the best follow-up, so the two sets of figures differ.";
    this.#element = make(
      "div",
      { class: "looking-back" },
      make("section", {}, make("h2", {}, "Estimated chances"), this.#chart),
      this.#orders,
      make("p", { class: "note" }, caveat),
    );
  }

  close() {
    this.#closing.abort();
  }

  /** @param {Lane} asked */
  async show(asked) {
    const { script, cast } = this.run;
    const lane = this.lanes.includes(asked) ? asked : cast.you;
    this.close();
    const { signal } = (this.#closing = new AbortController());
    if (!this.#element.isConnected) this.home.replaceChildren(this.#element);
    tiles.check(this.#runners, [String(lane)]);
    this.#found.replaceChildren(lane ? "" : dom.make("p", {}, "Choose a runner."));
    try {
      this.#race ??= await this.#workOut(analysis.ofRace(script), this.#chart, "Running the race on from each turn…");
      this.#showChances(this.#race, lane);
      this.#orders.hidden = false;
      if (!lane) return;
      const mistakes =
        this.#mistakes.get(lane) ??
        (await this.#workOut(analysis.ofRunner(script, lane), this.#found, "Trying every other order…"));
      this.#mistakes.set(lane, mistakes);
      this.#showMistakes(lane, mistakes);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** @template Result @param {Work<Result>} work @param {HTMLElement} where @param {string} doing */
  #workOut(work, where, doing) {
    const bar = dom.make("progress", { value: 0 });
    where.replaceChildren(dom.make("label", { class: "working" }, doing, bar));
    /** @param {number} done */
    const onProgress = (done) => done - bar.value >= 0.01 && (bar.value = done);
    return slices.run(work, { signal: this.#closing.signal, onProgress });
  }

  /** @param {number} turn */
  #nameOf = (turn) => this.real.game.turnName(this.real.turns[turn - 1].before);

  /** @param {RaceAnalysis} race @param {Lane | null} chosen */
  #showChances({ chances, turningPoint }, chosen) {
    const { make } = dom;
    const { cast } = this.run;
    const marks = [
      "Gun",
      ...this.real.turns.map((_, index) => whatIfWords.of(this.run).turnLabel(this.#nameOf(index + 1))),
    ];
    const turning = turningPoint?.turn ?? 0;
    this.#chart.replaceChildren(
      chancesChart.figure({ chances, marks, lanes: this.lanes, chosen, turning, cast }),
      turningPoint ? this.#turningPoint(turningPoint) : make("p", {}, "No one turn swung this race."),
      chancesChart.table({ chances, marks, lanes: this.lanes, cast }),
    );
  }

  /** @param {NonNullable<RaceAnalysis["turningPoint"]>} point */
  #turningPoint(point) {
    const { make } = dom;
    const { run, real } = this;
    const { turn } = point;
    return make(
      "div",
      { class: "card turning-point" },
      make("h3", {}, `The turning point: ${whatIfWords.of(run).turnTitle(this.#nameOf(turn))}`),
      make("p", {}, ...voice.shown(hindsight.turningPoint(run, real, point), rerun.castOf(run, real))),
      dom.button("Change that turn", () => this.go({ turn })),
    );
  }

  /** @param {Lane} lane @param {Mistake[]} mistakes */
  #showMistakes(lane, mistakes) {
    const { who } = voice.addressing(this.run.cast);
    const none = `On what could be known at the time, no order was found that clearly gave ${who(lane)} a better chance of winning.`;
    const cards = mistakes.map((mistake) => this.#mistake(lane, mistake));
    this.#found.replaceChildren(
      ...(cards.length ? cards : [dom.make("p", { class: "card" }, ...voice.shown(none, this.run.cast))]),
    );
  }

  /** @param {Lane} lane @param {Mistake} mistake */
  #mistake(lane, { turn, played, missed, better, chanceAsPlayed, chanceIfBetter }) {
    const { make } = dom;
    const now = racing.before(this.real, turn - 1);
    const name = this.#nameOf(turn);
    const [holder] = voice.earlierHolders(rerun.castOf(this.run, this.real), lane, turn);
    /** @param {string} label @param {Order} order @param {number} chance @param {string} look */
    const line = (label, order, chance, look) => {
      const bar = make("i");
      bar.style.width = `${chance * 100}%`;
      const words = make("span", {}, make("small", {}, label), " ", orderList.words(now, order));
      return make("div", { class: `chance ${look}` }, words, " ", make("b", {}, chancesChart.percent(chance)), bar);
    };
    const title = whatIfWords.of(this.run).turnTitle(name);
    return make(
      "article",
      { class: "card mistake" },
      make("h3", {}, title[0].toUpperCase() + title.slice(1)),
      make(
        "p",
        { class: "note" },
        `The chance of winning as it looked then${turn < this.real.turns.length ? ", given good play afterwards" : ""}.`,
        holder && ` ${holder.name} had this runner.`,
      ),
      line(missed ? "No order came" : "Played", played, chanceAsPlayed, "as-played"),
      line("Better", better, chanceIfBetter, "better"),
      ...this.#trial({ turn: name, lane, order: better }, turn - 1),
    );
  }

  /** @param {WhatIf.Change} change @param {number} index Its turn's. */
  #trial(change, index) {
    const { text, next } = hindsight.tried(this.run, this.real, change);
    /** @param {string} label @param {WhatIf.Opening} opening */
    const offer = (label, opening) =>
      dom.button(label, () => this.go({ changes: [change] }, opening), { class: "primary" });
    return [
      dom.make("p", {}, ...voice.shown(text, this.run.cast)),
      next === "watch" && offer("Try the better order", { watch: index }),
      next === "race on" && offer("Race on with it", { takeOver: true }),
    ];
  }
}

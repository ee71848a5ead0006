"use strict";

/** What a player has been taught, and how fast they like a turn to play. A page may keep these between races. */
class Habits {
  /** @type {Set<string>} */
  taught = new Set();
  hurry = false;
  changed() {}
}

/**
 * Where a race in the browser is shown: the track, which stays in view; a panel, for whatever comes next; and notes on
 * the field and on each turn. It holds no race of its own.
 */
class Arena {
  #closing = new AbortController();
  /** Aborted when the arena is closed. Nothing that waits on the arena is settled after that. */
  signal = this.#closing.signal;
  /**
   * Lessons count as taught once the turn is played, so that everyone who shares the phone gets them. @type {Lesson[]}
   */
  #read = [];
  #title = dom.make("span");
  #standing = dom.make("b", { class: "standing" });
  #call = dom.make("div", { class: "call", "aria-hidden": "true" });
  #panel = dom.make("div", { class: "panel" });
  #heard = dom.make("div", { class: "unseen heard", role: "log", "aria-label": "The moves" });

  /**
   * @param {HTMLElement} home Its content is replaced.
   * @param {RaceSetup} setup
   * @param {Cast} cast `you` may be changed between turns.
   * @param {{ label?: string, corner?: Node, habits?: Habits, preface?: string }} [options] `label` says what kind of
   *   race it is, and `preface` is shown with each first order.
   */
  constructor(home, setup, cast, { label = "Practice", corner, habits = new Habits(), preface = "" } = {}) {
    const { make } = dom;
    const { slug } = rules.game(setup);
    const words = gameWords[slug];
    const screen = make("div", { class: "screen" });
    screen.innerHTML = words.stage; // The build's own markup.
    screen.append(this.#call);
    this.cast = cast;
    this.habits = habits;
    this.preface = preface;
    this.telling = games.part(slug, "telling")(setup, cast);
    this.draw = this.telling.scene(dom.find(screen, ".stage"));
    this.notes = new RaceNotes(this.telling, cast);
    // Over the track it would hide runners.
    const caption = dom.find(screen, "figcaption");
    const where = make("span", { class: "where" }, ...caption.childNodes);
    caption.remove();
    const heading = make("h2", {}, make("small", {}, `${label} · ${words.distances[setup.game]}`), " ", this.#title);
    const view = make(
      "div",
      { class: "view" },
      make("div", { class: "strip" }, corner, heading, where, this.#standing),
      screen,
    );
    this.element = make("div", { class: `arena ${slug}` }, view, this.#panel, this.notes.element, this.#heard);
    home.replaceChildren(this.element);
  }

  close() {
    this.#closing.abort();
  }

  /**
   * Wait until the screen has been drawn. A tap, the work that it asks for and the drawing of that are each too much
   * for a slow phone to do with another, without freezing.
   * @returns {Promise<void>}
   */
  breathe() {
    return new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => this.signal.aborted || resolve())));
  }

  /**
   * Show the race as it stands, with no more than `you` may know.
   * @param {Pick<Replayed, "game" | "race" | "turns">} now
   */
  show({ game, race, turns }) {
    const view = game.view(race, this.cast.you);
    const over = game.toMove(race).length === 0;
    const still = this.telling.still(view);
    this.#title.textContent = over ? "The finish" : this.telling.title(view);
    this.#showPlace(over ? game.places(race) : this.telling.places(view));
    this.#call.replaceChildren();
    this.draw(still, still, 1);
    this.notes.show(game, over ? null : view, turns);
  }

  /** @param {Record<Lane, number>} places */
  #showPlace(places) {
    const { you } = this.cast;
    this.#standing.textContent =
      you && places[you] ? `${voice.isShared(places, you) ? "=" : ""}${voice.ordinal(places[you])}` : "";
  }

  /** Put something in the panel, and the reader at its beginning. @param {Child[]} content */
  put(...content) {
    this.#panel.replaceChildren(...dom.make("div", {}, ...content).childNodes);
    doubleTap.guard(this.element);
    // This needs the page to be laid out, which a slow phone should not have to do in the same breath.
    requestAnimationFrame(() => {
      if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
      if (this.#panel.contains(document.activeElement)) return;
      const first = /** @type {HTMLElement | null} */ (this.#panel.querySelector("h3, p, .dock"));
      first?.setAttribute("tabindex", "-1");
      first?.focus({ preventScroll: true });
    });
  }

  /** @param {Lesson} lesson */
  #teach({ key }) {
    this.habits.taught.add(key);
    this.habits.changed();
  }

  /**
   * Ask a runner for an order. They become `you`.
   * @param {Pick<Replayed, "game" | "race" | "turns">} now
   * @param {Lane} lane
   * @param {{ hint?: () => Promise<Order>, picked?: Order }} [options]
   * @returns {Promise<Order>}
   */
  ask(now, lane, { hint, picked } = {}) {
    const { game, turns } = now;
    const view = game.view(now.race, lane);
    this.cast.you = lane;
    this.show(now);
    const recap = turns.length ? this.telling.recap(turns[turns.length - 1]) : "";
    const lesson = this.telling.lessons(game, view).find(({ key }) => !this.habits.taught.has(key));

    /** @param {Order | null} order */
    const onPick = (order) => {
      const { text, step } =
        order === null ? { text: "", step: this.telling.still(view) } : this.telling.preview(game, view, order);
      this.draw(step, step, 1);
      return text;
    };
    return new Promise((resolve) => {
      /** @param {Order} order */
      const onOrder = (order) => {
        if (lesson) this.#read.push(lesson);
        resolve(order);
      };
      this.put(
        !turns.length && this.preface && dom.make("p", { class: "preface" }, this.preface),
        recap && dom.make("p", { class: "recap" }, ...voice.shown(recap, this.cast)),
        lesson && dom.make("p", { class: "lesson" }, lesson.text),
        orderForm({ game, view, lane }, { onOrder, onPick, hint, picked }),
      );
    });
  }

  /**
   * Play one turn on the track, telling each move. It begins at once, even if the turn is still to be settled.
   * @param {Pick<Replayed, "game" | "race" | "turns">} now The race before the turn.
   * @param {PlayedTurn | Promise<PlayedTurn>} coming
   * @returns {Promise<void>}
   */
  async play(now, coming) {
    const view = now.game.view(now.race, this.cast.you);
    const feed = dom.make("div", { class: "feed", "aria-hidden": "true" });
    const remote = new Remote(this.habits, this.draw, this.signal);
    this.show(now);
    this.#read.splice(0).forEach((lesson) => this.#teach(lesson));
    this.#heard.replaceChildren();
    this.put(feed, remote.element);

    const tell = (/** @type {Told} */ step) => this.#tell(step, remote.skipped ? null : feed);
    const lead = [this.telling.still(view), ...this.telling.leadIn(view)];
    await remote.play(lead, tell);
    if (remote.skipped) await this.breathe();
    const waiting = dom.make("p", { class: "waiting" }, "Your rivals are still thinking…");
    feed.prepend(waiting);
    const turn = await coming;
    waiting.remove();
    await remote.play([lead[lead.length - 1], ...this.telling.steps(turn)], tell);
    await this.breathe();
  }

  /** @param {Told} step @param {HTMLElement | null} feed Null once the turn is skipped, when it is only heard. */
  #tell(step, feed) {
    for (const line of step.lines ?? []) {
      const spoken = [line.card && `${line.card}:`, line.text, line.why].filter(Boolean).join(" ");
      feed?.prepend(RaceNotes.line(line, this.cast, "div"));
      this.#heard.append(dom.make("p", {}, voice.plain(spoken, this.cast)));
    }
    const { lesson } = step;
    if (feed && lesson && !this.habits.taught.has(lesson.key)) {
      this.#teach(lesson);
      feed.firstElementChild?.append(dom.make("p", { class: "lesson" }, lesson.text));
      this.#heard.append(dom.make("p", {}, lesson.text));
      step.rest += lesson.text.length * 25;
    }
    if (step.places) this.#showPlace(step.places);
    this.#call.replaceChildren(step.finish ? dom.make("i") : step.call ? dom.make("b", {}, step.call) : "");
  }
}

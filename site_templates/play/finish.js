"use strict";

/** The screens that show a finished race: the player's own, or a friend's from a link. */
class FinishScreens {
  /**
   * @param {Arena} arena
   * @param {PracticeRace} race
   * @param {object} page
   * @param {Kept} page.kept
   * @param {string} page.published The page's address on the club's site, if it has one.
   * @param {(race: PracticeRace) => void} page.start
   * @param {() => void} page.startDay
   */
  constructor(arena, race, page) {
    this.arena = arena;
    this.race = race;
    this.page = page;
    this.finished = rules.replay(raceCode.script(race));
    this.lanes = entryList.peopleIn(race);
    this.timing = games.optional(this.finished.game.slug, "timing");
  }

  /** @param {Lane} lane @returns {Mark} */
  #markOf(lane) {
    const { game, race } = this.finished;
    const place = game.places(race)[lane] ?? 0;
    return { name: this.race.people[lane], place, time: (place && this.timing?.of(race, lane)) || 0 };
  }

  showOwn() {
    const { make, button } = dom;
    const { arena, race, page } = this;
    const { you } = arena.cast;
    const won = you !== null && this.#markOf(you).place === 1;
    /** @param {RivalLevel} level */
    const again = (level) => () => page.start(entryList.newRace({ ...race, level }, Object.values(race.people)));
    const harder = won && race.level !== "champion" && (race.level === "npc" ? "club" : "champion");
    const isNewDay = race.day && race.day !== raceOfTheDay.today();
    this.#showSheet(
      race.day ? this.#dayShare() : this.#challenge(),
      button(race.day ? "Practise" : "Race again", again(race.level), { class: !race.day && "primary" }),
      isNewDay && make("p", { class: "actions" }, button("Run today's race", page.startDay, { class: "primary" })),
      you === null ? this.#howTheyDid() : race.beat && this.#comparison(this.#markOf(you), race.beat),
      race.day && raceOfTheDay.week(page.kept),
      make(
        "div",
        { class: "actions even" },
        this.#analysisLink(you === null || won),
        button("Watch it", () => racing.watch(arena, this.finished).then(() => this.showOwn())),
        harder && button(`Take on the ${entryList.LEVELS[harder]}`, again(harder)),
      ),
      you !== null && make("p", { class: "note" }, tally.sentence(page.kept, race)),
    );
  }

  /** A friend's race, to watch or to take on. */
  invite() {
    const { make, button } = dom;
    const { arena, race } = this;
    const rivals = entryList.LEVELS[race.level] + (this.lanes.length > 1 ? ", who also run for the other players" : "");
    const offer = `Run this ${entryList.distance(race.game)} from the same lane, against the same ${rivals}.`;
    arena.show(racing.before(this.finished, 0));
    arena.put(
      make("h3", {}, "Can you do better?"),
      this.#howTheyDid(),
      arena.preface && make("p", { class: "preface" }, arena.preface),
      make("p", {}, `${offer} You will learn it as you go.`),
      make(
        "div",
        { class: "actions even" },
        ...this.#takeOnButtons(),
        button("Watch it", () => this.#watchTheirs()),
      ),
    );
  }

  async #watchTheirs() {
    await racing.watch(this.arena, this.finished);
    const takeOn = this.#takeOnButtons();
    const again = dom.button("Watch it again", () => this.#watchTheirs());
    this.#showSheet(
      this.#linkTo(() => this.race.people, `Can you do better in this ${entryList.nameOf(this.race)}?`),
      takeOn.length === 1 && takeOn.pop(),
      dom.make("div", { class: "actions even" }, ...takeOn, again, this.#analysisLink(true)),
    );
  }

  #takeOnButtons() {
    return this.lanes.map((lane) => {
      const own = { ...this.race, people: { [lane]: "" }, turns: [], given: {}, beat: this.#markOf(lane) };
      delete own.day;
      const label = this.lanes.length > 1 ? `Take on ${this.arena.cast.names[lane]}` : "Take it on";
      return dom.button(label, () => this.page.start(own), { class: "primary" });
    });
  }

  /**
   * The next race, the link and the way to join stay at the foot of the screen, however long the result is.
   * @param {{ element: HTMLElement, button: HTMLElement, said: HTMLElement }} share
   * @param {Child} nextRace
   * @param {Child[]} content
   */
  #showSheet(share, nextRace, ...content) {
    const { make } = dom;
    const join = make("a", { class: "button quiet", href: "../join/index.html" }, "Join the club");
    this.arena.put(
      resultSheet(this.arena, this.finished, ...content),
      share.element,
      make("p", {}, "The club races by post: one secret order a turn, against other people. Anyone can join."),
      make(
        "div",
        { class: "dock onward" },
        share.said,
        make("div", { class: "actions" }, nextRace, share.button, join),
      ),
    );
  }

  /** @param {() => Record<Lane, string>} people @param {string} words @param {Child} [nameField] */
  #linkTo(people, words, nameField) {
    const { make } = dom;
    const hash = () => raceCode.write({ ...this.race, people: people(), beat: null });
    const box = linkBox(this.page.published, hash, words);
    const about = make("p", {}, "With this link a friend can watch the race, or take on the same lane and rivals.");
    const element = make("section", { class: "share" }, about, nameField, box.element);
    return { ...box, element, button: dom.button("Challenge a friend", box.send) };
  }

  #challenge() {
    const words = `Can you beat my ${entryList.nameOf(this.race)}?`;
    if (this.lanes.length > 1) return this.#linkTo(() => this.race.people, words);
    const name = dom.make("input", { type: "text", maxlength: raceCode.LONGEST_NAME, autocomplete: "nickname" });
    const field = dom.make("label", { class: "field-label" }, "Your name, if you like", name);
    const link = this.#linkTo(() => ({ [this.lanes[0]]: raceCode.tidyName(name.value) }), words, field);
    name.addEventListener("input", link.update);
    return link;
  }

  /** An ordinary link would give every order away, to a friend who has yet to run. */
  #dayShare() {
    const lines = raceOfTheDay.summary(this.page.kept, this.race, this.finished, this.arena.telling);
    const box = linkBox(this.page.published, () => "day", lines, { withWords: true });
    return { ...box, button: dom.button("Share your result", box.send, { class: "primary" }) };
  }

  /** @param {boolean} unbeaten The reader won, or did not run. */
  #analysisLink(unbeaten) {
    const practice = raceCode.write({ ...this.race, beat: null });
    const href = `../what-if/index.html#${new URLSearchParams({ v: "1", practice, show: "wrong" })}`;
    return dom.make("a", { class: "button quiet", href }, unbeaten ? "How was it won?" : "What went wrong?");
  }

  /** @param {Mark} mark @param {Mark[]} among */
  #inTime({ time }, among) {
    const times = among.map((one) => one.time).filter(Boolean);
    return time && this.timing ? ` in ${this.timing.words(time, times)}` : "";
  }

  #howTheyDid() {
    const { cast } = this.arena;
    const { does } = voice.addressing(cast);
    const places = this.finished.game.places(this.finished.race);
    const lanes = [...this.lanes].sort((one, other) => (places[one] ?? 99) - (places[other] ?? 99));
    const marks = lanes.map((lane) => this.#markOf(lane));
    const told = lanes.map((lane, at) =>
      places[lane]
        ? does(lane, `finished ${voice.place(places, lane)}${this.#inTime(marks[at], marks)}.`)
        : does(lane, "was disqualified."),
    );
    return dom.make("p", { class: "recap" }, ...voice.shown(told.join(" "), cast));
  }

  /** The better place wins, and then the better time. @param {Mark} yours @param {Mark} theirs */
  #comparison(yours, theirs) {
    /** @param {Mark} mark */
    const told = (mark) =>
      mark.place ? voice.ordinal(mark.place) + this.#inTime(mark, [yours, theirs]) : "disqualified";
    const lead = (theirs.place || 99) - (yours.place || 99) || (theirs.time && theirs.time - yours.time);
    const verdict = lead > 0 ? "You did better!" : lead < 0 ? "They did better." : "Honours are even.";
    const marks = `From this lane ${theirs.name || "your friend"} was ${told(theirs)}, and you were ${told(yours)}.`;
    return dom.make("p", { class: "lesson" }, `${marks} ${verdict}`);
  }
}

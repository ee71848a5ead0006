"use strict";

/** The Play page. Its address says what it shows: the menu, the player's own race (#race), or a race in a link. */
class PlayPage {
  static #OWN = "#race";
  /** A message may leave some stuck to the end of a link. */
  static #PUNCTUATION = /[.,;:!?)\]']{1,3}$/;
  #trouble = dom.find(document, "#trouble");
  #kept = new Kept((message) => this.#complain(message));
  #menu = new PlayMenu(this.#kept, (race) => this.#start(race));
  /** @type {Arena | null} */
  #arena = null;

  constructor() {
    addEventListener("popstate", () => {
      this.#trouble.hidden = true;
      this.#follow();
    });
    this.#follow();
  }

  /** @param {string} message */
  #complain(message) {
    const earlier = this.#trouble.hidden ? "" : this.#trouble.textContent;
    if (!earlier.includes(message)) this.#trouble.textContent = `${earlier} ${message}`.trim();
    this.#trouble.hidden = false;
  }

  #follow() {
    const { hash } = location;
    const own = hash === PlayPage.#OWN && this.#kept.race;
    if (own) return this.#run(own);
    if (!["", "#main", PlayPage.#OWN].includes(hash)) {
      try {
        return this.#invite(raceCode.read(hash.slice(1).replace(PlayPage.#PUNCTUATION, "")));
      } catch (error) {
        if (!(error instanceof UnreadableRace)) throw error;
        this.#complain(`That link ${error.message}. Ask for it again, or start a fresh race here.`);
      }
    }
    this.#showMenu();
  }

  /** @param {string} hash */
  #goTo(hash) {
    if (location.hash !== hash) history.pushState(null, "", location.href.split("#")[0] + hash);
  }

  #showMenu() {
    this.#arena?.close();
    document.body.classList.remove("racing");
    dom.find(document, "#race").replaceChildren();
    this.#menu.show();
  }

  /** @param {PracticeRace} race @param {{ watching: boolean }} reader */
  #open(race, reader) {
    const { taught, hurry } = this.#kept.settings;
    const habits = Object.assign(new Habits(), { taught: new Set(taught), hurry });
    habits.changed = () => this.#kept.remember({ taught: [...habits.taught], hurry: habits.hurry });
    const leave = () => {
      this.#goTo("");
      this.#showMenu();
      dom.find(this.#menu.form, "button").focus();
    };
    const corner = dom.button("‹", leave, { class: "leave", "aria-label": "Back to the choice of races" });
    scrollTo(0, 0);
    this.#arena?.close();
    this.#menu.form.hidden = true;
    document.body.classList.add("racing");
    this.#arena = new Arena(dom.find(document, "#race"), race, entryList.castOf(race, reader), { corner, habits });
    return this.#arena;
  }

  /** @param {PracticeRace} race */
  #start(race) {
    this.#trouble.hidden = true;
    this.#kept.race = race;
    this.#goTo(PlayPage.#OWN);
    setTimeout(() => this.#run(race)); // A browser lays the page out again before it is done with a tap.
  }

  /** @param {PracticeRace} race */
  async #run(race) {
    const arena = this.#open(race, { watching: false });
    arena.show(rules.replay(raceCode.script(race)));
    await arena.breathe();
    /** @param {RaceScript} script @param {Orders} given @param {Replayed} now */
    const onChange = (script, given, now) => {
      this.#trouble.hidden = true;
      race = { ...race, turns: script.turns.map((turn) => turn.orders), given };
      if (now.game.toMove(now.race).length === 0 && !this.#endedInAnotherTab(race)) tally.count(this.#kept, race, now);
      this.#kept.race = race;
    };
    const finished = await racing.raceOn(arena, raceCode.script(race), {
      ...race,
      people: entryList.peopleIn(race),
      onChange,
    });
    this.#showResult(arena, race, finished);
  }

  /** @param {PracticeRace} race */
  #endedInAnotherTab(race) {
    const saved = this.#kept.race;
    return saved?.seed === race.seed && PlayPage.#isOver(saved);
  }

  /** @param {PracticeRace} race */
  static #isOver(race) {
    const { game, race: now } = rules.replay(raceCode.script(race));
    return game.toMove(now).length === 0;
  }

  /** @param {Arena} arena @param {PracticeRace} race @param {Replayed} finished */
  #showResult(arena, race, finished) {
    const { make, button } = dom;
    const { you } = arena.cast;
    const place = (you && finished.game.places(finished.race)[you]) || 0;
    /** @param {RivalLevel} level */
    const again = (level) => () => this.#start(entryList.newRace({ ...race, level }, Object.values(race.people)));
    const watch = () => racing.watch(arena, finished).then(() => this.#showResult(arena, race, finished));
    const harder = place === 1 && race.level !== "champion" && (race.level === "npc" ? "club" : "champion");
    const actions = [
      button("Race again", again(race.level), { class: "primary" }),
      button("Watch it", watch),
      PlayPage.#analysisLink(race, you === null || place === 1),
      harder && button(`Take on the ${entryList.LEVELS[harder]}`, again(harder)),
    ];
    arena.put(
      resultSheet(
        arena,
        finished,
        you === null && PlayPage.#howTheyDid(arena.cast, race, finished),
        race.beat && make("p", { class: "lesson" }, PlayPage.#compare(place, race.beat)),
        make("div", { class: "actions even" }, ...actions),
        shareFold(race, this.#menu.form.dataset.address ?? ""),
      ),
      you !== null && make("p", { class: "note" }, tally.sentence(this.#kept, race)),
    );
  }

  /** @param {PracticeRace} race @param {boolean} unbeaten The reader won, or did not run. */
  static #analysisLink(race, unbeaten) {
    const fields = new URLSearchParams({ v: "1", practice: raceCode.write({ ...race, beat: null }), show: "wrong" });
    const label = unbeaten ? "How was it won?" : "What went wrong?";
    return dom.make("a", { class: "button quiet", href: `../what-if/index.html#${fields}` }, label);
  }

  /** @param {Cast} cast @param {PracticeRace} race @param {Replayed} finished */
  static #howTheyDid(cast, race, finished) {
    const { does } = voice.addressing(cast);
    const places = finished.game.places(finished.race);
    const lanes = entryList.peopleIn(race).sort((one, other) => (places[one] ?? 99) - (places[other] ?? 99));
    const told = lanes.map((lane) =>
      does(lane, places[lane] ? `finished ${voice.place(places, lane)}.` : "was disqualified."),
    );
    return dom.make("p", { class: "recap" }, ...voice.shown(told.join(" "), cast));
  }

  /** @param {number} place @param {{ name: string, place: number }} theirs */
  static #compare(place, { name, place: other }) {
    const told = (/** @type {number} */ one) => (one ? voice.ordinal(one) : "disqualified");
    const lead = (other || Infinity) - (place || Infinity);
    const verdict = lead > 0 ? "You did better!" : lead < 0 ? "They did better." : "Honours are even.";
    return `From this lane ${name || "your friend"} was ${told(other)}, and you were ${told(place)}. ${verdict}`;
  }

  /** A friend's race, to watch or to take on. @param {PracticeRace} race */
  #invite(race) {
    if (!PlayPage.#isOver(race)) throw new UnreadableRace("holds a race that is not finished");
    const { make, button } = dom;
    const finished = rules.replay(raceCode.script(race));
    const places = finished.game.places(finished.race);
    const arena = this.#open(race, { watching: true });
    const lanes = entryList.peopleIn(race);

    const takeOn = () =>
      lanes.map((lane) => {
        const beat = { name: race.people[lane], place: places[lane] ?? 0 };
        const own = { ...race, people: { [lane]: "" }, turns: [], given: {}, beat };
        return button(lanes.length > 1 ? `Take on ${arena.cast.names[lane]}` : "Take it on", () => this.#start(own), {
          class: "primary",
        });
      });
    async function watch() {
      await racing.watch(arena, finished);
      arena.put(
        resultSheet(
          arena,
          finished,
          make(
            "div",
            { class: "actions even" },
            ...takeOn(),
            button("Watch it again", watch),
            PlayPage.#analysisLink(race, true),
          ),
        ),
      );
    }

    const rivals = `${entryList.LEVELS[race.level]}${lanes.length > 1 ? ", who also run for the other players" : ""}`;
    arena.show(racing.before(finished, 0));
    arena.put(
      make("h3", {}, "Can you do better?"),
      PlayPage.#howTheyDid(arena.cast, race, finished),
      make(
        "p",
        {},
        `Run this ${entryList.distance(race.game)} from the same lane, against the same ${rivals}. You will learn it as you go.`,
      ),
      make("div", { class: "actions even" }, ...takeOn(), button("Watch it", watch)),
    );
  }
}

// The page is laid out as it finishes loading, which is enough for a slow phone to do at once.
addEventListener("DOMContentLoaded", () => setTimeout(() => new PlayPage()));

"use strict";

/**
 * The Play page. Its address says what it shows: the menu, one of the player's own races (#race=ID, or #race for the
 * latest), the race of the day (#day), a fresh race of a variant (#variant=JSON), or a race in a link.
 */
class PlayPage {
  static #GONE = "That race is no longer saved in this browser. It may have been finished or given up in another tab.";
  #trouble = dom.find(document, "#trouble");
  #kept = new Kept((message) => this.#complain(message));
  #races = new OwnRaces(this.#kept);
  #starts = {
    start: this.#asked((/** @type {PracticeRace} */ race) => this.#start(race)),
    carryOn: this.#asked((/** @type {PracticeRace} */ race) => this.#carryOn(race)),
    startDay: this.#asked(() => this.#startDay()),
  };
  #menu = new PlayMenu(this.#kept, this.#races, this.#starts);
  /** @type {Arena | null} */
  #arena = null;
  /** The unfinished race that this tab is running, as it last saved it. @type {PracticeRace | null} */
  #running = null;

  constructor() {
    addEventListener(
      "popstate",
      this.#asked(() => this.#follow()),
    );
    addEventListener("focus", () => this.#catchUp());
    document.addEventListener("visibilitychange", () => document.hidden || this.#catchUp());
    this.#follow();
  }

  /** @param {string} message */
  #complain(message) {
    const earlier = this.#trouble.hidden ? "" : this.#trouble.textContent;
    if (!earlier.includes(message)) this.#trouble.textContent = `${earlier} ${message}`.trim();
    this.#trouble.hidden = false;
  }

  /**
   * Whatever the player asks for next puts the last complaint away.
   * @template {unknown[]} Given
   * @param {(...given: Given) => void} action
   */
  #asked(action) {
    return (/** @type {Given} */ ...given) => {
      this.#trouble.hidden = true;
      action(...given);
    };
  }

  #follow() {
    const text = raceCode.asSent(location.hash.slice(1));
    const [name, id] = text.split("=");
    try {
      if (name === "day") this.#followDay();
      else if (name === "race") this.#resume(id ? this.#races.find(id) : this.#races.all[0]);
      else if (name === "variant") this.#startVariant();
      else if (["", "main"].includes(name)) this.#showMenu();
      else this.#invite(raceCode.read(text));
    } catch (error) {
      if (!(error instanceof UnreadableRace)) throw error;
      this.#complain(`That link ${error.message}. Ask for it again, or start a fresh race here.`);
      this.#showMenu();
    }
  }

  /** A tab remembers which day's race it shows, so that a reload after midnight does not take it away. */
  #followDay() {
    const shown = this.#races.all.find((race) => race.day && race.day === history.state?.day && race.turns.length);
    if (shown) this.#run(shown);
    else this.#startDay();
  }

  #startDay() {
    const day = raceOfTheDay.today();
    const saved = this.#races.all.find((race) => race.day === day);
    if (saved) this.#enter(saved);
    else if (day in this.#kept.days) this.#showMenu();
    else this.#start(raceOfTheDay.of(day));
  }

  #startVariant() {
    const json = new URLSearchParams(location.hash.slice(1)).get("variant") ?? "";
    const kind = practiceVariant.described(json.slice(0, json.lastIndexOf("}") + 1));
    this.#start(entryList.newRace({ ...kind, level: this.#menu.form.level.value }, [""]));
  }

  /** @param {PracticeRace} race */
  #start(race) {
    this.#enter(this.#races.begin(race));
  }

  /** The menu may be older than what is saved. @param {PracticeRace} race */
  #carryOn(race) {
    const saved = this.#races.find(raceCode.idOf(race));
    if (saved) this.#enter(saved);
    else this.#resume(saved);
  }

  /** Back leads from a race to the menu or the invitation, and never to the race before. @param {PracticeRace} race */
  #enter(race) {
    const address = `${location.href.split("#")[0]}#${race.day ? "day" : `race=${raceCode.idOf(race)}`}`;
    if (/^#(race|day|variant)/.test(location.hash)) history.replaceState({ day: race.day }, "", address);
    else history.pushState({ day: race.day }, "", address);
    setTimeout(() => this.#run(race)); // A browser lays the page out again before it is done with a tap.
  }

  /** @param {PracticeRace | undefined} saved */
  #resume(saved) {
    if (saved) return this.#run(saved);
    if (this.#trouble.hidden) this.#complain(PlayPage.#GONE);
    this.#showMenu();
  }

  /** Another tab may have raced, or the day may have changed, while this one was out of sight. */
  #catchUp() {
    if (!this.#menu.form.hidden) this.#menu.show();
    if (!this.#running || this.#races.isCurrent(this.#running)) return;
    const saved = this.#races.find(raceCode.idOf(this.#running));
    this.#complain(saved ? "This race went on in another tab. Here it is as it now stands." : PlayPage.#GONE);
    this.#resume(saved);
  }

  #closeArena() {
    this.#arena?.close();
    this.#running = null;
  }

  #showMenu() {
    this.#closeArena();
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
      history.pushState(null, "", location.href.split("#")[0]);
      this.#showMenu();
      dom.find(this.#menu.form, "button").focus();
    };
    const corner = dom.button("‹", leave, { class: "leave", "aria-label": "Back to the choice of races" });
    const label = race.variant ? "Variant" : race.day ? "Day's race" : "Practice";
    const options = { corner, habits, label, preface: practiceVariant.preface(race) };
    scrollTo(0, 0);
    this.#closeArena();
    this.#menu.form.hidden = true;
    document.body.classList.add("racing");
    this.#arena = new Arena(
      dom.find(document, "#race"),
      raceCode.script(race),
      entryList.castOf(race, reader),
      options,
    );
    return this.#arena;
  }

  /** @param {PracticeRace} race */
  async #run(race) {
    const arena = this.#open(race, { watching: false });
    const start = rules.replay(raceCode.script(race));
    /** @param {Replayed} now */
    const track = (now) => (this.#running = now.game.toMove(now.race).length ? race : null);
    track(start);
    arena.show(start);
    await arena.breathe();
    /** @param {RaceScript} script @param {Orders} given @param {Replayed} now */
    const onChange = (script, given, now) => {
      const next = { ...race, turns: script.turns.map((turn) => turn.orders), given };
      if (arena.signal.aborted) return;
      this.#trouble.hidden = true;
      if (!this.#races.advance(race, next, now)) return this.#catchUp();
      race = next;
      track(now);
    };
    const people = entryList.peopleIn(race);
    await racing.raceOn(arena, raceCode.script(race), { ...race, people, hints: !race.day, onChange });
    this.#finishScreens(arena, race).showOwn();
  }

  /** @param {PracticeRace} race */
  #invite(race) {
    if (!raceCode.isOver(race)) throw new UnreadableRace("holds a race that is not finished");
    this.#finishScreens(this.#open(race, { watching: true }), race).invite();
  }

  /** @param {Arena} arena @param {PracticeRace} race */
  #finishScreens(arena, race) {
    const published = this.#menu.form.dataset.address ?? "";
    return new FinishScreens(arena, race, { kept: this.#kept, published, ...this.#starts });
  }
}

// The page is laid out as it finishes loading, which is enough for a slow phone to do at once.
addEventListener("DOMContentLoaded", () => setTimeout(() => new PlayPage()));

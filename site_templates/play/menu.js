"use strict";

/** The choice of race, rivals, company and rulings. */
class PlayMenu {
  form = dom.find(document, "#menu", HTMLFormElement);
  #names = dom.find(this.form, ".names");
  #unfinishedShown = "";
  #add = dom.button("Add a player", () => this.#addName("").focus());
  #remove = dom.button("One fewer", () => {
    this.#names.lastElementChild?.remove();
    this.#remember();
    this.#update();
  });

  /**
   * @param {Kept} kept
   * @param {OwnRaces} races
   * @param {Record<"start" | "carryOn", (race: PracticeRace) => void> & { startDay(): void }} page
   */
  constructor(kept, races, { start, carryOn, startDay }) {
    this.kept = kept;
    this.races = races;
    this.start = start;
    this.carryOn = carryOn;
    const { level, company, names } = kept.settings;
    if (Object.hasOwn(entryList.LEVELS, level)) this.form.level.value = level;
    if (company === "friends") this.form.company.value = company;
    dom.find(this.form, "#day button").addEventListener("click", () => startDay());
    for (const name of names.length > 1 ? names.slice(0, raceCode.RUNNERS) : ["", ""]) this.#addName(name);
    dom.find(this.form, "#friends .actions").append(this.#add, this.#remove);
    this.form.addEventListener("input", () => this.#remember());
    this.form.addEventListener("change", (event) => {
      this.#update();
      if (event.target === dom.find(this.form, "[value=friends]"))
        dom.find(this.form, "#friends").scrollIntoView({ block: "nearest" });
    });
    const teach = dom.find(this.form, "#tally button");
    teach.addEventListener("click", () => {
      kept.remember({ taught: [] });
      dom.find(this.form, "#tally [role=status]").textContent = "Your next race will explain.";
    });
    this.form.addEventListener("submit", (event) => event.preventDefault());
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.form.querySelectorAll("[data-game]"))) {
      button.addEventListener("click", () => this.#begin(this.#kindOf(button)));
    }
  }

  /** @param {string} name */
  #addName(name) {
    const label = `Player ${"ABCDEFGH"[this.#names.childElementCount]}`; // A number would be taken for a lane.
    const attributes = { type: "text", value: name, placeholder: label, "aria-label": label, autocomplete: "off" };
    const input = dom.make("input", { ...attributes, maxlength: raceCode.LONGEST_NAME });
    this.#names.append(input);
    this.#update();
    return input;
  }

  /** @param {string} within @returns {Rulings} */
  #unusual(within) {
    const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (this.form.querySelectorAll(`${within} input:checked`));
    return Object.fromEntries(
      [...inputs].flatMap((input) => (input.defaultChecked ? [] : [[input.name, input.value]])),
    );
  }

  #update() {
    const changed = Object.keys(this.#unusual("#rulings")).length;
    dom.find(this.form, "#rulings summary span").textContent = changed ? `${changed} changed` : "";
    dom.find(this.form, "#friends").hidden = this.form.company.value !== "friends";
    this.#add.disabled = this.#names.childElementCount >= raceCode.RUNNERS;
    this.#remove.disabled = this.#names.childElementCount <= 2;
  }

  #remember() {
    const names = [...this.#names.querySelectorAll("input")].map((input) => raceCode.tidyName(input.value));
    this.kept.remember({ level: this.form.level.value, company: this.form.company.value, names });
  }

  /** A variant has rulings of its own, so the fold's do not apply to it. @param {HTMLElement} button */
  #kindOf({ dataset: { game = "", rulings, variant } }) {
    if (variant) return { ...practiceVariant.described(variant), game };
    const chosen = this.#unusual(`[data-slug="${games.slugOf(game)}"]`);
    return { game, rulings: { ...chosen, ...Object.fromEntries(new URLSearchParams(rulings)) } };
  }

  /** @param {Pick<PracticeRace, "game" | "rulings" | "variant">} kind */
  #begin(kind) {
    const inputs = [...this.#names.querySelectorAll("input")];
    const friends = entryList.toldApart(inputs.map((input) => raceCode.tidyName(input.value) || input.placeholder));
    const names = this.form.company.value === "friends" ? friends : [""];
    this.#remember();
    this.start(entryList.newRace({ ...kind, level: this.form.level.value }, names));
  }

  show() {
    const today = raceOfTheDay.today();
    const underWay = this.races.all.filter(OwnRaces.isUnderWay);
    const others = underWay.filter((race) => race.day !== today);
    dom.find(this.form, "#tally [role=status]").textContent = "";
    this.#showDay(today, others.length < underWay.length);
    this.#showUnfinished(others);
    this.#showTally();
    this.#update();
    this.form.hidden = false;
  }

  /** @param {string} today @param {boolean} isUnderWay */
  #showDay(today, isUnderWay) {
    const place = this.kept.days[today];
    const result = place ? `You were ${voice.ordinal(place)}.` : "You were disqualified.";
    const offer = isUnderWay ? "Carry on with it." : "One attempt, the same for everyone.";
    const billing = `${raceOfTheDay.dateOf(today)}: ${raceOfTheDay.billing(raceOfTheDay.of(today))}.`;
    dom.find(this.form, "#day span").textContent = `${billing} ${place === undefined ? offer : result}`;
    dom.find(this.form, "#day div").replaceChildren(raceOfTheDay.week(this.kept) ?? "");
  }

  /** All but the latest are folded away, so that the races stay in sight. @param {PracticeRace[]} races */
  #showUnfinished(races) {
    const { make } = dom;
    const home = dom.find(this.form, "#unfinished");
    // Drawing them afresh as the window takes the focus would lose the click that gave it the focus.
    const drawnFrom = races.map(raceCode.write).join();
    if (drawnFrom === this.#unfinishedShown) return;
    this.#unfinishedShown = drawnFrom;
    const [latest = "", ...older] = races.map((race) => this.#unfinishedLine(race));
    const fold = make(
      "details",
      {},
      make("summary", {}, voice.counted(older.length, "more unfinished race")),
      ...older,
    );
    home.replaceChildren(latest, older.length ? fold : "");
  }

  /** @param {PracticeRace} race */
  #unfinishedLine(race) {
    const { make, button } = dom;
    const name = entryList.nameOf(race);
    const names = Object.values(race.people).filter(Boolean);
    const about = [
      race.day && `Race of the day, ${raceOfTheDay.dateOf(race.day)}`,
      race.beat && `Taking on ${race.beat.name || "a friend"}`,
      names.length ? voice.listed(names) : `against ${entryList.LEVELS[race.level]}`,
      `turn ${race.turns.length + 1}`,
    ];
    const carryOn = button(`Carry on with your ${name}`, () => this.carryOn(race), { class: "primary" });
    carryOn.append(" ", make("small", {}, about.filter(Boolean).join(", ")));
    const giveUp = () => {
      if (!confirm(`Give up this ${name}? It cannot be brought back.`)) return;
      this.races.giveUp(race);
      this.show();
      dom.find(this.form, "button").focus();
    };
    return make("div", { class: "actions" }, carryOn, button("Give up", giveUp));
  }

  #showTally() {
    const table = tally.table(this.kept);
    dom.find(this.form, "#tally").hidden = !table;
    dom.find(this.form, "#tally div").replaceChildren(table ?? "");
  }
}

"use strict";

/** The choice of race, rivals, company and rulings. */
class PlayMenu {
  /** @type {HTMLFormElement} */
  form = dom.find(document, "#menu");
  /** @type {HTMLElement} */
  #names = dom.find(this.form, ".names");
  #add = dom.button("Add a player", () => this.#addName("").focus());
  #remove = dom.button("One fewer", () => {
    this.#names.lastElementChild?.remove();
    this.#update();
  });

  /** @param {Kept} kept @param {(race: PracticeRace) => void} start */
  constructor(kept, start) {
    this.kept = kept;
    this.start = start;
    const { level, names } = kept.settings;
    if (Object.hasOwn(entryList.LEVELS, level)) this.form.level.value = level;
    for (const name of names.length > 1 ? names.slice(0, raceCode.RUNNERS) : ["", ""]) this.#addName(name);
    dom.find(this.form, "#friends .actions").append(this.#add, this.#remove);
    this.form.addEventListener("change", (event) => {
      this.#update();
      if (event.target === dom.find(this.form, "[value=friends]"))
        dom.find(this.form, "#friends").scrollIntoView({ block: "nearest" });
    });
    this.form.addEventListener("submit", (event) => event.preventDefault());
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.form.querySelectorAll("[data-game]"))) {
      const { game = "", rulings } = button.dataset;
      button.addEventListener("click", () => this.#begin(game, Object.fromEntries(new URLSearchParams(rulings))));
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

  /** @param {string} game @param {Rulings} set Those that the button itself sets. */
  #begin(game, set) {
    const level = this.form.level.value;
    const rulings = { ...this.#unusual(`[data-slug="${rules.game({ game }).slug}"]`), ...set };
    const inputs = [...this.#names.querySelectorAll("input")];
    const typed = inputs.map((input) => raceCode.tidyName(input.value));
    // Two of one name could not tell whose turn it was.
    const names = typed.map((name, at) => name || inputs[at].placeholder);
    const distinct = names.map((name, at) =>
      names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at ? name : `${at + 1} ${name}`,
    );
    this.kept.remember({ level, names: typed });
    this.start(entryList.newRace({ game, rulings, level }, this.form.company.value === "friends" ? distinct : [""]));
  }

  show() {
    const { make } = dom;
    const race = this.kept.race;
    const now = race && rules.replay(raceCode.script(race));
    const unfinished = race && now?.game.toMove(now.race).length && race.turns.length;
    const label = unfinished ? `Carry on with your ${entryList.distance(race.game)}` : "";
    dom
      .find(this.form, "#unfinished")
      .replaceChildren(unfinished ? dom.button(label, () => this.start(race), { class: "primary" }) : "");

    const table = tally.table(this.kept);
    const teach = dom.button("Explain things again", () => {
      this.kept.remember({ taught: [] });
      teach.textContent = "Your next race will explain";
    });
    dom
      .find(this.form, "#tally")
      .replaceChildren(...(table ? [make("h2", {}, "Your tally"), table, make("p", {}, teach)] : []));
    this.#update();
    this.form.hidden = false;
  }
}

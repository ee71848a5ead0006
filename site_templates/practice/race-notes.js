"use strict";

/** What there is to look up during a race: the field, every move so far, and the rulings. */
class RaceNotes {
  #field = RaceNotes.#fold("The field");
  #story = RaceNotes.#fold("Every move");
  #rulings = RaceNotes.#fold("Rulings in force");
  #variant = RaceNotes.#fold("A variant: how it differs from the sheet");
  element = dom.make("div", { class: "notes" }, this.#field, this.#story, this.#variant, this.#rulings);
  /** @type {PlayedTurn[]} */
  #turns = [];

  /** @param {Telling} telling @param {Cast} cast */
  constructor(telling, cast) {
    this.telling = telling;
    this.cast = cast;
    this.#field.open = matchMedia("(min-width: 56rem)").matches;
    this.#story.addEventListener("toggle", () => this.#tellStory());
  }

  /** @param {string} title */
  static #fold(title) {
    return dom.make("details", {}, dom.make("summary", {}, title), dom.make("div"));
  }

  /** @param {HTMLDetailsElement} fold @param {Node[]} content */
  static #fill(fold, content) {
    fold.hidden = content.length === 0;
    fold.lastElementChild?.replaceChildren(...content);
  }

  /** @param {Line} line @param {Cast} cast @param {"li" | "div"} tag */
  static line({ text, why, card, yours }, cast, tag) {
    const played = card ? [dom.make("b", { class: "played" }, card), " "] : [];
    const reason = why ? [" ", dom.make("small", {}, ...voice.shown(why, cast))] : [];
    return dom.make(tag, { class: yours ? "move yours" : "move" }, ...played, ...voice.shown(text, cast), ...reason);
  }

  /** A line for each changed number, and for each tactic that is not on the sheet. @param {Game} game */
  static differences(game) {
    const words = games.optional(game.slug, "tacticWords");
    const tactics = game.tactics.map((tactic) => `${tactic.name}, a proposed tactic: ${words?.(tactic)}`);
    return [...sheetNumbers.differences(game), ...tactics];
  }

  /** @param {Game} game @param {any} view Null once the race is over. @param {PlayedTurn[]} turns */
  show(game, view, turns) {
    const answers = gameWords[game.slug].rulings;
    const rulings = Object.entries(game.rulings).map(([name, value]) => {
      const unusual = value !== Object.keys(answers[name])[0];
      return dom.make(
        "li",
        {},
        voice.numbered(game, answers[name][value]),
        " ",
        unusual && dom.make("span", { class: "tag" }, "Not the usual"),
      );
    });
    RaceNotes.#fill(this.#rulings, [dom.make("ul", { class: "rulings" }, ...rulings)]);
    const differences = RaceNotes.differences(game).map((line) => dom.make("li", {}, line));
    RaceNotes.#fill(this.#variant, differences.length ? [dom.make("ul", { class: "rulings" }, ...differences)] : []);
    RaceNotes.#fill(this.#field, view ? [this.#listField(view)] : []);
    this.#turns = turns;
    this.#story.hidden = turns.length === 0;
    this.#tellStory();
  }

  /** @param {{ runners: unknown[] }} view */
  #listField(view) {
    const places = this.telling.places(view);
    const lanes = view.runners.map((_, at) => at + 1).sort((one, other) => (places[one] ?? 99) - (places[other] ?? 99));
    const items = lanes.map((lane) =>
      dom.make(
        "li",
        { class: lane === this.cast.you && "yours" },
        voice.runner(lane, this.cast.names[lane]),
        dom.make("small", {}, this.telling.facts(view, lane)),
      ),
    );
    return dom.make("ol", { class: "runners" }, ...items);
  }

  /** The latest turn first, and only while the fold is open. */
  #tellStory() {
    const sections = (this.#story.open ? this.#turns : []).map((turn) => {
      const lines = this.telling.steps(turn).flatMap((step) => step.lines ?? []);
      const title = dom.make("h3", {}, this.telling.title(turn.game.view(turn.before, null)));
      return dom.make(
        "div",
        {},
        title,
        dom.make("ol", {}, ...lines.map((line) => RaceNotes.line(line, this.cast, "li"))),
      );
    });
    this.#story.lastElementChild?.replaceChildren(...sections.reverse());
  }
}

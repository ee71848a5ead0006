"use strict";

/** A practice race's variant, as a link carries it. Whatever is read is untrusted. */
const practiceVariant = (() => {
  const LONGEST_TITLE = 100;
  const MOST_TACTICS = 12;

  /** @param {string} game */
  const spellingOf = (game) => games.optional(games.slugOf(game), "shortTactics");

  /** Rulings alone only choose between readings of it. @param {Variant} variant */
  const changesTheSheet = ({ numbers, tactics }) => Object.keys(numbers).length + tactics.length > 0;

  /** The fields that version 2 adds to a link. @param {string} game @param {Variant} variant */
  function fields(game, { title, numbers, tactics }) {
    return [
      ["title", title],
      ...Object.entries(numbers).map(([name, value]) => ["number", `${name}.${value}`]),
      ...tactics.map((tactic) => ["tactic", spellingOf(game)?.shorten(tactic) ?? ""]),
    ];
  }

  /**
   * @param {string} game
   * @param {URLSearchParams} given
   * @returns {Variant}
   * @throws {RangeError} If a number or a tactic is not one that the game could have.
   */
  function read(game, given) {
    const typed = given.getAll("number").map((text) => {
      const [, name, value] = /^(\w+)\.(\d+(?:\.\d+)?)$/.exec(text) ?? [];
      return [name, Number(value)];
    });
    const tactics = given.getAll("tactic").map((text) => {
      const tactic = spellingOf(game)?.lengthen(text);
      if (!tactic) throw new RangeError("that is no tactic");
      return tactic;
    });
    if (tactics.length > MOST_TACTICS || new Set(tactics.map(({ name }) => name)).size < tactics.length) {
      throw new RangeError("there are too many tactics, or two have one name");
    }
    const title = raceCode.tidyName(given.get("title") ?? "", LONGEST_TITLE) || "Untitled";
    return { title, numbers: sheetNumbers.changed(games.slugOf(game), Object.fromEntries(typed)), tactics };
  }

  /**
   * A variant as the build or the desk's lab describes it, in JSON. It is held to all that a link's would be.
   * @param {string} json
   * @returns {Pick<PracticeRace, "game" | "rulings" | "variant">}
   */
  function described(json) {
    try {
      const { game, title = "", rulings = {}, numbers = {}, tactics = [] } = JSON.parse(json);
      const variant = read(game, new URLSearchParams(fields(game, { title, numbers, tactics })));
      rules.game({ game, rulings });
      const differs = changesTheSheet(variant) || Object.keys(rulings ?? {}).length > 0;
      return { game, rulings: { ...rulings }, ...(differs && { variant }) };
    } catch (error) {
      if (error instanceof SyntaxError) throw new UnreadableRace("has been cut short or altered");
      if (error instanceof RangeError || error instanceof TypeError) {
        throw new UnreadableRace("holds a variant that cannot be run");
      }
      throw error;
    }
  }

  /** What the rules take. In practice a tactic need not have been ratified. @param {string} game @param {Variant} variant */
  function terms(game, { numbers, tactics }) {
    const onTrial = tactics.map((tactic) => ({ ...tactic, ratified_by: "practice" }));
    return { numbers, tactics: clubTactics(game, onTrial) };
  }

  /** Variants with the same values share this, whatever their titles. @param {PracticeRace} race */
  function fingerprint({ game, rulings, variant }) {
    const values = variant ? fields(game, { ...variant, title: "" }) : [];
    return raceCode.checksum([...values, ...Object.entries(rulings)].sort().join());
  }

  /** A line for each number, tactic and ruling. @param {PracticeRace} race */
  function differences(race) {
    const game = rules.game(raceCode.script(race));
    const answers = gameWords[game.slug].rulings;
    const rulings = Object.entries(race.rulings).map(([name, value]) => voice.numbered(game, answers[name][value]));
    return [...RaceNotes.differences(game), ...rulings];
  }

  /** In a few words, which tell it from an earlier one of the same title. @param {PracticeRace} race */
  function label({ rulings, variant }) {
    if (!variant) return undefined;
    const values = Object.entries({ ...variant.numbers, ...rulings }).map((pair) => pair.join(" ").replace(/_/g, " "));
    const changes = [...values, ...variant.tactics.map(({ name }) => name)].join(", ");
    return `Variant “${variant.title}”${changes && `: ${changes}`}`;
  }

  /** Empty for a race on the sheet's own game. @param {PracticeRace} race */
  function preface(race) {
    if (!race.variant) return "";
    const [first = "", ...rest] = differences(race);
    const more = rest.length ? `See below for ${voice.counted(rest.length, "more change")}.` : "";
    const what = changesTheSheet(race.variant)
      ? "is a variant, and not John Walker's own game"
      : "keeps the sheet's numbers, with other rulings";
    return `“${race.variant.title}” ${what}. ${first} ${more}`.trim();
  }

  return { fields, read, described, terms, fingerprint, label, preface };
})();

"use strict";

/** Who runs in a practice race, and in which lane. */
const entryList = (() => {
  const RIVALS = [
    "Swift",
    "Hare",
    "Kite",
    "Fox",
    "Lark",
    "Wren",
    "Otter",
    "Puma",
    "Ibex",
    "Lynx",
    "Heron",
    "Stoat",
    "Zebra",
    "Hawk",
    "Elk",
    "Emu",
  ];
  /** @type {Record<string, string>} */
  const LEVELS = { npc: "random NPCs", club: "club runners", champion: "champions" };

  /**
   * With lanes drawn by lot.
   * @param {Pick<PracticeRace, "game" | "rulings" | "level" | "variant">} kind
   * @param {string[]} names
   * @param {number} [seed]
   * @returns {PracticeRace}
   */
  function newRace(
    { game, rulings, level, variant },
    names,
    seed = crypto.getRandomValues(new Uint32Array(1))[0] % 1e9,
  ) {
    const lanes = chance.shuffled(chance.draws(seed, "lanes"), rules.lanes(raceCode.RUNNERS));
    const people = Object.fromEntries(names.map((name, at) => [lanes[at], name]));
    return { game, rulings, level, seed, people, turns: [], given: {}, beat: null, ...(variant && { variant }) };
  }

  /** Two of one name could not tell whose turn it was, so a second Sam is "Sam B". @param {string[]} names */
  function toldApart(names) {
    const taken = new Set(names.map((name) => name.toLowerCase()));
    return names.map((name, at) => {
      if (names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at) return name;
      const stem = [...name].slice(0, raceCode.LONGEST_NAME - 2).join("");
      const lettered = [..."BCDEFGHI"].map((letter) => `${stem.trim()} ${letter}`);
      const free = lettered.find((one) => !taken.has(one.toLowerCase())) ?? name;
      taken.add(free.toLowerCase());
      return free;
    });
  }

  /** @param {PracticeRace} race */
  const peopleIn = (race) => Object.keys(race.people).map(Number);

  /**
   * @param {PracticeRace} race
   * @param {{ watching: boolean }} reader A friend who follows a link is not "you".
   * @returns {Cast}
   */
  function castOf(race, { watching }) {
    const people = peopleIn(race);
    const you = !watching && people.length === 1 ? people[0] : null;
    const taken = [...Object.values(race.people), race.beat?.name ?? ""].map((name) => name.toLowerCase());
    const drawn = chance.shuffled(chance.draws(race.seed, "names"), RIVALS);
    const spare = drawn.slice(raceCode.RUNNERS).filter((name) => !taken.includes(name.toLowerCase()));
    /** @param {Lane} lane */
    function nameIn(lane) {
      if (lane in race.people) return lane === you ? "You" : race.people[lane] || "Your friend";
      return taken.includes(drawn[lane - 1].toLowerCase()) ? (spare.pop() ?? "NPC") : drawn[lane - 1];
    }
    return { you, names: Object.fromEntries(rules.lanes(raceCode.RUNNERS).map((lane) => [lane, nameIn(lane)])) };
  }

  /** @param {string} game */
  const distance = (game) => gameWords[rules.game({ game }).slug].distances[game];

  /** Its distance, and its variant if it has one. @param {PracticeRace} race */
  const nameOf = ({ game, variant }) => distance(game) + (variant ? ` variant “${variant.title}”` : "");

  return { LEVELS, newRace, toldApart, peopleIn, castOf, distance, nameOf };
})();

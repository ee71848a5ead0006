"use strict";

/** The player's own tally, of the races that they ran alone. */
const tally = (() => {
  const { make } = dom;

  /** @param {string} game */
  const timingOf = (game) => games.optional(games.slugOf(game), "timing");

  /** @param {PracticeRace} race */
  const keyOf = (race) => `${race.game} ${race.level}${race.variant ? ` ${practiceVariant.fingerprint(race)}` : ""}`;

  /** @param {Kept} kept @param {PracticeRace} race @param {Replayed} finished */
  function count(kept, race, finished) {
    const [lane, ...friends] = entryList.peopleIn(race);
    if (friends.length) return;
    const [scores, key] = [kept.tally, keyOf(race)];
    const { races, wins, podiums, best } = scores[key] ?? { races: 0, wins: 0, podiums: 0, best: 0 };
    const place = finished.game.places(finished.race)[lane];
    // Other rulings give other times, but a variant's rulings are part of its key.
    const isComparable = race.variant || !Object.keys(race.rulings).length;
    const time = (isComparable && timingOf(race.game)?.of(finished.race, lane)) || 0;
    const quickest = time && best ? Math.min(time, best) : time || best;
    const score = {
      races: races + 1,
      wins: wins + Number(place === 1),
      podiums: podiums + Number(place <= 3),
      best: quickest,
      variant: practiceVariant.label(race),
    };
    kept.tally = { ...scores, [key]: score };
  }

  /** @param {string} game @param {Score} score */
  function bestTime(game, { best }) {
    const timing = timingOf(game);
    return best && timing ? `Best ${timing.words(best)}` : "";
  }

  /** @param {Kept} kept @param {PracticeRace} race */
  function sentence(kept, race) {
    const score = kept.tally[keyOf(race)];
    if (!score) return "";
    const record = `${voice.counted(score.wins, "win")} in ${voice.counted(score.races, "race")}`;
    const best = bestTime(race.game, score);
    return `Your ${entryList.nameOf(race)} against ${entryList.LEVELS[race.level]}: ${record}. ${best && `${best}.`}`;
  }

  /** @param {string} game @param {string} level @param {Score} score */
  function row(game, level, score) {
    const notes = [score.variant, bestTime(game, score)].filter(Boolean);
    const title = `${entryList.distance(game)}, ${entryList.LEVELS[level]}`;
    const race = make("th", { scope: "row" }, title, ...notes.map((note) => make("small", { class: "under" }, note)));
    const counts = [score.races, score.wins, score.podiums].map((n) => make("td", { class: "n" }, String(n)));
    return make("tr", {}, race, ...counts);
  }

  /** Null until there is something to show. @param {Kept} kept */
  function table(kept) {
    const scores = kept.tally;
    const keys = Object.keys(scores).sort();
    const distances = Object.values(gameWords).flatMap((words) => Object.keys(words.distances));
    const rows = distances.flatMap((game) =>
      Object.keys(entryList.LEVELS).flatMap((level) =>
        keys.filter((key) => `${key} `.startsWith(`${game} ${level} `)).map((key) => row(game, level, scores[key])),
      ),
    );
    const head = ["Race", "Run", "Won", "Top 3"].map((name, at) =>
      make("th", { scope: "col", class: at > 0 && "n" }, name),
    );
    return rows.length
      ? make("table", { class: "narrow" }, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...rows))
      : null;
  }

  return { count, sentence, table };
})();

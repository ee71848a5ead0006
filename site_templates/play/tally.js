"use strict";

/** The player's own tally, of the races that they ran alone. */
const tally = (() => {
  const { make } = dom;

  /** @param {string} game */
  const timingOf = (game) => games.optional(games.slugOf(game), "timing");

  /** @param {Kept} kept @param {PracticeRace} race @param {Replayed} finished */
  function count(kept, race, finished) {
    const [lane, ...friends] = entryList.peopleIn(race);
    if (friends.length) return;
    const [scores, key] = [kept.tally, `${race.game} ${race.level}`];
    const { races, wins, podiums, best } = scores[key] ?? { races: 0, wins: 0, podiums: 0, best: 0 };
    const place = finished.game.places(finished.race)[lane];
    // Other rulings give other times.
    const time = Object.keys(race.rulings).length ? 0 : (timingOf(race.game)?.of(finished.race, lane) ?? 0);
    const quickest = time && best ? Math.min(time, best) : time || best;
    const score = {
      races: races + 1,
      wins: wins + Number(place === 1),
      podiums: podiums + Number(place <= 3),
      best: quickest,
    };
    kept.tally = { ...scores, [key]: score };
  }

  /** @param {string} game @param {Score} score */
  function bestTime(game, { best }) {
    const timing = timingOf(game);
    return best && timing ? `Best ${timing.words(best)}` : "";
  }

  /** @param {Kept} kept @param {PracticeRace} race */
  function sentence(kept, { game, level }) {
    const score = kept.tally[`${game} ${level}`];
    if (!score) return "";
    const record = `${voice.counted(score.wins, "win")} in ${voice.counted(score.races, "race")}`;
    return `Your ${entryList.distance(game)} against ${entryList.LEVELS[level]}: ${record}. ${score.best ? `${bestTime(game, score)}.` : ""}`;
  }

  /** Null until there is something to show. @param {Kept} kept */
  function table(kept) {
    const scores = kept.tally;
    const distances = Object.values(gameWords).flatMap((words) => Object.entries(words.distances));
    const rows = distances.flatMap(([game, distance]) =>
      Object.entries(entryList.LEVELS).flatMap(([level, rivals]) => {
        const score = scores[`${game} ${level}`];
        if (!score) return [];
        const race = make(
          "th",
          { scope: "row" },
          `${distance}, ${rivals}`,
          make("small", { class: "under" }, bestTime(game, score)),
        );
        return make(
          "tr",
          {},
          race,
          ...[score.races, score.wins, score.podiums].map((n) => make("td", { class: "n" }, String(n))),
        );
      }),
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

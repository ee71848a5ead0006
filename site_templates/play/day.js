"use strict";

/** The race of the day, which follows from the date alone. A day is the device's own date, as "2027-01-02". */
const raceOfTheDay = (() => {
  const { make } = dom;
  const DAY = 24 * 60 * 60 * 1000;
  const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
  const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

  /** @param {number} time */
  const dayAt = (time) => new Date(time).toISOString().slice(0, 10);
  const today = () => dayAt(Date.now() - new Date().getTimezoneOffset() * 60 * 1000);
  /** Days are reckoned in UTC, where no change of the clocks makes one longer. @param {string} day @param {number} days */
  const before = (day, days) => dayAt(Date.parse(day) - days * DAY);
  /** @param {string} day */
  const weekday = (day) => WEEKDAYS[new Date(day).getUTCDay()];

  /** It is spelt here, so that it reads the same on every device. @param {string} day */
  function dateOf(day) {
    const date = new Date(day);
    return `${weekday(day)} ${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
  }

  /** The games take turns, and so do each game's distances. @param {string} day @returns {PracticeRace} */
  function of(day) {
    const count = Math.abs(Date.parse(day) / DAY);
    const byGame = Object.values(gameWords).map(({ distances }) => Object.keys(distances));
    const distances = byGame[count % byGame.length];
    const game = distances[Math.floor(count / byGame.length) % distances.length];
    const level = ["Sat", "Sun"].includes(weekday(day)) ? "champion" : "club";
    const seed = Number(day.replaceAll("-", ""));
    return { ...entryList.newRace({ game, rulings: {}, level }, [""], seed), day };
  }

  /**
   * A race counts for the day on which it was begun, and only the first to be finished.
   * @param {Kept} kept
   * @param {PracticeRace} race
   * @param {Replayed} finished
   */
  function count(kept, race, finished) {
    const [lane] = entryList.peopleIn(race);
    if (race.day) kept.days = { [race.day]: finished.game.places(finished.race)[lane] ?? 0, ...kept.days };
  }

  /** The days in a row up to this one, which does not break it by being still to run. @param {Kept} kept @param {string} day */
  function streak({ days }, day) {
    const last = day in days ? day : before(day, 1);
    let length = 0;
    while (before(last, length) in days) length++;
    return length;
  }

  /** @param {PracticeRace} race */
  const billing = ({ game, level }) => `${entryList.distance(game)} against ${entryList.LEVELS[level]}`;

  /** The last seven days' places, and the streak. Null for one who has yet to run. @param {Kept} kept */
  function week(kept) {
    const { days } = kept;
    const now = today();
    const [latest] = Object.keys(days);
    if (!latest) return null;
    const places = [6, 5, 4, 3, 2, 1, 0].map((ago) => {
      const day = before(now, ago);
      const place = day in days ? (days[day] ? voice.ordinal(days[day]) : "DQ") : "–";
      return make("li", {}, make("small", {}, weekday(day)), " ", make("b", { class: `p${days[day] ?? 0}` }, place));
    });
    // Travelling west can put the date back, but never by more than two days.
    const isBehind = before(latest, 2) > now;
    return make(
      "div",
      { class: "week" },
      make("ol", { "aria-label": "Your places in the last seven days" }, ...places),
      make("p", { class: "streak" }, "Streak ", make("b", {}, voice.counted(streak(kept, now), "day"))),
      isBehind && make("p", { class: "note" }, `You last ran on ${dateOf(latest)}. Is this device's date right?`),
    );
  }

  /**
   * A finished race in a few lines, made only from places, so that they give no order away.
   * @param {Kept} kept
   * @param {PracticeRace} race
   * @param {Replayed} finished
   * @param {Telling} telling
   */
  function summary(kept, race, finished, telling) {
    const { day = "" } = race;
    const [lane] = entryList.peopleIn(race);
    const result = finished.game.places(finished.race);
    const earlier = finished.turns.slice(0, -1).map(({ game, after }) => telling.places(game.view(after, null)));
    const positions = [...earlier, result]
      .filter((places) => places[lane])
      .map((places) => `${voice.isShared(places, lane) ? "=" : ""}${voice.ordinal(places[lane])}`);
    const days = streak(kept, day);
    const lines = [
      `Race of the day, ${dateOf(day)}`,
      `${billing(race)}: ${result[lane] ? `${voice.place(result, lane)} of ${raceCode.RUNNERS}` : "disqualified"}`,
      positions.join(" → "),
      days > 1 && `${days} days in a row`,
    ];
    return lines.filter(Boolean).join("\n");
  }

  return { today, dateOf, of, count, billing, week, summary };
})();

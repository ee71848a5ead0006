"use strict";

/**
 * A finished race: who won, why, and everyone's place.
 * @param {Arena} arena
 * @param {Replayed} replayed
 * @param {Child[]} next What can be done now. It comes before the table, to be in sight on a phone.
 */
function resultSheet({ telling, cast }, { game, race, turns }, ...next) {
  const { make } = dom;
  const { you } = cast;
  const places = game.places(race);
  const lanes = Object.keys(cast.names)
    .map(Number)
    .sort((one, other) => (places[one] ?? 99) - (places[other] ?? 99));
  const winners = lanes.filter((lane) => places[lane] === 1);
  const won = you !== null && winners.includes(you);
  const theWin = voice.addressing(cast).does(winners, winners.length > 1 ? "share the win!" : "win[s]!");
  const headline =
    !you || won ? theWin : places[you] ? `You finish ${voice.place(places, you)}` : "You are disqualified";

  const medal =
    you && places[you] <= 3
      ? make("span", { class: `medal p${places[you]}`, "aria-hidden": "true" }, String(places[you]))
      : null;
  return make(
    "section",
    { class: won ? "result-sheet won" : "result-sheet" },
    make("h3", {}, medal, make("span", {}, voice.plain(headline, cast))),
    ...telling.verdict(turns).map((text) => make("p", { class: "verdict" }, ...voice.shown(text, cast))),
    ...next,
    resultTable({ telling, cast }, turns, places, lanes),
  );
}

/**
 * @param {Pick<Arena, "telling" | "cast">} arena @param {PlayedTurn[]} turns @param {Record<Lane, number>} places
 * @param {Lane[]} lanes In the order in which they finished.
 */
function resultTable({ telling, cast }, turns, places, lanes) {
  const { make } = dom;
  const marked = lanes.some((lane) => telling.outcome(turns, lane).mark);
  const rows = lanes.map((lane) => {
    const { mark, note } = telling.outcome(turns, lane);
    const place = places[lane] && `${voice.isShared(places, lane) ? "=" : ""}${places[lane]}`;
    return make(
      "tr",
      { class: lane === cast.you && "yours" },
      make("td", {}, place ? make("span", { class: `place p${places[lane]}` }, place) : null),
      make("th", { scope: "row" }, voice.runner(lane, cast.names[lane]), make("small", { class: "under" }, note)),
      marked && make("td", { class: "n" }, mark),
    );
  });
  const columns = ["Place", "Runner", ...(marked ? ["Finish"] : [])].map((name, at) =>
    make("th", { scope: "col", class: at === 2 && "n" }, name),
  );
  return make("table", { class: "result" }, make("thead", {}, make("tr", {}, ...columns)), make("tbody", {}, ...rows));
}

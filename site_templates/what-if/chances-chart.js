"use strict";

/** Each runner's chance of winning after each turn, as bands that share the height. The winner's is the lowest. */
const chancesChart = (() => {
  /** @typedef {{ chances: number[][], marks: string[], lanes: Lane[], cast: Cast }} Chances */
  const [LEFT, RIGHT, TOP, FOOT] = [34, 18, 22, 22];
  const BIB = 9;

  /** A simulation cannot show that something was certain, or impossible. @param {number} chance */
  function percent(chance) {
    const rounded = Math.round(chance * 100);
    if (rounded === 0 && chance > 0) return "<1%";
    return rounded === 100 && chance < 1 ? ">99%" : `${rounded}%`;
  }

  /** @typedef {Chances & { chosen: Lane | null, turning: number }} Chart `turning` is a turn, or 0. */

  /** The picture's size, and where a turn and a share lie in it. @param {Chart} chart */
  function scales({ chances }) {
    const [width, height] = matchMedia("(min-width: 34rem)").matches ? [560, 340] : [340, 260];
    const plot = height - TOP - FOOT;
    const x = (/** @type {number} */ turn) => LEFT + (turn * (width - LEFT - RIGHT)) / (chances.length - 1);
    const y = (/** @type {number} */ share) => TOP + (1 - share) * plot;
    return { width, height, plot, x, y };
  }

  /** Each runner's band, and a bib where it is tallest. @param {Chart} chart @param {ReturnType<typeof scales>} scales */
  function runners({ chances, lanes, chosen }, { plot, x, y }) {
    const { svg } = dom;
    /** The top edge of the lowest so many bands. @param {number} count */
    const edge = (count) => chances.map((now) => lanes.slice(0, count).reduce((sum, lane) => sum + now[lane - 1], 0));
    const points = (/** @type {number[]} */ shares) => shares.map((share, turn) => `${x(turn)},${y(share)}`);
    const look = (/** @type {Lane} */ lane) => `l${lane}${chosen && lane !== chosen ? " faint" : ""}`;

    const bands = lanes.map((lane, at) =>
      svg("polygon", {
        class: `band ${look(lane)}`,
        points: [...points(edge(at + 1)), ...points(edge(at)).reverse()].join(" "),
      }),
    );
    const bibs = lanes.map((lane, at) => {
      const own = chances.slice(0, -1).map((now) => now[lane - 1]);
      const turn = own.indexOf(Math.max(...own));
      if (own[turn] * plot < 2 * BIB) return null;
      const [cx, cy] = [x(turn) + (turn ? 0 : BIB + 2), y(edge(at)[turn] + own[turn] / 2)];
      const number = svg("text", { x: cx, y: cy + 4.5 }, String(lane));
      return svg("g", { class: `marker l${lane}` }, svg("circle", { cx, cy, r: BIB }), number);
    });
    return { bands, bibs };
  }

  /** @param {Chart} chart @param {ReturnType<typeof scales>} scales @param {Lane} followed */
  function axes({ chances, marks, turning }, { height, plot, x, y }, followed) {
    const { svg } = dom;
    const columns = marks.flatMap((mark, turn) => [
      svg("path", { class: "post", d: `M${x(turn)} ${TOP}v${plot}` }),
      svg("text", { class: "axis", x: x(turn), y: height - 6 }, marks.length > 6 ? mark.replace("Start ", "S") : mark),
      svg("text", { class: "axis own", x: x(turn), y: TOP - 8 }, percent(chances[turn][followed - 1])),
    ]);
    const scale = [0, 0.5, 1].map((share) =>
      svg("text", { class: "axis end", x: LEFT - 4, y: y(share) + (share < 1 ? 3 : 9) }, percent(share)),
    );
    const swing =
      turning > 0 && svg("rect", { class: "swing", x: x(turning - 1), y: TOP, width: x(1) - LEFT, height: plot });
    return [...columns, ...scale, swing];
  }

  /** @param {Chart} chart */
  function figure(chart) {
    const { svg, make } = dom;
    const { lanes, cast, chosen, turning } = chart;
    const size = scales(chart);
    const { bands, bibs } = runners(chart, size);
    const followed = chosen ?? lanes[0];
    const label = "Each runner's chance of winning after each turn, as in the table below";
    const { whose } = voice.addressing(cast);
    const caption = `${whose(followed)} figures stand above the chart.${turning ? " The frame marks the turning point." : ""}`;
    return make(
      "figure",
      { class: "chances" },
      svg(
        "svg",
        { viewBox: `0 0 ${size.width} ${size.height}`, role: "img", "aria-label": label },
        ...bands,
        ...axes(chart, size, followed),
        ...bibs,
      ),
      make("ul", { class: "inline" }, ...lanes.map((lane) => make("li", {}, voice.runner(lane, cast.names[lane])))),
      make("figcaption", {}, "A band is as tall as that runner's chance after each turn. ", voice.plain(caption, cast)),
    );
  }

  /** @param {Chances} chart */
  function table({ chances, marks, lanes, cast }) {
    const { make } = dom;
    const head = ["Runner", ...marks].map((mark, at) => make("th", { scope: "col", class: at > 0 && "n" }, mark));
    const rows = lanes.map((lane) =>
      make(
        "tr",
        {},
        make("th", { scope: "row" }, voice.runner(lane, cast.names[lane])),
        ...chances.map((now) => make("td", { class: "n" }, percent(now[lane - 1]))),
      ),
    );
    const figures = make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...rows));
    const region = { class: "scroll", role: "region", tabindex: 0, "aria-label": "Chances of winning after each turn" };
    return make("details", {}, make("summary", {}, "The chances, as a table"), make("div", region, figures));
  }

  return { percent, figure, table };
})();

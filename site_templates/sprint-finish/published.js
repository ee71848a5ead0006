"use strict";

// Reads a race's steps from its page, and replays them. This script knows no rule.
(() => {
  const stage = dom.find(document, "#replay .stage");
  const lanesOf = (code = "") => [...code].map(Number);
  const rowsOf = (code = "") => code.split("/").map(lanesOf);

  const onTheLine = {
    turn: 0,
    mark: 0,
    rows: rowsOf(stage.dataset.rows),
    boxed: [],
    lanes: [],
    duration: 0,
    rest: 600,
  };
  /** @type {(SprintStep & Captioned)[]} */
  const steps = [{ ...onTheLine, text: "The runners are on the line.", where: `The start, ${stage.dataset.caption}` }];
  const latest = () => steps[steps.length - 1];

  for (const article of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("article.turn"))) {
    const [turn, mark] = [Number(article.id.slice("turn-".length)), Number(article.dataset.mark)];
    const base = { turn, mark, where: dom.find(article, "figcaption span").textContent, lanes: [] };
    const orders = [...article.querySelectorAll(".orders dt")];
    const cards = new Map(orders.map((who) => [dom.find(who, ".bib").textContent, who.nextSibling?.textContent]));
    const formed = turn === 1 ? rowsOf(stage.dataset.grouped) : latest().rows;
    const runOn = `The field runs on to ${mark} m.`;
    steps.push({ ...base, rows: formed, boxed: latest().boxed, text: runOn, duration: 2200, rest: 300 });
    for (const move of /** @type {NodeListOf<HTMLElement>} */ (article.querySelectorAll(".account li"))) {
      const { lanes, rows, sum, result, boxed } = move.dataset;
      const text = sum ? `${move.textContent}\n${sum}` : move.textContent;
      steps.push({
        ...base,
        text,
        lanes: lanesOf(lanes),
        card: (turn > 1 && result === undefined && cards.get(lanes ?? "")) || undefined,
        rows: rows ? rowsOf(rows) : latest().rows,
        boxed: boxed === undefined ? [] : lanesOf(lanes),
        duration: rows ? 800 : 0,
        rest: (rows ? 500 : 1100) + text.length * 14,
      });
    }
    const [rows, boxed] = [rowsOf(article.dataset.rows), lanesOf(article.dataset.boxed)];
    steps.push({ ...base, rows, boxed, text: `The field at ${mark} m.`, duration: 0, rest: 900 });
  }

  new ReplayControls(steps, new SprintScene(stage).draw);
})();

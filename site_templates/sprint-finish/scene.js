"use strict";
// Moves the field round the oval. The rows at each step are read from the page: this script knows no rule.
// The geometry is that of track.py, which draws the still pictures.
function raceScene(stage) {
  const [BEND, SCALE, KERB, HALF, LANE, ROW] = stage.dataset.geometry.split(" ").map(Number);
  const svg = stage.querySelector(".track");
  const { width, height } = svg.viewBox.baseVal;
  const start = Number(stage.dataset.metres);
  const mix = (from, to, done) => from + (to - from) * done;

  function point(metres, out) {
    const lap = ((metres % 400) + 400) % 400;
    const side = lap < 200 ? 1 : -1;
    const along = lap % 200;
    const angle = Math.min(along / BEND, 1) * Math.PI;
    const x = HALF + (KERB + out) * Math.sin(angle) - Math.max(0, along - BEND) * SCALE;
    return [x * side, (KERB + out) * Math.cos(angle) * side, (side < 0 ? -180 : 0) - (angle * 180) / Math.PI];
  }

  const first = { turn: 0, mark: 0, rows: stage.dataset.rows, boxed: "", lanes: "", duration: 0, rest: 500 };
  const steps = [{ ...first, text: "The runners are on the line.", where: `The start, ${stage.dataset.caption}` }];
  for (const article of document.querySelectorAll("article.turn")) {
    const turn = Number(article.id.slice(5));
    const { mark, rows, boxed } = article.dataset;
    const where = article.querySelector("figcaption span").textContent;
    const moves = [...article.querySelectorAll(".account li")];
    const base = { turn, mark: Number(mark), where, boxed: "", lanes: "" };
    const formed = turn === 1 ? stage.dataset.grouped : steps.at(-1).rows;
    const cards = new Map([...article.querySelectorAll(".orders dt")].map((who) => [who.querySelector(".bib").textContent, who.nextSibling.textContent]));
    steps.push({ ...base, rows: formed, boxed: steps.at(-1).boxed, text: `The field runs on to ${mark} m.`, duration: 2200, rest: 300 });
    for (const move of moves) {
      const { lanes, sum, result } = move.dataset;
      const card = turn > 1 && result === undefined ? cards.get(lanes) : undefined;
      const text = sum ? `${move.textContent}\n${sum}` : move.textContent;
      const moved = move.dataset.rows ?? steps.at(-1).rows;
      const duration = move.dataset.rows ? 800 : 0;
      const shutIn = "boxed" in move.dataset ? lanes : "";
      steps.push({ ...base, lanes, card, text, rows: moved, boxed: shutIn, duration, rest: 500 + text.length * 14 });
    }
    steps.push({ ...base, rows, boxed, text: `The field at ${mark} m.`, duration: 0, rest: 300 });
  }

  function places(step) {
    const found = {};
    step.rows.split("/").forEach((row, index) => [...row].forEach((lane, place) => (found[lane] = [index, place])));
    return found;
  }

  function element(name, attributes) {
    const made = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    return made;
  }

  const segment = (from, to) => `M${from[0]} ${from[1]}L${to[0]} ${to[1]}`;

  function draw(before, step, progress) {
    const done = progress * progress * (3 - 2 * progress);
    const front = start + mix(before.mark, step.mark, done);
    const [was, now] = [places(before), places(step)];
    const spot = (row, place) => point(front - ROW * (row + 0.5), LANE * (place + 0.5));
    const spots = [];
    const markers = [];
    for (const lane of Object.keys(now)) {
      const acting = step.lanes.includes(lane);
      // A runner who is moving swings wide, so as to go round the others and not through them.
      const swing = acting && before.rows !== step.rows ? Math.sin(done * Math.PI) * 1.1 : 0;
      const [x, y, heading] = spot(mix(was[lane][0], now[lane][0], done), mix(was[lane][1], now[lane][1], done) + swing);
      spots.push([x, y]);
      if (acting) markers.push(element("circle", { class: "acting", cx: x, cy: y, r: 15 }));
      if (step.boxed.includes(lane)) markers.push(element("use", { href: "#box", transform: `translate(${x} ${y}) rotate(${heading})` }));
      markers.push(element("use", { href: `#b${lane}`, x, y }));
    }
    const rows = step.rows.split("/");
    const settled = done === 1 || before.rows === step.rows;
    const bars = settled ? rows.map((row, index) => segment(spot(index, 0), spot(index, row.length - 1))) : [];
    const arrow = point(front - (ROW * mix(before.rows.split("/").length, rows.length, done)) / 2, -LANE * 0.7);
    const framed = [...spots, arrow, point(front + 2, 0)];
    const middle = (axis) => (Math.min(...framed.map((at) => at[axis])) + Math.max(...framed.map((at) => at[axis]))) / 2;
    svg.setAttribute("viewBox", `${middle(0) - width / 2} ${middle(1) - height / 2} ${width} ${height}`);
    svg.setAttribute("aria-label", `The field at ${step.mark} m. Rows by lane number: ${rows.join(", ")}`);
    svg.replaceChildren(
      element("use", { href: "#oval" }),
      element("path", { class: "mark", d: segment(point(start + step.mark, 0), point(start + step.mark, LANE * 8)) }),
      element("path", { class: "bars", d: bars.join("") }),
      element("use", { href: "#arrow", transform: `translate(${arrow[0]} ${arrow[1]}) rotate(${arrow[2]})` }),
      ...markers,
    );
    const [x, y] = point(front, LANE * 1.5);
    stage.querySelector(".map circle").setAttribute("cx", x);
    stage.querySelector(".map circle").setAttribute("cy", y);
    stage.querySelector("figcaption span").textContent = step.where;
  }

  return { steps, draw };
}

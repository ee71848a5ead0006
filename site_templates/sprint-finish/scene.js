"use strict";

/**
 * Draws the field on the oval, with the geometry of track.py, which draws the still pictures. It knows no rule.
 * @param {HTMLElement} stage
 * @param {Cast} [cast] For a close-up, in which the camera turns so that the field always runs to the right.
 * @returns {Drawing<SprintStep>}
 */
function sprintScene(stage, cast) {
  /** @typedef {[x: number, y: number, heading: number]} Spot */
  const [BEND, SCALE, KERB, HALF, LANE, ROW] = String(stage.dataset.geometry).split(" ").map(Number);
  const picture = dom.find(stage, ".track");
  const { width, height } = picture.viewBox.baseVal;
  const start = Number(stage.dataset.metres);
  const [here, where] = [dom.find(stage, ".map circle"), dom.find(stage, "figcaption span")];
  const { svg } = dom;

  /** @param {number} from @param {number} to @param {number} done */
  const mix = (from, to, done) => from + (to - from) * done;
  /** @param {Spot} from @param {Spot} to */
  const segment = (from, to) => `M${from[0]} ${from[1]}L${to[0]} ${to[1]}`;
  /** @param {Spot} spot */
  const placed = ([x, y, heading]) => `translate(${x} ${y}) rotate(${heading})`;

  /** @param {number} metres Past the finish line. @param {number} out From the kerb. @returns {Spot} */
  function point(metres, out) {
    const lap = ((metres % 400) + 400) % 400;
    const side = lap < 200 ? 1 : -1;
    const along = lap % 200;
    const angle = Math.min(along / BEND, 1) * Math.PI;
    const x = HALF + (KERB + out) * Math.sin(angle) - Math.max(0, along - BEND) * SCALE;
    return [x * side, (KERB + out) * Math.cos(angle) * side, (side < 0 ? -180 : 0) - (angle * 180) / Math.PI];
  }

  /** @param {Spot} spot @param {number} degrees @returns {Spot} */
  function turned([x, y, heading], degrees) {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return [x * cos - y * sin, x * sin + y * cos, heading + degrees];
  }

  /** @param {Rows} rows @param {Lane} lane */
  function placeIn(rows, lane) {
    const row = rows.findIndex((lanes) => lanes.includes(lane));
    return [row, rows[row].indexOf(lane)];
  }

  /** @param {Lane} lane @param {Spot} spot @param {SprintStep} step */
  function runner(lane, spot, step) {
    const [x, y] = spot;
    const you = lane === cast?.you;
    const energy = step.energy?.[lane];
    /** @param {string} kind @param {number} r @param {string} label @param {Spot} at */
    const disc = (kind, r, label, at) =>
      svg("g", { class: kind, transform: placed(at) }, svg("circle", { r }), svg("text", { y: r / 3.6 }, label));
    return svg(
      "g",
      {},
      step.lanes.includes(lane) && svg("circle", { class: "acting", cx: x, cy: y, r: you ? 19 : 15 }),
      step.boxed.includes(lane) && svg("use", { href: "#box", transform: `${placed(spot)} scale(${you ? 1.15 : 1})` }),
      you ? disc(`marker you l${lane}`, 14, "You", [x, y, 0]) : svg("use", { href: `#b${lane}`, x, y }),
      energy ? disc("energy", 7.5, `+${energy}`, [x + 11, y - 11, 0]) : null,
    );
  }

  /**
   * The card that is being played, held up on the infield.
   * @param {string} card
   * @param {Spot} at
   * @param {Spot} by
   */
  function placard(card, at, by) {
    const half = card.length * 3.3 + 8;
    const board = svg("rect", { x: at[0] - half, y: at[1] - 10, width: 2 * half, height: 20, rx: 5 });
    const words = svg("text", { x: at[0], y: at[1] + 4 }, card);
    return svg("g", { class: "placard" }, svg("path", { d: segment(at, by) }), board, words);
  }

  /** @param {Spot[]} spots The least that must be seen. */
  function frame(spots) {
    const [[x, across], [y, down]] = [width, height].map((least, axis) => {
      const [low, high] = [Math.min, Math.max].map((end) => end(...spots.map((spot) => spot[axis])));
      const size = cast ? Math.max(least, high - low + 46) : least;
      return [(low + high - size) / 2, size];
    });
    picture.setAttribute("viewBox", `${x} ${y} ${across} ${down}`);
  }

  return (before, step, progress) => {
    const done = progress * progress * (3 - 2 * progress);
    const front = start + mix(before.mark, step.mark, done);
    const middle = front - (ROW * mix(before.rows.length, step.rows.length, done)) / 2;
    const turn = cast ? -point(middle, 0)[2] : 0;
    /** @param {number} metres @param {number} out */
    const seen = (metres, out) => turned(point(metres, out), turn);
    /** @param {number} row @param {number} place */
    const spot = (row, place) => seen(front - ROW * (row + 0.5), LANE * (place + 0.5));
    const moving = done < 1 && before.rows.join("/") !== step.rows.join("/");

    const field = step.rows.flat().map((lane) => {
      const [was, now] = [placeIn(before.rows, lane), placeIn(step.rows, lane)];
      const [row, place] = [mix(was[0], now[0], done), mix(was[1], now[1], done)];
      // A runner who is moving swings wide, so as to go round the others and not through them.
      const swing = moving && step.lanes.includes(lane) ? Math.sin(done * Math.PI) * 1.1 : 0;
      return { lane, row, place, at: spot(row, place + swing) };
    });
    const bars = moving ? [] : step.rows.map((row, index) => segment(spot(index, 0), spot(index, row.length - 1)));
    const arrow = seen(middle, -LANE * 0.7);
    const acting = field.find(({ lane }) => step.lanes.includes(lane));
    const you = field.find(({ lane }) => lane === cast?.you);
    const aim = [];
    if (step.aim && you) {
      const [x, y] = spot(...step.aim);
      const wide = spot((you.row + step.aim[0]) / 2 - 0.3, Math.max(you.place, step.aim[1]) + 2);
      const d = `M${you.at[0]} ${you.at[1]}Q${wide[0]} ${wide[1]} ${x} ${y}`;
      aim.push(svg("g", { class: "aim" }, svg("path", { d }), svg("circle", { cx: x, cy: y, r: 5.5 })));
    }

    const framed = [...field.map(({ row, place }) => spot(row, place)), arrow, seen(front + 2, 0)];
    frame(step.aim ? [...framed, spot(...step.aim)] : framed);
    const rows = step.rows.map((row) => row.join("")).join(", ");
    picture.setAttribute("aria-label", `The field at ${step.mark} m. Rows by lane number: ${rows}`);
    picture.replaceChildren(
      svg("use", { href: cast ? "#stadium" : "#oval", transform: `rotate(${turn})` }),
      svg("path", { class: "mark", d: segment(seen(start + step.mark, 0), seen(start + step.mark, LANE * 8)) }),
      svg("path", { class: "bars", d: bars.join("") }),
      cast && step.card && acting
        ? placard(step.card, [mix(arrow[0], acting.at[0], 0.6), arrow[1], 0], acting.at)
        : svg("use", { href: "#arrow", transform: placed(arrow) }),
      ...aim,
      ...field.map(({ lane, at }) => runner(lane, at, step)),
    );
    const [x, y] = point(front, LANE * 1.5);
    here.setAttribute("cx", x);
    here.setAttribute("cy", y);
    where.textContent = step.where;
  };
}

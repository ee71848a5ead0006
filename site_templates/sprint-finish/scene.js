"use strict";

/** @typedef {[x: number, y: number, heading: number]} OvalSpot */

/** The shapes that a Sprint Finish is drawn with. */
const sprintShapes = (() => {
  /** @param {number} from @param {number} to @param {number} done */
  const mix = (from, to, done) => from + (to - from) * done;
  /** @param {OvalSpot} from @param {OvalSpot} to */
  const segment = (from, to) => `M${from[0]} ${from[1]}L${to[0]} ${to[1]}`;
  /** @param {OvalSpot} spot */
  const placed = ([x, y, heading]) => `translate(${x} ${y}) rotate(${heading})`;

  /** @param {OvalSpot} spot @param {number} degrees @returns {OvalSpot} */
  function turned([x, y, heading], degrees) {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    return [x * cos - y * sin, x * sin + y * cos, heading + degrees];
  }

  /** @param {Lane} lane @param {OvalSpot} spot @param {SprintStep} step @param {boolean} you */
  function runner(lane, spot, step, you) {
    const { svg } = dom;
    const [x, y] = spot;
    const energy = step.energy?.[lane];
    /** @param {string} kind @param {number} r @param {string} label @param {OvalSpot} at */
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

  /** The card that is being played, held up on the infield. @param {string} card @param {OvalSpot} at @param {OvalSpot} by */
  function placard(card, at, by) {
    const { svg } = dom;
    const half = card.length * 3.3 + 8;
    const board = svg("rect", { x: at[0] - half, y: at[1] - 10, width: 2 * half, height: 20, rx: 5 });
    const words = svg("text", { x: at[0], y: at[1] + 4 }, card);
    return svg("g", { class: "placard" }, svg("path", { d: segment(at, by) }), board, words);
  }

  /** The way that a card would take a runner. @param {OvalSpot} from @param {OvalSpot} by @param {OvalSpot} to */
  function aim(from, by, [x, y]) {
    const { svg } = dom;
    const d = `M${from[0]} ${from[1]}Q${by[0]} ${by[1]} ${x} ${y}`;
    return svg("g", { class: "aim" }, svg("path", { d }), svg("circle", { cx: x, cy: y, r: 5.5 }));
  }

  return { mix, segment, placed, turned, runner, placard, aim };
})();

/** Draws the field on the oval, with the geometry of track.py, which draws the still pictures. It knows no rule. */
class SprintScene {
  #oval;
  #start;
  #picture;
  #leastSize;
  #here;
  #where;
  #cast;

  /**
   * @param {HTMLElement} stage
   * @param {Cast} [cast] For a close-up, in which the camera turns so that the field always runs to the right.
   */
  constructor(stage, cast) {
    const [bend, scale, kerb, half, lane, row] = String(stage.dataset.geometry).split(" ").map(Number);
    this.#oval = { bend, scale, kerb, half, lane, row };
    this.#start = Number(stage.dataset.metres);
    this.#picture = dom.find(stage, ".track", SVGSVGElement);
    const { width, height } = this.#picture.viewBox.baseVal;
    this.#leastSize = [width, height];
    this.#here = dom.find(stage, ".map circle", SVGElement);
    this.#where = dom.find(stage, "figcaption span");
    this.#cast = cast;
  }

  /** @type {Drawing<SprintStep>} */
  draw = (before, step, progress) => {
    const { svg } = dom;
    const { mix, segment, placed, runner, placard, aim } = sprintShapes;
    const [cast, { lane: width }] = [this.#cast, this.#oval];
    const done = progress * progress * (3 - 2 * progress);
    const { front, middle, turn, seen, spot } = this.#camera(before, step, done);
    const moving = done < 1 && before.rows.join("/") !== step.rows.join("/");
    const field = SprintScene.#field(before, step, done, moving).map((one) => ({
      ...one,
      at: spot(one.row, one.wide),
    }));
    const bars = moving ? [] : step.rows.map((row, index) => segment(spot(index, 0), spot(index, row.length - 1)));
    const arrow = seen(middle, -width * 0.7);
    const acting = field.find(({ lane }) => step.lanes.includes(lane));
    const you = field.find(({ lane }) => lane === cast?.you);
    const target = step.aim ? [spot(...step.aim)] : [];
    const round = you && step.aim && spot((you.row + step.aim[0]) / 2 - 0.3, Math.max(you.place, step.aim[1]) + 2);
    const mark = this.#start + step.mark;

    this.#frame([...field.map(({ row, place }) => spot(row, place)), arrow, seen(front + 2, 0), ...target]);
    this.#picture.replaceChildren(
      svg("use", { href: cast ? "#stadium" : "#oval", transform: `rotate(${turn})` }),
      svg("path", { class: "mark", d: segment(seen(mark, 0), seen(mark, width * 8)) }),
      svg("path", { class: "bars", d: bars.join("") }),
      cast && step.card && acting
        ? placard(step.card, [mix(arrow[0], acting.at[0], 0.6), arrow[1], 0], acting.at)
        : svg("use", { href: "#arrow", transform: placed(arrow) }),
      ...(you && round ? [aim(you.at, round, target[0])] : []),
      ...field.map(({ lane, at }) => runner(lane, at, step, lane === cast?.you)),
    );
    this.#label(step, front);
  };

  /** @param {number} metres Past the finish line. @param {number} out From the kerb. @returns {OvalSpot} */
  #point(metres, out) {
    const { bend, scale, kerb, half } = this.#oval;
    const lap = ((metres % 400) + 400) % 400;
    const side = lap < 200 ? 1 : -1;
    const along = lap % 200;
    const angle = Math.min(along / bend, 1) * Math.PI;
    const x = half + (kerb + out) * Math.sin(angle) - Math.max(0, along - bend) * scale;
    return [x * side, (kerb + out) * Math.cos(angle) * side, (side < 0 ? -180 : 0) - (angle * 180) / Math.PI];
  }

  /** Where the field has got to, and where things lie in the picture. @param {SprintStep} before @param {SprintStep} step @param {number} done */
  #camera(before, step, done) {
    const { mix, turned } = sprintShapes;
    const oval = this.#oval;
    const front = this.#start + mix(before.mark, step.mark, done);
    const middle = front - (oval.row * mix(before.rows.length, step.rows.length, done)) / 2;
    const turn = this.#cast ? -this.#point(middle, 0)[2] : 0;
    /** @param {number} metres @param {number} out */
    const seen = (metres, out) => turned(this.#point(metres, out), turn);
    /** @param {number} row @param {number} place */
    const spot = (row, place) => seen(front - oval.row * (row + 0.5), oval.lane * (place + 0.5));
    return { front, middle, turn, seen, spot };
  }

  /**
   * Each runner's row and place from the inside, part of the way between two steps.
   * @param {SprintStep} before @param {SprintStep} step @param {number} done @param {boolean} moving
   */
  static #field(before, step, done, moving) {
    return step.rows.flat().map((lane) => {
      const [was, now] = [before.rows, step.rows].map((rows) => {
        const row = rows.findIndex((lanes) => lanes.includes(lane));
        return [row, rows[row].indexOf(lane)];
      });
      const [row, place] = [0, 1].map((axis) => sprintShapes.mix(was[axis], now[axis], done));
      // A runner who is moving swings wide, so as to go round the others and not through them.
      const swing = moving && step.lanes.includes(lane) ? Math.sin(done * Math.PI) * 1.1 : 0;
      return { lane, row, place, wide: place + swing };
    });
  }

  /** @param {OvalSpot[]} spots The least that must be seen. */
  #frame(spots) {
    const [[x, across], [y, down]] = this.#leastSize.map((least, axis) => {
      const [low, high] = [Math.min, Math.max].map((end) => end(...spots.map((spot) => spot[axis])));
      const size = this.#cast ? Math.max(least, high - low + 46) : least;
      return [(low + high - size) / 2, size];
    });
    this.#picture.setAttribute("viewBox", `${x} ${y} ${across} ${down}`);
  }

  /** Say where the field is: in words, and on the small map. @param {SprintStep} step @param {number} front */
  #label(step, front) {
    const rows = step.rows.map((row) => row.join("")).join(", ");
    const [x, y] = this.#point(front, this.#oval.lane * 1.5);
    this.#picture.setAttribute("aria-label", `The field at ${step.mark} m. Rows by lane number: ${rows}`);
    this.#here.setAttribute("cx", String(x));
    this.#here.setAttribute("cy", String(y));
    this.#where.textContent = step.where;
  }
}

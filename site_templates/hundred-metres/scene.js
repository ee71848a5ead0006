"use strict";

/** Draws the field on the straight, at any moment on the clock. It knows no rule. */
class HundredScene {
  static #USUAL_FIRST_STRETCH = 3.25;
  static #METRES_A_STRIDE = 4.4;
  /** @type {{ marks: number[], metre: number, nose: number, lead: number }} */
  #track;
  #picture;
  #timer;
  #cast;

  /** @param {HTMLElement} stage @param {Cast} [cast] For a close-up, in which the runners have names and legs. */
  constructor(stage, cast) {
    this.#track = JSON.parse(dom.find(stage, "script").textContent);
    this.#picture = dom.find(stage, ".track", SVGSVGElement);
    this.#timer = dom.find(stage, "figcaption span");
    // In a close-up it stands beside the player's own place, and would be taken for their time.
    if (cast) this.#timer.before(dom.make("small", {}, "Race clock "));
    this.#cast = cast;
  }

  /** @type {Drawing<HundredStep>} */
  draw = (before, step, done) => {
    const { metre, nose } = this.#track;
    const cast = this.#cast;
    const clock = step.cut ? step.clock : before.clock + (step.clock - before.clock) * done;
    const field = Object.entries(step.times).map(([key, times]) => {
      const lane = Number(key);
      const [jumped, out] = [step.jumped.includes(lane), step.out.includes(lane)];
      return { lane, metres: jumped ? 1.5 * done : out ? 0 : this.#metresAt(times, clock), gone: out && !jumped };
    });
    if (cast) {
      const running = field.filter(({ gone }) => !gone).map((one) => this.#closeUp(one.lane, one.metres, step, cast));
      dom.find(this.#picture, ".field", SVGElement).replaceChildren(...running);
    } else {
      for (const { lane, metres, gone } of field) {
        const marker = dom.find(this.#picture, `[data-lane="${lane}"]`, SVGElement);
        marker.setAttribute("x", String(metres * metre - nose));
        marker.setAttribute("visibility", gone ? "hidden" : "visible");
      }
    }
    this.#follow(Math.max(...field.map(({ metres }) => metres)));
    this.#timer.textContent = `${clock.toFixed(3)} s`;
  };

  /** Move the camera along with the leader. @param {number} front */
  #follow(front) {
    const { metre, lead } = this.#track;
    const { y, width, height } = this.#picture.viewBox.baseVal;
    const behindTheBlocks = this.#cast ? 150 : width - lead;
    this.#picture.setAttribute(
      "viewBox",
      `${Math.max(front * metre - lead, -behindTheBlocks)} ${y} ${width} ${height}`,
    );
  }

  /** @param {number[]} known @param {number} clock */
  #metresAt(known, clock) {
    if (clock <= known[0]) return 0;
    const { marks } = this.#track;
    const times = known.length > 1 ? known : [known[0], known[0] + HundredScene.#USUAL_FIRST_STRETCH];
    const next = times.findIndex((time) => time >= clock);
    const index = next < 0 ? times.length - 1 : next;
    const part = (clock - times[index - 1]) / (times[index] - times[index - 1]);
    // No times are published inside the first stretch, so it is drawn as a smooth acceleration.
    return marks[index - 1] + (marks[index] - marks[index - 1]) * (index === 1 ? part ** 1.15 : part);
  }

  /** @param {Lane} lane @param {number} metres @param {HundredStep} step @param {Cast} cast */
  #closeUp(lane, metres, step, { names, you }) {
    const { svg } = dom;
    const label = [lane === you ? "You" : names[lane], step.notes?.[lane]].filter(Boolean).join(" · ");
    return svg(
      "g",
      { transform: `translate(0 ${lane * 30 - 15})` },
      lane === you && svg("rect", { class: "your-lane", x: -400, y: -15, width: 3800, height: 30 }),
      svg(
        "g",
        { transform: `translate(${metres * this.#track.metre} 0)` },
        step.surging?.includes(lane) && svg("path", { class: "surge", d: "M-22-11h-70M-26 11h-96" }),
        svg("text", { class: lane === you ? "name you" : "name", x: -53, y: 5 }, label),
        svg("use", { href: `#b${lane}`, x: -37 }),
        HundredScene.#figure(lane, metres),
      ),
    );
  }

  /** A sprinter whose chest is at 0. @param {Lane} lane @param {number} metres */
  static #figure(lane, metres) {
    const { svg } = dom;
    const bones = HundredScene.#bones;
    const phase = (metres / HundredScene.#METRES_A_STRIDE + lane * 0.37) * 2 * Math.PI;
    const limbs = [phase, phase + Math.PI].map((at) => {
      const [thigh, arm] = [0.25 + 0.95 * Math.sin(at), -0.3 - 1.1 * Math.sin(at)];
      return bones([-6, 2, 6.5, thigh, thigh - 1 - 0.8 * Math.cos(at)]) + bones([-2, -6, 4.5, arm, arm + 1.6]);
    });
    const [d, head] = metres ? [`M-2-6L-6 2${limbs.join("")}`, -10] : ["M-2 12V1L-12-1l5 7-5 6M-12-1l-3 8-6 5", 0];
    const skull = svg("circle", { cx: metres ? 0 : 2, cy: head, r: 3.2 });
    return svg("g", { class: `athlete l${lane}` }, svg("path", { class: "edge", d }), svg("path", { d }), skull);
  }

  /** Two bones from a joint, each at an angle forward of straight down. @param {number[]} limb */
  static #bones([x, y, length, upper, lower]) {
    const bone = (/** @type {number} */ angle) => `l${length * Math.sin(angle)} ${length * Math.cos(angle)}`;
    return `M${x} ${y}${bone(upper)}${bone(lower)}`;
  }
}

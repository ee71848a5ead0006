"use strict";

/**
 * The controls of the replay on a race's page. The game's published.js makes them.
 * @template {Captioned} S
 */
class ReplayControls {
  #section = dom.find(document, "#replay");
  #controls = dom.find(this.#section, ".controls");
  #caption = dom.find(this.#controls, ".caption");
  #slider = dom.find(this.#controls, "input", HTMLInputElement);
  #play = dom.find(this.#controls, "[data-do=play]");
  #playback;
  #last;

  /** @param {S[]} steps @param {Drawing<S>} draw */
  constructor(steps, draw) {
    this.#playback = new Playback(steps, draw, { onStep: (step) => this.#tell(step), onEnd: () => this.#showState() });
    this.#playback.at = this.#last = steps.length - 1;
    this.#listen();
    for (const article of document.querySelectorAll("article.turn")) this.#offerReplay(article);

    const openTurns = () => document.querySelectorAll(".turn details").forEach((one) => one.setAttribute("open", ""));
    if (matchMedia("(min-width: 44rem)").matches) openTurns();
    addEventListener("beforeprint", openTurns);

    this.#slider.max = String(this.#last);
    this.#slider.value = String(this.#last);
    dom.find(this.#section, "h2").textContent = "Replay";
    this.#caption.textContent = "Play the race from the start, or step through it with the buttons or the arrow keys.";
    this.#controls.hidden = false;
    this.#followAddress();
  }

  #listen() {
    const playback = this.#playback;
    const next = () => (playback.at === this.#last ? 0 : playback.at + 1);
    const back = () => playback.stepTo(playback.at - 1);
    dom.find(this.#controls, "[data-do=back]").addEventListener("click", back);
    dom.find(this.#controls, "[data-do=step]").addEventListener("click", () => playback.stepTo(next()));
    this.#play.addEventListener("click", () =>
      playback.playing ? playback.stepTo(playback.at) : playback.play(next()),
    );

    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: back,
      ArrowRight: () => playback.stepTo(playback.at + 1),
      Home: () => playback.stepTo(0),
      End: () => playback.stepTo(this.#last),
    };
    this.#controls.addEventListener("keydown", (event) => {
      if (event.target === this.#slider || event.altKey || event.metaKey || !keys[event.key]) return;
      event.preventDefault();
      keys[event.key]();
    });
    this.#slider.addEventListener("input", () => playback.stepTo(Number(this.#slider.value)));
    addEventListener("hashchange", () => this.#followAddress());
  }

  /** Give one turn's account its own button, and its own link to What if. @param {Element} article */
  #offerReplay(article) {
    const turn = Number(article.id.slice("turn-".length));
    const replayTurn = () => {
      const [first, end] = this.#stepsOf(turn);
      history.replaceState(null, "", `#${article.id}`);
      this.#section.scrollIntoView();
      this.#play.focus({ preventScroll: true });
      this.#playback.play(first, end);
    };
    dom.find(article, "h3").append(dom.button("Replay", replayTurn, { "aria-label": `Replay turn ${turn}` }));
    const whatIf = document.querySelector("#what-if")?.getAttribute("href");
    if (!whatIf) return;
    const link = dom.make("a", { href: `${whatIf}&turn=${turn}`, "aria-label": `What if? Turn ${turn}` }, "What if?");
    dom.find(article, ".account").after(dom.make("p", {}, link, " Change an order, or take over a runner from here."));
  }

  /** @param {S} step */
  #tell(step) {
    const { at } = this.#playback;
    const title = dom.make("a", { href: `#turn-${step.turn}` }, step.turn ? `Turn ${step.turn}` : "The start");
    const card = step.card ? [" ", dom.make("b", { class: "played" }, step.card)] : [];
    this.#showState();
    this.#caption.replaceChildren(title, ...card, ` ${step.text}`);
    if (/^#turn-/.test(location.hash) && location.hash !== title.hash) {
      history.replaceState(null, "", location.href.split("#")[0]);
    }
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-valuetext", `${title.textContent}, step ${at} of ${this.#last}`);
  }

  #showState() {
    const { playing } = this.#playback;
    this.#play.textContent = playing ? "Pause" : "Play";
    this.#caption.setAttribute("aria-live", playing ? "off" : "polite");
  }

  /** The first and the last. @param {number} turn */
  #stepsOf(turn) {
    const turns = this.#playback.steps.map((step) => step.turn);
    return [turns.indexOf(turn), turns.lastIndexOf(turn)];
  }

  #followAddress() {
    const turn = /^#turn-(\d+)$/.exec(location.hash);
    const index = turn ? this.#stepsOf(Number(turn[1]))[1] : -1;
    if (index < 0) return;
    document.querySelector(`article${location.hash} details`)?.setAttribute("open", "");
    this.#playback.at = index;
    this.#playback.stepTo(index);
  }
}

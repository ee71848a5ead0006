"use strict";

/**
 * The controls of the replay on a race's page. The game's published.js calls this.
 * @template {Captioned} S
 * @param {S[]} steps
 * @param {Drawing<S>} draw
 */
function replayControls(steps, draw) {
  /** @type {HTMLElement} */
  const section = dom.find(document, "#replay");
  /** @type {HTMLElement} */
  const controls = dom.find(section, ".controls");
  const caption = dom.find(controls, ".caption");
  const slider = dom.find(controls, "input");
  const play = dom.find(controls, "[data-do=play]");
  const last = steps.length - 1;
  const playback = new Playback(steps, draw, { onStep: tell, onEnd: showState });

  /** @param {S} step */
  function tell(step) {
    const title = dom.make("a", { href: `#turn-${step.turn}` }, step.turn ? `Turn ${step.turn}` : "The start");
    const card = step.card ? [" ", dom.make("b", { class: "played" }, step.card)] : [];
    showState();
    caption.replaceChildren(title, ...card, ` ${step.text}`);
    if (/^#turn-/.test(location.hash) && location.hash !== title.hash) {
      history.replaceState(null, "", location.href.split("#")[0]);
    }
    slider.value = playback.at;
    slider.setAttribute("aria-valuetext", `${title.textContent}, step ${playback.at} of ${last}`);
  }

  function showState() {
    play.textContent = playback.playing ? "Pause" : "Play";
    caption.setAttribute("aria-live", playback.playing ? "off" : "polite");
  }

  /** @param {number} turn */
  function stepsOf(turn) {
    const turns = steps.map((step) => step.turn);
    return [turns.indexOf(turn), turns.lastIndexOf(turn)];
  }

  function followAddress() {
    const turn = /^#turn-(\d+)$/.exec(location.hash);
    const index = turn ? stepsOf(Number(turn[1]))[1] : -1;
    if (index < 0) return;
    document.querySelector(`article${location.hash} details`)?.setAttribute("open", "");
    playback.at = index;
    playback.stepTo(index);
  }

  const next = () => (playback.at === last ? 0 : playback.at + 1);
  const back = () => playback.stepTo(playback.at - 1);
  dom.find(controls, "[data-do=back]").addEventListener("click", back);
  dom.find(controls, "[data-do=step]").addEventListener("click", () => playback.stepTo(next()));
  play.addEventListener("click", () => (playback.playing ? playback.stepTo(playback.at) : playback.play(next())));

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: back,
    ArrowRight: () => playback.stepTo(playback.at + 1),
    Home: () => playback.stepTo(0),
    End: () => playback.stepTo(last),
  };
  controls.addEventListener("keydown", (event) => {
    if (event.target === slider || event.altKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  slider.addEventListener("input", () => playback.stepTo(Number(slider.value)));
  addEventListener("hashchange", followAddress);

  const whatIf = document.querySelector("#what-if")?.getAttribute("href");
  for (const article of document.querySelectorAll("article.turn")) {
    const replayTurn = () => {
      const [first, end] = stepsOf(Number(article.id.slice("turn-".length)));
      history.replaceState(null, "", `#${article.id}`);
      section.scrollIntoView();
      play.focus({ preventScroll: true });
      playback.play(first, end);
    };
    const label = `Replay ${article.id.replace("-", " ")}`;
    dom.find(article, "h3").append(dom.button("Replay", replayTurn, { "aria-label": label }));
    if (whatIf) {
      const turn = article.id.slice("turn-".length);
      const link = dom.make("a", { href: `${whatIf}&turn=${turn}`, "aria-label": `What if? Turn ${turn}` }, "What if?");
      dom
        .find(article, ".account")
        .after(dom.make("p", {}, link, " Change an order, or take over a runner from here."));
    }
  }

  const openTurns = () => document.querySelectorAll(".turn details").forEach((one) => one.setAttribute("open", ""));
  if (matchMedia("(min-width: 44rem)").matches) openTurns();
  addEventListener("beforeprint", openTurns);

  slider.max = last;
  slider.value = playback.at = last;
  dom.find(section, "h2").textContent = "Replay";
  caption.textContent = "Play the race from the start, or step through it with the buttons or the arrow keys.";
  controls.hidden = false;
  followAddress();
}

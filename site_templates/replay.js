"use strict";
// The replay's controls. The game's scene.js gives the steps, and draws any moment between two of them.
(() => {
  const section = document.getElementById("replay");
  const controls = section.querySelector(".controls");
  const caption = controls.querySelector(".caption");
  const slider = controls.querySelector("input");
  const play = controls.querySelector("[data-do=play]");
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  const { steps, draw } = raceScene(section.querySelector(".stage"));
  const last = steps.length - 1;
  let at = last;
  let playing = false;
  let until = last;
  let frame;
  let timer;

  function go(index, moving) {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    const from = at;
    at = Math.max(0, Math.min(last, index));
    const step = steps[at];
    const title = document.createElement("a");
    title.href = `#turn-${step.turn}`;
    title.textContent = step.turn ? `Turn ${step.turn}` : "The start";
    const card = Object.assign(document.createElement("b"), { className: "played", textContent: step.card });
    caption.replaceChildren(title, ...(step.card ? [" ", card] : []), ` ${step.text}`);
    if (/^#turn-/.test(location.hash) && location.hash !== title.hash) history.replaceState(null, "", location.href.split("#")[0]);
    slider.value = at;
    slider.setAttribute("aria-valuetext", `${title.textContent}, step ${at} of ${last}`);
    const began = performance.now();
    const length = moving && at === from + 1 && !still.matches ? step.duration : 0;
    const tick = () => {
      const done = length ? Math.min(1, (performance.now() - began) / length) : 1;
      draw(steps[Math.max(0, at - 1)], step, done);
      if (done < 1) frame = requestAnimationFrame(tick);
      else if (playing && at === until) setPlaying(false);
      else if (playing && length && !step.rest) go(at + 1, true);
      else if (playing) timer = setTimeout(go, step.rest + (length ? 0 : Math.max(step.duration, 600)), at + 1, true);
    };
    tick();
  }

  function setPlaying(on) {
    playing = on;
    play.textContent = on ? "Pause" : "Play";
    caption.setAttribute("aria-live", on ? "off" : "polite");
  }

  function stepTo(index) {
    setPlaying(false);
    go(index, true);
  }

  const actions = {
    back: () => stepTo(at - 1),
    step: () => stepTo(at === last ? 0 : at + 1),
    play() {
      setPlaying(!playing);
      until = last;
      if (!playing) go(at, false);
      else go(at === last ? 0 : at + 1, true);
    },
  };
  const keys = { ArrowLeft: actions.back, ArrowRight: () => stepTo(at + 1), Home: () => stepTo(0), End: () => stepTo(last) };

  function followAddress() {
    const turn = /^#turn-(\d+)$/.exec(location.hash);
    const index = turn ? steps.findLastIndex((step) => step.turn === Number(turn[1])) : -1;
    if (index >= 0) {
      document.querySelector(`article${location.hash} details`)?.setAttribute("open", "");
      setPlaying(false);
      go(index, false);
    }
  }

  controls.addEventListener("click", (event) => actions[event.target.dataset.do]?.());
  controls.addEventListener("keydown", (event) => {
    if (event.target === slider || event.altKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  slider.addEventListener("input", () => stepTo(Number(slider.value)));
  addEventListener("hashchange", followAddress);

  for (const article of document.querySelectorAll("article.turn")) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = "Replay";
    button.setAttribute("aria-label", `Replay ${article.id.replace("-", " ")}`);
    button.addEventListener("click", () => {
      const first = steps.findIndex((step) => `turn-${step.turn}` === article.id);
      history.replaceState(null, "", `#${article.id}`);
      section.scrollIntoView();
      play.focus({ preventScroll: true });
      at = first - 1;
      until = steps.findLastIndex((step) => step.turn === steps[first].turn);
      setPlaying(true);
      go(first, true);
    });
    article.querySelector("h3").append(button);
  }

  const openTurns = () => document.querySelectorAll(".turn details").forEach((details) => (details.open = true));
  if (matchMedia("(min-width: 44rem)").matches) openTurns();
  addEventListener("beforeprint", openTurns);

  slider.max = slider.value = last;
  section.querySelector("h2").textContent = "Replay";
  caption.textContent = "Play the race from the start, or step through it with the buttons or the arrow keys.";
  controls.hidden = false;
  followAddress();
})();

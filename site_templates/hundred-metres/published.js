"use strict";

// Replays a race at its real pace, between the times that the referee published.
(() => {
  const stage = dom.find(document, "#replay .stage");
  /** @type {{ marks: number[], times: Record<Lane, number[]>, steps: (HundredStep & Captioned & { mark: number })[] }} */
  const { marks, times, steps: published } = JSON.parse(dom.find(stage, "script").textContent);
  const timed = Object.values(times).filter((runner) => runner.length > 1);

  const text = "The runners are on their marks.";
  /** @type {(HundredStep & Captioned)[]} */
  const steps = [{ turn: 0, clock: 0, times, jumped: [], out: [], text, duration: 0, rest: 1000 }];
  for (const step of published) {
    const clock = step.mark ? Math.min(...timed.map((runner) => runner[marks.indexOf(step.mark)])) : 0;
    const duration = step.mark ? (clock - steps[steps.length - 1].clock) * 1000 : 400;
    steps.push({ ...step, clock, times, duration, rest: step.mark ? 0 : 1800 });
  }

  new ReplayControls(steps, new HundredScene(stage).draw);
})();

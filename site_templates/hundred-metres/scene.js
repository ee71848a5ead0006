"use strict";
// Runs the field down the straight at its real pace, between the times that the referee published.
function raceScene(stage) {
  const { marks, times, steps: published, metre, nose, lead } = JSON.parse(stage.querySelector("script").textContent);
  const svg = stage.querySelector(".track");
  const { y, width, height } = svg.viewBox.baseVal;
  const timed = Object.values(times).filter((runner) => runner.length > 1);
  const clockAt = (mark) => (mark ? Math.min(...timed.map((runner) => runner[marks.indexOf(mark)])) : 0);

  function metresAt(runner, clock) {
    if (runner.length < 2 || clock <= runner[0]) return 0;
    const next = runner.findIndex((time) => time >= clock);
    const index = next < 0 ? runner.length - 1 : next;
    const part = (clock - runner[index - 1]) / (runner[index] - runner[index - 1]);
    // No times are published inside the first stretch, so it is drawn as a smooth acceleration.
    return marks[index - 1] + (marks[index] - marks[index - 1]) * (index === 1 ? part ** 1.15 : part);
  }

  const steps = [{ turn: 0, clock: 0, jumped: [], out: [], text: "The runners are on their marks.", duration: 0, rest: 400 }];
  for (const step of published) {
    const clock = clockAt(step.mark);
    const duration = step.mark ? (clock - steps.at(-1).clock) * 1000 : 400;
    steps.push({ ...step, clock, duration, rest: step.mark ? 0 : 1800 });
  }

  function draw(before, step, done) {
    const clock = before.clock + (step.clock - before.clock) * done;
    let front = 0;
    for (const marker of svg.querySelectorAll("[data-lane]")) {
      const lane = Number(marker.dataset.lane);
      const jumped = step.jumped.includes(lane);
      const metres = metresAt(times[lane], clock);
      front = Math.max(front, metres);
      marker.setAttribute("x", (jumped ? 1.5 * done : metres) * metre - nose);
      marker.setAttribute("visibility", step.out.includes(lane) && !jumped ? "hidden" : "visible");
    }
    svg.setAttribute("viewBox", `${Math.max(front * metre - lead, lead - width)} ${y} ${width} ${height}`);
    stage.querySelector("figcaption span").textContent = `${clock.toFixed(3)} s`;
  }

  return { steps, draw };
}

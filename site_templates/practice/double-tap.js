"use strict";

/** The second half of a double tap must not press whatever the first half has just brought to the same spot. */
const doubleTap = (() => {
  const LONGEST_GAP = 400;
  let last = { x: 0, y: 0, time: -Infinity };
  addEventListener(
    "click",
    ({ detail, clientX, clientY }) => {
      // A click that was made with the keyboard has no `detail`.
      if (detail) last = { x: clientX, y: clientY, time: performance.now() };
    },
    { capture: true },
  );

  /** Cover the spot that was last tapped, until the next tap would be a new one. @param {HTMLElement} home */
  function guard(home) {
    const left = last.time + LONGEST_GAP - performance.now();
    if (left <= 0) return;
    const cover = dom.make("div", { class: "tap-cover" });
    Object.assign(cover.style, { left: `${last.x}px`, top: `${last.y}px` });
    cover.addEventListener("mousedown", (event) => event.preventDefault());
    home.append(cover);
    setTimeout(() => cover.remove(), left);
  }

  return { guard };
})();

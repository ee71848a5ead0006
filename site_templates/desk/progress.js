"use strict";
// Keeps a progress bar moving, and draws the page again once the work has ended.

async function followProgress() {
  const bar = document.querySelector("#progress");
  try {
    const answer = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("#progress");
    if (!fresh) return location.reload();
    if (bar && bar.innerHTML !== fresh.innerHTML) bar.replaceChildren(...fresh.childNodes);
    setTimeout(followProgress, 700);
  } catch {
    bar?.replaceChildren("The desk has been closed, so this has stopped. Open the desk, and do it again.");
  }
}

setTimeout(followProgress, 700);

"use strict";
// The key page shows one of two halves, by whether the club has a key.

(() => {
  const PATIENCE_MS = 4000;
  const page = dom.find(document, "#key-page");
  const [starting, started] = [dom.find(page, "#not-started"), dom.find(page, "#started")];
  /** @type {KeyPage.Club} */
  let club = JSON.parse(page.dataset.club ?? "");

  function draw() {
    starting.hidden = club.key_check !== null;
    started.hidden = !starting.hidden;
    dom.find(page, "#plain").hidden = club.sealed;
    dom.find(page, "#locked").hidden = !club.sealed || !dom.find(page, "#unlocked").hidden;
  }

  /** @returns {Promise<KeyPage.Club | null>} */
  async function fetched() {
    const answer = await fetch(`club.json?at=${Date.now()}`, {
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return answer.ok ? answer.json() : null;
  }

  /** A host may keep this page for ten minutes, and a tab may stay open for days. */
  async function askTheSite() {
    const now = location.protocol === "file:" ? null : await fetched().catch(() => null);
    // A club never loses its key, so an answer without one is from a slow mirror.
    if (now && (now.key_check || !club.key_check)) club = now;
    draw();
    return { club, fresh: club === now };
  }

  if (!window.crypto?.subtle) {
    dom.find(page, "#message").textContent =
      "This browser cannot work with a key here. Open the page with https://, or in a newer browser.";
    return;
  }
  new Starting(starting, async () => (await askTheSite()).club.key_check !== null);
  new MemberLinks(started, askTheSite);
  draw();
  document.addEventListener("visibilitychange", () => document.hidden || askTheSite());
  askTheSite();
})();

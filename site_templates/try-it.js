"use strict";

/** The button that opens "Try it" on a running race. Nothing more is loaded until it is pressed, and never a rival. */
const tryIt = (() => {
  const own = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src);
  const LABEL = "Try it";

  /** @param {string} name @returns {Promise<unknown>} */
  function load(name) {
    const address = new URL(name + own.search, own).href;
    const present = document.querySelectorAll("script[src], link[href]");
    if ([...present].some((/** @type {any} */ one) => (one.src ?? one.href) === address)) return Promise.resolve();
    const element = name.endsWith(".css")
      ? Object.assign(document.createElement("link"), { rel: "stylesheet", href: address })
      : Object.assign(document.createElement("script"), { src: address });
    return new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => reject(element.remove());
      document.head.append(element);
    });
  }

  /** @param {string[]} names @returns {Promise<boolean>} Whether they all came. */
  async function loadAll(names) {
    const loads = await Promise.allSettled(names.map(load));
    return loads.every(({ status }) => status === "fulfilled");
  }

  /** Each load waits for the last, so that none takes a file that is still on its way for one that has come. */
  let loading = Promise.resolve(true);

  /**
   * @param {HTMLElement} home An empty element, which is given the button.
   * @param {TryIt.Race} race
   * @param {() => TryIt.Player | null} [player] Asked when the button is pressed.
   */
  function offer(home, race, player = () => null) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: LABEL });
    const note = Object.assign(document.createElement("span"), { className: "note", role: "status" });
    const files = ["dom.js", "playback.js", `${race.slug}/scene.js`, "rules.js", "practice.css", "trying.css"];
    const invitation = "Set some orders, and watch the turn play. Nothing is sent.";
    button.dataset.tries = JSON.stringify([race.id, race.edition, race.turn]);
    button.addEventListener("click", async () => {
      note.textContent = "Loading…";
      // The last two register their parts as they load, which they cannot do without rules.js.
      loading = loading.then(async () => (await loadAll(files)) && loadAll(["practice.js", "trying.js"]));
      const loaded = await loading;
      note.textContent = loaded ? invitation : "That could not be loaded. Press again when you are online.";
      if (loaded && button.isConnected && !document.querySelector("dialog.trying")) new Trying(race, player(), button);
    });
    note.textContent = invitation;
    home.classList.add("try-it");
    home.replaceChildren(button, note);
  }

  for (const home of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-try-it]"))) {
    offer(home, JSON.parse(home.dataset.tryIt ?? ""));
  }
  return { offer };
})();

"use strict";
// The order page. It offers what the referee listed, and knows no rule. It stores nothing in the browser,
// because all of one owner's Pages sites share that storage.
(() => {
  const CHECK_EVERY_MS = 120_000;
  const CHECK_WHILE_CHOOSING_MS = 15_000;
  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const club = new ClubSite(JSON.parse(element("desk").textContent ?? ""));
  const bar = new SendBar(refresh);
  let [member, checkedAt, drawing] = ["", 0, Promise.resolve()];
  let choices = new Choices(chosen);
  /** @type {Uint8Array | null} */
  let secret = null;
  /** @type {{entry: Ordering.Entry, facts: string, section: Ordering.Part, line: Ordering.Part}[]} */
  let shown = [];
  /** The title of each race that this tab has shown the player in, by name. @type {Map<string, string>} */
  let seen = new Map();
  /** Each lasts until it is dismissed, or its race moves again. @type {(Ordering.Notice & {stage: string})[]} */
  let told = [];

  function update() {
    for (const { section, line } of shown) for (const part of [section, line]) part.update();
    bar.update(club.desk, secret, shown.map(({ entry }) => entry), choices);
  }

  function chosen() {
    update();
    if (Date.now() - checkedAt > CHECK_WHILE_CHOOSING_MS) refresh();
  }

  async function draw() {
    const [wanted, hex = ""] = location.hash.slice(1).split(".");
    if (wanted !== member) [member, choices, shown, seen, told] = [wanted, new Choices(chosen), [], new Map(), []];
    const desk = club.deskFor(member);
    const admitted = await club.admit(member, hex);
    const refused = typeof admitted === "string";
    secret = refused ? null : admitted.secret;
    if (!refused) tell(choices.settle(admitted.entries), desk);
    showRaces(refused ? [] : admitted.entries);
    element("ended").replaceChildren(...(refused ? [] : endings(desk)));
    const idle = member ? "You are not in a race that is running." : desk.races.length ? "" : "No race is waiting for orders.";
    const isIdle = !shown.length && !element("ended").hasChildNodes();
    element("message").textContent = refused ? admitted : isIdle ? idle : "";
    showNotices();
    element("whose").textContent = secret ? `This link is ${desk.members[member]}'s. Keep it to yourself.` : "";
    if (desk.sealed) keepTheLink();
    else showChooser(desk);
    update();
  }

  /** @param {Ordering.Notice[]} notices @param {Ordering.Desk} desk */
  function tell(notices, desk) {
    const stages = new Map(desk.races.map(({ id, edition, turn }) => [id, `${edition} ${turn}`]));
    const stageOf = (/** @type {Ordering.Notice} */ { race }) => stages.get(race) ?? "over";
    told = [...told.filter((one) => one.stage === stageOf(one)), ...notices.map((one) => ({ ...one, stage: stageOf(one) }))];
  }

  function showNotices() {
    element("notices").hidden = !told.length;
    element("notices").firstElementChild?.replaceChildren(...told.map(({ text }) => make("p", {}, text)));
  }

  /** A race is drawn afresh only if something in it has changed for this player. @param {Ordering.Entry[]} entries */
  function showRaces(entries) {
    const before = shown;
    shown = entries.map((entry) => {
      const facts = JSON.stringify([{ ...entry.race, seats: [] }, { ...entry.seat, note: "" }, entry.note]);
      seen.set(entry.race.name, entry.race.title);
      const section = before.find((one) => one.facts === facts)?.section ?? raceSection(entry, choices);
      return { entry, facts, section, line: overviewLine(entry, section.element) };
    });
    const same = shown.length > 0 && shown.length === before.length && shown.every(({ section }) => section.element.isConnected);
    if (same) {
      shown = before;
      return;
    }
    // What needs an order starts at the top, but races that the player has in front of them do not change places.
    const rank = (/** @type {Ordering.Entry} */ entry) => {
      const was = before.findIndex((one) => one.entry.race.id === entry.race.id);
      return was < 0 ? before.length + ["needed", "handed", "in", "idle"].indexOf(receipts.headline(entry, choices).state) : was;
    };
    shown.sort((one, other) => rank(one.entry) - rank(other.entry));
    const typing = before.find(({ section }) => section.element.querySelector(".press textarea:focus"))?.entry.race.id;
    element("races").replaceChildren(...shown.map(({ section }) => section.element));
    element("overview").replaceChildren(...shown.map(({ line }) => line.element));
    shown.find(({ entry }) => entry.race.id === typing)?.section.element.querySelector("textarea")?.focus();
  }

  /** @param {Ordering.Entry} entry @param {HTMLElement} section @returns {Ordering.Part} */
  function overviewLine(entry, section) {
    const said = make("span", {});
    const button = make("button", { type: "button" }, make("b", {}, entry.race.title), said);
    button.onclick = () => {
      section.scrollIntoView();
      section.focus({ preventScroll: true });
    };
    function update() {
      ({ state: button.className, text: said.textContent } = receipts.headline(entry, choices));
    }
    return { element: make("li", {}, button), update };
  }

  /** A line for each race that the player is no longer in, or not yet. @param {Ordering.Desk} desk */
  function endings(desk) {
    /** @type {Map<string, [string, string]>} */
    const lines = new Map();
    for (const [name, title] of seen) {
      const running = desk.races.some((race) => race.name === name);
      lines.set(name, [title, running ? "You no longer have a runner in this race." : "This race is no longer running."]);
    }
    for (const { name, title, farewells } of desk.races) {
      if (Object.hasOwn(farewells, member)) lines.set(name, [title, farewells[member]]);
    }
    for (const { name, title, told } of desk.ended) if (Object.hasOwn(told, member)) lines.set(name, [title, told[member]]);
    for (const { entry } of shown) lines.delete(entry.race.name);
    return [...lines].map(([name, [title, text]]) =>
      make("li", {}, make("a", { href: `../races/${name}/index.html`, target: "_blank" }, title), make("span", {}, ` ${text}`)),
    );
  }

  // The link lives only in this tab's address, so the rest of the site opens in another.
  function keepTheLink() {
    for (const link of document.querySelectorAll(".masthead a, .colophon a")) {
      if (link.ariaCurrent) Object.assign(link, { hash: location.hash, onclick: refresh });
      else if (member) link.setAttribute("target", "_blank");
    }
  }

  /** @param {Ordering.Desk} desk */
  function showChooser({ members, races, ended }) {
    const select = /** @type {HTMLSelectElement} */ (element("chooser").querySelector("select"));
    const playing = new Set([
      ...races.flatMap((race) => [...Object.keys(race.farewells), ...race.seats.map((seat) => seat.member)]),
      ...ended.flatMap((race) => Object.keys(race.told)),
    ]);
    const listed = Object.keys(members).filter((id) => id === member || playing.has(id));
    select.length = 1;
    select.append(...listed.map((id) => new Option(members[id], id, false, id === member)));
    select.onchange = () => location.replace(`#${select.value}`);
    element("chooser").hidden = !listed.length;
  }

  const redraw = () => (drawing = drawing.then(draw));

  async function refresh() {
    checkedAt = Date.now();
    const changed = await club.check();
    const day = new Date(club.desk.at).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
    const age = `This page cannot check for a newer turn just now. The latest that it knows of is from ${day}.`;
    element("age").textContent = club.unreachable ? age : "";
    if (changed) await redraw();
    else update();
  }

  element("notices").querySelector("button")?.addEventListener("click", () => {
    told = [];
    showNotices();
  });
  addEventListener("hashchange", () => redraw().then(refresh));
  for (const event of ["focus", "online"]) addEventListener(event, refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  setInterval(() => document.hidden || refresh(), CHECK_EVERY_MS);
  redraw().then(refresh);
})();

"use strict";
// The order page. It offers what the referee listed, and knows no rule. It stores nothing in the browser,
// because all of one owner's Pages sites share that storage.
(() => {
  const PATIENCE_MS = 4000;
  const element = (id) => document.getElementById(id);
  const say = (text) => (element("message").textContent = text);
  const drafts = new Map();
  let desk = JSON.parse(element("desk").textContent);
  let [member, secret, entries] = ["", null, []];
  let shown = Promise.resolve();

  // Whether the club's site has something newer than the page.
  async function fetchDesk() {
    try {
      if (location.protocol === "file:" || !navigator.onLine) throw new Error("offline");
      const answer = await fetch(`desk.json?at=${Date.now()}`, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
      const [was, now] = [desk, await answer.json()];
      element("age").textContent = "";
      // A slow mirror of the site may still have an older copy.
      if (!(Date.parse(now.at) < Date.parse(was.at)) && JSON.stringify(now) !== JSON.stringify(was)) desk = now;
      return desk !== was;
    } catch {
      const day = new Date(desk.at).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
      element("age").textContent = `This page cannot check for a newer turn just now. The latest that it knows of is from ${day}.`;
      return false;
    }
  }

  // A reason why the link cannot be used, or the races that it opens.
  async function admit(hex) {
    const seats = desk.races.flatMap((race) => race.seats.filter((seat) => seat.member === member).map((seat) => ({ race, seat })));
    if (!desk.sealed) return seats;
    if (!member) return "This page needs the personal link that the GM sent you. Open that, or go back if you came from it.";
    if (!/^[0-9a-f]{64}$/.test(hex ?? "")) return "This is not a whole personal link. Open it again from the GM's message.";
    if (!Object.hasOwn(desk.members, member)) return "The site does not know this link yet. If you have just joined, try again once the GM has published it.";
    if (!window.crypto?.subtle) return "This browser cannot lock your orders here. Open the link with https://, or in a newer browser.";
    secret = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
    for (const one of seats) {
      one.note = one.race.closed ? null : await post.openNote(secret, [one.race.id, one.race.edition, one.race.turn, member], one.seat.note);
    }
    const check = desk.link_checks[member];
    const opens = seats.every(({ race, note }) => race.closed || note) && (!check || check === (await post.linkCheck(secret)));
    return opens ? seats : "This link is not the one that the site knows. A new one works once the GM has published the site; an old one may have been revoked.";
  }

  async function draw() {
    const [wanted, hex] = location.hash.slice(1).split(".");
    if (wanted !== member) drafts.clear();
    [member, secret] = [wanted, null];
    const found = await admit(hex);
    entries = typeof found === "string" ? [] : found;
    entries.sort((one, other) => standing(one).rank - standing(other).rank);
    const farewells = typeof found === "string" ? [] : desk.races.filter((race) => Object.hasOwn(race.farewells, member));
    const known = Object.hasOwn(desk.members, member);
    const idle = known ? "You are not in a race that is running." : desk.races.length ? "" : "No race is waiting for orders.";
    say(typeof found === "string" ? found : [...moveOn(), entries.length || farewells.length ? "" : idle].join(" "));
    element("whose").textContent = desk.sealed && typeof found !== "string" ? `This link is ${desk.members[member]}'s. Keep it to yourself.` : "";
    if (desk.sealed) keepTheLink();
    else showChooser();
    const sections = entries.map((entry) => raceSection(entry, drafts, prepare));
    element("races").replaceChildren(...sections);
    element("overview").replaceChildren(
      ...entries.map((entry, index) => line(entry, sections[index])),
      ...farewells.map((race) => make("li", {}, make("b", {}, race.title), ` ${race.farewells[member]}`)),
    );
    await prepare();
  }

  function line(entry, section) {
    const { rank, text } = standing(entry);
    const onclick = () => (section.scrollIntoView(), section.focus({ preventScroll: true }));
    const className = ["needed", "in", ""][rank];
    return make("li", {}, make("button", { type: "button", className, onclick }, make("b", {}, entry.race.title), make("span", {}, text)));
  }

  // An order for a turn that has gone by is dropped, and its press is kept for the turn that is open.
  function moveOn() {
    const told = [];
    for (const [key, draft] of [...drafts]) {
      const { race, seat } = entries.find((entry) => entry.race.id === draft.race) ?? {};
      if (race && !race.closed && [race.turn, ...seat.later.map(({ turn }) => turn)].includes(draft.turn)) continue;
      drafts.delete(key);
      if (draft.plan.length) told.push(`${race?.title ?? "That race"} has moved on, and no longer takes an order for "${draft.title}". Choose again.`);
      if (!draft.press) continue;
      if (race) drafts.set(draftKey(race, race.turn), { plan: [], ...drafts.get(draftKey(race, race.turn)), race: race.id, turn: race.turn, title: race.turn_title, press: draft.press });
      else told.push(`Your press was: ${draft.press}`);
    }
    return told;
  }

  // The link lives only in this tab's address, so the rest of the site opens in another.
  function keepTheLink() {
    for (const link of document.querySelectorAll(".masthead a, .colophon a")) {
      if (link.ariaCurrent) Object.assign(link, { hash: location.hash, onclick: refresh });
      else if (member) link.target = "_blank";
    }
  }

  function showChooser() {
    const select = element("chooser").querySelector("select");
    const playing = Object.keys(desk.members).filter((id) => desk.races.some((race) => race.farewells[id] || race.seats.some((seat) => seat.member === id)));
    select.length = 1;
    select.append(...playing.map((id) => new Option(desk.members[id], id, false, id === member)));
    select.onchange = () => location.replace(`#${select.value}`);
    element("chooser").hidden = !playing.length;
  }

  function prepare() {
    const orders = entries.flatMap((entry) =>
      [entry.race, ...entry.seat.later].flatMap(({ turn }) => {
        const draft = drafts.get(draftKey(entry.race, turn));
        return draft?.plan.length ? [{ ...draft, ...entry }] : [];
      }),
    );
    return offer(desk, secret, orders);
  }

  const redraw = () => (shown = shown.then(draw));
  const turns = () => JSON.stringify(entries.map(({ race }) => [race.id, race.edition, race.turn, race.closed]));

  async function refresh() {
    if (await fetchDesk()) await redraw();
  }

  const offer = sender(async () => {
    const before = turns();
    await refresh();
    await prepare();
    if (before === turns()) return true;
    element("message").textContent ||= "A race has moved on. Look your orders over, and send them again.";
    element("message").scrollIntoView();
    return false;
  });

  addEventListener("hashchange", () => redraw().then(refresh));
  for (const event of ["focus", "online"]) addEventListener(event, refresh);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  redraw().then(refresh);
})();

"use strict";
// The order page. It offers what the referee listed, and knows no rule. It stores nothing in the browser,
// because all of one owner's Pages sites share that storage.
(() => {
  const LONGEST_PULL = 8000;
  const LONGEST_MAIL = 1900;
  const desk = JSON.parse(document.getElementById("desk").textContent);
  const races = document.getElementById("races");
  const say = (text) => (document.getElementById("message").textContent = text);
  const seatOf = (race, member) => race.seats.find((seat) => seat.member === member);
  const addressOf = (race, member) => [race.id, race.edition, race.turn, member];

  function make(name, properties, ...children) {
    const element = Object.assign(document.createElement(name), properties);
    element.append(...children);
    return element;
  }

  async function start() {
    races.replaceChildren();
    document.getElementById("whose").textContent = "";
    say("");
    const [member, hex] = location.hash.slice(1).split(".");
    if (!desk.sealed) return startPlain(member);
    if (!Object.hasOwn(desk.members, member) || !/^[0-9a-f]{64}$/.test(hex ?? "")) {
      return say(
        member
          ? "This is not a whole personal link. Open it again from the GM's message."
          : "This page needs the personal link that the GM sent you. Open that, or go back if you came from it.",
      );
    }
    if (!window.crypto?.subtle) {
      return say("This browser cannot seal orders here, because it has no WebCrypto. Open the link with https://, or in a newer browser.");
    }
    const secret = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
    const mine = desk.races.filter((race) => seatOf(race, member));
    const notes = await Promise.all(
      mine.map((race) => (race.closed ? null : post.openNote(secret, addressOf(race, member), seatOf(race, member).note))),
    );
    if (mine.some((race, index) => !race.closed && !notes[index])) {
      return say("This link does not open your notes, so nothing can be sealed with it. It may have been revoked: ask the GM for your link.");
    }
    document.getElementById("whose").textContent = `This link is ${desk.members[member]}'s. Keep it to yourself.`;
    // The link lives only in this tab's address, so the rest of the site opens in another.
    for (const link of document.querySelectorAll(".masthead a, .colophon a")) {
      if (link.ariaCurrent) link.hash = location.hash;
      else link.target = "_blank";
    }
    show(mine, member, secret, notes);
  }

  function startPlain(member) {
    const chooser = document.getElementById("chooser");
    const select = chooser.querySelector("select");
    const playing = Object.keys(desk.members).filter((id) => desk.races.some((race) => seatOf(race, id)));
    if (!playing.length) return say("No race is waiting for orders.");
    select.length = 1;
    select.append(...playing.map((id) => new Option(desk.members[id], id, false, id === member)));
    select.onchange = () => location.replace(`#${select.value}`);
    chooser.hidden = false;
    if (playing.includes(member)) show(desk.races.filter((race) => seatOf(race, member)), member, null, []);
  }

  function show(mine, member, secret, notes) {
    if (!mine.length) say("You are not in a race that is running.");
    races.replaceChildren(...mine.map((race, index) => raceSection(race, seatOf(race, member), secret, notes[index])));
  }

  function raceSection(race, seat, secret, note) {
    const section = document.getElementById("race").content.firstElementChild.cloneNode(true);
    const part = (name) => section.querySelector(`[data-part=${name}]`);
    const form = race.forms[seat.form];
    const hand = note ? note.hand : form.hand;
    section.dataset.race = race.name;
    Object.assign(part("title"), { textContent: race.title, href: `../races/${race.name}/index.html`, target: "_blank" });
    part("turn").textContent = `${race.distance} race. ${race.turn_title}`;
    part("remark").textContent = race.remark ?? "";
    if (race.deadline) {
      const deadline = make("time", { dateTime: race.deadline }, race.deadline_text);
      part("deadline").append(make("b", {}, "Deadline: "), deadline);
      showLocalTime(deadline);
    }
    if (race.table) part("position").append(tableOf(race.table, race.title));
    const offers = form.offers.filter((offer) => !note?.legal || note.legal.includes(offer.order));
    part("form").hidden = race.closed || !(offers.length || form.picks.length);
    if (race.closed) return section;
    if (hand && !form.picks.length) part("hand").append(make("b", {}, "Your hand: "), hand.join(", ") || "no cards");
    if (part("form").hidden) {
      part("receipt").textContent = "You are out of this race.";
      return section;
    }
    part("receipt").append(...receipt(seat, note));
    const unknown = !note && form.secret_hand ? " Your hand is secret, so this page offers every card that you might hold." : "";
    section.querySelector("legend").textContent = form.prompt + unknown;
    section.querySelector("fieldset").append(...buttons(race, offers, form.picks));
    connect(section, part, race, seat, secret, note);
    return section;
  }

  function receipt(seat, note) {
    const again = " You can send another until the turn is resolved; it replaces this one and its press.";
    if (!note) return [seat.is_in ? `An order of yours is in.${again} Only the GM can tell you which one counts.` : "No order of yours is in yet."];
    const counts = note.counts ? ["Your order counts: ", make("b", {}, note.counts), `.${again}`] : ["No order of yours counts yet."];
    return note.refused ? [...counts, make("br", {}), make("b", {}, "Your latest order was set aside: "), note.refused] : counts;
  }

  function tableOf({ caption, head, rows }, title) {
    const row = (cells, name) => make("tr", {}, ...cells.map((cell) => make(name, name === "th" ? { scope: "col" } : {}, cell)));
    const body = make("tbody", {}, ...rows.map((cells) => row(cells, "td")));
    const table = make("table", {}, make("caption", {}, caption), make("thead", {}, row(head, "th")), body);
    return make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: `${title}: ${caption}` }, table);
  }

  function buttons(race, offers, picks) {
    const button = (offer, type) =>
      make(
        "label",
        { className: "offer" },
        make("input", { type, name: race.name, value: offer.order }),
        make("b", {}, offer.order),
        make("small", {}, offer.hint),
      );
    if (picks.length) {
      const boxes = picks.map((pick) => button(pick, "checkbox"));
      return [make("div", { className: "offers" }, ...boxes, ...offers.map((offer) => button(offer, "radio")))];
    }
    return [...new Set(offers.map((offer) => offer.group))].flatMap((group) => [
      ...(group ? [make("h3", {}, group)] : []),
      make("div", { className: "offers" }, ...offers.filter((offer) => offer.group === group).map((offer) => button(offer, "radio"))),
    ]);
  }

  // The order is sealed as it is chosen, so that each way of sending it is a plain link that one tap follows.
  function connect(section, part, race, seat, secret, note) {
    const press = section.querySelector(".press textarea");
    let latest = note?.written ? Date.parse(note.written) : 0;
    let code = "";
    let edited = false;

    async function prepare() {
      const chosen = [...section.querySelectorAll("input:checked")];
      const words = chosen.map((input) => input.value).join(", ");
      const order = chosen[0]?.type === "checkbox" ? `[${words}]` : words;
      // Later than the order that counts, even if this phone's clock is slow.
      const moment = (latest = Math.max(Date.now(), latest + 1));
      if (!order) {
        part("send").hidden = true;
        return;
      }
      const written = new Date(moment).toISOString();
      const said = press.value.trim();
      part("send").ariaBusy = "true";
      const fields = secret
        ? { runner: seat.member, sealed: await post.sealOrder(secret, addressOf(race, seat.member), order, written, said) }
        : { runner: seat.name, order, press: said, written, format: "1" };
      if (moment !== latest) return;
      const file = post.orderFile({ race: race.name, turn: race.turn, ...fields });
      const name = `${race.turn.replace(" ", "-")}-${seat.member}-${written.replace(/\D/g, "")}.yaml`;
      code = post.mailCode(file);
      part("order").textContent = words;
      offerWays(name, file);
      part("send").ariaBusy = "false";
    }

    function offerWays(name, file) {
      const query = (pairs) => Object.entries(pairs).map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
      const pull = `https://github.com/${desk.repository}/new/orders?${query({ filename: `${race.name}/${name}`, value: file })}`;
      const body = `An order from ${seat.name}. Please send it as it is.\n\n${code}\n`.replaceAll("\n", "\r\n");
      const mail = `mailto:${desk.email ?? ""}?${query({ subject: `Order: ${race.name}, turn ${race.turn}`, body })}`;
      const [pullFits, mailFits] = [pull.length <= LONGEST_PULL, mail.length <= LONGEST_MAIL];
      Object.assign(part("pull"), desk.repository && pullFits ? { href: pull, hidden: false } : { hidden: true });
      Object.assign(part("mail"), { href: mail, hidden: !mailFits });
      part("mail").classList.toggle("plain", !part("pull").hidden);
      part("copy").classList.toggle("primary", part("pull").hidden && !mailFits);
      Object.assign(part("download"), { href: URL.createObjectURL(new Blob([file], { type: "application/yaml" })), download: name });
      if (!edited) return; // Only the date is new, and a button must not move under the finger.
      edited = false;
      const gm = desk.email ? `the GM at ${desk.email}` : "the GM";
      part("help").textContent = [
        "It is not sent yet.",
        part("pull").hidden ? "" : "On GitHub, propose the file and create the pull request.",
        mailFits ? "" : `Your press is too long for a ready-made e-mail: copy or download the order, and send it to ${gm}.`,
        mailFits && !desk.email ? "Put the GM's address on the e-mail." : "",
        secret || !seat.is_in ? "Once the GM has taken it in, this page says so." : "Ask the GM to confirm it.",
      ].join(" ");
      part("text").hidden = true;
      part("send").hidden = false;
    }

    part("copy").addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(code);
        part("help").textContent = `Copied. Paste it into a message to the GM${desk.email ? ` at ${desk.email}` : ""}.`;
      } catch {
        Object.assign(part("text"), { value: code, hidden: false }).select();
        part("help").textContent = "Copy the text below, and paste it into a message to the GM.";
      }
    });
    part("form").addEventListener("input", ({ target }) => {
      const other = { checkbox: "radio", radio: "checkbox" }[target.type];
      for (const input of section.querySelectorAll(`input[type=${other}]`)) input.checked = false;
      if (other) part("send").classList.remove("below-press");
      edited = true;
      prepare();
    });
    press.addEventListener("focus", () => part("send").classList.add("below-press"));
    // Dated afresh as it is sent, or an order left chosen in one tab would lose to an earlier one from another.
    for (const event of ["pointerdown", "focusin"]) section.querySelector(".ways").addEventListener(event, prepare);
  }

  addEventListener("hashchange", start);
  start();
})();

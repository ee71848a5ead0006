"use strict";
// One race, as one player sees it. It is built once for each state of the race, and updated as they choose.

const raceSection = (() => {
  /** @param {number} lane */
  const bib = (lane) => make("b", { className: `bib l${lane}` }, String(lane));

  /** @param {Ordering.Entry} entry */
  function field({ race: { track, runners }, seat }) {
    if (!track) return [];
    /** @param {number | null} lane */
    const cell = (lane) => make("span", { className: lane === seat.lane ? "you" : "" }, lane ? bib(lane) : "");
    const rows = track.cells.map((cells) => make("div", {}, ...cells.map(cell)));
    const key = Object.entries(runners).map(([lane, name]) =>
      make("li", { className: "who" }, bib(+lane), +lane === seat.lane ? make("b", {}, `${name} (you)`) : name),
    );
    const picture = make("div", { className: "field", role: "img", ariaLabel: track.caption }, ...rows);
    const caption = make("figcaption", {}, `${track.caption}. You are ringed.`);
    return [make("figure", {}, picture, caption, make("ul", { className: "inline" }, ...key))];
  }

  /** @param {Ordering.Race} race */
  function standings({ table, title }) {
    if (!table) return [];
    const head = make("tr", {}, ...table.head.map((cell) => make("th", { scope: "col" }, cell)));
    const rows = table.rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));
    const region = make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: `${title}: ${table.caption}` });
    region.append(make("table", {}, make("thead", {}, head), make("tbody", {}, ...rows)));
    return [make("details", {}, make("summary", {}, table.caption), region)];
  }

  /** A variant's leads to its own rules, and not to the sheet's. @param {Ordering.Entry} entry */
  function brief({ race: { slug, name, differences }, seat }) {
    const usual = orderForms.fromTemplate(`brief-${slug}`);
    if (!differences.length) return [usual];
    usual.querySelector("a")?.setAttribute("href", `../races/${name}/rules.html`);
    if (seat.news.includes(differences[0])) return [usual];
    const changed = make("ul", {}, ...differences.map((line) => make("li", {}, line)));
    return [usual, make("p", {}, "This race is our own variant, and differs from John Walker's sheet:"), changed];
  }

  /** @param {HTMLElement} section @param {Ordering.Entry} entry */
  function tellTheRace(section, entry) {
    const { race, seat, note } = entry;
    const part = (/** @type {string} */ name) => orderForms.part(section, name);
    const missed = note?.missed ? ["No order of yours counted, so your hand was chosen for you."] : [];
    const form = race.forms[seat.form];
    const hand = note ? note.hand : form.hand;
    section.dataset.race = race.name;
    Object.assign(part("title"), { textContent: race.title, href: `../races/${race.name}/index.html` });
    part("meeting").textContent = race.meeting;
    if (seat.happened.length) part("happened").append(make("b", {}, "Last turn. "), [...missed, ...seat.happened].join(" "));
    part("position").append(...field(entry), ...standings(race));
    const heldBack = !seat.pressed;
    const blind = heldBack && !race.closed ? ["You order for this turn without seeing the last."] : [];
    part("turn").textContent = heldBack && race.closed ? "Held back" : race.turn_title;
    part("news").textContent = [...seat.news, ...blind].join(" ");
    part("remark").textContent = race.remark ?? "";
    if (!race.closed) part("receipt").append(...receipts.onFile(entry));
    part("receipt").classList.toggle("counts", Boolean(note ? note.counts : seat.is_in));
    if (hand && !form.picks.length && !race.closed) part("hand").append(make("b", {}, "Your hand: "), hand.join(", ") || "no cards");
    part("form").hidden = !receipts.canChoose(entry);
    part("brief").append(...brief(entry));
    part("brief").toggleAttribute("open", !race.table || seat.news.some((line) => line.startsWith("You have taken over")));
  }

  /** @param {HTMLElement} element @param {Ordering.Race} race @returns {Ordering.Part} */
  function deadline(element, race) {
    function update() {
      if (!race.deadline) return;
      const time = make("time", { dateTime: race.deadline }, race.deadline_text ?? "");
      element.replaceChildren(make("b", {}, "Deadline: "), time);
      showLocalTime(time);
    }
    return { element, update };
  }

  /** @param {HTMLElement} ahead @param {Ordering.Entry} entry @param {Choices} choices */
  function laterTurns(ahead, entry, choices) {
    const { race, seat, note } = entry;
    const filed = seat.later.filter(({ turn }) => Choices.onFile(entry, turn)).length;
    const parts = seat.later.map((later) => orderForms.laterTurn(entry, later, choices));
    ahead.hidden = race.closed || !seat.later.length;
    ahead.toggleAttribute("open", seat.later.some(({ turn }) => choices.latest(entry, turn).plan.length));
    orderForms.part(ahead, "filed").textContent = filed ? ` (${filed} on file)` : "";
    orderForms.part(ahead, "standing").hidden = !seat.later.some(({ turn }) => turn === "any");
    orderForms.part(ahead, "blind").hidden = Boolean(note);
    orderForms.part(ahead, "turns").append(...parts.map(({ element }) => element));
    return parts;
  }

  /**
   * A race that is held back offers none, since its position is not the one shown.
   * @param {HTMLElement} home @param {Ordering.Entry} entry @param {Choices} choices
   */
  function offerToTry(home, entry, choices) {
    const { race, seat, note } = entry;
    if (race.closed || !seat.pressed) return;
    tryIt.offer(home, race, () => {
      const { plan } = choices.latest(entry, race.turn);
      return { lane: seat.lane, hand: note?.hand ?? null, order: Choices.loneOrder(plan) ?? note?.counts ?? null };
    });
  }

  /** @param {Ordering.Entry} entry @param {Choices} choices @returns {Ordering.Part} */
  return (entry, choices) => {
    const element = orderForms.fromTemplate("race");
    tellTheRace(element, entry);
    offerToTry(orderForms.part(element, "try"), entry, choices);
    const parts = laterTurns(orderForms.part(element, "ahead"), entry, choices);
    if (receipts.canChoose(entry)) {
      const form = orderForms.openTurn(entry, choices);
      orderForms.part(element, "form").append(...form.map((one) => one.element));
      parts.push(...form, deadline(orderForms.part(element, "deadline"), entry.race));
    }
    return { element, update: () => parts.forEach((one) => one.update()) };
  };
})();

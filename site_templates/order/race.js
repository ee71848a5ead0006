"use strict";
// One race, as one player sees it. `drafts` holds what they have chosen and not yet sent, by race and turn.

const draftKey = (race, turn) => `${race.id} ${turn}`;

// The race's line at the top of the page. Those with a lower rank come first.
function standing({ race, seat, note }) {
  const due = race.deadline_text ? ` by ${race.deadline_text}` : "";
  if (race.closed) return { rank: 2, text: "No order can be sent just now" };
  if (!seat.has_choice || note?.legal?.length <= 1) return { rank: 2, text: "Nothing for you to choose" };
  if (note?.refused && note.counts) return { rank: 0, text: `Your latest order was set aside. Look${due}` };
  if (note ? note.counts : seat.is_in) return { rank: 1, text: "Your order is in" };
  return { rank: 0, text: `Order needed${due}` };
}

function raceSection(entry, drafts, changed) {
  const { race, seat, note } = entry;
  const section = document.getElementById("race").content.firstElementChild.cloneNode(true);
  const part = (name) => section.querySelector(`[data-part=${name}]`);
  const form = race.forms[seat.form];
  const hand = note ? note.hand : form.hand;
  const offers = form.offers.filter((offer) => !note?.legal || note.legal.includes(offer.order));
  const canChoose = !race.closed && seat.has_choice && (offers.length > 1 || form.picks.length > 0);
  const filed = (turn) => note?.on_file?.find((one) => one.turn === turn);
  const filedPlan = (turn) => (filed(turn) ? plans.fromShorthand(race, filed(turn).plan) : []);

  function draft(turn, title, changes) {
    const key = draftKey(race, turn);
    const press = turn === race.turn ? (note?.press ?? "") : "";
    drafts.set(key, { turn, title, plan: filedPlan(turn), press, ...drafts.get(key), ...changes, race: race.id });
    changed();
  }

  function position() {
    const cell = (lane) =>
      make("span", { className: lane === seat.lane ? "you" : "" }, lane ? make("b", { className: `bib l${lane}` }, lane) : "");
    const rows = race.track?.cells.map((cells) => make("div", {}, ...cells.map(cell))) ?? [];
    const key = Object.entries(race.runners).map(([lane, name]) =>
      make("li", { className: "who" }, make("b", { className: `bib l${lane}` }, lane), +lane === seat.lane ? make("b", {}, `${name} (you)`) : name),
    );
    const picture = make("div", { className: "field", role: "img", ariaLabel: race.track?.caption ?? "" }, ...rows);
    const drawn = make("figure", {}, picture, make("figcaption", {}, `${race.track?.caption}. You are ringed.`), make("ul", { className: "inline" }, ...key));
    const table = race.table && make("details", {}, make("summary", {}, race.table.caption), tableOf(race.table, race.title));
    return [race.track && drawn, table].filter(Boolean);
  }

  function receipt() {
    const again = " You can send another until the turn is played.";
    if (!note) return [seat.is_in ? `An order of yours is in.${again} Only the GM can tell you which one counts.` : "No order of yours is in yet for this turn."];
    const plan = filed(race.turn)?.plan.startsWith("|") ? `, from your plan: ${plans.words(race, filedPlan(race.turn))}` : "";
    const standing = filed("any") ? " If you send none, your standing order is tried." : "";
    const said = note.counts ? ["✓ Your order counts: ", make("b", {}, note.counts), `${plan}.${again}`] : [`No order of yours counts yet.${standing}`];
    if (note.press) said.push(make("br", {}), `Your press: ${note.press}`);
    else if (filed(race.turn)?.has_press) said.push(make("br", {}), "It has press, which is too long to show here. A new order replaces that too.");
    return note.refused ? [...said, make("br", {}), make("b", {}, "Your latest order was set aside: "), note.refused] : said;
  }

  function openTurn() {
    const was = drafts.get(draftKey(race, race.turn));
    const plan = was?.plan ?? filedPlan(race.turn);
    const ticked = was?.picked ?? note?.picked ?? [];
    const tile = (offer, type) => {
      const checked = type === "checkbox" ? ticked.includes(offer.order) : plan[0]?.order === offer.order;
      const preview = offer.preview ? [make("small", { className: "preview" }, offer.preview)] : [];
      const input = make("input", { type, name: race.name, value: offer.order, checked });
      return make("label", { className: "offer" }, input, make("b", {}, offer.order), make("small", {}, offer.hint), ...preview);
    };
    const tiles = (group) => make("div", { className: "offers" }, ...offers.filter((one) => one.group === group).map((one) => tile(one, "radio")));
    const [first, ...groups] = [...new Set(offers.map((offer) => offer.group))];
    const fieldset = section.querySelector("fieldset");
    const main = tiles(first);
    main.prepend(...form.picks.map((pick) => tile(pick, "checkbox")));
    if (offers.some((offer) => offer.preview)) {
      fieldset.append(make("p", { className: "note" }, "Each shows where it would take you if nobody else moved. That is all it shows: they will move too."));
    }
    fieldset.append(main, ...groups.map((group) => make("details", { open: !!tiles(group).querySelector(":checked") }, make("summary", {}, group), tiles(group))));
    const unknown = !note && form.secret_hand ? " Your hand is secret, so this page offers every card that you might hold." : "";
    section.querySelector("legend").textContent = form.prompt + unknown;
    part("brief").append(document.getElementById(`brief-${race.slug}`).content.cloneNode(true));
    part("brief").open = !race.table || seat.happened.some((line) => line.startsWith("You have taken over"));

    const count = () => {
      const picked = [...fieldset.querySelectorAll("[type=checkbox]:checked")].map((input) => input.value);
      part("count").textContent = form.picks.length ? `You have ticked ${picked.length} of ${form.picks.length}.` : "";
      return picked;
    };
    const showPlan = (plan) => {
      const edited = (plan) => {
        for (const input of fieldset.querySelectorAll("input")) input.checked = input.value === plan[0]?.order;
        draft(race.turn, race.turn_title, { plan });
      };
      part("plan").querySelector(".plan")?.remove();
      part("plan").append(plans.editor(race, race.turn_title, offers, seat.conditions, plan, edited));
    };
    fieldset.addEventListener("input", ({ target }) => {
      const other = target.type === "radio" ? "checkbox" : "radio";
      for (const input of fieldset.querySelectorAll(`[type=${other}]`)) input.checked = false;
      const picked = count();
      const plan = target.type === "radio" ? plans.lone(target.value) : picked.length ? plans.lone(`[${picked.join(", ")}]`) : [];
      if (seat.conditions) showPlan(plan);
      draft(race.turn, race.turn_title, { plan, picked });
    });
    count();
    part("plan").hidden = !seat.conditions;
    if (seat.conditions) showPlan(plan);
    const press = section.querySelector(".press textarea");
    press.value = was?.press ?? note?.press ?? "";
    press.addEventListener("input", () => draft(race.turn, race.turn_title, { press: press.value }));
  }

  function laterTurn({ turn, title, form, conditions }) {
    const offered = race.forms[form].offers.filter((offer) => !note?.never?.includes(offer.order));
    const said = make("span", {});
    const tell = () => {
      const plan = drafts.get(draftKey(race, turn))?.plan;
      const onFile = filed(turn) && `On file: ${plans.words(race, filedPlan(turn))}. ${filed(turn).warning ?? ""}`;
      const emptied = plan && onFile ? " It stands until you send another in its place." : "";
      said.textContent = plan?.length ? `To send: ${plans.words(race, plan)}.` : onFile ? onFile + emptied : note ? "Nothing on file." : "";
    };
    const details = make("details", {}, make("summary", {}, make("b", {}, title), " ", said));
    const plan = drafts.get(draftKey(race, turn))?.plan ?? filedPlan(turn);
    details.dataset.turn = turn;
    details.append(plans.editor(race, title, offered, conditions, plan, (plan) => (draft(turn, title, { plan }), tell())));
    tell();
    return make("li", {}, details);
  }

  section.dataset.race = race.name;
  Object.assign(part("title"), { textContent: race.title, href: `../races/${race.name}/index.html` });
  part("happened").textContent = seat.happened.length ? `Last turn: ${note?.missed ? "No order of yours counted, so your hand was chosen for you. " : ""}${seat.happened.join(" ")}` : "";
  part("meeting").textContent = race.meeting ?? "";
  part("position").append(...position());
  part("turn").textContent = race.turn_title;
  part("remark").textContent = race.remark ?? "";
  part("form").hidden = !canChoose;
  if (canChoose) {
    if (race.deadline) {
      const deadline = make("time", { dateTime: race.deadline }, race.deadline_text);
      part("deadline").append(make("b", {}, "Deadline: "), deadline);
      showLocalTime(deadline);
    }
    part("receipt").append(...receipt());
    part("receipt").classList.toggle("counts", standing(entry).rank === 1);
    openTurn();
  } else if (!race.closed) {
    part("receipt").textContent = offers.length ? "You can only pass this turn, so you need send nothing." : "You are out of this race.";
  }
  if (hand && !form.picks.length && !race.closed) part("hand").append(make("b", {}, "Your hand: "), hand.join(", ") || "no cards");
  const ahead = seat.later.filter(({ turn }) => filed(turn)).length;
  part("ahead").hidden = race.closed || !seat.later.length;
  part("ahead").open = ahead > 0 || seat.later.some(({ turn }) => drafts.has(draftKey(race, turn)));
  part("ahead").firstElementChild.textContent = `Orders for later turns${ahead ? ` (${ahead} on file)` : ""}`;
  if (!note) section.querySelector(".turns").before(make("p", { className: "note" }, "This page cannot show which of these you have sent. The GM's message to you lists them."));
  section.querySelector(".turns").append(...seat.later.map(laterTurn));
  return section;
}

function tableOf({ caption, head, rows }, title) {
  const row = (cells, name) => make("tr", {}, ...cells.map((cell) => make(name, name === "th" ? { scope: "col" } : {}, cell)));
  const table = make("table", {}, make("thead", {}, row(head, "th")), make("tbody", {}, ...rows.map((cells) => row(cells, "td"))));
  return make("div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: `${title}: ${caption}` }, table);
}

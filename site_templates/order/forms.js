"use strict";
// Where a player chooses: tiles and press for the open turn, and a plan for each later one.

const orderForms = (() => {
  /** @param {Element} within @param {string} name */
  const part = (within, name) => /** @type {HTMLElement} */ (within.querySelector(`[data-part=${name}]`));

  /** @param {string} id */
  function fromTemplate(id) {
    const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
    return /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
  }

  /**
   * Lines about one turn's choice that the site does not show, each with its button.
   * @param {Ordering.Entry} entry @param {string} turn @param {Choices} choices @returns {Ordering.Part}
   */
  function pending(entry, turn, choices) {
    const element = fromTemplate("pending");
    part(element, "again").onclick = () => choices.sendAgain(entry, turn);
    part(element, "send").onclick = () => {
      const bar = /** @type {HTMLElement} */ (document.getElementById("send"));
      bar.classList.remove("below-press");
      part(bar, "order").focus();
    };
    part(element, "drop").onclick = () => choices.doNotSend(entry, turn);
    function update() {
      const { unsent, handed, again } = choices.at(entry, turn);
      const going = unsent?.plan.length ? unsent : again && handed;
      part(element, "handed").hidden = !handed;
      part(element, "again").hidden = Boolean(going);
      part(element, "went").textContent = handed ? receipts.handed(entry, turn, handed) : "";
      part(element, "unsent").hidden = !going;
      const lead = going === handed ? "To send again" : "Not sent yet";
      part(element, "goes").textContent = going ? `${lead}: ${Choices.words(entry.race, going.plan)}.` : "";
    }
    return { element, update };
  }

  /**
   * It is drawn afresh only when the plan was changed by something else, so that it keeps the focus.
   * @param {Ordering.Entry} entry @param {Omit<Ordering.LaterTurn, "form">} later
   * @param {Ordering.Offer[]} offers @param {Choices} choices @returns {Ordering.Part}
   */
  function planEditor(entry, { turn, title, conditions }, offers, choices) {
    const element = make("div", {});
    let drawn = "";
    /** @param {Ordering.Plan} plan */
    function edited(plan) {
      drawn = JSON.stringify(plan);
      choices.choose(entry, turn, { plan });
    }
    function update() {
      const { plan } = choices.latest(entry, turn);
      if (drawn === JSON.stringify(plan)) return;
      drawn = JSON.stringify(plan);
      element.replaceChildren(plans.editor(entry.race, title, offers, conditions, plan, edited));
    }
    return { element, update };
  }

  /** @param {Ordering.Entry} entry @param {Ordering.Offer[]} offers */
  function tiles({ race, seat }, offers) {
    /** @param {Ordering.Offer} offer @param {string} type */
    function tile({ order, hint, preview }, type) {
      // A browser that is left to restore a tick on Back would show a choice that the page has forgotten.
      const input = make("input", { type, name: race.name, value: order, autocomplete: "off" });
      const more = preview ? [make("small", { className: "preview" }, preview)] : [];
      return make("label", { className: "offer" }, input, make("b", {}, order), make("small", {}, hint), ...more);
    }
    const picks = race.forms[seat.form].picks.map((pick) => tile(pick, "checkbox"));
    return [...new Set(offers.map((offer) => offer.group))].map((group, index) => {
      const own = offers.filter((offer) => offer.group === group).map((offer) => tile(offer, "radio"));
      if (index === 0) return make("div", { className: "offers" }, ...picks, ...own);
      return make("details", {}, make("summary", {}, group), make("div", { className: "offers" }, ...own));
    });
  }

  /**
   * The tile to tick. Of a plan on file that is the choice which counts; of any other plan, none.
   * @param {Ordering.Entry} entry @param {Choices} choices
   */
  function ticked(entry, choices) {
    const { unsent, handed } = choices.at(entry, entry.race.turn);
    const own = unsent?.plan.length ? unsent : handed;
    return own ? Choices.loneOrder(own.plan) : entry.note?.counts;
  }

  /** @param {Ordering.Entry} entry @param {Choices} choices @returns {Ordering.Part} */
  function cards(entry, choices) {
    const { race, seat, note } = entry;
    const [form, offers, element] = [race.forms[seat.form], receipts.offers(entry), fromTemplate("cards")];
    const unknown = !note && form.secret_hand ? " Your hand is secret, so this page offers every card that you might hold." : "";
    part(element, "prompt").textContent = form.prompt + unknown;
    part(element, "previews").hidden = !offers.some((offer) => offer.preview);
    part(element, "count").before(...tiles(entry, offers));
    const inputs = [...element.querySelectorAll("input")];

    // A tap on the tile that is ticked already is a choice too, and only "click" tells of it.
    for (const input of inputs) {
      input.onclick = () => {
        const boxes = input.type === "checkbox" ? inputs.filter((one) => one.type === "checkbox" && one.checked) : [];
        const picked = boxes.map((box) => box.value);
        const order = input.type === "radio" ? input.value : picked.length && `[${picked.join(", ")}]`;
        choices.choose(entry, race.turn, { plan: order ? plans.lone(order) : [], picked });
      };
    }
    function update() {
      const { picked } = choices.latest(entry, race.turn);
      const order = picked.length ? null : ticked(entry, choices);
      for (const input of inputs) input.checked = input.type === "radio" ? input.value === order : picked.includes(input.value);
      const limited = form.most_picks < form.picks.length;
      const full = limited && picked.length >= form.most_picks;
      for (const input of inputs) input.disabled = full && input.type === "checkbox" && !input.checked;
      const count = `You have ticked ${picked.length} of ${limited ? `the ${form.most_picks} allowed` : form.picks.length}.`;
      part(element, "count").textContent = form.picks.length ? `${count}${full ? " Untick one to take another." : ""}` : "";
    }
    update();
    element.querySelector("details :checked")?.closest("details")?.setAttribute("open", "");
    return { element, update };
  }

  /** @param {Ordering.Entry} entry @param {Choices} choices @returns {Ordering.Part} */
  function press(entry, choices) {
    const [element, { turn }] = [fromTemplate("press"), entry.race];
    const box = /** @type {HTMLTextAreaElement} */ (element.querySelector("textarea"));
    box.oninput = () => choices.choose(entry, turn, { press: box.value });
    function update() {
      const { press, plan } = choices.latest(entry, turn);
      if (box.value !== press) box.value = press;
      part(element, "alone").hidden = !(choices.at(entry, turn).unsent && press.trim() && !plan.length);
    }
    return { element, update };
  }

  /** @param {Ordering.Entry} entry @param {Choices} choices @returns {Ordering.Part[]} */
  function openTurn(entry, choices) {
    const { race, seat } = entry;
    const parts = [cards(entry, choices), press(entry, choices), pending(entry, race.turn, choices)];
    if (!seat.conditions) return parts;
    const turn = { turn: race.turn, title: race.turn_title, conditions: seat.conditions };
    const editor = planEditor(entry, turn, receipts.offers(entry), choices);
    const element = fromTemplate("conditions");
    element.append(editor.element);
    return [parts[0], { element, update: editor.update }, ...parts.slice(1)];
  }

  /** @param {Ordering.Entry} entry @param {Ordering.LaterTurn} later @param {Choices} choices @returns {Ordering.Part} */
  function laterTurn(entry, later, choices) {
    const [{ race, note }, { turn }] = [entry, later];
    const offers = race.forms[later.form].offers.filter((offer) => !note?.never?.includes(offer.order));
    const parts = [planEditor(entry, later, offers, choices), pending(entry, turn, choices)];
    const said = make("span", {});
    const details = make("details", {}, make("summary", {}, make("b", {}, later.title), " ", said));
    details.append(...parts.map(({ element }) => element));
    details.dataset.turn = turn;
    function update() {
      const { unsent, handed } = choices.at(entry, turn);
      const [filed, warning] = [Choices.onFile(entry, turn), note?.on_file?.find((one) => one.turn === turn)?.warning];
      const lines = [
        unsent?.plan.length && `Not sent yet: ${Choices.words(race, unsent.plan)}.`,
        handed && `${receipts.HANDED[handed.way]}: ${Choices.words(race, handed.plan)}.`,
        filed && `On file: ${Choices.words(race, filed.plan)}.`,
        warning,
        (filed || handed) && unsent?.plan.length === 0 && "It stands until you send another in its place.",
      ];
      said.textContent = lines.filter(Boolean).join(" ") || (note ? "Nothing on file." : "");
      for (const one of parts) one.update();
    }
    return { element: make("li", {}, details), update };
  }

  return { part, fromTemplate, openTurn, laterTurn };
})();

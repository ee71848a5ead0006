"use strict";

/**
 * The form on which one runner's order is chosen. It knows only that runner's view.
 * @param {Choosing} seat
 * @param {object} options
 * @param {(order: Order) => void} options.onOrder
 * @param {(order: Order | null) => string | void} [options.onPick] May return more to say about the order.
 * @param {() => Promise<Order>} [options.hint] Without it there is no advice.
 * @param {Order} [options.picked] What is picked at first.
 */
function orderForm(seat, { onOrder, onPick, hint, picked }) {
  const { make } = dom;
  const picker = games.part(seat.game.slug, "picker")(seat);
  const about = make("p", { class: "about", role: "status" });
  const go = make("button", { class: "primary" });
  const hintButton = hint && dom.button("Hint", () => advise(hint));
  const dock = make("div", { class: "dock" }, about, make("div", { class: "actions" }, hintButton, picker.aside, go));
  const prompt = picker.prompt && make("p", { class: "prompt" }, picker.prompt);
  const form = make("form", { class: "order-form" }, prompt, picker.element, dock);

  function update(lead = "") {
    const { order, label, about: text } = picker.read();
    about.replaceChildren(make("b", {}, lead), ` ${text} `, make("i", {}, onPick?.(order) || ""));
    go.textContent = label;
    go.disabled = order === null;
  }

  /** @param {() => Promise<Order>} champion */
  async function advise(champion) {
    about.textContent = "The champion is thinking…";
    const order = await champion();
    if (!form.isConnected) return;
    picker.set(order);
    update(games.part(seat.game.slug, "orderWords").hint(seat.view, order));
    uncoverChoice(picker.element, dock);
  }

  form.addEventListener("change", () => {
    update();
    uncoverChoice(picker.element, dock);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { order } = picker.read();
    if (order !== null) onOrder(order);
  });
  if (picked !== undefined) picker.set(picked);
  update();
  return form;
}

/** Scroll the latest choice out from under the buttons, which rise as there is more to say. @param {HTMLElement} picker @param {HTMLElement} dock */
function uncoverChoice(picker, dock) {
  const further = [...picker.querySelectorAll(".chips:not([hidden])")].at(-1);
  const choice = further ?? picker.querySelector("[type=radio]:checked");
  const covered = choice ? choice.getBoundingClientRect().bottom + 8 - dock.getBoundingClientRect().top : 0;
  if (covered > 0) scrollBy(0, covered);
}

"use strict";

/** "Try it": a dialog over the page, which it leaves as it was. It keeps nothing, and gives no advice. */
class Trying {
  #dialog = dom.make("dialog", { class: "trying", "aria-label": "Try it" });
  #turn;
  #arena;

  /** @param {TryIt.Race} race @param {TryIt.Player | null} player @param {HTMLElement} opener */
  constructor(race, player, opener) {
    const dialog = this.#dialog;
    const corner = dom.button("‹", () => dialog.close(), { class: "leave", "aria-label": "Close" });
    const cast = { names: race.runners, you: player?.lane ?? null };
    this.#turn = new SupposedTurn(race, player);
    this.#arena = new Arena(dialog, { game: race.game }, cast, { label: "Only trying", corner });

    // The order page follows the club, which may play this turn or hold the race back.
    const sameTurn = () =>
      /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-tries]")]).find(
        (button) => button.dataset.tries === opener.dataset.tries,
      );
    const following = new MutationObserver(() => sameTurn() || dialog.close());
    following.observe(dom.find(document, "main"), { childList: true, subtree: true });
    // Back must close this, and not leave the page with its unsent choices. The entry has the page's own address.
    let wentBack = false;
    const onBack = () => {
      wentBack = true;
      dialog.close();
    };
    history.pushState(null, "");
    addEventListener("popstate", onBack, { signal: this.#arena.signal });
    dialog.addEventListener("close", () => {
      if (!wentBack) history.back();
      following.disconnect();
      this.#arena.close();
      dialog.remove();
      sameTurn()?.focus();
    });
    document.body.append(dialog);
    dialog.showModal();
    this.#showOrders();
  }

  /** @param {Child[]} buttons */
  static #dock(...buttons) {
    return dom.make("div", { class: "dock" }, dom.make("div", { class: "actions" }, ...buttons));
  }

  #showOrders() {
    const { now, orders } = this.#turn;
    const isSecret = now.game.toMove(now.race).some((lane) => this.#turn.isSecret(lane));
    const prompt = `Tap a runner, and give them ${isSecret ? "any card that they might hold" : "an order"}.`;
    this.#arena.show(now);
    this.#arena.put(
      dom.make("p", { class: "recap" }, prompt),
      orderList.of(this.#arena, now, orders, { onChoose: (lane) => this.#choose(lane), lacking: "Not set" }),
      Trying.#dock(
        dom.button("Close", () => this.#dialog.close()),
        dom.button("Watch the turn", () => this.#play(), { class: "primary" }),
      ),
    );
  }

  /** @param {Lane} lane */
  #choose(lane) {
    const { make } = dom;
    const { game, view, orders } = this.#turn;
    const { cast, telling } = this.#arena;
    const isSecret = this.#turn.isSecret(lane);
    const about = [telling.facts(view, lane), isSecret && "These are the cards that might be held"].filter(Boolean);
    const title = make("h3", {}, voice.runner(lane, cast.names[lane]), make("small", {}, about.join(". ")));
    /** @param {Order} order */
    const onOrder = (order) => {
      orders[lane] = order;
      this.#showOrders();
      dom.find(this.#dialog, `button[data-lane="${lane}"]`).focus();
    };
    const form = orderForm({ game, view, lane }, { onOrder, picked: orders[lane] });
    for (const legend of lane === cast.you ? [] : form.querySelectorAll("legend")) {
      legend.textContent = legend.textContent.replace(/^Your /, "Their ");
    }
    this.#arena.put(
      make(
        "div",
        { class: "whose-order" },
        title,
        dom.button("Back", () => this.#showOrders()),
      ),
      form,
    );
  }

  async #play() {
    const { make, button } = dom;
    const arena = this.#arena;
    const { cast, telling } = arena;
    const turn = this.#turn.play();
    await arena.play(this.#turn.now, turn);
    const recap = telling.recap(turn);
    const lines = telling.steps(turn).flatMap((step) => step.lines ?? []);
    const end = telling.still(turn.game.view(turn.after, null));
    arena.draw(end, end, 1);
    arena.put(
      make("h3", {}, "If those were the orders"),
      recap && make("p", { class: "recap" }, ...voice.shown(recap, cast)),
      make("ol", { class: "moves" }, ...lines.map((line) => RaceNotes.line(line, cast, "li"))),
      Trying.#dock(
        button("Close", () => this.#dialog.close()),
        button("Try other orders", () => this.#showOrders(), { class: "primary" }),
      ),
    );
  }
}

"use strict";
// The bar that sends. Safari refuses a link, the clipboard or a download that follows an `await`, so a tap waits for
// nothing: the parcel is made beforehand, and made again and again, so that its date is that of the tap.

class SendBar {
  static #REDATE_MS = 1000;
  #bar = /** @type {HTMLElement} */ (document.getElementById("send"));
  /** @type {{desk: Ordering.Desk, secret: Uint8Array | null, entries: Ordering.Entry[], choices: Choices} | null} */
  #page = null;
  /** What a tap would send. Null while it is being made. @type {Ordering.Parcel | null} */
  #parcel = null;
  /** @type {{way: Ordering.Way, parcel: Ordering.Parcel, uncopied: boolean} | null} */
  #lastTap = null;
  #wanted = "";
  #packings = 0;
  #unusedFile = "";

  /** @param {() => void} tapped */
  constructor(tapped) {
    for (const way of /** @type {Ordering.Way[]} */ (Object.keys(receipts.HANDED))) {
      /** @param {MouseEvent} event */
      const listener = (event) => {
        if (!this.#parcel) return event.preventDefault();
        if (event.button > 1) return;
        tapped();
        this.#handOver(way, this.#parcel);
      };
      this.#part(way).addEventListener("click", listener);
      if (way === "pull" || way === "mail") this.#part(way).addEventListener("auxclick", listener);
    }
    this.#part("again").onclick = () => {
      for (const { entry, turn } of this.#stillHanded()) this.#page?.choices.sendAgain(entry, turn);
      this.#part("order").focus({ preventScroll: true });
    };
    this.#part("hide").onclick = () => {
      this.#lastTap = null;
      this.#showHanded();
    };
    this.#bar.addEventListener("pointerdown", () => this.#pack());
    addEventListener("focus", () => this.#pack());
    setInterval(() => document.hidden || this.#pack(), SendBar.#REDATE_MS);
    // It keeps clear of press that is being typed, and comes back only once a tap is over, or it would take that tap.
    for (const event of ["focusin", "click"]) {
      addEventListener(event, ({ target }) => {
        if (!(target instanceof Element) || this.#bar.contains(target)) return;
        const typing = target.matches(".press, .press textarea");
        if (typing || event === "click" || target.matches(":focus-visible")) this.#bar.classList.toggle("below-press", typing);
      });
    }
  }

  /** @param {Ordering.Desk} desk @param {Uint8Array | null} secret @param {Ordering.Entry[]} entries @param {Choices} choices */
  update(desk, secret, entries, choices) {
    this.#page = { desk, secret, entries, choices };
    const orders = this.#outgoing();
    const wanted = JSON.stringify([secret, orders.map(({ entry, turn, plan, press }) => [entry.race.id, turn, plan, press])]);
    if (wanted !== this.#wanted) {
      [this.#wanted, this.#parcel] = [wanted, null];
      this.#bar.ariaBusy = String(orders.length > 0);
    }
    if (orders.length) this.#pack();
    else this.#showHanded();
  }

  /** @param {string} name */
  #part(name) {
    return orderForms.part(this.#bar, name);
  }

  #outgoing() {
    const page = this.#page;
    return page ? page.entries.flatMap((entry) => page.choices.outgoing(entry)) : [];
  }

  #theGm() {
    return this.#page?.desk.email ? `the GM at ${this.#page.desk.email}` : "the GM";
  }

  async #pack() {
    const [packing, wanted, page, orders] = [++this.#packings, this.#wanted, this.#page, this.#outgoing()];
    if (!page || !orders.length) return;
    const parcel = await packParcel(page.desk, page.secret, orders);
    if (packing !== this.#packings || wanted !== this.#wanted) return;
    this.#parcel = parcel;
    this.#offer(page.desk, parcel);
  }

  /** @param {Ordering.Desk} desk @param {Ordering.Parcel} parcel */
  #offer(desk, { orders, name, file, pull, mail }) {
    const saved = `# Attach this file, as it is, to a message to ${this.#theGm()}.\n${file}`;
    URL.revokeObjectURL(this.#unusedFile);
    this.#unusedFile = URL.createObjectURL(new Blob([saved], { type: "application/yaml" }));
    Object.assign(this.#part("download"), { href: this.#unusedFile, download: name });
    Object.assign(this.#part("pull"), { href: pull ?? "", hidden: !pull });
    Object.assign(this.#part("mail"), { href: mail ?? "", hidden: !mail });
    this.#write("pull", desk.issues ? "Send on GitHub" : "Open a pull request");
    this.#part("mail").classList.toggle("plain", Boolean(pull));
    this.#part("copy").classList.toggle("primary", !pull && !mail);
    const again = orders.every(({ entry, turn }) => this.#page?.choices.at(entry, turn).again);
    this.#show(again ? "To send again" : "To send", orders, false, [
      again ? "It keeps its first date, so it cannot replace an order that you have sent since." : "Not sent yet.",
      pull && this.#nextStep("pull"),
      !mail && `It is too long for a ready-made e-mail: copy or download it, and send it to ${this.#theGm()}.`,
      mail && !desk.email && "Put the GM's address on the e-mail.",
    ]);
  }

  /** @param {Ordering.Way} way @param {Ordering.Parcel} parcel */
  #handOver(way, parcel) {
    const tap = { way, parcel, uncopied: Boolean(way === "copy" && !navigator.clipboard) };
    this.#lastTap = tap;
    // Safari reads the file only once the player has agreed to save it.
    if (way === "download") this.#unusedFile = "";
    if (way === "copy") {
      navigator.clipboard?.writeText(parcel.text).catch(() => {
        tap.uncopied = true;
        if (!this.#outgoing().length) this.#showHanded();
      });
    }
    this.#page?.choices.handOver(parcel.orders, way);
    this.#part("order").focus({ preventScroll: true });
  }

  /** Those of the last tap's orders of which the site has shown no sign. */
  #stillHanded() {
    return (this.#lastTap?.parcel.orders ?? []).flatMap((order) => {
      const entry = this.#page?.entries.find(({ race }) => race.id === order.entry.race.id);
      if (!entry || this.#page?.choices.at(entry, order.turn).handed?.written !== order.written) return [];
      const cameIn = !entry.note && Choices.isIn(entry, order.turn) && !Choices.isIn(order.entry, order.turn);
      return cameIn ? [] : { ...order, entry };
    });
  }

  #showHanded() {
    const [orders, tap] = [this.#stillHanded(), this.#lastTap];
    if (!tap || !orders.length) {
      this.#bar.hidden = true;
      return;
    }
    const willKnow = orders.every(({ entry: { race, seat, note }, turn }) => note || (turn === race.turn && !seat.is_in));
    this.#show(tap.uncopied ? "To copy" : receipts.HANDED[tap.way], orders, true, [
      tap.uncopied ? `Copy the text below, and paste it into a message to ${this.#theGm()}.` : this.#nextStep(tap.way),
      willKnow ? "Once it is taken in, this page says so." : "Ask the GM to confirm it.",
    ]);
    const box = /** @type {HTMLTextAreaElement} */ (this.#part("text"));
    if (tap.uncopied && (box.hidden || box.value !== tap.parcel.text)) {
      Object.assign(box, { value: tap.parcel.text, hidden: false }).select();
    }
  }

  /** @param {Ordering.Way} way */
  #nextStep(way) {
    return {
      pull: this.#page?.desk.issues
        ? "On GitHub, create the issue. Type nothing in it: it is public."
        : "On GitHub, propose the file and create the pull request.",
      mail: "Send the e-mail as it is. If none opened, tap Send again, and then Copy.",
      copy: `Paste it into a message to ${this.#theGm()}.`,
      download: `Attach that file to a message to ${this.#theGm()}.`,
    }[way];
  }

  /** @param {string} lead @param {Ordering.Outgoing[]} orders @param {boolean} handed @param {unknown[]} help */
  #show(lead, orders, handed, help) {
    const lines = orders.map(({ entry: { race }, title, plan }) => `${race.title}, ${title}: ${Choices.words(race, plan)}`);
    const races = [...new Set(orders.map(({ entry }) => entry.race.title))].join(", ");
    this.#write("order", `${lead}: ${orders.length > 1 ? `${orders.length} orders, for ${races}` : lines[0]}`);
    this.#write("help", help.filter(Boolean).join(" "));
    if (this.#part("lines").textContent !== lines.join("")) {
      this.#part("lines").replaceChildren(...lines.map((line) => make("li", {}, line)));
    }
    this.#part("ways").hidden = handed;
    this.#part("after").hidden = !handed;
    if (!handed || !this.#lastTap?.uncopied) this.#part("text").hidden = true;
    this.#bar.classList.toggle("handed", handed);
    Object.assign(this.#bar, { hidden: false, ariaBusy: "false" });
  }

  /** Only if it differs, or a screen reader would say it every second. @param {string} name @param {string} text */
  #write(name, text) {
    if (this.#part(name).textContent !== text) this.#part(name).textContent = text;
  }
}

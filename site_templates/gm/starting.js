"use strict";

/** The key page of a club that has not started: making its key, saving it, and the steps that are left. */
class Starting {
  /** An owner's sites share one browser storage, so each has its own entry. */
  static #NOTE = `finishpost-key-made ${new URL(".", location.href).pathname}`;
  #page;
  #hasStarted;
  #check = "";
  #doubted = "";

  /** @param {HTMLElement} page @param {() => Promise<boolean>} hasStarted Asks the site afresh. */
  constructor(page, hasStarted) {
    this.#page = page;
    this.#hasStarted = hasStarted;
    this.#find("#make").addEventListener("click", () => this.#make());
    askForKey(this.#find("#carry-on", HTMLFormElement), (key) => this.#carryOn(key));
    this.#offerWaysToSave();
    this.#offerTheTask();
    this.#warnOfAnEarlierKey();
  }

  /** @template {Element} [E=HTMLElement] @param {string} selector @param {new () => E} [kind] */
  #find(selector, kind) {
    return dom.find(this.#page, selector, kind);
  }

  /** The check value of the last key that was made here, which is no secret. @returns {{check: string, at: number}?} */
  static #madeBefore() {
    try {
      return JSON.parse(localStorage.getItem(Starting.#NOTE) ?? "null");
    } catch {
      return null;
    }
  }

  /** @returns {boolean} Whether that is news, as when the key was made in another tab. */
  #warnOfAnEarlierKey() {
    const made = Starting.#madeBefore();
    const warning = this.#find("#made-before");
    if (!made || !warning.hidden) return false;
    const day = new Date(made.at).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
    dom.find(warning, "time").textContent = day;
    warning.hidden = this.#find("#no-key-yet", HTMLDetailsElement).open = false;
    this.#find("#has-key", HTMLDetailsElement).open = true;
    this.#find("#no-key-yet summary").textContent = "I did not save that key";
    this.#find("#make").textContent = "Make another key";
    return true;
  }

  async #make() {
    const button = this.#find("#make", HTMLButtonElement);
    button.disabled = true;
    if (!(await this.#hasStarted()) && !this.#warnOfAnEarlierKey()) {
      await this.#show(ClubKey.fresh(), false);
      try {
        localStorage.setItem(Starting.#NOTE, JSON.stringify({ check: this.#check, at: Date.now() }));
      } catch {
        // Without storage, only the page's own words warn against a second key.
      }
    }
    button.disabled = false;
  }

  /** @param {ClubKey} key */
  async #carryOn(key) {
    const [check, made] = [await key.check(), Starting.#madeBefore()];
    if (made && made.check !== check && this.#doubted !== check) {
      this.#doubted = check;
      return "That is not the key that was last made here. Look for a slip. If you do mean this one, press Carry on again.";
    }
    await this.#show(key, true);
    return undefined;
  }

  /** @param {ClubKey} key @param {boolean} isSaved */
  async #show(key, isSaved) {
    this.#check = await key.check();
    this.#find("#code").textContent = this.#find("#manager [type=password]", HTMLInputElement).value = key.code;
    this.#find("#choose").hidden = true;
    this.#find("#save").hidden = false;
    this.#find("#saved", HTMLInputElement).checked = isSaved;
    this.#find("#steps").hidden = !isSaved;
    this.#fillInTheTask();
    this.#find("#save h2").focus();
  }

  #offerWaysToSave() {
    const [code, saved] = [this.#find("#code"), this.#find("#saved", HTMLInputElement)];
    for (const button of this.#page.querySelectorAll("[data-copy]")) {
      const status = dom.find(button.closest("section") ?? this.#page, "[role=status]");
      button.addEventListener("click", () => copyTextOf(code, status));
    }
    this.#find("#download").addEventListener("click", () => {
      const href = URL.createObjectURL(new Blob([`${code.textContent}\n`], { type: "text/plain" }));
      dom.make("a", { href, download: "finishpost-key.txt" }).click();
    });
    this.#find("#manager").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#find("#manager").hidden = true; // A password manager takes a form that goes away for one that succeeded.
    });
    saved.addEventListener("change", () => (this.#find("#steps").hidden = !saved.checked));
  }

  #offerTheTask() {
    const form = this.#find("#club", HTMLFormElement);
    this.#find("#time-zone", HTMLInputElement).value = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const zones = Intl.supportedValuesOf?.("timeZone") ?? [];
    this.#find("#time-zones").append(...zones.map((value) => dom.make("option", { value })));
    form.addEventListener("input", () => this.#fillInTheTask());
    form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
    this.#page.querySelector("#start")?.addEventListener("click", (event) => {
      if (!form.reportValidity()) event.preventDefault();
    });
  }

  #fillInTheTask() {
    /** A JSON string is a YAML string, whatever is in it. @param {string} selector */
    const typed = (selector) => {
      const text = this.#find(selector, HTMLInputElement).value.trim();
      return /^([\p{L}\p{N}][\p{L}\p{N} ./_'+-]*)?$/u.test(text) && !/^null$/i.test(text) ? text : JSON.stringify(text);
    };
    const task = `task: start\nname: ${typed("#club-name")}\ntime-zone: ${typed("#time-zone")}\ncheck: ${this.#check}`;
    this.#find("#task").textContent = task;
    const link = this.#page.querySelector("a#start");
    if (link instanceof HTMLAnchorElement) link.search = `title=Start%20the%20club&body=${encodeURIComponent(task)}`;
  }
}

"use strict";

/** The What if page. Its address names a finished race, and what to show of it. */
class WhatIfPage {
  #home = dom.find(document, "#what-if");
  /** @type {{ run: WhatIf.Run, whatIf: WhatIfScreens, wrong: WhatWentWrong } | null} */
  #open = null;
  /** The club's race that the address names, as it was last read. @type {{ name: string, record?: WhatIf.Published }} */
  #read = { name: "" };

  constructor() {
    addEventListener("popstate", () => this.#follow());
    addEventListener("focus", () => this.#checkAgain());
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkAgain());
    // Following that link would lose the what-if, which lives in the address.
    dom.find(document, ".skip").addEventListener("click", (event) => {
      event.preventDefault();
      dom.find(document, "h1").focus();
    });
    this.#follow();
  }

  /** The race may have been reopened while this tab was left open. */
  async #checkAgain() {
    const { name, record } = this.#read;
    const now = name && (await runs.published(name));
    if (now && JSON.stringify(now) !== JSON.stringify(record)) this.#follow();
  }

  async #follow() {
    const { hash } = location;
    try {
      const { fields, asked } = whatIfLink.read(hash.slice(1));
      const [name, practice] = [fields.get("race") ?? "", fields.get("practice")];
      if (!name && !practice)
        throw new NoWhatIf("Open a finished race, and tap “What if?” or “What went wrong?” there.");
      const known = name === this.#read.name ? this.#read.record : undefined; // For a phone that has lost its signal.
      const record = (await runs.published(name)) ?? known;
      if (location.hash !== hash) return;
      this.#read = { name, record };
      const run = name ? runs.ofClub(name, record) : runs.ofPractice(practice ?? "");
      if (asked.changes.length && Object.entries(run.version).some(([key, value]) => fields.get(key) !== value)) {
        throw new NoWhatIf("This race has changed since that what-if was made. Make a new one from its page.", run);
      }
      this.#take(run);
      this.#show(asked);
    } catch (error) {
      if (error instanceof NoWhatIf) this.#refuse(error.message, error.race);
      else if (error instanceof UnreadableRace) this.#refuse(`That link ${error.message}. Ask for it again.`);
      else throw error;
    }
  }

  /** @param {{ title: string, page: string }} [race] */
  #name({ title, page } = { title: "All races", page: "../archive/index.html" }) {
    Object.assign(dom.find(document, "#back"), { textContent: title, href: page });
  }

  #clear() {
    this.#open?.whatIf.close();
    this.#open?.wrong.close();
    this.#home.replaceChildren();
  }

  /** @param {string} message @param {{ title: string, page: string }} [race] */
  #refuse(message, race) {
    this.#clear();
    this.#open = null;
    this.#name(race);
    Object.assign(dom.find(document, "#trouble"), { textContent: message, hidden: false });
    for (const part of ["#tabs", "#agreed"]) dom.find(document, part).hidden = true;
  }

  /** What has been worked out is kept while the race is the same. @param {WhatIf.Run} run */
  #take(run) {
    if (JSON.stringify(run) === JSON.stringify(this.#open?.run)) return;
    /** @type {WhatIfScreens["go"]} */
    const go = (asked, opening) => {
      const hash = whatIfLink.write(run, asked);
      if (location.hash !== `#${hash}`) history.pushState(null, "", `${location.href.split("#")[0]}#${hash}`);
      this.#show(whatIfLink.read(hash).asked, opening);
    };
    this.#clear();
    this.#open = { run, whatIf: new WhatIfScreens(this.#home, run, go), wrong: new WhatWentWrong(this.#home, run, go) };
    this.#name(run);
    dom.find(document, "#trouble").hidden = true;
    dom.find(document, "#tabs").hidden = false;
    dom.find(document, "#agreed").hidden = !run.source.race;
  }

  /** @param {WhatIf.Asked} asked @param {WhatIf.Opening} [opening] */
  #show(asked, opening) {
    if (!this.#open) return;
    const { run, whatIf, wrong } = this.#open;
    for (const tab of document.querySelectorAll("#tabs a")) {
      const show = tab.id === "wrong-tab" ? "wrong" : "what-if";
      tab.setAttribute("href", `#${whatIfLink.write(run, { show })}`);
      tab.setAttribute("aria-current", show === asked.show ? "page" : "false");
      if (show === asked.show) document.title = `${tab.textContent} · ${run.title}`;
    }
    if (asked.show === "wrong") {
      whatIf.close();
      wrong.show(asked.runner);
    } else {
      wrong.close();
      whatIf.show(asked, opening);
    }
  }
}

addEventListener("DOMContentLoaded", () => new WhatIfPage());

"use strict";

/** The key page of a club that has started: each member's personal link, for whoever gives its key. */
class MemberLinks {
  #page;
  #askTheSite;
  /** @type {ClubKey | null} */
  #key = null;

  /** @param {HTMLElement} page @param {() => Promise<{club: KeyPage.Club, fresh: boolean}>} askTheSite */
  constructor(page, askTheSite) {
    this.#page = page;
    this.#askTheSite = askTheSite;
    askForKey(dom.find(page, "#open", HTMLFormElement), (key) => this.#open(key));
    dom.find(page, "#check-again").addEventListener("click", () => this.#key && this.#open(this.#key));
    dom.find(page, "#hide").addEventListener("click", () => this.#show(null, []));
    addEventListener("pagehide", () => this.#show(null, []));
  }

  /** @param {ClubKey} key */
  async #open(key) {
    const { club, fresh } = await this.#askTheSite();
    if ((await key.check()) !== club.key_check) {
      this.#show(null, []);
      return `That is not the key of ${club.name}. Look for a slip, or for another key that you saved.`;
    }
    const site = club.address ?? (location.protocol === "file:" ? null : new URL("..", location.href).href);
    if (!site) return "A link needs the site's address, and the club has none yet. Set it, and build the site again.";
    const rows = club.members.map(async (member) => {
      const own = await key.linkFor(member);
      return MemberLinks.#row(club.name, member, own && `${site}order/index.html#${own}`);
    });
    const nobody = dom.make("li", {}, "The club has no members yet.");
    this.#show(key, rows.length ? await Promise.all(rows) : [nobody]);
    dom.find(this.#page, "#checked").textContent = fresh
      ? `This is what the site had at ${new Date().toLocaleTimeString("en-GB")}.`
      : "The site could not be asked just now, so these may be out of date.";
    return undefined;
  }

  /** @param {ClubKey | null} key @param {HTMLElement[]} rows */
  #show(key, rows) {
    const opening = key && !this.#key;
    this.#key = key;
    dom.find(this.#page, "#links").replaceChildren(...rows);
    dom.find(this.#page, "#locked").hidden = Boolean(key);
    dom.find(this.#page, "#unlocked").hidden = !key;
    if (opening) dom.find(this.#page, "h2").focus();
  }

  /** @param {string} club @param {KeyPage.Member} member @param {string | null} url */
  static #row(club, { name, revoked }, url) {
    const { make, button } = dom;
    const replaced = revoked > 0 && make("span", { class: "under" }, `Link ${revoked + 1}. Earlier ones are revoked.`);
    const heading = make("h3", {}, make("bdi", {}, name), replaced);
    const status = make("p", { class: "note", role: "status" });
    if (!url) {
      status.textContent = "This link will be here once the club has next been changed, and the site published.";
      return make("li", {}, heading, status);
    }
    const link = make("code", { translate: "no" }, url);
    const copy = () => copyTextOf(link, status);
    const title = `Your link for ${club}`;
    const text = `${name}, here is your personal link for ${club}. Send your orders with it, and keep it to yourself.`;
    const share = () =>
      navigator.share({ title, text, url }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
    const href = `mailto:?subject=${encodeURIComponent(title)}&body=${encodeURIComponent(`${text}\r\n\r\n${url}\r\n`)}`;
    const actions = make(
      "p",
      { class: "actions" },
      button("Copy", copy, { "aria-label": `Copy ${name}'s link` }),
      "share" in navigator && button("Share", share, { "aria-label": `Share ${name}'s link` }),
      make("a", { class: "button", href, "aria-label": `E-mail ${name}'s link` }, "E-mail"),
    );
    return make("li", {}, heading, actions, make("details", {}, make("summary", {}, "See the link"), link), status);
  }
}

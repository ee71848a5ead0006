"use strict";
// What the club's site says now, and what a link lets its holder see of that.

class ClubSite {
  static #PATIENCE_MS = 4000;
  static #SLOWEST_MIRROR_MS = 15 * 60_000;
  #confirmed = Date.now();
  /** Whether the last attempt to ask the site failed. */
  unreachable = false;

  /** @param {Ordering.Desk} desk The copy that came with the page. */
  constructor(desk) {
    this.desk = desk;
  }

  /** Asks the site again. @returns {Promise<boolean>} Whether it has anything new. */
  async check() {
    const now = await ClubSite.#fetch();
    this.unreachable = !now;
    if (!now) return false;
    // A slow mirror of the site may have an older copy for a while. After that, it is the club that has gone back.
    const older = Date.parse(now.at) < Date.parse(this.desk.at);
    if (older && Date.now() - this.#confirmed < ClubSite.#SLOWEST_MIRROR_MS) return false;
    const changed = JSON.stringify(now) !== JSON.stringify(this.desk);
    [this.desk, this.#confirmed] = [now, Date.now()];
    return changed;
  }

  /** @returns {Promise<Ordering.Desk | null>} */
  static async #fetch() {
    if (location.protocol === "file:" || !navigator.onLine) return null;
    try {
      const signal = AbortSignal.timeout(ClubSite.#PATIENCE_MS);
      const answer = await fetch(`desk.json?at=${Date.now()}`, { cache: "no-store", signal });
      return answer.ok ? await answer.json() : null;
    } catch {
      return null;
    }
  }

  /** With this member's id in place of its alias, since their link and seals keep the id. @param {string} member */
  deskFor(member) {
    const { desk } = this;
    const alias = Object.hasOwn(desk.members, member) ? undefined : desk.aliases?.[post.checksum(member)];
    if (!alias) return desk;
    const own = (/** @type {string} */ id) => (id === alias ? member : id);
    /** @param {Record<string, string>} byMember */
    const keyed = (byMember) => Object.fromEntries(Object.entries(byMember).map(([id, about]) => [own(id), about]));
    return {
      ...desk,
      members: keyed(desk.members),
      link_checks: keyed(desk.link_checks),
      races: desk.races.map((race) => ({
        ...race,
        farewells: keyed(race.farewells),
        seats: race.seats.map((seat) => ({ ...seat, member: own(seat.member) })),
      })),
      ended: desk.ended.map((race) => ({ ...race, told: keyed(race.told) })),
    };
  }

  /**
   * @param {string} member @param {string} hex The key in a personal link.
   * @returns {Promise<{entries: Ordering.Entry[], secret: Uint8Array | null} | string>} Or why the link is no use.
   */
  async admit(member, hex) {
    const desk = this.deskFor(member);
    const known = Object.hasOwn(desk.members, member);
    /** @type {Ordering.Entry[]} */
    const entries = desk.races.flatMap((race) =>
      race.seats.filter((seat) => seat.member === member).map((seat) => ({ race, seat, note: null })),
    );
    if (!desk.sealed) {
      return member && !known ? "The name in this link is not a member's. Choose yours below." : { entries, secret: null };
    }
    if (!member) return "This page needs the personal link that the GM sent you. Open that, or go back if you came from it.";
    if (!/^[0-9a-f]{64}$/.test(hex)) return "This is not a whole personal link. Open it again from the GM's message.";
    if (!window.crypto?.subtle) {
      return "This browser cannot lock your orders here. Open the link with https://, or in a newer browser.";
    }
    const secret = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
    const check = await post.linkCheck(secret);
    if (!known) {
      return Object.values(desk.link_checks).includes(check)
        ? "The name in this link, after the #, is mistyped. Open it again from the GM's message."
        : "The site does not know this link yet. Check it against the GM's message. " +
            "If you have just joined, it works once the GM has published the site.";
    }
    const open = entries.filter(({ race }) => !race.closed);
    for (const entry of open) {
      entry.note = await post.openNote(secret, [entry.race.id, entry.race.edition, entry.race.turn, member], entry.seat.note);
    }
    if (open.every(({ note }) => note) && (desk.link_checks[member] ?? check) === check) return { entries, secret };
    return (
      "This link is not the one that the site knows. " +
      "A new one works once the GM has published the site; an old one may have been revoked."
    );
  }
}

"use strict";
// What the player has chosen in this tab. A choice is unsent, and then handed over. It is forgotten once the site
// shows it on file, or a newer order, or that its turn is gone: from then on the page says only what the site says.

class Choices {
  /** @type {Map<string, Ordering.Slot>} */
  #slots = new Map();
  #changed;

  /** @param {() => void} changed Called after each thing that the player does. */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Ordering.Entry} entry @param {string} turn @returns {Ordering.Order | null} */
  static onFile({ race, note }, turn) {
    const filed = note?.on_file?.find((one) => one.turn === turn);
    const open = turn === race.turn ? note : null;
    const written = filed?.written ?? open?.written;
    if (!written) return null;
    const plan = filed ? plans.fromShorthand(race, filed.plan) : [];
    return { plan, picked: open?.picked ?? [], press: open?.press ?? "", written: Date.parse(written) };
  }

  /** The one order in a plan that has no other choice and no condition. @param {Ordering.Plan} plan */
  static loneOrder(plan) {
    return plan.length === 1 && !plan[0].conditions.length ? plan[0].order : null;
  }

  /** @param {Ordering.Entry} entry @param {string} turn @returns {Readonly<Ordering.Slot>} */
  at(entry, turn) {
    const title = Choices.#titleOf(entry, turn) ?? turn;
    return this.#slots.get(Choices.#key(entry, turn)) ?? { entry, turn, title, unsent: null, handed: null, again: false };
  }

  /** What the form shows, and what a change starts from. @param {Ordering.Entry} entry @param {string} turn */
  latest(entry, turn) {
    const { unsent, handed } = this.at(entry, turn);
    return unsent ?? handed ?? Choices.onFile(entry, turn) ?? { plan: [], picked: [], press: "", written: 0 };
  }

  /** @param {Ordering.Entry} entry @param {string} turn @param {Partial<Ordering.Order>} changes */
  choose(entry, turn, changes) {
    const slot = this.at(entry, turn);
    const { plan, picked, press } = { ...this.latest(entry, turn), ...changes };
    const pressIsNew = "press" in changes || Boolean(slot.unsent?.pressIsNew);
    this.#keep({ ...slot, unsent: { plan, picked, press, pressIsNew, written: Choices.#now(slot) }, again: false });
    this.#changed();
  }

  /** @param {Ordering.Entry} entry @param {string} turn */
  doNotSend(entry, turn) {
    this.#keep({ ...this.at(entry, turn), unsent: null, again: false });
    this.#changed();
  }

  /** @param {Ordering.Entry} entry @param {string} turn */
  sendAgain(entry, turn) {
    const slot = this.at(entry, turn);
    this.#keep({ ...slot, again: Boolean(slot.handed) });
    this.#changed();
  }

  /**
   * What a tap would send now. An order that goes again keeps its date, so it cannot replace one sent since.
   * @param {Ordering.Entry} entry @returns {Ordering.Outgoing[]}
   */
  outgoing(entry) {
    return [entry.race, ...entry.seat.later].flatMap(({ turn }) => {
      const slot = this.at(entry, turn);
      const { title, unsent, handed, again } = slot;
      if (unsent?.plan.length) return { ...unsent, entry, turn, title, written: Choices.#now(slot) };
      return handed && again ? { ...handed, entry, turn, title } : [];
    });
  }

  /** @param {Ordering.Outgoing[]} orders @param {Ordering.Way} way */
  handOver(orders, way) {
    for (const { entry, turn, plan, picked, press, written } of orders) {
      const slot = this.at(entry, turn);
      const handed = { plan, picked, press, written, way, refused: entry.note?.refused ?? null };
      this.#keep({ ...slot, unsent: slot.unsent?.plan.length ? null : slot.unsent, handed, again: false });
    }
    this.#changed();
  }

  /**
   * Takes in what the site now says. @param {Ordering.Entry[]} entries
   * @returns {string[]} What became of choices, in words that stay true however long they are shown.
   */
  settle(entries) {
    /** @type {string[]} */
    const told = [];
    /** @type {[Ordering.Slot, Ordering.Entry | undefined][]} */
    const gone = [];
    for (const [key, slot] of [...this.#slots]) {
      const entry = entries.find((one) => Choices.#key(one, slot.turn) === key);
      this.#slots.delete(key);
      const stands = entry?.race.edition === slot.entry.race.edition && Choices.#titleOf(entry, slot.turn);
      if (stands) told.push(...this.#compare(slot, entry));
      else gone.push([slot, entry]);
    }
    return [...gone.flatMap(([slot, entry]) => this.#close(slot, entry)), ...told];
  }

  /** For a turn that still takes orders. @param {Ordering.Slot} slot @param {Ordering.Entry} entry */
  #compare(slot, entry) {
    const { turn, unsent, handed } = slot;
    const [filed, about] = [Choices.onFile(entry, turn), `${entry.race.title}, ${slot.title}`];
    const told = [];
    if (handed && filed && filed.written >= handed.written) {
      if (filed.written > handed.written) told.push(`${about}: a newer order took the place of the one from this page.`);
      Object.assign(slot, { handed: null, again: false });
    }
    const isIn = (/** @type {Ordering.Entry} */ { race, seat }) => race.turn === turn && seat.is_in;
    const overtaken = entry.note ? filed && unsent && filed.written >= unsent.written : !handed && isIn(entry) && !isIn(slot.entry);
    const lone = unsent && turn === entry.race.turn && Choices.loneOrder(unsent.plan);
    if (unsent && overtaken) {
      if (unsent.plan.length) told.push(`${about}: an order of yours came in after you chose here, so that choice was put away.`);
      if (unsent.press !== filed?.press) told.push(...Choices.#unsentPress(unsent));
      slot.unsent = null;
    } else if (lone && !(entry.seat.has_choice && (entry.note?.legal?.includes(lone) ?? true))) {
      told.push(`${about}: you chose ${lone}, which could not be played when the turn came.`);
      slot.unsent = { ...unsent, plan: [] };
    }
    this.#keep({ ...slot, entry, title: Choices.#titleOf(entry, turn) ?? slot.title });
    return told;
  }

  /**
   * For a turn that is gone. Press moves on to the open turn only if it has surely never left this tab.
   * @param {Ordering.Slot} slot @param {Ordering.Entry | undefined} entry
   */
  #close({ entry: was, turn, title, unsent, handed }, entry) {
    const reopened = entry && entry.race.edition !== was.race.edition;
    const why = reopened ? `The GM reopened a turn of ${was.race.title}` : `${was.race.title} has moved on`;
    const unpublished = entry && !reopened && !entry.race.closed && entry.seat.pressed?.includes(turn) === false;
    const told = [];
    if (unsent?.plan.length) told.push(`${why}, so your choice for "${title}" was not sent.`);
    else if (handed && entry) told.push(`${why} since you handed over your order for "${title}".`);
    const open = entry && this.at(entry, entry.race.turn);
    if (unsent?.pressIsNew && unsent.press !== handed?.press && unpublished && open && !open.unsent?.press) {
      const { plan, picked, written } = open.unsent ?? { plan: [], picked: [], written: Choices.#now(open) };
      this.#keep({ ...open, unsent: { plan, picked, written, press: unsent.press, pressIsNew: true } });
    } else if (unsent?.pressIsNew) {
      told.push(...Choices.#unsentPress(unsent));
    } else if (handed?.press && unpublished) {
      told.push(`Its press was not published with that turn: ${handed.press}`);
    }
    return told;
  }

  /** @param {Ordering.Slot} slot */
  #keep(slot) {
    const key = Choices.#key(slot.entry, slot.turn);
    if (slot.handed || slot.unsent) this.#slots.set(key, slot);
    else this.#slots.delete(key);
  }

  /** @param {Ordering.Unsent} unsent */
  static #unsentPress({ press, pressIsNew }) {
    return press && pressIsNew ? [`You had typed this press: ${press}`] : [];
  }

  /** @param {Ordering.Entry} entry @param {string} turn */
  static #key({ race, seat }, turn) {
    return `${race.id} ${seat.lane} ${turn}`;
  }

  /** Undefined if the turn takes no orders. @param {Ordering.Entry} entry @param {string} turn */
  static #titleOf({ race, seat }, turn) {
    if (race.closed) return undefined;
    return turn === race.turn ? race.turn_title : seat.later.find((later) => later.turn === turn)?.title;
  }

  /**
   * Later than any order that it is to replace, even if this phone's clock is slow. One that may have been set
   * aside is left out, since a fast clock is a reason for that. @param {Ordering.Slot} slot
   */
  static #now({ entry, turn, handed }) {
    const stands = handed && (!entry.note?.refused || entry.note.refused === handed.refused);
    return Math.max(Date.now(), (Choices.onFile(entry, turn)?.written ?? 0) + 1, stands ? handed.written + 1 : 0);
  }
}

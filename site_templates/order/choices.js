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

  /** All that a plain club's site says. @param {Ordering.Entry} entry @param {string} turn */
  static isIn({ race, seat }, turn) {
    return race.turn === turn && seat.is_in;
  }

  /** @param {Ordering.Race} race @param {Ordering.Plan} plan */
  static words(race, plan) {
    return plans.words(race, plan).replace(/^\[|\]$/g, "");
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
      const handed = { plan, picked, press, written, way, refused: entry.note?.refused ?? null, wasIn: Choices.isIn(entry, turn) };
      this.#keep({ ...slot, unsent: slot.unsent?.plan.length ? null : slot.unsent, handed, again: false });
    }
    this.#changed();
  }

  /** Takes in what the site now says. @param {Ordering.Entry[]} entries @returns {Ordering.Notice[]} */
  settle(entries) {
    const slots = [...this.#slots].map(([key, slot]) => {
      const entry = entries.find((one) => Choices.#key(one, slot.turn) === key);
      const stands = entry?.race.edition === slot.entry.race.edition && Choices.#titleOf(entry, slot.turn);
      return { slot, entry, stands };
    });
    this.#slots.clear();
    // Those that stand go first, since one that is gone may hand its press on to them.
    slots.sort((one, other) => Number(!one.stands) - Number(!other.stands));
    return slots.flatMap(({ slot, entry, stands }) => {
      const { race } = slot.entry;
      const told = stands && entry ? this.#compare(slot, entry) : this.#close(slot, entry);
      return told.length ? { race: race.id, text: `${race.title}, ${slot.title}. ${told.join(" ")}` } : [];
    });
  }

  /** For a turn that still takes orders. @param {Ordering.Slot} slot @param {Ordering.Entry} entry */
  #compare(slot, entry) {
    const { turn, unsent, handed } = slot;
    const filed = Choices.onFile(entry, turn);
    const told = [];
    const stated = Date.parse(entry.note?.on_file?.find((one) => one.turn === turn)?.stated ?? "");
    if (handed && filed && (filed.written >= handed.written || stated === handed.written)) {
      if (filed.written > handed.written) {
        told.push(`You handed over ${Choices.words(entry.race, handed.plan)}, and a newer order has taken its place.`);
        if (handed.press && handed.press !== filed.press) told.push(`Its press was replaced too: ${handed.press}`);
      }
      Object.assign(slot, { handed: null, again: false });
    }
    const cameIn = !handed && Choices.isIn(entry, turn) && !Choices.isIn(slot.entry, turn);
    const overtaken = entry.note ? filed && unsent && filed.written >= unsent.written : cameIn;
    const lone = unsent && turn === entry.race.turn && Choices.loneOrder(unsent.plan);
    if (unsent && overtaken) {
      const chosen = Choices.words(entry.race, unsent.plan);
      if (chosen) told.push(`An order of yours came in after you chose ${chosen} here, so that choice was put away.`);
      if (unsent.press !== filed?.press) told.push(...Choices.#unsentPress(unsent));
      slot.unsent = null;
    } else if (lone && !(entry.seat.has_choice && (entry.note?.legal?.includes(lone) ?? true))) {
      told.push(`You chose ${lone}, which could not be played when the turn came.`);
      slot.unsent = { ...unsent, plan: [] };
    }
    this.#keep({ ...slot, entry, title: Choices.#titleOf(entry, turn) ?? slot.title });
    return told;
  }

  /**
   * For a turn that is gone. Press moves on to the open turn only if it has surely never left this tab.
   * @param {Ordering.Slot} slot @param {Ordering.Entry | undefined} entry
   */
  #close(slot, entry) {
    const { turn, unsent, handed } = slot;
    const sameEdition = entry?.race.edition === slot.entry.race.edition;
    const unpublished = sameEdition && !entry.race.closed && entry.seat.pressed?.includes(turn) === false;
    const told = Choices.#outcome(slot, entry);
    const open = entry && this.at(entry, entry.race.turn);
    if (unsent?.pressIsNew && unsent.press !== handed?.press && unpublished && open && !open.unsent?.press) {
      const { plan, picked, written } = open.unsent ?? { plan: [], picked: [], written: Choices.#now(open) };
      this.#keep({ ...open, unsent: { plan, picked, written, press: unsent.press, pressIsNew: true } });
    } else if (unsent?.pressIsNew) {
      told.push(...Choices.#unsentPress(unsent));
    } else if (handed?.press && unpublished) {
      told.push(`Your press was not published with that turn: ${handed.press}`);
    }
    return told;
  }

  /** Nothing, if the turn went as the player had asked. @param {Ordering.Slot} slot @param {Ordering.Entry} [entry] */
  static #outcome({ entry: was, turn, unsent, handed }, entry) {
    const reopened = entry && entry.race.edition !== was.race.edition;
    const recorded = reopened ? undefined : entry?.seat.played[turn];
    const played = recorded && Choices.words(was.race, plans.lone(recorded));
    const [chosen, went, filed] = [unsent, handed, Choices.onFile(was, turn)].map((order) => Choices.words(was.race, order?.plan ?? []));
    const told = [];
    if (went && went !== played && entry) told.push(`You handed over ${went}.`);
    if (chosen && ![went || filed, played].includes(chosen)) told.push(`You chose ${chosen}, and did not send it.`);
    if (!told.length || !entry) return told;
    if (reopened) return [...told, "The GM then reopened a turn, so look at your orders afresh."];
    if (played === undefined) return [...told, "The race has moved on since."];
    return [...told, played ? `What was played was ${played}.` : "No order of yours counted."];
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

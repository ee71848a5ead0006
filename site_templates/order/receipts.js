"use strict";
// In words, where a player's orders stand: as far as this tab and the site know, and no further.

const receipts = (() => {
  const HANDED = { pull: "Handed to GitHub", mail: "Handed to your mail program", copy: "Copied", download: "Downloaded" };
  const { words } = Choices;

  /** @param {Ordering.Entry} entry */
  function offers({ race, seat, note }) {
    return race.forms[seat.form].offers.filter((offer) => note?.legal?.includes(offer.order) ?? true);
  }

  /** @param {Ordering.Entry} entry */
  function canOnlyPass(entry) {
    return offers(entry).length === 1 && !entry.race.forms[entry.seat.form].picks.length;
  }

  /**
   * The referee waits even for one who can only pass, since going on without them would give their hand away.
   * @param {Ordering.Entry} entry
   */
  function canChoose(entry) {
    const { race, seat, note } = entry;
    const isNeeded = offers(entry).length > 0 && (seat.awaited || Boolean(note?.counts) || !canOnlyPass(entry));
    return !race.closed && seat.has_choice && isNeeded;
  }

  /** Whether a standing order is known to wait behind the open turn. @param {Ordering.Entry} entry */
  function hasStanding(entry) {
    const { race, seat, note } = entry;
    return race.takes_standing && (note ? Boolean(Choices.onFile(entry, "any")) && note.standing !== null : seat.has_standing);
  }

  /**
   * The race's line at the top of the page. @param {Ordering.Entry} entry @param {Choices} choices
   * @returns {{state: "needed" | "handed" | "in" | "idle", text: string}}
   */
  function headline(entry, choices) {
    const { race, seat, note } = entry;
    const { handed, again } = choices.at(entry, race.turn);
    const unsent = choices.outgoing(entry).map(({ turn }) => turn);
    const passed = race.deadline && Date.parse(race.deadline) < Date.now();
    const due = passed ? ". The deadline has passed" : race.deadline ? ` by ${race.deadline_text}` : "";
    const isIn = note ? note.counts : seat.is_in;
    if (race.closed) return { state: "idle", text: "No order can be sent just now" };
    if (again) return { state: "needed", text: "Ready to send again" };
    if (unsent.includes(race.turn)) return { state: "needed", text: `Chosen, but not sent yet${passed ? due : ""}` };
    if (canChoose(entry) && note?.refused && note.refused !== handed?.refused && (isIn || handed)) {
      return { state: "needed", text: `Your latest order was set aside. Look${passed ? " now" : due}` };
    }
    if (canChoose(entry) && !isIn && !handed && !hasStanding(entry)) return { state: "needed", text: `Order needed${due}` };
    if (unsent.length) return { state: "needed", text: "An order for a later turn is not sent yet" };
    if (!canChoose(entry)) return { state: "idle", text: "Nothing for you to choose" };
    if (handed && (note || !isIn)) return { state: "handed", text: `${HANDED[handed.way]}, and not on file yet` };
    if (handed?.wasIn) return { state: "handed", text: `${HANDED[handed.way]}. This page cannot tell whether it has arrived` };
    if (isIn) return { state: "in", text: note ? "Your order is in" : "An order of yours is in" };
    return { state: "idle", text: "Your standing order is tried, unless you send another" };
  }

  /** What the site says of the open turn. @param {Ordering.Entry} entry @returns {(string | Node)[]} */
  function onFile(entry) {
    const { race, seat, note } = entry;
    const again = " You can send another until the turn is played.";
    if (!canChoose(entry)) {
      return [offers(entry).length ? "You can only pass this turn, so you need send nothing." : "You are out of this race."];
    }
    if (!note) {
      if (seat.is_in) return [`An order of yours is in.${again} Only the GM can tell you which one counts.`];
      const unknown = race.takes_standing ? " If you have left a standing order, it is tried, but this page cannot see it." : "";
      return [`No order of yours is in yet for this turn.${hasStanding(entry) ? standing(entry) : unknown}`];
    }
    const plan = Choices.onFile(entry, race.turn)?.plan ?? [];
    const from = plan.length && !Choices.loneOrder(plan) ? `, from your plan: ${words(race, plan)}` : "";
    const onlyPass = canOnlyPass(entry) ? " You can only pass, but nobody else knows that, so the race waits for you to send it." : "";
    const said = note.counts
      ? ["✓ Your order counts: ", make("b", {}, note.counts), `${from}.${again}`]
      : [`No order of yours counts yet.${onlyPass}${standing(entry)}`];
    if (note.press) {
      said.push(make("br", {}), `Your press: ${note.press}`);
    } else if (note.on_file?.some((one) => one.turn === race.turn && one.has_press)) {
      said.push(make("br", {}), "It has press, which is too long to show here. A new order replaces that too.");
    }
    if (note.refused) said.push(make("br", {}), make("b", {}, "The latest to reach the GM was set aside: "), note.refused);
    return said;
  }

  /** @param {Ordering.Entry} entry */
  function standing(entry) {
    const plays = entry.note?.standing;
    if (hasStanding(entry)) return ` If you send none, your standing order ${plays ? `plays ${plays}` : "is tried"}.`;
    return entry.race.takes_standing && Choices.onFile(entry, "any") ? " Nothing in your standing order can be played now." : "";
  }

  /** @param {Ordering.Entry} entry @param {string} turn @param {Ordering.Handed} order */
  function handed({ race, seat, note }, turn, { way, plan }) {
    const unknown = turn === race.turn && !seat.is_in ? "It is not in yet" : "This page cannot tell whether it has arrived";
    return `${HANDED[way]}: ${words(race, plan)}. ${note ? "It is not on file yet" : unknown}.`;
  }

  return { HANDED, offers, canChoose, headline, onFile, handed };
})();

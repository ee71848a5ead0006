"""The sheet: all the mail on one page, and one button to take it."""

from flask import request

from generator.desk.parts import Action, Answers, Buttons, Item, Letters, Link, Page, at
from generator.desk.sheet_fields import Letter, letter_for
from generator.desk.state import the_desk
from generator.english import counted, listed
from generator.operations.mail.sending import can_send
from generator.operations.mail.sheet import Sheet, draw_sheet
from generator.operations.mail.take_sheet import receipts_owed, take_sheet
from generator.operations.next_step import next_step
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.club import NextStep
from generator.refusal import Refusal

SHEET = "/tray?show=1"
_TITLE = "The sheet"


def sheet_page(tx: Transaction, ways_in: list[Link]) -> Page:
    """When it is sent, it is drawn again with only the messages that were on it, and are still as they were."""
    on_it = dict(one.partition(" ")[::2] for one in request.form.getlist("on"))
    only, uncovered = [*on_it] or request.args.getlist("id"), request.args.getlist("uncover")
    number = max(request.args.get("page", 1, type=int), 1)
    sheet = draw_sheet(tx, page=number, only=only, uncovered=uncovered)
    moved_on = [one for one in sheet.entries if on_it.get(one.kept.mail.id, one.version) != one.version]
    entries = [one for one in sheet.entries if one not in moved_on and (on_it or request.method != "POST")]
    letters = [letter_for(tx, sheet, one) for one in entries]
    shown, owed = [one for one in letters if not one.entry.covered], receipts_owed(tx, sheet.reader)

    def take(tx: Transaction, answers: Answers) -> list[Outcome]:
        outcomes = take_sheet(tx, sheet.reader, [one.decision(answers) for one in shown], answers.insisted("enrol"))
        if left := sum(one.shelf != "done" for one in moved_on):
            why = f"{counted(left, 'message')} had changed since that sheet was drawn, and so stayed. Look again."
            outcomes.append(Caution(Refusal(why)))
        if done := len(moved_on) - left:
            outcomes.append(Caution(Refusal(f"you had dealt with {counted(done, 'message')} on that sheet already.")))
        return outcomes

    parts: list[Item] = [*map(Caution, sheet.damaged)]
    if letters:
        fields = [field for letter in letters for field in letter.fields]
        parts += [
            _summary(letters),
            *_uncover_all(sheet, letters, number),
            Letters(letters, fields),
            *_rest(sheet, number),
        ]
    elif owed:
        parts.append(f"Nothing waits for you. The orders of {counted(len(owed), 'player')} counted by themselves.")
    else:
        parts += ["Nothing waits for you.", Buttons([*ways_in, Link("Go to the front page", "/", style="primary")])]
    label = "Take it all, and send the receipts" if can_send(tx) else "Take it all"
    action = Action(label if shown else "Send the receipts", take, _where_next)
    return Page(_TITLE, parts, action if shown or owed or moved_on else None, Link("In-tray", "/tray"))


def _where_next(_: list[Outcome]) -> str:
    """Straight on to the next step, if that is more mail or the closing."""
    try:
        steps = [one.remedy.step for one in next_step(the_desk().look()) if isinstance(one, NextStep)]
    except Refusal:
        return "/"
    return SHEET if "see tray" in steps else "/close" if "close turns" in steps else "/"


def _summary(letters: list[Letter]) -> str:
    look, covered = sum(one.needs_a_look for one in letters), sum(one.entry.covered for one in letters)
    said = f"{counted(len(letters), 'message')}. Where readings are offered, choose one."
    said += f" Marked for a closer look: {look}." if look else ""
    return said + (f" Covered, since you run in their races: {covered}." if covered else "")


def _uncover_all(sheet: Sheet, letters: list[Letter], number: int) -> list[Item]:
    covered = [one.entry.kept.mail.id for one in letters if one.entry.covered]
    if covered and sheet.gm_awaited_in:
        return [f"Give your own order for {listed(sheet.gm_awaited_in)} before you uncover any."]
    address = at("/tray", show=1, page=number, uncover=covered)
    link = Link("My own orders are in: uncover them all", address, style="covered")
    return [Buttons([link])] if len(covered) > 1 else []


def _rest(sheet: Sheet, number: int) -> list[Item]:
    if sheet.beyond:
        return [Buttons([Link(f"The next page ({sheet.beyond:,} more)", at("/tray", show=1, page=number + 1))])]
    return [f"Yet to order, with no message here: {listed(sheet.silent)}."] if sheet.silent else []

"""Entering one player's order."""

from msgspec import structs

from engine.game import Lane
from generator.desk.fields import about_race, hand_covered, order_fields, order_in, running
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Page, tick
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.disciplines import turn_title
from generator.disciplines.display import Form
from generator.english import listed
from generator.operations.transaction import Transaction
from generator.operations.turns.enter_order import enter_order
from generator.orders.orderfile import checked_press
from generator.outcomes import Outcome, when
from generator.outcomes.orders import OrderEntered
from generator.parsing.dates import read_past
from generator.referee.postbag import Postbag, sort_post
from generator.referee.private_notes import note_for, orders_ahead
from generator.referee.sitting import Sitting
from generator.refusal import Refusal
from generator.reports.blocks import Box


@screen("/races/<name>/order/<int:lane>")
def order(tx: Transaction, name: str, lane: int) -> Page:
    sitting = running(tx, name)
    race, game, bag = sitting.race, sitting.game, sort_post(sitting)
    if lane not in game.to_move(sitting.state):
        raise Refusal("that runner is out of the race.")
    runner, letter = race.names()[lane], bag.counting(lane)
    form = sitting.discipline.form(game, game.view(sitting.state, lane if shown() else None), lane)

    def enter(tx: Transaction, answers: Answers) -> list[Outcome]:
        press = "" if answers.get("drop_press") else answers["press"]
        with hand_covered(race, order_in(answers)):
            outcomes = enter_order(tx, name, runner, order_in(answers), answers["turn"], press, answers["sent"])
        return outcomes if shown() else [_covered(outcome, secret_hand=form.secret_hand) for outcome in outcomes]

    parts: list[Item] = [f"{turn_title(race, race.open_turn, game.turn_name(sitting.state))}."]
    if shown():
        parts += _uncovered(sitting, bag, lane, form)
    elif form.secret_hand or lane in bag.plays or bag.refused(lane):
        said = f"{runner} has an order in. A new one replaces it." if lane in bag.plays else ""
        said += (
            f" {runner}'s hand is covered, so every card is offered, and only a legal one is taken."
            if form.secret_hand
            else ""
        )
        parts += [
            said.strip() or f"{runner}'s last order was set aside.",
            Buttons([uncover("Show what is secret", in_form=True)]),
        ]
    zone = tx.club.settings.zone
    parts += [
        *order_fields(form),
        Field(
            "press",
            "Press",
            "textarea",
            hint="Published with the turn. Left blank, any earlier press stays.",
            read=checked_press,
        ),
        *([tick("drop_press", "Take the earlier press away")] if lane in bag.plays else []),
        Field(
            "sent",
            "When it was sent",
            hint='Such as "yesterday" or "9 January 14:30". Left blank, it is now. The order sent last counts.',
            read=lambda text: read_past(text, zone, tx.now),
        ),
        More(
            "It is for a later turn",
            [
                Field(
                    "turn", "That turn's number or name", hint='Type the order above. For a standing order, put "any".'
                )
            ],
        ),
    ]
    facts = about_race(race) | {
        f"{runner}'s order": f"one of {when(letter.written.astimezone(zone))}" if letter else "missing"
    }
    action = Action("Enter the order", enter, facts=facts, blame="words")
    return Page(f"{runner}'s order", parts, action, Link(race.settings.title, f"/races/{name}"))


def _uncovered(sitting: Sitting, bag: Postbag, lane: Lane, form: Form) -> list[Item]:
    note, play = note_for(sitting, bag, lane), bag.plays.get(lane)
    lines = [f"Hand: {listed(form.hand)}."] if form.hand is not None else []
    lines.append(f"The order that counts: {note.counts or 'none yet'}.")
    lines += [f"For {turn}: {order}." for turn, order in orders_ahead(sitting, bag, lane)]
    lines += [f"Its press: {play.press}"] if play and play.press else []
    lines += [f"The latest was set aside: {note.refused}"] if note.refused else []
    return [Box(lines)]


def _covered(outcome: Outcome, *, secret_hand: bool) -> Outcome:
    """The GM has typed the new order, but has not asked to see the old, or what the hand makes of the new."""
    if not isinstance(outcome, OrderEntered):
        return outcome
    if secret_hand:
        outcome = structs.replace(outcome, chosen=None, warning=None)
    press = "" if outcome.press_kept else outcome.press
    return structs.replace(outcome, press=press, replaces=outcome.replaces and "an earlier order")

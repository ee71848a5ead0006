"""Entering what the GM has chosen from messages: their orders, and their press."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from generator.mail.labelled import Press
from generator.mail.readings import Reading
from generator.operations.mail.emailed_orders import file_readings, wants_no_earlier_press
from generator.operations.races.press import enter_press
from generator.operations.transaction import Transaction
from generator.orders.orderfile import checked_press
from generator.outcomes import Outcome, Problem
from generator.outcomes.orders import MailedButBeaten
from generator.outcomes.press import PressEntered
from generator.referee.postbag import sort_post
from generator.refusal import Refusal


@dataclass(frozen=True)
class Chosen:
    """From one message."""

    member: str | None
    orders: Sequence[Reading]
    press: Sequence[Press]
    """All that is to be printed, its orders' own included."""
    counted: Sequence[Reading] = ()
    """Those of its orders that are in already, and are filed again only if their press changes."""


def file_choices(tx: Transaction, choices: Sequence[Chosen]) -> list[Outcome]:
    """Either all of it is done, or none. Signed press goes with its turn's order, so a later one can replace it."""
    orders, loose = list[Reading](), list[tuple[str | None, Press]]()
    for choice in choices:
        left = _joined(choice.press)
        for order in (*choice.orders, *choice.counted):
            own = [piece for piece in left if _goes_with(piece, order, choice.member)]
            left = [piece for piece in left if piece not in own]
            pressed = _with_press(order, own)
            orders += [pressed] if order in choice.orders or pressed != order else []
        loose += [(choice.member, piece) for piece in left]
    outcomes = file_readings(tx, orders)
    if refused := next((outcome for outcome in outcomes if isinstance(outcome, Problem)), None):
        raise refused.refusal
    for order, fate in zip(orders, outcomes, strict=True):
        if isinstance(fate, MailedButBeaten) and not fate.again and _press_is_lost(tx, order):
            loose.append((order.member, Press(0, 0, order.press, "signed", race=order.race.name)))
    return outcomes + [outcome for member, piece in loose for outcome in _enter(tx, member, piece)]


def _joined(pieces: Sequence[Press]) -> list[Press]:
    """A piece and the lines directly below it are one, if the GM takes both."""
    joined = list[Press]()
    for piece in pieces:
        last = joined[-1] if joined else None
        if (
            last
            and not piece.labelled
            and (piece.start, piece.race, piece.kind) == (last.end + 1, last.race, last.kind)
        ):
            joined[-1] = replace(last, end=piece.end, text=f"{last.text} {piece.text}")
        else:
            joined.append(piece)
    return joined


def _goes_with(piece: Press, order: Reading, member: str | None) -> bool:
    """A seal is opened again only to change the press that is in it."""
    if (piece.kind, piece.race, piece.turn or order.race.open) != ("signed", order.race.name, order.slot[2]):
        return False
    return piece.order == order.start or (order.member == member and not order.seal)


def _with_press(order: Reading, pieces: list[Press]) -> Reading:
    press = checked_press("\n\n".join(dict.fromkeys(piece.text for piece in pieces)))
    if press == ("" if order.press_unseen else order.press):
        return order
    return replace(order, press=press, press_unseen=False, keeps_press=False, seal=None, mended=True)


def _press_is_lost(tx: Transaction, order: Reading) -> bool:
    """Later orders with no press line would have kept this one's, had they been taken in turn."""
    if not order.press or order.press_unseen or order.slot[2] != order.race.open:
        return False
    letters = sort_post(tx.look_at(order.race.name)).legal[order.lane]
    later = takewhile(lambda letter: letter.press != order.press, (letter for letter, _ in reversed(letters)))
    return letters[-1][0].press != order.press and not any(map(wants_no_earlier_press, later))


def _enter(tx: Transaction, member: str | None, piece: Press) -> list[Outcome]:
    if piece.kind != "unsigned" and member is None:
        raise Refusal("say who sent that message, so that its press can be signed.")
    race = tx.look_at(piece.race).race
    if piece.kind == "statement" and not race.over:
        raise Refusal(f"{race.settings.title} is not over, so it takes no end-game statement yet.")
    author = None if piece.kind == "unsigned" else tx.club.settings.members[str(member)]
    return [one for one in enter_press(tx, piece.race, piece.text, author) if isinstance(one, PressEntered)]

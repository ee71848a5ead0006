"""What became of orders."""

from generator.english import counted, listed
from generator.outcomes import Outcome
from generator.outcomes import orders as r
from generator.refusal import Remedy
from generator.wording.parts import Words, refused, when


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.OrderEntered(runner, turn, order, press, press_kept, replaces, waits, chosen, warning):
            yield f"{runner}, {turn}: {order}."
            if chosen:
                yield f"As things stand, that is {chosen}."
            if replaces:
                yield f"It replaces: {replaces}."
            if press:
                yield f"Press (kept from the earlier order): {press}" if press_kept else f"Press: {press}"
            if waits and turn == r.ANY_TURN:
                yield "It is a standing order, tried on each turn that closes with no other."
            elif waits:
                yield "It waits for that turn, and is checked against the rules when the turn opens."
            if warning:
                yield f"Warning: {warning}"
        case r.FileSetAside(refusal, stale):
            yield from refused(refusal, "Set aside on an earlier turn: " if stale else "Set aside: ")
        case r.FilePutAway(file):
            yield f"{file} is out of the inbox. A copy is kept in orders/.plain, on this computer only."
        case r.FilesSetAside(count):
            yield f"{counted(count, 'file')} set aside."
            yield Remedy("see status")
        case r.OrdersTie(race, runner, files):
            yield (
                f"{runner} has differing orders and we cannot tell which is later: {listed(files)}. "
                f"As it stands, {listed(files[-1:])} counts when the turn closes."
            )
            yield Remedy("enter order", race)
        case r.UndatedOrderWins(runner, file, beaten):
            yield (
                f"{file} has no date, and came last, so it replaces {runner}'s dated order in {beaten}. "
                "If it is really the older, remove it."
            )
        case r.Mailed():
            yield from _fate(outcome, f"{outcome.runner}'s order for {outcome.turn} of {outcome.race}")
            if outcome.quoted:
                yield "That order is from a quoted or earlier message, and not from the sender's new words."


def _fate(mailed: r.Mailed, whose: str) -> Words:
    match mailed:
        case r.MailedOrderStands(sent=sent, replaces=was):
            waits = "is on file as a standing order" if mailed.turn == r.ANY_TURN else "waits for that turn"
            yield f"{whose} {waits if mailed.waits else 'counts'}{_shown(sent)}."
            if sent.press:
                yield f"Press: {sent.press}"
            if was:
                yield f"It replaces{_shown(was)}." if was.order else "It replaces an earlier order."
            if was and mailed.undated:
                yield (
                    "This e-mail has no date that we can read, so it is dated now. "
                    f"If it was really sent before {when(was.written)}, the other order is the right one."
                )
                yield Remedy("enter order", mailed.race)
            if mailed.warning:
                yield f"Warning: {mailed.warning} Tell the player."
            if mailed.after_deadline:
                yield "It is dated after the deadline, but the turn was still open."
        case r.MailedButBeaten(sent=sent, counting=counting):
            again = "was taken in before, and " if mailed.again else ""
            yield f"{whose} {again}changes nothing, because one written later counts."
            yield f"  This one, of {when(sent.written)}{_shown(sent)}"
            yield f"  That one, of {when(counting.written)}{_shown(counting)}"
            if not mailed.doubtful:
                return
            doubt = "An order that came with no date has the time that you entered it"
            if sent.order:
                yield f"{doubt}, so this one may really be the later."
                yield Remedy("enter order", mailed.race)
            else:
                yield f"{doubt}. If this one is really the later, ask for it again."
        case _:
            yield f"{whose} changes nothing, because that turn has been played."


def _shown(sent: r.Sent) -> str:
    return f": {sent.order}" if sent.order else ""

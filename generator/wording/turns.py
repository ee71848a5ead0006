"""Where a race stands, and what resolving did."""

from datetime import datetime

from generator.english import listed
from generator.outcomes import Outcome
from generator.outcomes import turns as r
from generator.refusal import Remedy
from generator.wording.parts import Words, when

_CLOSED = {"orders": "all orders were in", "deadline": "its deadline had passed"}


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.RaceOver(race, abandoned):
            yield f"{race}: {'abandoned' if abandoned else 'finished'}."
        case r.TurnOpen():
            yield from _open_turn(outcome)
        case r.NoRaceRunning():
            yield "No race is running."
            yield Remedy("start race")
        case r.TurnResolved(race, turn, closed):
            yield f"{race}: resolved turn {turn} ({_CLOSED.get(closed, 'closed by the GM')})."
        case r.TurnPlayed(missed, account):
            if missed:
                yield f"  No move received from {listed(missed)}."
            yield from (f"  {sentence}" for sentence in account)
        case r.AlreadyResolved(race, turn):
            yield f"{race}: turn {turn} is already resolved."
        case r.ClosedWithout(race, turn, held) if not held.pulls:
            where = "in the in-tray" if held.mail else "in the mailbox"
            yield f"Warning: an order for it may be waiting {where}. The turn was closed without it."
            yield Remedy("reopen", race, turn)
        case r.ClosedWithout(race, turn, held):
            yield (
                f"Warning: {_pulls(held.pulls)}. The turn was closed without it. "
                "To let it count, accept it to see what it says, reopen the turn, and enter it yourself."
            )
            yield Remedy("reopen", race, turn)
        case r.DryRun():
            yield "This was a dry run: nothing was written."
        case r.SiteHeldAt(turn):
            yield f"  The site is held at turn {turn}."
        case r.Attendance(present, missing, ahead):
            yield f"  In: {listed(present or ['nobody'])}"
            yield f"  Missing: {listed(missing or ['nobody'])}"
            if ahead:
                yield f"  Sent ahead: {listed(f'{runner} (turn {turn})' for runner, turn in ahead)}"
        case r.RaceAtAGlance(_, turn, missed_move, runners):
            late = [runner.name for runner in runners if runner.state == "missing"]
            fate = f"{listed(late)} would miss the move: {missed_move}" if late else "nobody would miss the move"
            yield f"{turn.race}, turn {turn.turn}: {fate}."
            if turn.held and turn.held.mail:
                yield "  A message that may be an order for it is in the in-tray."
                yield Remedy("see tray")
        case r.MissedTwice(race, runner):
            yield f"  {runner} has missed two moves in a row in {race}."
            yield Remedy("hand over", race, value=runner)
        case r.Hand():
            yield from _hand(outcome)


def _open_turn(turn: r.TurnOpen) -> Words:
    title, close = f"turn {turn.turn} ({turn.stage})", Remedy("close turn", turn.race, turn.turn)
    missing = f" Waiting for {listed(turn.missing)}." if turn.missing else ""
    deadline, held = _deadline(turn.deadline), turn.held or r.Held()
    match turn.wait:
        case "reopened":
            yield f"{turn.race}: {title} is reopened. It waits for you, and only you can replace an order."
            yield close
        case "paused":
            yield f"{turn.race}: paused at {title}.{missing}"
        case "held" if held.pulls:
            yield f"{turn.race}: {title} cannot fall due: {_pulls(held.pulls)}.{missing}{deadline}"
            yield Remedy("accept")
        case "held" if held.mail:
            yield f"{turn.race}: {title} cannot fall due: it waits for the GM.{missing}{deadline}"
            yield Remedy("see tray")
        case "held" if held.unfetched:
            yield f"{turn.race}: {title} is due once the GM has fetched the mail.{missing}{deadline}"
            yield Remedy("fetch mail")
        case "held" if not held.unlisted:
            yield f"{turn.race}: {title} cannot fall due: an order for it waits for you.{missing}{deadline}"
        case "held":
            why = f"pull requests cannot be listed ({held.unlisted}), nor can issues, and either may hold an order"
            yield f"{turn.race}: {title} cannot fall due: {why}.{missing}{deadline}"
            yield Remedy("check github")
            yield close
        case "due":
            yield f"{turn.race}: {title} is due.{missing}"
            yield Remedy("resolve")
        case "gm":
            yield f"{turn.race}: {title} is open.{missing}{deadline} It waits for you."
            yield close
        case "nobody in":
            yield f"{turn.race}: {title} is past its deadline with no order in, so it stays open.{deadline}"
            yield close
        case "orders":
            yield f"{turn.race}: {title} is open.{missing}{deadline}"


def _pulls(numbers: tuple[int, ...]) -> str:
    return f"pull request {listed(f'#{number}' for number in numbers)} has an order for it"


def _deadline(deadline: datetime | None) -> str:
    return f" Deadline: {when(deadline)}." if deadline else ""


def _hand(hand: r.Hand) -> Words:
    yield f"For {hand.runner} only. {hand.title}. {hand.turn_title}.{_deadline(hand.deadline)}"
    if hand.cards is not None:
        yield f"Your hand: {listed(hand.cards)}."
    yield hand.prompt if hand.offers else "You are out of the race."
    yield from (f"  {order}: {hint}" for order, hint in hand.offers)
    yield f"Your order as it stands: {hand.counts}." if hand.counts else "No order of yours counts yet."
    if hand.refused:
        yield f"Your latest order was set aside: {hand.refused}"

"""Resolving all that is due and nothing else, so that doing it twice, or late, is harmless."""

from collections.abc import Collection, Iterable
from functools import partial

from msgspec import structs

from generator.disciplines import read_turn, turn_number
from generator.english import listed
from generator.operations.club.unheeded_files import unheeded_files
from generator.operations.races.added_races import start_added_race, start_added_races
from generator.operations.transaction import Transaction
from generator.operations.turns.held_open import held_up, pull_hold, unseen_mail
from generator.orders import inbox
from generator.outcomes import RACE, Caution, Fault, Outcome, said
from generator.outcomes.orders import FileSetAside
from generator.outcomes.turns import (
    DRY_RUN,
    Held,
    NoRaceRunning,
    TurnOpen,
    TurnResolved,
    pulls_in_words,
)
from generator.parsing.text import fold
from generator.referee.closing import close_turn
from generator.referee.due import Hold, doubtful_orders, due, state_of_play
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy


def resolve(
    tx: Transaction,
    race: str | None = None,
    close: str | None = None,
    hold: Hold | None = None,
    *,
    left_unseen: Collection[str] | None = None,
) -> list[Outcome]:
    """`hold` is for a caller that has looked at the pull requests already.

    A turn's counted mail may have words that the GM has not seen. They are returned as it closes, unless there is
    `left_unseen`: then it closes only if all such messages are among those.
    """
    outcomes = [] if close else _start_races(tx, race)
    started = [one.race for one in outcomes if isinstance(one, TurnOpen)]
    outcomes = [one for one in outcomes if not isinstance(one, TurnOpen)]  # Each race's turn is told below.
    names = (started or [tx.club.race_name(race)]) if race else [*tx.club.running(), *started]
    if close and len(names) > 1:
        raise Refusal(f"say which race to close: {listed(names, 'or')}.")
    unseen = unseen_mail(tx, covering=left_unseen is not None)
    kept_open = {name for one in unseen if left_unseen is not None and one.id not in left_unseen for name in one.races}
    job = partial(_resolve_race, close=close, hold=_with_mail(hold or pull_hold(tx), kept_open))
    outcomes += tx.each(names, job, None if race or close else Fault) if names else [NoRaceRunning()]
    played = {one.race for one in outcomes if isinstance(one, TurnResolved)}
    if played and tx.tray.in_use:
        from generator.operations.mail.unseen_words import tell_as_turns_close  # Slow to import.

        outcomes += tell_as_turns_close(tx, played, unseen if left_unseen is None else [])
    tx.club.writes += [partial(inbox.put_away, tx.club, label) for label in inbox.spent(tx.club)]
    outcomes += map(FileSetAside, inbox.strays(tx.club, started))
    if race:
        return outcomes
    told_of = {one.refusal.file for one in outcomes if isinstance(one, Caution)}
    return [*outcomes, *(one for one in unheeded_files(tx) if one.refusal.file not in told_of), *tx.club.troubles()]


def _start_races(tx: Transaction, race: str | None) -> list[Outcome]:
    if race is None:
        return start_added_races(tx)
    name = fold(race).rstrip("/\\")
    return start_added_race(tx, name) if name in tx.club.added_races() else []


def _with_mail(hold: Hold, races: Collection[str]) -> Hold:
    def held(sitting: Sitting, bag: Postbag) -> Held | None:
        others = hold(sitting, bag)
        return structs.replace(others or Held(), mail=True) if sitting.race.name in races else others

    return held


def dry_run(tx: Transaction, race: str | None, close: str | None) -> list[Outcome]:
    """Call this in a transaction that only looks, so that nothing is written."""
    return [*resolve(tx, race, close), DRY_RUN]


def _resolve_race(sitting: Sitting, close: str | None, hold: Hold) -> list[Outcome]:
    outcomes: list[Outcome] = []
    closing = close is not None
    if close is not None and (number := _turn_to_close(sitting, close)) < sitting.race.open_turn:
        outcomes.append(said(f"{RACE}: turn {number} is already resolved.", race=sitting.race.name, public=True))
        closing = False
    if closing and sitting.race.field_in_doubt:
        meeting = next((one.name for one in sitting.club.meetings() if sitting.race.name in one.races), "")
        if meeting:
            reason = f"{sitting.race.settings.title} waits: its field is in doubt, and any open heat must finish."
            raise Refusal(reason, remedy=Remedy("settle final", value=meeting))
    held, first = None, True
    while not sitting.race.over:
        race, bag = sitting.race, sort_post(sitting)
        # After the first pass, only orders sent ahead for the newly open turn can be news.
        outcomes += _news(outcomes, (each.refusal for each in bag.aside if not each.stale and (first or each.lane)))
        outcomes += doubtful_orders(race, bag)
        held = held_up(sitting, bag, hold, closing=closing)
        if closing and held and (held.pulls or held.mail or held.unfetched or held.obstacle):
            outcomes.append(said(_closed_without(held), Remedy("reopen", race.name, race.open_turn), public=True))
        closed = "gm" if closing else None if held else due(race, bag, sitting.now)
        if closed is None:
            break
        outcomes += close_turn(sitting, bag, closed)
        closing = first = False
    if not (held and held.unlisted):
        sitting.waiting_for_gm = bool(held and held.pulls)
    return [*outcomes, state_of_play(sitting, held)]


def _closed_without(held: Held) -> str:
    if held.pulls:
        return (
            f"Warning: {pulls_in_words(held.pulls)}. The turn was closed without it. "
            "To let it count, accept it to see what it says, reopen the turn, and enter it yourself."
        )
    if held.obstacle:
        return f"Warning: {held.obstacle} The turn was closed all the same."
    where = "in the in-tray" if held.mail else "in the mailbox"
    return f"Warning: an order for it may be waiting {where}. The turn was closed without it."


def _news(outcomes: list[Outcome], refusals: Iterable[Refusal]) -> list[Outcome]:
    told = {str(outcome.refusal) for outcome in outcomes if isinstance(outcome, FileSetAside)}
    return [FileSetAside(refusal) for refusal in refusals if str(refusal) not in told]


def _turn_to_close(sitting: Sitting, typed: str) -> int:
    race = sitting.race
    number = turn_number(race, read_turn(sitting.discipline, typed))
    if number is not None and number < race.open_turn:
        return number
    sitting.require_running()
    if number != race.open_turn:
        raise Refusal(f"{race.settings.title}: turn {typed} is not open yet. The open one is turn {race.open_turn}.")
    return race.open_turn

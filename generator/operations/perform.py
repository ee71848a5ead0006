"""Carrying an operation out: the lock, the fetch from GitHub, the writes and the push."""

from collections.abc import Callable
from contextlib import ExitStack
from datetime import datetime

from msgspec import structs

from generator.club import disk
from generator.club.club import Club, Remote
from generator.club.members import mask_old_addresses
from generator.keys.clubkey import club_key, has_club_key
from generator.operations.transaction import Operation, Transaction
from generator.outcomes import Caution, Outcome, nothing_done
from generator.refusal import Refusal


def change(
    home: Club, clock: Callable[[], datetime], operation: Operation, message: str, founding: Remote | None = None
) -> list[Outcome]:
    """No result is seen before it is safe. The message is public. `founding` is for a club that is being started."""
    attempts: list[Transaction] = []

    def attempt(club: Club) -> list[Outcome]:
        attempts.append(tx := Transaction(club, clock()))
        return rehearse(tx, operation)

    with disk.locked(home.root):
        club = Club(home.root)  # Read afresh: another command may have held the lock.
        if club.register.github or founding:
            from generator.github.workingcopy import on_github

            outcomes = on_github(club, message, attempt, founding)
        elif not nothing_done(outcomes := attempt(club)):
            club.save()
        if nothing_done(outcomes):
            return outcomes
        attempts[-1].tray.save()
        return outcomes + [outcome for errand in attempts[-1].errands for outcome in errand() or ()]


def rehearse(tx: Transaction, operation: Operation) -> list[Outcome]:
    """The operation and all that follows from it, with nothing yet written."""
    _keep_pace(tx.club)
    outcomes = operation(tx)
    _keep_pace(tx.club)
    if tx.club.meeting_names() and not nothing_done(outcomes):
        from generator.operations.meetings.heats_and_finals import advance_meetings  # Slow to import.

        outcomes = [*outcomes, *advance_meetings(tx)]
    return tx.besides + outcomes


def _keep_pace(club: Club) -> None:
    """With club.yaml, however it was changed. When a club takes up a zine, its site keeps what it already shows."""
    if club.register.sealed and has_club_key(club):
        key, revoked, sealed = club_key(club), club.register.links, club.register.sealed_ids
        club.update_register(
            link_checks={one: key.link_check(one, revoked.get(one, 0)) for one in club.settings.members},
            sealed_ids={one: sealed.get(one) or key.sealed_id(one) for one in club.register.aliases},
        )
    mask_old_addresses(club)
    bulletins = club.register.bulletins
    if club.settings.zine != (bulletins.shown is not None):
        races = club.readable(club.race_names())[0] if club.settings.zine else None
        shown = None if races is None else {race.name: race.mark for race in races}
        club.update_register(bulletins=structs.replace(bulletins, shown=shown))


def look(home: Club, clock: Callable[[], datetime], operation: Operation) -> list[Outcome]:
    """Read the club as GitHub has it, or failing that as this computer last saw it."""
    if not home.register.github:
        return operation(Transaction(home, clock()))
    from generator.github.git import GitFailed
    from generator.github.workingcopy import working_copy

    with disk.locked_to_look(home.root), ExitStack() as scratch:
        try:
            club = scratch.enter_context(working_copy(home))
        except GitFailed as failure:
            stale = Caution(Refusal(f"this may be out of date, because {failure.reason}", remedy=failure.remedy))
        else:
            return club.cautions() + operation(Transaction(club, clock()))
    return [stale, *operation(Transaction(home, clock()))]

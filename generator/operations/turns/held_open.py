"""What outside the inbox keeps a turn from falling due: pull requests, the in-tray, and the mailbox."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec import structs

from generator.club.club import Club
from generator.operations.transaction import Transaction
from generator.outcomes.mail import UnseenWords
from generator.outcomes.turns import Held
from generator.referee.due import Hold, due
from generator.referee.postbag import Postbag
from generator.referee.sitting import Sitting

_FRESH = timedelta(hours=1)
_CLOCK_SLIP = timedelta(minutes=1)
"""A fetch that is dated further ahead was made with the clock wrong, at a time that we cannot know."""


def pull_hold(tx: Transaction) -> Hold:
    if not tx.club.register.github:
        return lambda sitting, bag: None
    from generator.github.soundness import look_on_github

    return look_on_github(tx.club, tx.now).hold


def held_up(sitting: Sitting, bag: Postbag, pulls: Hold, *, closing: bool = False) -> Held | None:
    """A mailbox matters only to a turn that is about to close."""
    held = pulls(sitting, bag) or Held()
    about_to_close = closing or due(sitting.race, bag, sitting.now) is not None
    unfetched = about_to_close and not is_fetched(sitting.club, sitting.now, [sitting.race.deadline])
    held = structs.replace(held, mail=held.mail or sitting.mail_waits, unfetched=unfetched)
    return None if held == Held() else held


def unseen_mail(tx: Transaction, *, covering: bool) -> list[UnseenWords]:
    if not tx.tray.in_use:
        return []
    from generator.operations.mail.unseen_words import unseen_words  # Slow to import.

    return unseen_words(tx, covering=covering)


def is_fetched(club: Club, now: datetime, deadlines: Iterable[datetime | None]) -> bool:
    """Whether any mailbox was looked in lately, and since each deadline that has passed. On GitHub it never was."""
    if not club.settings.mailbox:
        return True
    from generator.mail.mailbox import stored_mailbox

    fetched = box.fetched if (box := stored_mailbox(club)) else None
    if fetched is None or not -_CLOCK_SLIP < now - fetched < _FRESH:
        return False
    return not any(one and fetched < one <= now for one in deadlines)

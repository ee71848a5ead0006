"""Deadlines, pauses, and holding the site back for the zine."""

from datetime import datetime

from generator.club import notices
from generator.disciplines import published_number
from generator.referee.sitting import Sitting
from generator.typed.dates import in_full
from generator.typed.refusal import Refusal


def move_deadline(sitting: Sitting, deadline: datetime | None, reason: str) -> list[str]:
    sitting.require_running()
    race = sitting.race
    if race.paused:
        raise Refusal(f"{race.name} is paused. Use: finishpost resume {race.name} --deadline WHEN")
    if race.reopened:
        raise Refusal(f"turn {race.open_turn} is reopened, so it has no deadline: it waits for `resolve --close`.")
    if deadline != race.deadline:
        sitting.announce(notices.DeadlineMoved, deadline=deadline, reason=reason)
    return [_deadline_line(sitting)]


def pause(sitting: Sitting, reason: str) -> list[str]:
    sitting.require_running()
    if not sitting.race.paused:
        sitting.announce(notices.Paused, reason=reason)
    return [f"Orders are still taken, but no turn falls due until: finishpost resume {sitting.race.name}"]


def resume(sitting: Sitting, deadline: datetime | None) -> list[str]:
    sitting.require_running()
    if not sitting.race.paused:
        return [f"{sitting.race.name} is not paused.", *(move_deadline(sitting, deadline, "") if deadline else [])]
    before = sitting.race.deadline_unpaused
    still_ahead = before if before and before > sitting.now else None
    fresh = max(filter(None, [still_ahead, sitting.next_deadline()]), default=None)
    sitting.announce(notices.Resumed, deadline=deadline or fresh)
    return [_deadline_line(sitting)]


def _deadline_line(sitting: Sitting) -> str:
    race = sitting.race
    if race.deadline is None:
        return f"Turn {race.open_turn} has no deadline."
    passed = " That has already passed." if race.deadline <= sitting.now else ""
    return f"The deadline for turn {race.open_turn} is {in_full(race.deadline, sitting.club.settings.zone)}.{passed}"


def hold_site(sitting: Sitting, typed: str | None) -> list[str]:
    race, number = sitting.race, published_number(sitting.race, typed or "last", start=True)
    if race.held_at != number:
        sitting.announce(notices.SiteHeld, turn=number)
    return [
        f"The site will show {race.name} only up to turn {number}, until: finishpost release {race.name}",
        "Warning: if the club is in a public repository, anyone can still read the later turns in its records.",
    ]


def release_site(sitting: Sitting) -> list[str]:
    if sitting.race.held_at is not None:
        sitting.announce(notices.SiteReleased, turn=len(sitting.race.turns))
    return [f"The site will show every turn of {sitting.race.name}."]

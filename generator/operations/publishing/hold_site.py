"""Holding a race back from the site, and releasing it."""

from generator.club import notices
from generator.disciplines import published_number
from generator.hosts.account import has_account
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.hosts import LiveSiteWaits
from generator.outcomes.publishing import SiteShows
from generator.referee.due import standing


def hold_site(tx: Transaction, race: str, turn: str | None) -> list[Outcome]:
    with tx.race(race) as sitting:
        number = published_number(sitting.race, turn or "last", start=True)
        if sitting.race.held_at != number:
            sitting.announce(notices.SiteHeld, turn=number)
        return [
            SiteShows(sitting.race.name, sitting.race.held_at, tx.club.register.github is not None),
            *([LiveSiteWaits()] if has_account(tx.club) else []),
            standing(sitting),
        ]


def release_site(tx: Transaction, race: str) -> list[Outcome]:
    with tx.race(race) as sitting:
        if sitting.race.held_at is not None:
            sitting.announce(notices.SiteReleased, turn=len(sitting.race.turns))
        return [SiteShows(sitting.race.name, sitting.race.held_at), standing(sitting)]

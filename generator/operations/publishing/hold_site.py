"""Holding a race back from the site, and releasing it."""

from generator.club import notices
from generator.disciplines import published_number
from generator.english import turn_or_start
from generator.hosts.account import has_account
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Outcome, remark, said
from generator.referee.due import state_of_play
from generator.refusal import Remedy


def hold_site(tx: Transaction, race: str, turn: str | None) -> list[Outcome]:
    with tx.race(race) as sitting:
        number = published_number(sitting.race, turn or "last", start=True)
        if sitting.race.held_at != number:
            sitting.announce(notices.SiteHeld, turn=number)
        name = sitting.race.name
        held = said(
            f"The site will show {RACE} only up to {turn_or_start(number)}.",
            Remedy("release", name),
            race=name,
            public=True,
        )
        outcomes: list[Outcome] = [held]
        if tx.club.register.github:
            in_public = (
                "If the repository is public, turns that are there already can still be read, and no more is played."
            )
            outcomes.append(said(in_public, public=True))
        if has_account(tx.club):
            outcomes.append(remark("The live site stays as it is until you publish.", Remedy("publish")))
        return [*outcomes, state_of_play(sitting)]


def release_site(tx: Transaction, race: str) -> list[Outcome]:
    with tx.race(race) as sitting:
        if sitting.race.held_at is not None:
            sitting.announce(notices.SiteReleased, turn=len(sitting.race.turns))
        return [
            said(f"The site will show every turn of {RACE}.", race=sitting.race.name, public=True),
            state_of_play(sitting),
        ]

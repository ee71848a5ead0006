"""The bulletin for the zine: making it, and recording that it has gone out."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec import structs

from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.club.race import Race
from generator.disciplines.fit import checked
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.publishing import BulletinIssued, Document, WordDocument
from generator.refusal import Refusal
from generator.reports.blocks import Block
from generator.reports.bulletin import bulletin, has_news
from generator.reports.formats import FORMATS

KINDS = (*FORMATS, "docx")
OLD_NEWS = timedelta(days=90)
"""A race that ended longer ago is not printed for the first time, so a club's first bulletin is not its archive."""


@dataclass
class Draft:
    blocks: list[Block]
    races: list[Race]
    since: dict[str, Mark | None]
    """For each of those races that has news."""
    cautions: list[Outcome]


def make_bulletin(tx: Transaction, kind: str, *, last: bool = False) -> list[Outcome]:
    """With `last`, the one that has gone out, again."""
    made = last_issued(tx.club) if last else draft(tx.club, tx.now)
    if kind == "docx":
        from generator.reports.word import as_docx

        return [*made.cautions, WordDocument(as_docx(made.blocks))]
    return [*made.cautions, Document(FORMATS[kind](made.blocks))]


def issue_bulletin(tx: Transaction) -> list[Outcome]:
    """With no news there is no new bulletin, so doing it twice is harmless."""
    made, old = draft(tx.club, tx.now), tx.club.register.bulletins
    new = structs.replace(old, printed=old.printed | {race.name: race.mark for race in made.races})
    if made.since:
        new = structs.replace(new, issued=old.issued + 1, at=tx.now, before=made.since)
    tx.club.update_register(bulletins=new)
    return [BulletinIssued(new.issued, bool(made.since), tx.club.settings.zine)]


def unprinted(club: Club) -> list[str]:
    """Races that may have news. This reads one small file for each, however large the archive."""
    return [name for name in club.race_names() if _has_grown(club, name, club.register.bulletins.printed.get(name))]


def awaited_by_the_site(club: Club) -> list[str]:
    bulletins = club.site_bulletins
    if bulletins.shown is None:
        return []
    return [name for name in club.race_names() if _has_grown(club, name, bulletins.site_mark(name), turns_only=True)]


def _has_grown(club: Club, name: str, mark: Mark | None, *, turns_only: bool = False) -> bool:
    status = club.statuses[name]
    if mark is None or status is None:
        return True
    statements = status.over and status.pieces > mark.pieces
    return (
        status.records > mark.records
        or statements
        or (not turns_only and (not status.over or status.notices > mark.notices))
    )


def draft(club: Club, now: datetime) -> Draft:
    bulletins, since = club.register.bulletins, dict[str, Mark | None]()
    races, cautions = _sound(club, unprinted(club))
    for race in races:
        if (mark := bulletins.printed.get(race.name)) is not None:
            is_news = has_news(race, mark)
        else:
            moved = max((thing.at for thing in (race.latest, *race.notices) if thing.at), default=None)
            is_news = not race.over or (moved is not None and now - moved < OLD_NEWS)
        if is_news:
            since[race.name] = mark
    return Draft(bulletin(club, bulletins.issued + 1, now, races, since), races, since, cautions)


def last_issued(club: Club) -> Draft:
    bulletins = club.register.bulletins
    if bulletins.at is None:
        raise Refusal("no bulletin has gone out yet.")
    names = sorted({*bulletins.before, *club.running()}.intersection(bulletins.printed, club.race_names()))
    now, cautions = _sound(club, names)
    races = [race.as_marked(bulletins.printed[race.name]) for race in now]
    since = dict(bulletins.before)
    return Draft(bulletin(club, bulletins.issued, bulletins.at, races, since), races, since, cautions)


def _sound(club: Club, names: list[str]) -> tuple[list[Race], list[Outcome]]:
    races, cautions = [], list[Outcome]()
    for name in names:
        try:
            races.append(checked(club.race(name)))
        except Refusal as refusal:
            cautions.append(Caution(refusal))
    return races, cautions

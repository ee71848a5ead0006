"""The bulletin for the zine: making it, and recording that it has gone out."""

from datetime import datetime, timedelta

from msgspec import structs

from generator.club.bulletinfile import Bulletin, gone_out, keep_download, keep_gone_out
from generator.club.bulletins import Mark
from generator.club.club import Club
from generator.club.race import Race
from generator.club.records import Status
from generator.disciplines.fit import checked
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.publishing import BulletinIssued, Document, WordDocument
from generator.parsing.text import clean
from generator.parsing.yamlfile import choice, short_text
from generator.refusal import Refusal
from generator.reports.blocks import Block
from generator.reports.bulletin import bulletin_blocks, has_news
from generator.reports.formats import FORMATS

KINDS = (*FORMATS, "docx")
LONGEST_OPENING = 5000
OLD_NEWS = timedelta(days=90)
"""A race that ended longer ago is not printed for the first time, so a club's first bulletin is not its archive."""


def make_bulletin(tx: Transaction, kind: str, bulletin: Bulletin) -> list[Outcome]:
    blocks, cautions = laid_out(tx.club, bulletin)
    if choice("format", kind, KINDS) == "docx":
        from generator.reports.word import as_docx

        return [*cautions, WordDocument(as_docx(blocks))]
    return [*cautions, Document(FORMATS[kind](blocks))]


def download_bulletin(tx: Transaction, kind: str, bulletin: Bulletin) -> list[Outcome]:
    """It is remembered on this computer, which changes nothing in the club, so a transaction that looks will do."""
    outcomes = make_bulletin(tx, kind, bulletin)
    if bulletin.since:
        keep_download(tx.club, bulletin)
    return outcomes


def issue_bulletin(tx: Transaction, bulletin: Bulletin) -> list[Outcome]:
    """Whatever has happened since it was made is left for the next. With no news in it, there is no new bulletin."""
    club, old = tx.club, tx.club.register.bulletins
    if bulletin.number != old.issued + 1:
        raise Refusal(f"bulletin {bulletin.number} has gone out already.")
    races, _ = _races_in(club, bulletin)
    marks = {race.name: _printed(race, bulletin.marks[race.name], old.printed.get(race.name, Mark())) for race in races}
    new = structs.replace(old, printed=old.printed | marks)
    if bulletin.since:
        new = structs.replace(new, issued=bulletin.number, at=bulletin.at, before=bulletin.since)
        keep_gone_out(club, bulletin)
    club.update_register(bulletins=new)
    return [BulletinIssued(new.issued, bool(bulletin.since), club.settings.zine)]


def _printed(race: Race, mark: Mark, before: Mark) -> Mark:
    """End-game statements wait while a finished race is played again."""
    waiting = not race.over and any(piece.statement for piece in race.pieces[before.pieces :])
    return structs.replace(mark, pieces=before.pieces) if waiting else mark


def next_bulletin(club: Club, now: datetime, issue: str = "", opening: str = "") -> Bulletin:
    if len(opening := clean(opening).strip()) > LONGEST_OPENING:
        raise Refusal(f"the opening has {len(opening):,} characters, and can have {LONGEST_OPENING:,}. Shorten it.")
    bulletins, since = club.register.bulletins, dict[str, Mark | None]()
    races, _ = _sound(club, unprinted(club))
    for race in races:
        if (mark := bulletins.printed.get(race.name)) is not None:
            is_news = has_news(race, mark)
        else:
            moved = max((thing.at for thing in (race.latest, *race.notices) if thing.at), default=None)
            is_news = not race.over or (moved is not None and now - moved < OLD_NEWS)
        if is_news:
            since[race.name] = mark
    meetings = tuple(one for one in club.meetings() if one.is_open or since.keys() & one.races)
    heats = {race: bulletins.printed[race] for one in meetings for race in one.races if race in bulletins.printed}
    return Bulletin(
        number=bulletins.issued + 1,
        at=now,
        issue=issue and short_text("an issue's number", 30)(issue),
        opening=opening,
        marks=heats | {race.name: race.mark for race in races},
        since=since,
        meetings=meetings,
    )


def past_bulletin(club: Club, number: int | None = None) -> Bulletin:
    """By default, the last to go out."""
    bulletins = club.register.bulletins
    if bulletins.at is None:
        raise Refusal("no bulletin has gone out yet.")
    number = bulletins.issued if number is None else number
    if not 1 <= number <= bulletins.issued:
        raise Refusal(f"bulletin {number} has not gone out. The last was {bulletins.issued}.")
    if kept := gone_out(club, number):
        return kept
    if number < bulletins.issued:
        raise Refusal(f"bulletin {number} went out before finishpost kept them. Its turns are in each race's report.")
    meetings = tuple(
        structs.replace(one, notices=tuple(notice for notice in one.notices if notice.at <= bulletins.at))
        for one in club.meetings()
        if (one.is_open and one.at <= bulletins.at) or bulletins.before.keys() & one.races
    )
    told = {*bulletins.before, *club.running(), *(race for one in meetings for race in one.races)}
    marks = {race: mark for race, mark in bulletins.printed.items() if race in told}
    return Bulletin(number=number, at=bulletins.at, marks=marks, since=bulletins.before, meetings=meetings)


def laid_out(club: Club, bulletin: Bulletin) -> tuple[list[Block], list[Outcome]]:
    """With a caution for each race that cannot be read, and so is left out."""
    races, cautions = _races_in(club, bulletin)
    if bulletin.number > club.register.bulletins.issued:
        cautions += _sound(club, [name for name in unprinted(club) if name not in bulletin.marks])[1]
    return bulletin_blocks(club, bulletin, races), cautions


def _races_in(club: Club, bulletin: Bulletin) -> tuple[list[Race], list[Outcome]]:
    races, cautions = _sound(club, sorted(bulletin.marks.keys() & club.race_names()))
    return [race.as_marked(bulletin.marks[race.name]) for race in races], cautions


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
    if status == Status(over=True) and not turns_only:  # Earlier versions counted nothing in a race that lost its key.
        return True
    statements = status.over and status.pieces > mark.pieces
    return (
        status.records > mark.records
        or statements
        or (not turns_only and (not status.over or status.notices > mark.notices))
    )


def _sound(club: Club, names: list[str]) -> tuple[list[Race], list[Outcome]]:
    races, cautions = [], list[Outcome]()
    for name in names:
        try:
            races.append(checked(club.race(name)))
        except Refusal as refusal:
            cautions.append(Caution(refusal))
    return races, cautions

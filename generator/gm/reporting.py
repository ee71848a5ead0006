"""A race as a document: a report for the zine, or a sandbox file."""

from generator.disciplines import published_number
from generator.disciplines.fit import checked
from generator.gm.transaction import Transaction
from generator.post.clubkey import has_club_key
from generator.referee.race_secrets import Secrets
from generator.reports.data import as_json
from generator.reports.formats import FORMATS
from generator.reports.sandboxfile import sandbox_text
from generator.reports.story import story
from generator.results import Result
from generator.results.publishing import Document, HandsInExport, PublicDocument
from generator.typed.refusal import blamed_on


def report(tx: Transaction, name: str, turn: str | None, kind: str) -> list[Result]:
    with blamed_on(f"games/{tx.club.race_name(name)}"):
        race = checked(tx.club.race(name))
        number = None if turn is None else published_number(race, turn, start=True)
        if kind == "json":
            return [PublicDocument(as_json(race if number in (None, len(race.turns)) else race.up_to(number or 0)))]
        return [PublicDocument(FORMATS[kind](story(race, tx.club.settings.zone, number)))]


def export(tx: Transaction, name: str) -> list[Result]:
    with blamed_on(f"games/{tx.club.race_name(name)}"):
        race = checked(tx.club.race(name))
        if all(play.order for record in race.turns for play in race.plays(record)):
            return [PublicDocument(sandbox_text(race))]
        if race.over or not has_club_key(tx.club):
            return [HandsInExport(whole=False), PublicDocument(sandbox_text(race))]
        return [HandsInExport(whole=True), Document(sandbox_text(race, Secrets.of(tx.club, race).plays))]

"""A race as a document: a report for the zine, or a sandbox file."""

import re

from generator.club.race import Race
from generator.disciplines import published_number
from generator.disciplines.fit import checked
from generator.keys.clubkey import has_club_key
from generator.meetings.programme import programme
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.publishing import Document, HandsInExport, PublicDocument
from generator.parsing.text import fold
from generator.referee.race_secrets import Secrets
from generator.refusal import blamed_on
from generator.reports.data import as_json, race_data
from generator.reports.formats import FORMATS
from generator.reports.meeting import meeting_data, meeting_story
from generator.reports.sandboxfile import sandbox_text
from generator.reports.story import story, where_to_send


def report(tx: Transaction, name: str, turn: str | None, kind: str) -> list[Outcome]:
    with blamed_on(f"games/{tx.club.race_name(name)}"):
        race = checked(tx.club.race(name))
        turns = None if turn is None else _turns(race, turn)
        if kind == "json":
            return [PublicDocument(as_json(race_data(race, last=turns[-1] if turns else None)))]
        blocks = story(race, tx.club.settings.zone, turns)
        if not race.over and (turns is None or len(race.turns) in turns):
            blocks.append(where_to_send(tx.club))
        return [PublicDocument(FORMATS[kind](blocks))]


def _turns(race: Race, typed: str) -> range:
    """One turn, or several as "1-3" or "start to pu". "start-2" is one turn's name."""
    ends = re.fullmatch(r"(\d+) ?- ?(.+)|(.+?) (?:to|-) (.+)", fold(typed))
    numbers = [published_number(race, end, start=True) for end in (filter(None, ends.groups()) if ends else [typed])]
    return range(min(numbers), max(numbers) + 1)


def meeting_report(tx: Transaction, name: str, kind: str) -> list[Outcome]:
    """Like a race's report, it has what the site is holding back."""
    whole = programme(tx.club, tx.club.meeting(name))
    text = (
        as_json(meeting_data(whole)) if kind == "json" else FORMATS[kind](meeting_story(whole, tx.club.settings.zone))
    )
    return [Document(text) if any(event.held for event in whole.events) else PublicDocument(text)]


def export(tx: Transaction, name: str) -> list[Outcome]:
    with blamed_on(f"games/{tx.club.race_name(name)}"):
        race = checked(tx.club.race(name))
        if all(play.order for record in race.turns for play in race.plays(record)):
            return [PublicDocument(sandbox_text(race))]
        if race.over or not has_club_key(tx.club):
            return [HandsInExport(whole=False), PublicDocument(sandbox_text(race))]
        return [HandsInExport(whole=True), Document(sandbox_text(race, Secrets.of(tx.club, race).plays))]

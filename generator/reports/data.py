"""A race as JSON, by display name: for `sandbox --json`, `report --format json` and the site."""

from collections.abc import Sequence
from typing import Any

import msgspec

from generator.club.race import Race
from generator.club.records import Holder
from generator.disciplines import discipline_of
from generator.typed.formats import FORMATS


def race_data(whole: Race, accounts: Sequence[Sequence[str]] | None = None, last: int | None = None) -> dict[str, Any]:
    """`accounts` are the turns' sentences, for a caller that has them already. `last` leaves later turns out."""
    race = whole.up_to(last) if last is not None and last < len(whole.turns) else whole
    discipline, names = discipline_of(race), race.names()
    history = []
    for index, record in enumerate(race.turns):
        then, plays = race.names(record.turn), whole.plays(record)
        history.append(
            {
                "turn": record.turn,
                "name": record.name,
                "resolved": record.at,
                "orders": {then[play.lane]: play.order for play in plays},
                "missed": [then[play.lane] for play in plays if play.by == "missed"],
                "standing": [then[play.lane] for play in plays if play.standing],
                "account": accounts[index] if accounts else discipline.account(record, then),
                "press": {then[play.lane]: play.press for play in plays if play.press},
                "pieces": _pieces(race, race.press(record)),
            }
        )
    return {
        "format": FORMATS["report"],
        "race": race.name,
        "title": race.settings.title,
        "example": race.settings.example,
        "game": race.start.game,
        "rulings": race.rulings(),
        "runners": list(names.values()),
        "npcs": [names[lane] for lane, holder in race.holders().items() if not holder.member],
        "finished": race.finished,
        "abandoned": race.abandoned is not None,
        "deadline": race.deadline,
        "places": {names[lane]: place for lane, place in race.places.items()},
        **discipline.summary(race),
        "history": history,
        "statements": _pieces(race, race.statements()),
    }


def _pieces(race: Race, said: Sequence[tuple[Holder | None, str]]) -> list[dict[str, str | None]]:
    return [{"from": race.name_of(holder) if holder else None, "text": text} for holder, text in said]


def as_json(data: dict[str, Any]) -> str:
    return msgspec.json.format(msgspec.json.encode(data)).decode() + "\n"

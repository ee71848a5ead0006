"""What the browser's rules are given of a club's race: a finished one's record, or a running one's position."""

import msgspec

from generator.club.notices import RulingChanged
from generator.club.race import Race
from generator.disciplines import discipline_of, rulings_in_force
from generator.disciplines.discipline import stored


def record_script(race: Race, *, held_back: bool) -> bytes:
    """`WhatIf.Published`, as a script, since a page that is opened from disk can load nothing else.

    Every race has one, so that a host which is never told to delete cannot keep a reopened race's old record.
    """
    state = "held" if held_back else "finished" if race.finished else "abandoned" if race.over else "running"
    record = {"state": state, "title": race.settings.title, **(_finished(race) if state == "finished" else {})}
    return b"document.currentScript.record = %b;\n" % msgspec.json.encode(record)


def _finished(race: Race) -> dict[str, object]:
    unchanging = None if race.noticed(RulingChanged) else race.start.rulings
    return {
        "id": race.start.id,
        "edition": race.edition,
        "game": race.start.game,
        "names": race.names(),
        "earlier": [
            {"lane": one.lane, "name": race.name_of(one.holder), "last": one.last} for one in race.stints if one.last
        ],
        "numbers": race.start.numbers,
        "tactics": race.tactics,
        "turns": [
            {
                "name": record.name,
                "rulings": unchanging or rulings_in_force(race, record.turn),
                "orders": {play.lane: play.order for play in race.plays(record) if play.by not in ("missed", "idle")},
                "ruled": record.ruled,
                "events": record.events,
                "position": record.position if record is race.latest else _without_runners(record.position),
                "places": record.places,
            }
            for record in race.turns
        ],
    }


def _without_runners(position: dict[str, object]) -> dict[str, object]:
    """Their cards and times, turn after turn, would double the file. The events and the last position tell them."""
    return {key: value for key, value in position.items() if key != "runners"}


def open_turn(race: Race) -> str:
    """`TryIt.Race`, as JSON."""
    assert race.upcoming
    discipline = discipline_of(race)
    public = {
        "id": race.start.id,
        "edition": race.edition,
        "turn": race.upcoming.name,
        "game": race.start.game,
        "slug": discipline.slug,
        "rulings": rulings_in_force(race),
        "numbers": race.start.numbers,
        "tactics": race.tactics,
        "runners": race.names(),
        "position": stored(discipline.tables.view_after(race, race.latest)),
    }
    return msgspec.json.encode(public).decode()

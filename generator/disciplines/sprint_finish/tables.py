"""Sprint Finish's positions and splits. The game has no times, so a split is a position."""

from dataclasses import replace
from typing import Any

import msgspec

from engine.game import Lane, Lanes
from engine.sprint_finish.cards import DECK, in_deck_order
from engine.sprint_finish.game import MARKS
from engine.sprint_finish.moves import box
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import Position
from generator.club.race import Race
from generator.club.records import Start, Turn
from generator.disciplines.display import Names, PlaceAtMark, Placing, Table, Track, names_throughout, place_text
from generator.disciplines.sprint_finish.notation import NAMES
from generator.disciplines.sprint_finish.rows import row_places


def distance_of(game_id: str) -> int:
    return int(game_id.removesuffix("m"))


def marks_of(game_id: str) -> tuple[int, ...]:
    return MARKS[distance_of(game_id)]


def boxed_after(race: Race, record: Start | Turn) -> Lanes:
    """A record has them by its own turn's ruling, which the GM may since have changed."""
    if not (race.notices and record.next):
        return tuple(record.position["boxed"])
    rulings, rows = msgspec.convert(race.rulings(record.position["turn"]), Rulings), record.position["rows"]
    return tuple(lane for index, row in enumerate(rows) for lane in row if box(rulings, rows, index, lane))


def positions(record: Turn) -> dict[Lane, int]:
    """Runners in one row share a position until the finish, where dips and rulings can part them."""
    return record.places or row_places(record.position["rows"])


def view_after(race: Race, record: Start | Turn) -> Position:
    return replace(msgspec.convert(record.position, Position), boxed=boxed_after(race, record))


def summary(race: Race) -> dict[str, Any]:
    turns = [(record.position["rows"], race.names(record.turn)) for record in race.turns]
    return {"turns": [{"rows": [[names[lane] for lane in row] for row in rows]} for rows, names in turns]}


def so_far(race: Race) -> Table | None:
    return _position(view_after(race, race.latest), race.names())[0] if race.turns else None


def workings(race: Race, record: Turn) -> list[Table]:
    return _position(view_after(race, record), race.names(record.turn))


def _position(view: Position, names: Names) -> list[Table]:
    rows = [
        [str(index), ", ".join(f"{names[lane]} (boxed)" if lane in view.boxed else names[lane] for lane in row)]
        for index, row in enumerate(view.rows, 1)
    ]
    cards = []
    for lane, runner in enumerate(view.runners, 1):
        notes = [f"{runner.energy} energy saved"] if runner.energy else []
        if runner.dipped:
            notes.append("dip played")
        hand = ", ".join(NAMES[card] for card in runner.hand or ())
        cards.append([names[lane], str(runner.cards_left), "; ".join(filter(None, [hand, *notes]))])
    return [
        Table("Track positions", ["Row", "Inside to outside"], rows),
        Table("Cards left", ["Runner", "Cards", "In hand, and in effect"], cards),
    ]


def places_at_marks(race: Race, lane: Lane) -> list[PlaceAtMark]:
    found = []
    for record, mark in zip(race.turns[:-1], marks_of(race.start.game), strict=False):
        places = positions(record)
        found.append(PlaceAtMark(record.turn, mark, places[lane], list(places.values()).count(places[lane]) > 1))
    return found


def split_table(race: Race) -> Table | None:
    if not race.turns:
        return None
    names, splits = names_throughout(race), [positions(record) for record in race.turns]
    marks = [f"{mark} m" for mark in marks_of(race.start.game)[: len(splits)]]
    rows = [[names[lane], *(place_text(split, lane) for split in splits)] for lane in splits[-1]]
    return Table("Position at each distance", ["Runner", *marks], rows)


def placing(race: Race, record: Turn) -> Placing:
    view, places, rows = view_after(race, record), positions(record), []
    for lane in places:
        left = str(view.runners[lane - 1].cards_left)
        rows.append((place_text(places, lane), lane, f"{left}, boxed" if lane in view.boxed else left))
    return Placing("Cards left", rows)


def track(record: Turn) -> Track:
    rows = record.position["rows"]
    cells = [[row[out] if out < len(row) else None for row in reversed(rows)] for out in range(max(map(len, rows)))]
    return Track("The track, running to the right, with the inside rail at the top", cells)


def unknown_hands(race: Race) -> dict[Lane, list[str]]:
    hands = {}
    for lane, runner in enumerate(view_after(race, race.latest).runners, 1):
        size = runner.cards_left + len(runner.spent)
        shown = in_deck_order(runner.spent + (runner.returned if runner.hand is None else runner.hand))
        known = DECK[:size] if race.rulings(1)["selection"] == "first-n" or size == len(DECK) else shown
        hands[lane] = [NAMES[card] for card in known] + ["?"] * (size - len(known))
    return hands

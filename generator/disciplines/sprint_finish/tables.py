"""Sprint Finish's positions and splits. The game has no times, so a split is a position."""

import msgspec

from engine.game import Lane, Lanes, Rows
from engine.sprint_finish.game import MARKS
from engine.sprint_finish.moves import box
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import Position
from generator.club.race import Race
from generator.club.records import Start, Turn
from generator.disciplines.discipline import Names, Placing, Table, Track, names_throughout, place_text
from generator.disciplines.sprint_finish.notation import NAMES


def distance_of(game_id: str) -> int:
    return int(game_id.removesuffix("m"))


def marks_of(game_id: str) -> tuple[int, ...]:
    return MARKS[distance_of(game_id)]


def rows_of(record: Turn) -> Rows:
    rows: Rows = record.position["rows"]
    return rows


def boxed_after(race: Race, record: Start | Turn) -> Lanes:
    """A record has them by its own turn's ruling, which the GM may since have changed."""
    if not (race.notices and record.next):
        return tuple(record.position["boxed"])
    rulings, rows = msgspec.convert(race.rulings(record.position["turn"]), Rulings), record.position["rows"]
    return tuple(lane for index, row in enumerate(rows) for lane in row if box(rulings, rows, index, lane))


def positions(record: Turn) -> dict[Lane, int]:
    """Runners in one row share a position until the finish, where dips and rulings can part them."""
    if record.places:
        return record.places
    found: dict[Lane, int] = {}
    for row in rows_of(record):
        found |= dict.fromkeys(row, len(found) + 1)
    return found


def position_tables(view: Position, names: Names) -> list[Table]:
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


def split_table(race: Race) -> Table | None:
    if not race.turns:
        return None
    names, splits = names_throughout(race), [positions(record) for record in race.turns]
    marks = [f"{mark} m" for mark in marks_of(race.start.game)[: len(splits)]]
    rows = [[names[lane], *(place_text(split, lane) for split in splits)] for lane in splits[-1]]
    return Table("Position at each distance", ["Runner", *marks], rows)


def placing(record: Turn, view: Position) -> Placing:
    places, rows = positions(record), []
    for lane in places:
        left = str(view.runners[lane - 1].cards_left)
        rows.append((place_text(places, lane), lane, f"{left}, boxed" if lane in view.boxed else left))
    return Placing("Cards left", rows)


def track(rows: Rows) -> Track:
    cells = [[row[out] if out < len(row) else None for row in reversed(rows)] for out in range(max(map(len, rows)))]
    return Track("The track, running to the right, with the inside rail at the top", cells)

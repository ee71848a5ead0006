"""Rows of runners: in a record, as places, and as a GM types them."""

from collections.abc import Callable, Mapping

from engine.game import Lane, Rows
from generator.club.records import Start, Turn
from generator.english import listed
from generator.parsing.yamlfile import Node


def after(record: Start | Turn) -> Rows:
    return tuple(map(tuple, record.position["rows"]))


def row_places(rows: Rows) -> dict[Lane, int]:
    found: dict[Lane, int] = {}
    for row in rows:
        found |= dict.fromkeys(row, len(found) + 1)
    return found


def read(node: Node, lane_of: Callable[[str], Lane], names: Mapping[Lane, str]) -> Rows:
    """From `A / B, C`, a list of `B, C`, or a list of lists. Front to back, and inside to outside."""
    rows = tuple(tuple(name.read(lane_of) for name in row.parts(",")) for row in node.parts("/"))
    placed = [lane for row in rows for lane in row]
    if twice := [names[lane] for lane in names if placed.count(lane) > 1]:
        raise node.refusal(f"these rows have {listed(twice)} twice. Place each runner once.")
    if missing := [names[lane] for lane in names if lane not in placed]:
        raise node.refusal(f"these rows leave out {listed(missing)}. Place every runner.")
    return tuple(row for row in rows if row)

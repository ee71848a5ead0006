"""Reading a sandbox file."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar
from zoneinfo import ZoneInfo

from engine.game import MOST_RUNNERS, Lane, Rows
from generator.club.clubfile import read_stored_name
from generator.club.racefile import read_title
from generator.club.records import Holder, Start
from generator.disciplines import GAMES, read_game
from generator.orders.orderfile import checked_press
from generator.parsing.dates import read_moment
from generator.parsing.text import fold, unknown
from generator.parsing.yamlfile import Node, whole_number
from generator.referee import turn
from generator.refusal import Refusal

T = TypeVar("T")
_KEYS = ("format", "title", "game", "rulings", "numbers", "tactics", "runners", "turns")
_BY_TURN = ("dates", "press", "published", "ruled", "rulings_from")
_OR_A_COMMA = "Correct the number, or put quotes round a value in [brackets] that has a comma in it."


@dataclass(frozen=True)
class Script:
    """A sandbox file, read but not yet played."""

    title: str | None
    start: Start
    turns: list[Node]
    orders: list[dict[Lane, Node]]
    dates: Mapping[int, datetime]
    press: Mapping[int, Mapping[Lane, str]]
    published: Mapping[int, tuple[Node, Rows]]
    ruled: Mapping[int, Rows]
    rulings_from: Mapping[int, Mapping[str, str]]


def read_script(whole: Node, zone: ZoneInfo, now: datetime | None = None) -> Script:
    typed = whole.document("sandbox", (*_KEYS, "npcs", *_BY_TURN), required=("game", "runners"))
    game = typed["game"].read(read_game)
    discipline, names = GAMES[game], _read_runners(typed["runners"])

    def lane_of(name: str) -> Lane:
        for lane, known in names.items():
            if fold(known) == fold(name):
                return lane
        raise unknown("runner", name, names.values())

    npcs = {item.read(lane_of) for item in typed["npcs"].parts(",")} if "npcs" in typed else set()
    start = turn.opening(
        game,
        [Holder(name, None if lane in npcs else f"lane-{lane}") for lane, name in names.items()],
        discipline.read_rulings(typed["rulings"]) if "rulings" in typed else {},
        discipline.read_tactics(typed["tactics"]) if "tactics" in typed else (),
        discipline.sheet.read(typed["numbers"]) if "numbers" in typed else {},
    )
    turns = _read_turns(typed["turns"]) if "turns" in typed else []

    def by_turn(key: str, convert: Callable[[Node], T], ahead: int = 0) -> dict[int, T]:
        numbered = _numbered(typed[key]) if key in typed else {}
        for number, node in numbered.items():
            if not 1 <= number <= len(turns) + ahead:
                raise node.refusal(f"`{key}` names turn {number}, but `turns` has {len(turns)}. {_OR_A_COMMA}")
        return {number: convert(node) for number, node in sorted(numbered.items()) if not node.empty}

    def rows(node: Node) -> Rows:
        return discipline.read_rows(node, lane_of, names)

    def press(node: Node) -> dict[Lane, str]:
        return {lane: said.read(checked_press) for lane, said in node.keyed(lane_of).items() if not said.empty}

    return Script(
        title=typed["title"].read(read_title) if "title" in typed else None,
        start=start,
        turns=turns,
        orders=[_turn_orders(number, node, lane_of) for number, node in enumerate(turns, 1)],
        dates=_in_order(by_turn("dates", lambda node: node), zone, now),
        press=by_turn("press", press),
        published=by_turn("published", lambda node: (node, rows(node))),
        ruled=by_turn("ruled", rows),
        rulings_from=by_turn("rulings_from", discipline.read_rulings, ahead=1),
    )


def _read_runners(node: Node) -> dict[Lane, str]:
    names: dict[str, str] = {}
    for item in node.parts(","):
        name = item.read(read_stored_name)
        if fold(name) in names:
            raise item.refusal(f"{name} is listed twice. Give each runner a name of their own.")
        names[fold(name)] = name
    if not 1 <= len(names) <= MOST_RUNNERS:
        raise node.refusal(f"a race has 1 to {MOST_RUNNERS} runners, not {len(names)}. List them in lane order.")
    return dict(enumerate(names.values(), 1))


def _numbered(node: Node) -> dict[int, Node]:
    if isinstance(node.value, list):
        return dict(enumerate(node.value, 1))
    return node.keyed(lambda key: whole_number(re.sub(r"^turn ?", "", fold(key))))


def _read_turns(node: Node) -> list[Node]:
    numbered = _numbered(node)
    for number in range(1, len(numbered) + 1):
        if number not in numbered:
            raise node.refusal(f"turn {number} is missing. For a turn with no orders, write `{number}: {{}}`.")
    return [numbered[number] for number in sorted(numbered)]


def _turn_orders(number: int, node: Node, lane_of: Callable[[str], Lane]) -> dict[Lane, Node]:
    try:
        return node.keyed(lane_of)
    except Refusal as refusal:
        raise Refusal(f"turn {number}: {refusal.reason}", refusal.file, refusal.line) from None


def _in_order(typed: Mapping[int, Node], zone: ZoneInfo, now: datetime | None) -> dict[int, datetime]:
    dates: dict[int, datetime] = {}
    for number, node in typed.items():
        moment = node.read(lambda text: read_moment(text, zone))
        if now and moment.astimezone(zone).date() > now.astimezone(zone).date():
            raise node.refusal(f"turn {number} is dated in the future. Give the day that it was played.")
        if dates and moment.astimezone(zone).date() < next(reversed(dates.values())).astimezone(zone).date():
            raise node.refusal(f"turn {number} is dated before an earlier turn. Check the years.")
        dates[number] = min(moment, now or moment)
    return dates

"""Sprint Finish worked out for its page: the field after each turn, the position chart, the splits and the cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain

from engine.game import Event, Lane, Lanes, Rows
from engine.sprint_finish import events as e
from engine.sprint_finish.numbers import Numbers
from engine.sprint_finish.state import Position
from generator.club.race import Race
from generator.disciplines.discipline import events_of
from generator.disciplines.display import Figures, Names
from generator.disciplines.sprint_finish import track
from generator.disciplines.sprint_finish.notation import NAMES, read_hand
from generator.disciplines.sprint_finish.tables import boxed_after, distance_of, marks_of, positions, view_after
from generator.disciplines.sprint_finish.wording import sentence, working
from generator.english import counted, listed

CHART_LEFT, CHART_STEP, CHART_TOP, CHART_ROW = 5, 13, 40, 32
"""Across is in hundredths of the chart's width, so that it fits any screen. Down is in pixels."""

Step = tuple[str, Lane | str, str, str, str]
"""One event: its sentence, whom it is about, the rows if they moved, a mark for the replay, and the sum."""


@dataclass(slots=True)
class Scene:
    """The field at one mark."""

    mark: int
    metres: int
    rows: Rows
    boxed: Lanes
    shot: track.Shot

    @property
    def where(self) -> str:
        return track.whereabouts(self.metres)

    @property
    def code(self) -> str:
        return rows_code(self.rows)

    @property
    def spots(self) -> Iterable[tuple[Lane, track.Point]]:
        return zip(chain(*self.rows), self.shot.spots, strict=True)

    @property
    def boxes(self) -> list[tuple[track.Point, int]]:
        """Where each boxed runner is, and the way that they face."""
        places = [list(chain(*self.rows)).index(lane) for lane in self.boxed]
        return [(self.shot.spots[place], self.shot.headings[place]) for place in places]


@dataclass(slots=True)
class Chart:
    height: int
    marks: list[tuple[int, int]]
    markers: list[tuple[Lane, int, int]]
    lines: dict[Lane, str]
    level: str
    """A path joining runners who share a position."""


@dataclass(slots=True)
class Drawing:
    oval: dict[str, str]
    marks: tuple[int, ...]
    scenes: list[Scene]
    """The start, then one after each turn."""
    stage: Scene
    """The last of them, framed for the replay."""
    steps: list[list[Step]]
    leaders: list[str]
    grouped: str
    """The rows that the choice of cards gave, before any ruling."""
    chart: Chart
    splits: dict[Lane, list[tuple[int, bool, int]]]
    """Leader first. At each mark: the position, whether it is shared, and the places gained."""
    cards: dict[Lane, list[str]]
    hands: dict[Lane, str]
    """What each holds, or at the finish what each never played."""
    finish: dict[Lane, str]


_MARKS: dict[type[Event], str] = {e.Boxed: "boxed", e.Finished: "result"}
_HOW = {"dip": "on the dip", "outside-dip": "dipped", "dead-heat": "dead heat", "inside": "on the inside"}


def scene(metres: int, mark: int, rows: Rows, boxed: Lanes, window: track.Point = track.STILL) -> Scene:
    return Scene(mark, metres, rows, boxed, track.shot(metres, tuple(map(len, rows)), window))


def rows_code(rows: Rows) -> str:
    return "/".join([_row_code(tuple(row)) for row in rows])


@lru_cache(maxsize=4096)
def _row_code(row: Lanes) -> str:
    return "".join(map(str, row))


def figures(race: Race, numbers: Numbers) -> Figures:
    view, events = view_after(race, race.latest), [events_of(record, e) for record in race.turns]
    distance, marks = distance_of(race.start.game), marks_of(race.start.game)
    scenes = [
        scene(track.past_finish(distance, mark), mark, record.position["rows"], boxed_after(race, record))
        for mark, record in zip((0, *marks), race.history, strict=False)
    ]
    steps = [_steps(numbers, happened, race.names(turn)) for turn, happened in enumerate(events, 1)]
    splits = [positions(record) for record in race.turns]
    cards: dict[Lane, list[str]] = {lane: [] for lane in race.names()}
    choices = []
    for record in race.turns[1:]:
        for play in record.plays:
            order = play.order or ""
            cards[play.lane].append("No move" if play.by == "missed" else order)
            if order != "Pass":
                choices.append((record.turn, play.lane, _card_spent(order)))
    finish = {
        lane: _HOW.get(event.how, "")
        for event in (events[-1] if race.finished else ())
        if isinstance(event, e.Finished)
        for lane in event.lanes
    }
    last = scenes[-1]
    drawing = Drawing(
        oval=track.OVAL,
        marks=marks,
        scenes=scenes,
        stage=scene(last.metres, last.mark, last.rows, last.boxed, track.STAGE),
        steps=steps,
        leaders=[listed(race.names(turn)[lane] for lane in one.rows[0]) for turn, one in enumerate(scenes[1:], 1)],
        grouped=rows_code(tuple(one.lanes for turn in events[:1] for one in turn if isinstance(one, e.Grouped))),
        chart=_chart(marks, splits, len(cards)),
        splits=_splits(splits),
        cards=cards,
        hands=_hands(race, view, choices),
        finish=finish,
    )
    accounts = [[step[0] for step in turn] for turn in steps]
    return Figures(accounts, _spreadsheet(race, marks, splits), {}, choices, drawing)


def _steps(numbers: Numbers, events: Sequence[Event], names: Names) -> list[Step]:
    return [
        (
            sentence(numbers, event, names),
            "".join(map(str, event.lanes)) if isinstance(event, e.Grouped | e.Finished) else getattr(event, "lane", ""),
            rows_code(rows) if (rows := getattr(event, "rows", None)) else "",
            _MARKS.get(type(event), ""),
            working(event) if isinstance(event, e.Overtook) else "",
        )
        for event in events
    ]


@cache
def _card_spent(order: str) -> str:
    return next(name for name in NAMES.values() if order.startswith(name))


def _hands(race: Race, view: Position, choices: Sequence[tuple[int, Lane, str]]) -> dict[Lane, str]:
    chosen = {play.lane: play.order for record in race.turns[:1] for play in race.plays(record)}
    played = {(lane, card) for _, lane, card in choices} if race.finished else set()
    hands = {}
    for lane, runner in enumerate(view.runners, 1):
        hand = runner.hand
        if hand is None and (revealed := chosen.get(lane)):
            hand = tuple(card for card in read_hand(revealed).cards if card not in runner.spent)
        if hand is None and runner.cards_left:
            hands[lane] = counted(runner.cards_left, "unrevealed card" if race.over else "secret card")
        else:
            hands[lane] = ", ".join([NAMES[card] for card in hand or () if (lane, NAMES[card]) not in played]) or "none"
    return hands


def _chart(marks: Sequence[int], splits: Sequence[dict[Lane, int]], runners: int) -> Chart:
    """Each runner has a line of the chart to itself, so level runners are joined by a bar and none is hidden."""
    points: dict[Lane, list[str]] = {lane: [] for lane in range(1, runners + 1)}
    markers, level = [], []
    for column, split in enumerate(splits):
        x = CHART_LEFT + CHART_STEP * column
        for slot, (lane, position) in enumerate(split.items()):
            y = CHART_TOP + CHART_ROW * slot
            markers.append((lane, x, y))
            points[lane].append(f"{x},{y}")
            if position <= slot:
                level.append(f"M{x} {y - CHART_ROW}v{CHART_ROW}")
    return Chart(
        height=CHART_TOP + CHART_ROW * runners - CHART_ROW // 2,
        marks=[(CHART_LEFT + CHART_STEP * column, mark) for column, mark in enumerate(marks)],
        markers=markers,
        lines={lane: " ".join(line) for lane, line in points.items()},
        level="".join(level),
    )


def _splits(splits: Sequence[dict[Lane, int]]) -> dict[Lane, list[tuple[int, bool, int]]]:
    rows: dict[Lane, list[tuple[int, bool, int]]] = {lane: [] for lane in (splits[-1] if splits else ())}
    for before, split in zip([*splits[:1], *splits], splits, strict=False):
        shared = list(split.values())
        for lane, position in split.items():
            rows[lane].append((position, shared.count(position) > 1, before[lane] - position))
    return rows


def _spreadsheet(race: Race, marks: Sequence[int], splits: Sequence[dict[Lane, int]]) -> list[list[object]]:
    rows: list[list[object]] = [["lane", *(f"position at {mark} m" for mark in marks[: len(splits)])]]
    for lane in splits[-1] if splits else race.names():
        rows.append([lane, *[split[lane] for split in splits]])
    return rows

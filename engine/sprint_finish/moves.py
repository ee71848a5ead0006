"""Boxing, overtaking and moving alongside (rules 4, 5.1 and 5.2)."""

from engine.game import Event, Lane, Lanes, Rows, value
from engine.sprint_finish.cards import STRENGTH, Card
from engine.sprint_finish.events import Boxed, Effort, Hurdle, MovedAlongside, Overtook, StayedInFront, WentClear
from engine.sprint_finish.rulings import Rulings


@value
class Guards:
    """Who played Hold Line and Increase Pace this turn, and what each card costs an Overtake."""

    holders: Lanes
    pacers: Lanes
    hold_line_cost: int
    pace_cost: int

    def cost(self, holders: Lanes, pacers: Lanes) -> int:
        """Two holders count as one, and so do two pacers (rules 5.3 and 5.4)."""
        return (self.hold_line_cost if holders else 0) + (self.pace_cost if pacers else 0)


def row_of(rows: Rows, lane: Lane) -> int:
    for index, row in enumerate(rows):
        if lane in row:
            return index
    raise LookupError(lane)


def box(rulings: Rulings, rows: Rows, index: int, lane: Lane) -> tuple[Lane, Lane] | None:
    """The runners ahead of and outside one who is boxed in row `index`."""
    row = rows[index]
    if index == 0 or row[-1] == lane:
        return None
    place, ahead = row.index(lane), rows[index - 1]
    if place >= (1 if rulings.boxed == "rail" else len(ahead)):
        return None
    return ahead[place], row[place + 1]


def move(
    rulings: Rulings, rows: Rows, guards: Guards, lane: Lane, card: Card, energy: int
) -> tuple[Rows, tuple[Event, ...]]:
    """Play an Overtake or a Move Alongside on the position as it stands."""
    index, printed = row_of(rows, lane), STRENGTH[card]
    if boxed_by := box(rulings, rows, index, lane):
        if printed or rulings.boxed_stops == "all-moves":
            return rows, (Boxed(lane, *boxed_by, stopped=True),)
        rows, event = _alongside(rows, index, lane, None)
        return rows, (Boxed(lane, *boxed_by, stopped=False), event)
    if printed + energy == 0:
        rows, event = _alongside(rows, index, lane, None)
        return rows, (event,)
    own = _hurdle(rulings, guards, rows[index])
    pacers = guards.pacers if rulings.increase_pace == "field" else own.pacers
    effort = Effort(printed, energy, own.holders, pacers, printed + energy - guards.cost(own.holders, pacers))
    if effort.strength <= 0:
        rows, event = _alongside(rows, index, lane, effort)
    else:
        rows, event = _overtake(rulings, rows, guards, index, lane, effort)
    return rows, (event,)


def _alongside(rows: Rows, index: int, lane: Lane, effort: Effort | None) -> tuple[Rows, Event]:
    if index == 0:
        return rows, StayedInFront(lane, effort)
    after = _placed(rows, index, lane, index - 1, joins=True)
    return after, MovedAlongside(lane, effort, rows[index - 1], after)


def _overtake(
    rulings: Rulings, rows: Rows, guards: Guards, index: int, lane: Lane, effort: Effort
) -> tuple[Rows, Event]:
    if index == 0:
        if len(rows[0]) == 1:
            return rows, StayedInFront(lane, effort)
        after = _placed(rows, 0, lane, 0, joins=False)
        return after, WentClear(lane, effort, after[1], after)
    strength, reached, stopped_by = effort.strength, index, None
    passed: list[Hurdle] = []
    while strength and reached and not stopped_by:
        reached -= 1
        hurdle = _hurdle(rulings, guards, rows[reached])
        if hurdle.cost > strength:
            stopped_by = hurdle
        else:
            strength -= hurdle.cost
            passed.append(hurdle)
    after = _placed(rows, index, lane, reached, joins=stopped_by is not None)
    return after, Overtook(lane, effort, tuple(passed), stopped_by, after)


def _hurdle(rulings: Rulings, guards: Guards, row: Lanes) -> Hurdle:
    holders = tuple([lane for lane in guards.holders if lane in row])
    pacers = tuple([lane for lane in guards.pacers if lane in row]) if rulings.increase_pace == "leader" else ()
    cost = 1 if rulings.overtake_unit == "row" else len(row)
    return Hurdle(row, cost + guards.cost(holders, pacers), holders, pacers)


def _placed(rows: Rows, index: int, lane: Lane, target: int, *, joins: bool) -> Rows:
    """Take a runner from row `index` to the outside of row `target`, or to a new row in front of it."""
    after = list(rows)
    after[index] = tuple([other for other in rows[index] if other != lane])
    if joins:
        after[target] += (lane,)
    else:
        after.insert(target, (lane,))
    return tuple([row for row in after if row])

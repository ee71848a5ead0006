"""What must hold in every legal race, under every ruling."""

import ast
import sys
from itertools import product
from pathlib import Path

import msgspec
from hypothesis import given

import engine
from engine.hundred_metres import orders as sprint
from engine.hundred_metres.events import RanBlock
from engine.sprint_finish.cards import DECK, Card, Choose, Pass, Play
from generator.disciplines.discipline import stored
from tests.support.races import races

CARD_ORDERS = [
    Pass(),
    *(Choose(DECK[:size]) for size in range(11)),
    Choose((Card.DIP, Card.JOKER)),
    Choose((Card.DIP, Card.DIP)),
    *(Play(*parts) for parts in product(DECK, (False, True), (None, *DECK))),
]
SPRINT_ORDERS = [
    sprint.Relax(),
    sprint.Respond(),
    *map(sprint.Pick, range(-1, 38)),
    *(kind(mark) for kind in (sprint.Burst, sprint.Reserve) for mark in range(25, 111, 5)),
    *map(sprint.Proposed, ("Late Kick", "Coast", "Unheard Of")),
]


@given(races(("800m", "1500m")))
def test_no_runner_or_card_appears_or_vanishes(race):
    chosen = [sorted(runner.hand) for runner in race.steps[0].after.runners]
    for step in race.steps:
        assert sorted(lane for row in step.after.rows for lane in row) == list(range(1, race.runners + 1))
        assert all(step.after.rows)
        assert [sorted(runner.hand + runner.spent) for runner in step.after.runners] == chosen
    assert len(race.steps) == 8


@given(races())
def test_everyone_not_disqualified_is_placed_by_competition_ranking(race):
    end = race.steps[-1].after
    places = race.game.places(end)
    assert sorted([*places, *getattr(end, "disqualified", ())]) == list(range(1, race.runners + 1))
    assert all(place == 1 + sum(other < place for other in places.values()) for place in places.values())
    assert all(race.game.places(step.before) == {} for step in race.steps)


@given(races())
def test_the_order_in_which_orders_arrive_changes_nothing(race):
    for step in race.steps:
        assert race.game.resolve(step.before, dict(reversed(step.orders.items()))) == (step.after, step.events)


@given(races())
def test_a_missed_move_is_the_default_order(race):
    for step in race.steps:
        defaults = dict.fromkeys(race.game.to_move(step.before), race.game.default_order(step.before))
        assert race.game.resolve(step.before, defaults | step.orders) == (step.after, step.events)


@given(races())
def test_legal_orders_and_objection_agree(race):
    candidates = SPRINT_ORDERS if race.game_id == "100m" else CARD_ORDERS
    for state in [*(step.before for step in race.steps), race.steps[-1].after]:
        for lane in {1, race.runners}:
            legal = set(race.game.legal_orders(state, lane))
            unopposed = {order for order in [*candidates, *legal] if not race.game.objection(state, lane, order)}
            assert unopposed == legal


@given(races())
def test_the_public_facts_allow_every_legal_order_and_a_runners_own_view_no_other(race):
    for step in race.steps[1:]:
        for lane in race.game.to_move(step.before):
            legal = race.game.legal_orders(step.before, lane)
            assert set(legal) <= set(race.game.possible_orders(race.game.view(step.before, None), lane))
            assert legal == race.game.possible_orders(race.game.view(step.before, lane), lane)


@given(races())
def test_every_legal_orders_spelling_reads_back(race):
    for step in race.steps:
        name = race.game.turn_name(step.before)
        for order in [*race.game.legal_orders(step.before, 1)[:40], *step.orders.values()]:
            assert race.discipline.notation.read_order(race.game, name, race.discipline.notation.spell(order)) == order


@given(races())
def test_events_and_views_read_back_from_json(race):
    for step in race.steps:
        view = race.game.view(step.after, None)
        assert race.discipline.view(stored(view)) == view
        assert [msgspec.convert(stored(event), type(event)) for event in step.events] == list(step.events)


@given(races(("100m",)))
def test_the_blocks_shown_add_up_to_the_times(race):
    last = race.steps[-1]
    for lane in last.after.running:
        pace, time = last.before.runners[lane - 1].pace, last.before.runners[lane - 1].times[-1]
        for block in [event for event in last.events if isinstance(event, RanBlock) and event.lane == lane]:
            pace += sum(change for _, change in block.changes)
            time += pace
            assert (block.pace, block.time) == (pace, time)
        assert time == last.after.runners[lane - 1].times[7]
        assert type(time) is int


def test_the_engine_uses_no_library_file_clock_or_chance():
    imported = set()
    for path in Path(engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
                imported |= {name.partition(".")[0] for name in names}
    assert imported - sys.stdlib_module_names == {"engine"}
    assert not imported & {"random", "secrets", "os", "pathlib", "io", "time", "datetime"}

from dataclasses import fields, replace

import pytest

from engine.sprint_finish.cards import Card
from generator.disciplines import GAMES
from generator.disciplines.labkit import Seat, Strategy
from generator.lab.conditions import read_conditions
from generator.lab.field import Field

EVERY_RULING = [
    (game, f"{name}={value}")
    for game in ("1500m", "100m")
    for name, values in GAMES[game].rulings.items()
    for value in values[1:]
]


def field_of(game, *rulings, field="mixed"):
    return Field(read_conditions(game, rulings, None, [field], 8, 1))


def races(field, count):
    return [(race, field.line_up(race), field.run(race, field.line_up(race))) for race in range(count)]


@pytest.mark.parametrize(("game", "ruling"), EVERY_RULING)
def test_every_strategy_gives_only_legal_orders(game, ruling):
    field = field_of(game, ruling)
    for _, _, played in races(field, 20):
        for step in played.steps:
            assert not any(field.game.objection(step.before, lane, order) for lane, order in step.orders.items())


def test_a_strategy_is_shown_its_own_view_and_legal_orders_and_nothing_else():
    field, seats = field_of("1500m"), []
    kicker = field.lab_kit.strategies["kicker"].choose
    field.lab_kit = replace(
        field.lab_kit, strategies={"spy": Strategy("", lambda seat: seats.append(seat) or kicker(seat))}
    )
    played = field.run(0, dict.fromkeys(range(1, 9), "spy"))
    assert [one.name for one in fields(Seat)] == ["rulings", "numbers", "view", "lane", "legal", "draw"]
    assert len(seats) == 64
    for seat in seats:
        state = played.steps[seat.view.turn - 1].before
        assert seat.view == field.game.view(state, seat.lane)
        assert seat.legal == field.game.legal_orders(state, seat.lane)
        assert [lane for lane, seen in enumerate(seat.view.runners, 1) if seen.hand is not None] == [seat.lane]


@pytest.mark.parametrize(("hands", "swayed"), [("secret", False), ("open", True)])
def test_rivals_hands_sway_an_order_only_when_they_are_open(hands, swayed):
    field, differed = field_of("1500m", f"hands={hands}"), False
    for race, line_up, played in races(field, 25):
        for state, orders, _ in played.steps[1:]:
            dips = [replace(runner, hand=(Card.DIP,) * len(runner.hand)) for runner in state.runners]
            for lane, order in orders.items():
                other = replace(state, runners=(*dips[: lane - 1], state.runners[lane - 1], *dips[lane:]))
                differed |= field.order(race, other, lane, line_up[lane]) != order
    assert differed == swayed


def test_every_lane_draws_every_strategy_about_equally():
    field = field_of("1500m")
    line_ups = [field.line_up(race) for race in range(800)]
    for lane in range(1, 9):
        for strategy in ("front-runner", "charger", "kicker", "random"):
            assert 160 < sum(line_up[lane] == strategy for line_up in line_ups) < 240


@pytest.mark.parametrize("strategy", ["flier", "closer", "stalker"])
def test_a_sprinters_strategy_mixes_its_picks(strategy):
    outright = [
        list(played.places.values()).count(1) == 1 for _, _, played in races(field_of("100m", field=strategy), 60)
    ]
    assert sum(outright) > 40


@pytest.mark.parametrize("strategy", ["front-runner", "charger", "kicker"])
def test_a_named_strategy_beats_random_play(strategy):
    wins = {strategy: 0, "random": 0}
    for _, line_up, played in races(field_of("1500m", field=f"{strategy},random"), 80):
        for lane, win in played.wins.items():
            wins[line_up[lane]] += win
    assert wins[strategy] > 2 * wins["random"]

"""The words that the build gives to the Play page."""

from itertools import product

import pytest

from engine.game import ruling_choices
from engine.hundred_metres.rulings import Rulings as HundredRulings
from engine.sprint_finish.rulings import Rulings as SprintRulings
from generator.disciplines.hundred_metres import offers as hundred_offers
from generator.disciplines.hundred_metres import practice as hundred
from generator.disciplines.sprint_finish import practice as sprint


@pytest.mark.parametrize(
    ("game", "hints", "rulings"),
    [(sprint, sprint.hints, SprintRulings), (hundred, hundred_offers.hints, HundredRulings)],
)
def test_the_changes_for_each_ruling_add_up_to_the_hints_under_any_set_of_them(game, hints, rulings):
    tables, choices = game.practice()["hints"], ruling_choices(rulings)
    assert len(tables) > 1
    for values in product(*choices.values()):
        chosen, merged = dict(zip(choices, values, strict=True)), dict(tables[""])
        for name, value in chosen.items():
            merged |= tables.get(f"{name}={value}", {})
        assert merged == hints(rulings(**chosen))

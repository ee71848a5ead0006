"""The lab's strategies, the API's seats and the browser's rivals, under changed numbers."""

import csv
from random import Random

import pytest

import finishpost
from engine.sprint_finish.cards import Card, Play
from generator.disciplines.labkit import WIN
from generator.disciplines.numbers import typed_numbers
from generator.lab.conditions import read_conditions
from generator.lab.field import Field
from scripts.benchmarks.rivals import champion_among_club_runners, one_step_away
from scripts.browser_rules import browser_rules
from tests.support.programs import program
from tests.support.variants import ALL_CHANGED, SMALL_HANDS, keep, number_options, random_numbers


@pytest.mark.parametrize("game", ALL_CHANGED)
def test_every_strategy_gives_only_legal_orders_under_any_numbers_and_rulings(game):
    for seed in range(150):
        chance = Random(seed)
        choices = read_conditions(game, [], None, [], 8, 1).discipline.rulings
        rulings = [f"{name}={chance.choice(values)}" for name, values in choices.items()]
        field = Field(read_conditions(game, rulings, None, [], 8, seed, typed_numbers(random_numbers(chance, game))))
        for step in field.run(0, field.line_up(0)).steps:
            assert not any(field.game.objection(step.before, lane, order) for lane, order in step.orders.items())


def test_a_strategy_plays_a_card_that_it_keeps_before_a_variant_bars_it():
    field = Field(read_conditions("800m", [], None, ["kicker"], 8, 1, ["overtake_3_until=3"]))
    assert set(field.run(0, field.line_up(0)).steps[2].orders.values()) == {Play(Card.OVERTAKE_3)}


@pytest.mark.parametrize(("game", "races"), [("800m", 8), ("100m", 20)])
def test_a_champion_beats_a_fair_share_among_club_runners_with_a_number_moved_a_step(game, races):
    """A sample, taken together. The benchmark tries every step on its own."""
    program("node")
    with browser_rules() as ask:
        sample = Random(1).sample(list(one_step_away(game)), 3)
        found = [champion_among_club_runners(ask, game, number, races) for number in sample]
    assert sum(sums.share(0, WIN).value for sums in found) / len(found) > 1 / 8


def figures(gm, options):
    file = gm.root.parent / "figures.csv"
    gm(f"simulate {options} --races 40 --processes 1 --replace --csv", file)
    return list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))


def test_the_lab_compares_a_number_on_the_same_draws(gm):
    rows = figures(gm, "100m --against base_pace=0.8")
    (change,) = (row for row in rows if (row["row"], row["arm"]) == ("Winning time", "B less A"))
    assert float(change["value"]) == pytest.approx(-0.7)
    assert change["rulings"].endswith("base_pace=0.8")


def test_the_lab_runs_a_saved_variant_as_it_does_the_same_numbers(gm):
    keep(gm, "small", SMALL_HANDS)
    rows = figures(gm, "1500m --variant small")
    assert rows == figures(gm, "1500m --number most_cards=5 --number energy_saved=2 --ruling refresh=all")
    assert max(int(row["row"]) for row in rows if row["measure"] == "Wins by hand size") == 5


@pytest.mark.parametrize("game", ALL_CHANGED)
def test_the_labs_page_and_a_practice_race_can_be_had_with_every_number_changed(gm, game):
    against = number_options(ALL_CHANGED[game]).replace("--number", "--against")
    gm(f"simulate {game} {against} --races 40 --processes 1 --html", gm.root.parent / "lab")
    page = (gm.root.parent / "lab/index.html").read_text(encoding="utf-8")
    assert all(words in page for words in ("in place of", "a variant of a game by", "Races that the variant changes"))
    said = gm(f"play {game} {number_options(ALL_CHANGED[game])} --seed 1", stdin="99\n")
    assert "A variant of a game by John Walker" in said
    assert ("0 to 14" if game == "100m" else "at most 6 cards") in " ".join(said.split())


def test_a_seat_has_every_number_and_only_the_orders_that_they_allow():
    seats = []

    def highest(seat):
        seats.append(seat)
        return seat.legal[-1]

    finishpost.simulate("100m", races=1, field=[highest], numbers={"highest_start": 3, "slow_start": 0.003 * 3})
    assert seats[0].legal == ("0", "1", "2", "3")
    assert seats[0].numbers.items() >= {"highest_start": 3, "slow_start": 0.009, "relax_gain": 0.01}.items()


@pytest.mark.parametrize("numbers", [{"slow_start": 0.0155}, {"slow_start": None}, {"highest_start": True}, ["a=1"]])
def test_the_api_refuses_a_bad_number(numbers):
    with pytest.raises(finishpost.Error, match=r"slow_start is from 0 to 0\.1|from 1 to 20|`numbers` must be"):
        finishpost.simulate("100m", races=1, numbers=numbers)

"""A sheet's numbers as people type them."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from generator.disciplines import DISCIPLINES, GAMES
from tests.support.gm import GM


@pytest.fixture
def sandbox(tmp_path):
    def run(numbers, game="100m", *, refused=False):
        gm, file = GM(tmp_path / "nowhere"), tmp_path / "race.yaml"
        file.write_text(f"game: {game}\nrunners: [Ann, Ben]\nnumbers:{numbers}\n", encoding="utf-8")
        return gm.refused("sandbox", file) if refused else json.loads(gm("sandbox --json", file))["numbers"]

    return run


@pytest.mark.parametrize("discipline", DISCIPLINES, ids=lambda one: one.slug)
def test_the_engine_takes_the_numbers_that_are_declared_and_every_value_allowed_is_exact(discipline):
    assert [field.name for field in fields(discipline.numbers)] == list(discipline.sheet.numbers)
    for name, number in discipline.sheet.numbers.items():
        steps = range(round(number.least / number.step), round(number.most / number.step) + 1)
        values = [number.read(name, f"{step * number.step:.3f}") for step in steps]
        assert number.default in values
        scale = 3000 if number.is_time else 1
        in_engine = [getattr(discipline.engine_numbers(discipline.sheet.values({name: one})), name) for one in values]
        assert in_engine == [step * round(number.step * scale) for step in steps]


def test_every_burst_is_a_whole_number_of_ticks():
    for tenths in range(2, 21, 2):
        numbers = GAMES["100m"].under({"burst_gain": tenths / 10}).numbers
        assert all(numbers.burst_at(mark) * (100 - mark) == tenths * 300 for mark in range(40, 100, 10))


@pytest.mark.parametrize(
    "typed",
    ["0.015", ".015", "0,015", "0·015", "0.0150", "0.015 s", "0.015s", "+0.015", '"0.015"', "15 thousandths", "15ms",
     "fifteen thousandths of a second", "1.5 hundredths", "0.015 seconds", "０.０１５"],
)  # fmt: skip
def test_a_time_is_read_however_it_is_written(sandbox, typed):
    assert sandbox(f"\n  Slow start: {typed}") == {"slow_start": 0.015}


def test_only_what_differs_from_the_sheet_is_kept(sandbox):
    assert sandbox(" {slow_start: 25 thousandths, burst_gain: 1.0, highest_start: twelve}") == {"highest_start": 12}
    assert sandbox("") == {}


@pytest.mark.parametrize(
    ("numbers", "line", "said"),
    [
        ("\n  slow_strat: 0.01", 4, "Did you mean slow_start?"),
        ("\n  most_cards: 6", 4, 'unknown 100 m number "most_cards"'),
        ("\n  relax_gain: 0\n  slow_start: 0.101", 5, "from 0 to 0.1 s, in steps of 0.001"),
        ("\n  slow_start: 0.0155", 4, "in steps of 0.001"),
        ("\n  slow_start: -0.01", 4, "from 0 to 0.1 s"),
        ("\n  slow_start: 15", 4, "Did you mean 0.015?"),
        ("\n  slow_start: .nan", 4, "from 0 to 0.1 s"),
        ("\n  slow_start:", 4, "not empty"),
        (" {slow_start: 0,015}", 3, "Write a point"),
        ("\n  burst_gain: 0.5", 4, "from 0.2 to 2 s, in steps of 0.2"),
        ("\n  highest_start: 7.5", 4, "a whole number from 1 to 20"),
        ("\n  highest_pu: 1,000", 4, "a whole number from 1 to 99"),
        ("\n  slow_start: 0\n  lowest_pu: 35", 5, "1 to 20 above lowest_pu"),
        ("\n  lowest_pu: 5\n  highest_pu: 26\n  slow_start: 0", 5, "1 to 20 above lowest_pu"),
        ("\n  slow_start: 0\n  slow start: 0.01", 5, "given twice"),
        (" [slow_start]", 3, "name: value"),
    ],
)
def test_a_bad_number_is_refused_with_its_line_and_range(sandbox, numbers, line, said):
    refusal = " ".join(sandbox(numbers, refused=True).split())
    assert f"race.yaml, line {line}: " in refusal
    assert said in refusal


def test_the_manual_has_each_numbers_default_and_range():
    manual = (Path(__file__).parents[2] / "docs/variants.md").read_text(encoding="utf-8")
    for discipline in DISCIPLINES:
        for name, one in discipline.sheet.numbers.items():
            assert f"| `{name}` | {one.what} | {one.default} | {one.least} to {one.most} |" in manual

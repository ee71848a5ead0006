"""The numbers on the 100 m's sheet. Each is declared in `numbers.json`, and nowhere else."""

from pathlib import Path

from engine.hundred_metres.numbers import Numbers
from engine.hundred_metres.state import SECOND
from generator.disciplines.numbers import Sheet, Values

# burst_gain goes in steps of 0.2 so that every burst is a whole number of ticks.
SHEET = Sheet.declared_in(Path(__file__).with_suffix(".json"), "100 m")


def span(picks: range) -> str:
    return f"{picks[0]} to {picks[-1]}"


def for_engine(values: Values) -> Numbers:
    return Numbers(
        **{name: round(one * SECOND if SHEET.numbers[name].is_time else one) for name, one in values.items()}
    )

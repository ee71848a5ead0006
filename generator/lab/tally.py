"""Playing a run of races, and keeping only their totals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from engine.game import Lane
from generator.disciplines.labkit import WIN, Measure, Observation, Played, rates
from generator.lab.conditions import Conditions, lab_kit
from generator.lab.field import Field
from generator.lab.sums import Sums

Key = tuple[str, int]
"""A measure, and a row of it."""


@dataclass
class Tally:
    races: int = 0
    sums: dict[Key, Sums] = field(default_factory=dict)

    def merge(self, other: "Tally") -> None:
        self.races += other.races
        for key, sums in other.sums.items():
            self.sums.setdefault(key, Sums(len(sums.seen))).merge(sums)


def measures(conditions: Conditions) -> dict[str, Measure]:
    """The game's own, among those that every game has, in the order of a report."""
    return {
        "changed": rates(
            "Races that the rulings change",
            ["A different winner", "Any place different"],
            "The same race, on the same draws, under A and under B.",
        ),
        "strategy": Measure("Wins by strategy", "Strategy", list(conditions.strategies()).__getitem__),
        **lab_kit(conditions.discipline).measures(conditions.game()),
        "lane": Measure("Wins by lane", "Lane", str),
        "level": rates("Dead heats", ["A dead heat for first", "A dead heat for any place"]),
    }


def tally_races(arms: Sequence[Conditions], races: range) -> Tally:
    """Each race is run under every arm, with the same line-up and draws."""
    fields, strategies = [Field(arm) for arm in arms], list(arms[0].strategies())
    spreads = {key for key, measure in measures(arms[0]).items() if measure.kind == "spread"}
    alike: Counter[tuple[Key, tuple[int, ...]]] = Counter()
    for race in races:
        line_up = fields[0].line_up(race)
        runs = [one.run(race, line_up) for one in fields]
        seen: list[Iterable[Observation]] = [
            chain(one.lab_kit.observe(one.game, played, one.draw(race)), _observe(played, line_up, strategies))
            for one, played in zip(fields, runs, strict=True)
        ]
        if len(runs) > 1:
            seen[0] = chain(seen[0], _compare(*runs))
        alike.update(_summed(seen, spreads))
    tally = Tally(len(races), {key: Sums(len(arms)) for key in {key for key, _ in alike}})
    for (key, amounts), times in alike.items():
        tally.sums[key].add(amounts, times)
    return tally


def _observe(played: Played, line_up: dict[Lane, str], strategies: list[str]) -> Iterator[Observation]:
    for lane, win in played.wins.items():
        yield "lane", lane, win, 1
        if len(strategies) > 1:
            yield "strategy", strategies.index(line_up[lane]), win, 1
    yield "level", 0, WIN not in played.wins.values(), 1
    yield "level", 1, len(set(played.places.values())) < len(played.places), 1


def _compare(first: Played, second: Played) -> Iterator[Observation]:
    yield "changed", 0, first.wins != second.wins, 1
    yield "changed", 1, first.places != second.places, 1


def _summed(arms: Sequence[Iterable[Observation]], spreads: set[str]) -> list[tuple[Key, tuple[int, ...]]]:
    """One race's amount and count under each arm, for each row that it touches."""
    found: dict[Key, list[int]] = {}
    for arm, observations in enumerate(arms):
        at = 2 * arm
        for measure, row, amount, count in observations:
            amounts = found.get((measure, row))
            if amounts is None:
                amounts = found[measure, row] = [0] * 2 * len(arms)
            amounts[at] += amount
            amounts[at + 1] += count
    for (measure, _), amounts in found.items():
        if measure in spreads:  # A race that fell in this bin under one arm counts against it under the other.
            amounts[1::2] = [1] * len(arms)
    return [(key, tuple(amounts)) for key, amounts in found.items()]

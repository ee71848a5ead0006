"""Running totals for one figure, and its 95% interval.

A figure is one total over another, such as wins over runners. Runners in a race are not independent, since only one
can win, but races are. So the variance is that of a ratio, worked out from each race's own amount and count.
The totals are whole numbers, so they add up the same in any order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt

Z = 1.959964
ENOUGH_RACES = 30
ENOUGH_OUTCOMES = 10


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None
    """None where there are too few races to give one."""


class Sums:
    """A race is added as an amount and a count for each arm: each set of rulings that it was run under."""

    def __init__(self, arms: int) -> None:
        self.races = 0
        self.seen = [0] * arms
        """For each arm, the races in which the count was not zero."""
        self.totals = [0] * 2 * arms
        self.products = [[0] * 2 * arms for _ in self.totals]

    def add(self, race: Sequence[int], times: int = 1) -> None:
        self.races += times
        for index, one in enumerate(race):
            if one:
                self.totals[index] += times * one
                self.products[index] = _added(self.products[index], [times * one * other for other in race])
                self.seen[index // 2] += times * (index % 2)

    def merge(self, other: "Sums") -> None:
        self.races += other.races
        self.seen, self.totals = _added(self.seen, other.seen), _added(self.totals, other.totals)
        self.products = [_added(*rows) for rows in zip(self.products, other.products, strict=True)]

    def count(self, arm: int) -> int:
        return self.totals[2 * arm + 1]

    def share(self, arm: int, unit: int) -> Estimate:
        """Wilson's interval, for the number of independent trials that would give the variance seen."""
        share, variance = self._ratios({arm: 1}, unit)
        races, rarer = self.seen[arm], min(share, 1 - share) * self.count(arm)
        trials = share * (1 - share) / variance if variance else races
        if races < ENOUGH_RACES or rarer < ENOUGH_OUTCOMES:
            trials = min(trials, races)  # So little cannot show its own variance, and a race is at least one trial.
        pull = Z * Z / trials
        middle = (share + pull / 2) / (1 + pull)
        half = sqrt(share * (1 - share) * pull + pull * pull / 4) / (1 + pull)
        return Estimate(share, (max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))))

    def mean(self, signs: dict[int, int], unit: int, *, of_shares: bool) -> Estimate:
        """One arm's figure, or with signs {0: -1, 1: 1} the paired difference of two."""
        value, variance = self._ratios(signs, unit)
        races = min(self.seen[arm] for arm in signs)
        if races < ENOUGH_RACES:
            return Estimate(value, None)
        # Shares that never differed may yet differ rarely, so allow for one more race that went each way.
        half = Z * sqrt(variance + of_shares * 2 / races**2)
        return Estimate(value, (value - half, value + half))

    def _ratios(self, signs: dict[int, int], unit: int) -> tuple[float, float]:
        """A signed sum of the arms' ratios, and its variance by the delta method."""
        value = Fraction(0)
        slopes: dict[int, Fraction] = {}
        for arm, sign in signs.items():
            ratio = Fraction(self.totals[2 * arm], self.count(arm))
            value += sign * ratio
            slopes |= {2 * arm: Fraction(sign, self.count(arm)), 2 * arm + 1: -sign * ratio / self.count(arm)}
        variance = sum(slopes[one] * slopes[other] * self.products[one][other] for one in slopes for other in slopes)
        races = min(self.seen[arm] for arm in signs)
        return float(value / unit), float(variance) / unit**2 * races / max(races - 1, 1)


def _added(one: Sequence[int], other: Sequence[int]) -> list[int]:
    return [mine + theirs for mine, theirs in zip(one, other, strict=True)]

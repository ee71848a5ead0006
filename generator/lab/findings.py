"""A tally worked out into figures, which the table, the CSV and the page all show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from generator.disciplines.labkit import Measure
from generator.english import counted, listed
from generator.lab.conditions import Conditions
from generator.lab.sums import Estimate, Sums
from generator.lab.tally import Tally, measures

HOW_TO_READ = (
    "Wins are the share of such runners who won, and a dead heat shares one win. "
    "Each interval is a 95% one, so about one in twenty misses by chance."
)


@dataclass(frozen=True)
class Row:
    label: str
    counts: Sequence[int]
    estimates: Sequence[Estimate | None]
    """One for each arm, or None where the row never came up."""
    change: Estimate | None
    """The second arm less the first, paired race by race."""


@dataclass(frozen=True)
class Section:
    measure: Measure
    rows: Sequence[Row]

    @property
    def compared(self) -> bool:
        return len(self.rows[0].estimates) > 1

    @property
    def quantity(self) -> str:
        return {"wins": "Wins", "gain": "Gain", "seconds": "Seconds"}.get(self.measure.kind, "Share")

    def number(self, value: float, *, change: bool = False) -> str:
        sign = "+" if change or self.measure.kind == "gain" else ""
        return f"{value:{sign}z.3f}" if self.measure.kind == "seconds" else f"{100 * value:{sign}z.1f}"

    def figure(self, estimate: Estimate | None, *, change: bool = False) -> str:
        if estimate is None:
            return "-"
        percent = not change and self.measure.kind not in ("gain", "seconds")
        return self.number(estimate.value, change=change) + ("%" if percent else "")

    def interval(self, estimate: Estimate | None, *, change: bool = False) -> str:
        if estimate is None:
            return "-"
        if estimate.interval is None:
            return "too few races"
        return " to ".join(self.number(end, change=change) for end in estimate.interval)

    @property
    def finding(self) -> str:
        """The table in a sentence, which claims no more than the intervals allow."""
        if self.compared:
            return self._largest_change()
        known = [(row.label, row.estimates[0]) for row in self.rows if row.estimates[0]]
        if self.measure.kind == "share":
            return " ".join(f"{label}: {self.figure(one)}." for label, one in known)
        if self.measure.kind != "wins" or len(known) < 2:
            return ""
        (label, best), *others = sorted(known, key=lambda pair: -pair[1].value)
        least = best.interval[0] if best.interval else 0
        highest = f"{self.measure.title} are highest for {label}, at {self.figure(best)}."
        if level := [other for other, one in others if not one.interval or one.interval[1] >= least]:
            return f"{highest} These races do not tell it apart from {listed(level, 'or')}."
        return f"{highest} It is clear of all the others."

    def _largest_change(self) -> str:
        changes = [(row, row.change) for row in self.rows if row.change and row.change.interval]
        clear = [(row, one) for row, one in changes if one.interval and one.interval[0] * one.interval[1] > 0]
        if not clear:
            return f"{self.measure.title}: these races show no change beyond chance."
        row, _ = max(clear, key=lambda pair: abs(pair[1].value))
        before, after = map(self.figure, row.estimates)
        change = f"from {before} under A to {after} under B"
        return f"{self.measure.title}: the largest clear change is for {row.label}, {change}."


@dataclass(frozen=True)
class Findings:
    arms: Sequence[Conditions]
    races: int
    asked: int
    sections: Sequence[Section]

    @property
    def title(self) -> str:
        first, last = self.arms[0], self.arms[-1]
        changed = last.changes_from(first)
        question = f"the effect of {listed(changed)}" if changed else "what wins"
        return f"{first.discipline.distances[first.game_id]}: {question}"

    @property
    def headline(self) -> str:
        found = [finding for section in self.sections if (finding := section.finding)]
        changed = self.arms[-1].changes_from(self.arms[0])
        return " ".join([f"Under B: {words}" for words in changed.values()] + found[: len(self.arms)])

    @property
    def summary(self) -> str:
        first = self.arms[0]
        races = f"{self.races:,} race{'' if self.races == 1 else 's'} of {counted(first.runners, 'runner')}"
        stopped = f" Stopped early: {self.asked:,} were asked for." if self.races < self.asked else ""
        return f"{races}, from seed {first.seed}. The field: {listed(first.strategies())}.{stopped}"

    @property
    def advice(self) -> str:
        advice = f"A fair share of wins is {1 / self.arms[0].runners:.1%}. {HOW_TO_READ}"
        if len(self.arms) > 1:
            advice += (
                " The change, B - A, is in percentage points or seconds, and its interval is paired, race by race."
            )
        return advice

    def setting(self) -> dict[str, list[str]]:
        """What was run, as lists under their captions."""
        first, discipline = self.arms[0], self.arms[0].discipline
        habits = first.strategies()
        lists = {
            "The field, from which each lane draws": [
                f"{name} ({first.field.count(name)} in {len(first.field)}): {about}" for name, about in habits.items()
            ]
        }
        for index, arm in enumerate(self.arms):
            kind = "Numbers and rulings" if any(one.numbers for one in self.arms) else "Rulings"
            caption = f"{kind} {'AB'[index]}" if len(self.arms) > 1 else kind
            differing = arm.changes_from(first if index else first.on_the_sheet())
            changed = [f"{typed}: {words}" for typed, words in differing.items()]
            changed += [f"{name}: {about}" for name, about in arm.strategies().items() if about != habits[name]]
            rest = "Otherwise as A." if index else "Otherwise the defaults." if changed else "The defaults."
            lists[caption] = [*changed, rest]
        if first.tactics and discipline.tactics:
            lists["Proposed tactics"] = [f"{one.name}: {discipline.tactics.describe(one)}" for one in first.tactics]
        return lists


def findings(arms: Sequence[Conditions], tally: Tally, asked: int) -> Findings:
    known = measures(arms[0])
    if arms[0].numbers != arms[-1].numbers:
        known["changed"] = replace(known["changed"], title="Races that the variant changes")
    sections = [
        Section(measure, rows)
        for key, measure in known.items()
        if (rows := list(_rows(tally, key, measure, len(arms))))
    ]
    return Findings(arms, tally.races, asked, sections)


def _rows(tally: Tally, key: str, measure: Measure, arms: int) -> Iterator[Row]:
    found = {row: sums for (name, row), sums in tally.sums.items() if name == key}
    if found and measure.kind == "spread":
        found = {row: _of_every_race(found.get(row), tally.races, arms) for row in range(min(found), max(found) + 1)}
    # What compares the arms is counted once, under the first.
    counted_under = range(arms if any(sums.count(arms - 1) for sums in found.values()) else 1)
    for row, sums in sorted(found.items()):
        estimates = [_estimate(sums, arm, measure) if sums.count(arm) else None for arm in counted_under]
        paired = len(estimates) > 1 and all(estimates)
        change = sums.mean({0: -1, 1: 1}, measure.unit, of_shares=measure.kind != "seconds") if paired else None
        yield Row(measure.label(row), [sums.count(arm) for arm in counted_under], estimates, change)


def _of_every_race(in_bin: Sums | None, races: int, arms: int) -> Sums:
    whole = Sums(arms)
    whole.merge(in_bin or Sums(arms))
    whole.add((0, 1) * arms, races - whole.races)
    return whole


def _estimate(sums: Sums, arm: int, measure: Measure) -> Estimate:
    if measure.kind in ("gain", "seconds"):
        return sums.mean({arm: 1}, measure.unit, of_shares=measure.kind == "gain")
    return sums.share(arm, measure.unit)

"""A finished race in one sentence, of which every word is in its record."""

from typing import NamedTuple

from engine.game import Lane
from generator.club.race import Race
from generator.disciplines import discipline_of
from generator.disciplines.display import PlaceAtMark, show_times
from generator.english import listed

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Headline(NamedTuple):
    who: str
    deed: str

    def __str__(self) -> str:
        return f"{self.who} {self.deed}"


def headline(race: Race) -> Headline:
    discipline, names, last = discipline_of(race), race.names(), race.turns[-1]
    winners = [lane for lane, place in race.places.items() if place == 1]
    time = f"in {show_times(discipline.times(race))[winners[0]]} s" if discipline.times else ""
    clauses: list[str] = []
    if len(winners) > 1:
        verb = ["dead-heat for the win", time]
    else:
        verb, clauses = ["wins", discipline.wording.how_won(last), time], _winners_race(race, winners[0])
    if out := [name for lane, name in names.items() if lane not in race.places]:
        clauses.append(f"with {listed(out)} disqualified")
    if last.ruled:
        clauses.append("in a finish that the GM ruled on")
    deed = ", ".join(filter(None, [" ".join(filter(None, verb)), *clauses]))
    return Headline(listed(names[lane] for lane in winners), f"{deed}.")


def _winners_race(race: Race, lane: Lane) -> list[str]:
    """A standby is credited only with what happened from where they took the runner over."""
    *earlier, own = (stint for stint in race.stints if stint.lane == lane)
    marks = discipline_of(race).tables.places_at_marks(race, lane) if len(race.places) > 1 else []
    handed_over_at = max(sum(mark.turn < own.first for mark in marks) - 1, 0)
    clauses = [_course(marks[handed_over_at:], whole=not earlier)] if marks else []
    if earlier:
        clauses.append(f"having taken over from {race.name_of(earlier[-1].holder)} on turn {own.first}")
    return clauses


def _course(marks: list[PlaceAtMark], *, whole: bool) -> str:
    """From where they came: their worst place, unless they were nearly as far back at the last mark."""
    worst = max(marks, key=lambda mark: (mark.place, mark.metres))
    if marks[-1].place > max(worst.place - 2, 1):
        worst = marks[-1]
    in_front = [mark for mark in marks if worst.place == 1 or mark.metres > worst.metres]
    if worst.place > 2 or (worst.place == 2 and len(in_front) < 2):
        return f"from {'equal ' if worst.shared else ''}{_PLACES[worst.place - 1]} at {worst.metres} m"
    leading = "leading or level" if any(mark.shared for mark in in_front) else "leading"
    if worst.place == 2:
        return f"{leading} from {in_front[0].metres} m"
    return f"{leading} at every mark" if whole else ""

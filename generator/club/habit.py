"""The club's deadline habit: a slot every so many weeks, or a list of dates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from generator.english import quoted
from generator.parsing.dates import END_OF_DAY, check_half_of_day, read_moment, split_clock, weekday_of
from generator.parsing.text import fold, with_digits
from generator.parsing.yamlfile import Node
from generator.refusal import Refusal

_A_MONDAY = date(2001, 1, 1)
_WEEKS = re.compile(r"(?:every (?:([1-9]\d?) )?weeks?|weekly|(every fortnight|fortnightly)),? (?:from|starting) (.+)")
_WEEKLY = re.compile(r"(?:(?:every week|every|weekly),? |(?=(?:on )?\w+days ))(.+)")


@dataclass(frozen=True)
class Cycle:
    first: datetime
    """In its own zone, so that adding weeks keeps the time on the clock."""
    weeks: int

    def deadline(self, now: datetime) -> datetime | None:
        """The first slot at least half a period away."""
        period = timedelta(weeks=self.weeks)
        slots = ((self.first + period * n).astimezone(UTC) for n in count(max(0, (now - self.first) // period)))
        return next(slot for slot in slots if slot - now >= period / 2)


@dataclass(frozen=True)
class Diary:
    slots: tuple[datetime, ...]

    def deadline(self, now: datetime) -> datetime | None:
        """The first date at least half a period away, where a date's period is the gap before it."""
        gaps = [later - earlier for earlier, later in pairwise(self.slots)] or [timedelta()]
        periods = zip(self.slots, [gaps[0], *gaps], strict=False)
        return next((slot for slot, period in periods if slot - now >= period / 2), None)


Habit = Cycle | Diary


def read_habit(node: Node, zone: ZoneInfo) -> Habit | None:
    if isinstance(node.value, str):
        return node.read(lambda text: _read_phrase(text, zone))
    slots = {item.read(lambda text: read_moment(text, zone)) for item in node.items()}
    return Diary(tuple(sorted(slots))) if slots else None


def _read_phrase(text: str, zone: ZoneInfo) -> Habit | None:
    phrase = with_digits(fold(text))
    if phrase in ("none", "no"):
        return None
    check_half_of_day(text)
    if match := _WEEKS.fullmatch(phrase):
        return Cycle(read_moment(match[3], zone).astimezone(zone), 2 if match[2] else int(match[1] or 1))
    if match := _WEEKLY.fullmatch(phrase):
        clock, given_zone, rest = split_clock(match[1])
        if (weekday := weekday_of(rest.strip())) is not None and not given_zone:
            return Cycle(datetime.combine(_A_MONDAY + timedelta(days=weekday), clock or END_OF_DAY, zone), 1)
    elif re.search(r"\d{4}", phrase):
        return Diary(tuple(sorted({read_moment(part, zone) for part in _dates_in(phrase)})))
    raise Refusal(
        f'{quoted(text)} is not a deadline habit. Write "every Friday 18:00", '
        '"every 6 weeks from 9 January 2027 18:00", a list of dates, or "none".'
    )


def _dates_in(phrase: str) -> Iterator[str]:
    """A comma parts two dates only once the first has had its year, and its time if that comes next."""
    for group in phrase.split(";"):
        dates: list[list[str]] = []
        has_year = has_clock = False
        for part in filter(str.strip, group.split(",")):
            clock, _, rest = split_clock(part)
            only_clock = clock is not None and not re.search(r"\d", rest)
            if not dates or (has_year and (has_clock or not only_clock)):
                dates.append([])
                has_year = has_clock = False
            dates[-1].append(part.strip())
            has_year, has_clock = has_year or bool(re.search(r"\b\d{4}\b", part)), has_clock or clock is not None
        yield from map(", ".join, dates)

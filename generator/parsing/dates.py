"""Dates as people write them, and in full."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from generator.english import quoted
from generator.parsing.text import fold, nearest
from generator.refusal import Refusal

END_OF_DAY = time(23, 59)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_EXAMPLE = "Write it like 9 January 2027 18:30, with the year in full."
_HALF_A_YEAR = timedelta(days=183)
_CLOCK = re.compile(
    r"(?:(?<=\d)t|(?<![\d.:/-]))(?P<hour>\d{1,2})"
    r"(?:[:.h](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.(?P<fraction>\d{1,9}))?)?(?![\d./])|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?"
    r"(?: ?(?P<utc>z|utc|gmt)\b)?(?: ?(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?![\d-]))?"
)
_NOON = re.compile(r"(?<![a-z])(?P<twelve>(?<![\d.:/-])12(?P<minutes>[:.]00)? ?)?(?P<word>noon|midday|midnight)\b")
_WANTS_A_DAY = re.compile(r"(?:\D*|\d{4} )\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\D*|\D*\d{4} \d\d? ")


def read_zone(text: str) -> ZoneInfo:
    typed = text.strip().replace(" ", "_")
    try:
        if re.fullmatch(r"UTC|[A-Z][a-z]+(/[A-Z][a-z]+(_[A-Z][a-z]+)*)+", typed):
            return ZoneInfo(typed)
    except (ZoneInfoNotFoundError, OSError):
        pass
    # Names such as GMT and EST have no summer time, which people who type them do not expect.
    zones = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
    for zone in zones:
        if fold(typed) == fold(zone):
            return ZoneInfo(zone)
    by_city = {zone.rpartition("/")[2]: zone for zone in reversed(zones) if not zone.startswith("Etc/")}
    city = nearest(typed.rpartition("/")[2], by_city, cutoff=0.8)
    way_out = f"Did you mean {by_city[city]}?" if city else "Give a region and city, such as Europe/London, or UTC."
    raise Refusal(f"unknown time zone {quoted(text)}. {way_out}")


def read_moment(text: str, zone: ZoneInfo, now: datetime | None = None) -> datetime:
    """A moment in UTC. No time means the end of the day. Given `now`, "Friday" and "9 January" are the next."""
    clock, given_zone, rest = split_clock(text)
    if now:
        check_half_of_day(text)
    words = rest.split()
    abbreviation = next((word for word in words if word.upper() in _abbreviations(zone)), None)
    today = now.astimezone(zone) if now else None
    day = _read_day(text, [word for word in words if word != abbreviation], clock or END_OF_DAY, today)
    local = datetime.combine(day, clock or END_OF_DAY, given_zone or zone)
    both = {moment.astimezone(UTC): moment.tzname() for moment in (local, local.replace(fold=1))}
    if local.astimezone(UTC).astimezone(local.tzinfo).time() != local.time():
        raise Refusal(f"{quoted(text)} does not exist in {zone.key}: the clocks go forward then. Choose another time.")
    meant = [moment for moment, name in both.items() if given_zone or abbreviation in (None, fold(name or ""))]
    if not meant:
        raise Refusal(f"{quoted(text)} names a zone that {zone.key} is not in on that day. Leave the zone out.")
    if len(meant) > 1:
        raise Refusal(f"{quoted(text)} comes twice in {zone.key}: the clocks go back then. Choose another time.")
    return meant[0]


def read_past(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    """As `read_moment`, but "yesterday", "Friday" and "9 January" are the last. A day alone is as late as can be."""
    clock, _, rest = split_clock(text)
    words, today = rest.split(), now.astimezone(zone)
    if words in ([], ["today"], ["yesterday"]):
        text = re.sub("yesterday|today", "", fold(text)) + " today"
        since = timedelta(days=1 if words == ["yesterday"] else 0)
    else:
        since = timedelta(days=6) if len(words) == 1 else _HALF_A_YEAR - timedelta(days=1)
    start = (today - since).replace(hour=0, minute=0, second=0, microsecond=0)
    moment = read_moment(text, zone, start)
    if moment.astimezone(zone).date() > today.date() or (clock and moment > now):
        raise Refusal(f"{quoted(text.removesuffix(' today'))} is still to come. Give a time that has gone by.")
    return min(moment, now)


def split_clock(text: str) -> tuple[time | None, tzinfo | None, str]:
    """The time of day, its zone if one follows it, and the other words."""
    folded = _NOON.sub(_noon_in_digits, fold(text[:200]))
    match = _CLOCK.search(folded)
    rest = f"{folded[: match.start()]} {folded[match.end() :]}" if match else folded
    rest = re.sub(r"\b(at|on|the|of|by)\b|(?<=\d)(st|nd|rd|th)\b|[,()]", " ", rest)
    if not match:
        return None, None, rest
    hour = int(match["hour"])
    if match["half"] and 1 <= hour <= 12:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    try:
        microsecond = int((match["fraction"] or "").ljust(6, "0")[:6])
        clock = time(hour, int(match["minute"] or 0), int(match["second"] or 0), microsecond)
    except ValueError:
        raise Refusal(f"{quoted(text)} has no such time of day. {_EXAMPLE}") from None
    if match["sign"]:
        offset = timedelta(hours=int(match["hours"]), minutes=int(match["minutes"] or 0))
        return clock, timezone(offset if match["sign"] == "+" else -offset), rest
    return clock, UTC if match["utc"] else None, rest


def _noon_in_digits(match: re.Match[str]) -> str:
    """The 12 is the hour in "9 January 12 noon", and the day in "January 12 noon"."""
    is_day = match["twelve"] and not match["minutes"] and _WANTS_A_DAY.fullmatch(match.string[: match.start()])
    return ("12" if is_day else "") + (" 23:59" if match["word"] == "midnight" else " 12:00")


def check_half_of_day(text: str) -> None:
    """For a deadline, 6.30 is more likely the evening than the morning, and we do not guess."""
    match = _CLOCK.search(fold(text))
    if match and len(match["hour"]) == 1 and match["hour"] != "0" and not match["half"]:
        raise Refusal(f"{quoted(text)} could be morning or evening. Add am or pm, or write it like 06:30 or 18:30.")


def weekday_of(word: str) -> int | None:
    stem = word.rstrip(".").removesuffix("s")
    return next((index for index, name in enumerate(WEEKDAYS) if len(stem) > 2 and name.startswith(stem)), None)


def _abbreviations(zone: ZoneInfo) -> set[str | None]:
    return {datetime(2026, month, 1, tzinfo=zone).tzname() for month in (1, 7)}


def _read_day(text: str, words: list[str], clock: time, now: datetime | None) -> date:
    weekday = next((index for word in words if (index := weekday_of(word)) is not None), None)
    spelled = " ".join(word for word in words if weekday_of(word) is None)
    parts = re.findall(r"\d+|[^\W\d_]+", re.sub(r"\bsept\b", "sep", spelled))
    if now and parts in (["today"], ["tomorrow"]):
        days = {now.date() + timedelta(days=1 if parts == ["tomorrow"] else 0)}
    elif now and weekday is not None and not parts:
        ahead = (weekday - now.weekday()) % 7
        days = {now.date() + timedelta(days=7 if not ahead and clock <= now.time() else ahead)}
    elif now and len(parts) == 2:
        coming = [day for year in (now.year, now.year + 1) for day in _days([*parts, str(year)]) if day >= now.date()]
        days = {min(day for day in coming if day.month == month) for month in {day.month for day in coming}}
        if days and min(days) - now.date() > _HALF_A_YEAR:
            raise Refusal(f"{quoted(text)} could be the one that has gone or the one to come. Give the year.")
    else:
        days = _days(parts)
    if not days:
        raise Refusal(f"{quoted(text)} is not a date that we can read. {_EXAMPLE}")
    if len(days) > 1:
        first, second = sorted(days)
        raise Refusal(f"{quoted(text)} could be in {first:%B} or {second:%B}. Spell out the month.")
    day = days.pop()
    if weekday is not None and day.weekday() != weekday:
        raise Refusal(f"{quoted(text)} disagrees with itself: {day.day} {day:%B %Y} is a {day:%A}. Correct one part.")
    return day


def _days(parts: list[str]) -> set[date]:
    """Every date that these words could mean."""
    days = set()
    for pattern in ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"):
        try:
            days.add(datetime.strptime(" ".join(parts), pattern).replace(tzinfo=UTC).date())
        except ValueError:
            continue
    return {day for day in days if 1970 <= day.year <= 2999}


def day_in_full(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def in_full(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M %Z}"


def stamp(moment: datetime) -> str:
    """As `written` is stamped in an order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")

"""The races and meetings that publishing would take off the web, or put back, though the GM has not asked for that."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec

from generator.club import meetingfile
from generator.club.club import Club
from generator.hosts.filelist import Reach
from generator.hosts.sending import Plan
from generator.meetings.public import public_meetings
from generator.site.addresses import meeting_of, race_of
from generator.site.build import notices_built


class _Download(msgspec.Struct):
    history: list[msgspec.Raw]


def reaches(club: Club, site: Mapping[str, bytes]) -> dict[str, Reach]:
    """How far the site that was just built goes in each race."""
    found = {}
    for race, notices in notices_built(club.home / "site").items():
        with suppress(KeyError, ValueError):  # The last good pages of a damaged race may be damaged too.
            download = msgspec.json.decode(site[f"races/{race}/race.json"], type=_Download)
            found[race] = Reach(notices, len(download.history))
    return found


def newer_on_the_host(club: Club, plan: Plan, built: Mapping[str, Reach]) -> list[str]:
    """Those that this copy of the club has never had, or in which it lacks a turn or a notice, such as a hold."""
    unknown = _coming_off(plan, race_of).difference(club.register.races, club.race_names())
    meetings = _coming_off(plan, meeting_of).difference(club.meeting_names())
    unknown |= {name for name in meetings if meetingfile.label(name) not in club.register.forgotten}
    return sorted(unknown.union(race for race, reach in built.items() if reach < plan.races.get(race, reach)))


def unreadable_meetings(club: Club, plan: Plan) -> list[str]:
    """The club's own that would come off. One with a race that is held back must, since it gives that race's result."""

    def is_held(meeting: str) -> bool:
        return any(club.folder(race).is_held() for race in club.race_names() if race.startswith(f"{meeting}-"))

    return sorted(one for one in _coming_off(plan, meeting_of).intersection(club.meeting_names()) if not is_held(one))


def unreadable_races(club: Club, plan: Plan) -> list[str]:
    """The club's own races that would come off, but for those that the GM has held back or forgotten."""
    races = _coming_off(plan, race_of).intersection([*club.register.races, *club.race_names()])
    races = {race for race in races.difference(club.register.forgotten) if not club.folder(race).is_held()}
    if not races:
        return []
    meetings = public_meetings(club)

    def follows_a_held_heat(race: str) -> bool:
        if race not in meetings.unread:
            return True
        event = re.sub(r"(final|plate)(-\d+)?$", "heat", race)
        return any(club.folder(heat).is_held() for heat in meetings.unread if heat.startswith(event))

    return sorted(race for race in races if not (race in meetings.hidden and follows_a_held_heat(race)))


def _coming_off(plan: Plan, name_of: Callable[[str], str | None]) -> set[str]:
    return {name for path in plan.delete if path.endswith("/index.html") and (name := name_of(path))}

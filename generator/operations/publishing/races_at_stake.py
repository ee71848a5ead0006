"""The races that publishing would take off the web, or put back, though the GM has not asked for that."""

import re
from collections.abc import Mapping
from contextlib import suppress

import msgspec

from generator.club.club import Club
from generator.hosts.filelist import Reach
from generator.hosts.sending import Plan
from generator.meetings.public import public_meetings
from generator.site.addresses import race_of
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
    """Races that this copy of the club has never had, or in which it lacks a turn or a notice, such as a hold."""
    unknown = _coming_off(plan).difference(club.register.races, club.race_names())
    return sorted(unknown.union(race for race, reach in built.items() if reach < plan.races.get(race, reach)))


def unreadable_here(club: Club, plan: Plan) -> list[str]:
    """The club's own races that would come off, but for those that the GM has held back or forgotten."""
    races = _coming_off(plan).intersection([*club.register.races, *club.race_names()])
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


def _coming_off(plan: Plan) -> set[str]:
    return {race for path in plan.delete if path.endswith("/index.html") and (race := race_of(path))}

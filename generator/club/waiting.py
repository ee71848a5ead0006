"""The waiting lists: one for each game, and one for standbys. Each has members' ids, the longest waiting first."""

from collections.abc import Iterable
from functools import partial

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import Stored
from generator.club.race import Race
from generator.format_numbers import FORMATS

STANDBY = "standby"
JOINING = "Put your name below, and delete any line that you do not want."
"""What the Join page writes above a request."""
LABEL = "games/waiting.json"


class _Lists(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["waiting"]
    lists: dict[str, tuple[str, ...]]


def waiting_on(club: Club, name: str) -> tuple[str, ...]:
    return tuple(member for member in _lists(club).get(name, ()) if member in club.settings.members)


def _lists(club: Club) -> dict[str, tuple[str, ...]]:
    if LABEL not in club.lists:
        path = club.root / LABEL
        club.lists[LABEL] = jsonfile.load(path, LABEL, "waiting", _Lists).lists if path.exists() else {}
    return club.lists[LABEL]


def change_list(club: Club, name: str, *, leaving: Iterable[str | None] = (), joining: Iterable[str] = ()) -> None:
    """One who does both goes to the back."""
    lists, gone = _lists(club), set(leaving)
    listed = tuple(dict.fromkeys([*(one for one in lists.get(name, ()) if one not in gone), *joining]))
    if listed != lists.get(name, ()):
        club.lists[LABEL] = lists | {name: listed}
        club.writes.append(partial(jsonfile.save, club.root / LABEL, _Lists(lists=club.lists[LABEL])))


def standbys_for(club: Club, race: Race) -> list[str]:
    """By name, without those who have a runner in it or, if it is a round of a meeting, an entry in that event."""
    busy = {holder.member for holder in (*race.start.runners, *race.holders().values())}
    for event in (event for meeting in club.meetings() for event in meeting.events):
        busy |= set(event.entrants) if race.name in [one.race for one in event.rounds] else set()
    return [club.settings.members[member] for member in waiting_on(club, STANDBY) if member not in busy]

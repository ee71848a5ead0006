"""Meetings as far as the site may show them. While a heat is held back, so is all that follows from it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import structs

from generator.club import meetingfile
from generator.club.club import Club
from generator.meetings.programme import Contest, EventSoFar, Programme, programme
from generator.refusal import Refusal, blamed_on


@dataclass
class PublicMeetings:
    programmes: list[Programme] = field(default_factory=list)
    hidden: set[str] = field(default_factory=set)
    """Finals and consolation races whose start lists would give a heat's result away."""
    problems: list[Refusal] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)
    """Races of the meetings that cannot be read."""


def public_meetings(club: Club) -> PublicMeetings:
    found = PublicMeetings()
    for name in club.meeting_names():
        try:
            with blamed_on(meetingfile.label(name)):
                whole = programme(club, club.meeting(name))
        except Refusal as refusal:
            found.problems.append(refusal)
            found.unread |= {race for race in club.race_names() if race.startswith(f"{name}-")}
            found.hidden |= _after_heats(found.unread)
            continue
        held = [event.event for event in whole.events if event.held]
        found.hidden |= _after_heats(
            one.race for event in held for one in (*event.rounds, *event.replaced, *event.consolations)
        )
        notices = tuple(one for one in whole.meeting.notices if one.game not in [event.game for event in held])
        if (bulletins := club.site_bulletins).shown is not None:
            notices = tuple(one for one in notices if bulletins.at and one.at <= bulletins.at)
        events = tuple(_shown(event, found.hidden) for event in whole.events)
        meeting = structs.replace(whole.meeting, events=tuple(one.event for one in events), notices=notices)
        found.programmes.append(Programme(meeting, events, whole.members))
    return found


def _after_heats(races: Iterable[str]) -> set[str]:
    return {race for race in races if re.search(r"-(final|plate)(-\d+)?$", race)}


def _shown(so_far: EventSoFar, hidden: set[str]) -> EventSoFar:
    def cut_short(contest: Contest) -> Contest:
        return Contest(contest.round, contest.race and contest.race.for_site())

    heats, event = tuple(map(cut_short, so_far.heats)), so_far.event
    if not so_far.held:
        return EventSoFar(event, heats, so_far.final and cut_short(so_far.final))
    replaced = tuple(one for one in event.replaced if one.race not in hidden)
    return EventSoFar(
        structs.replace(event, final=None, qualified=None, replaced=replaced, consolations=()), heats, None
    )

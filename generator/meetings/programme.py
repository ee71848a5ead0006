"""A meeting as its races' records tell it: each round, who qualified, the points and the champion."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from math import inf

from msgspec import structs

from engine.game import MOST_RUNNERS
from generator.club import meetingfile
from generator.club.club import Club
from generator.club.clubfile import ADDRESS
from generator.club.meetingfile import Event, Meeting, MeetingNotice, Round
from generator.club.notices import HandedOver
from generator.club.old_names import masked
from generator.club.race import Race
from generator.disciplines import GAMES, discipline_of
from generator.disciplines.discipline import Discipline
from generator.english import listed, quoted
from generator.meetings import rules
from generator.meetings.rules import Cut
from generator.refusal import Refusal, Remedy


@dataclass(frozen=True)
class Contest:
    """A round, and its race once that has been made."""

    round: Round
    race: Race | None

    @property
    def finished(self) -> bool:
        return self.race is not None and self.race.finished

    @property
    def over(self) -> bool:
        return self.race is not None and self.race.over

    @cached_property
    def lanes(self) -> dict[str, int]:
        """Of those who hold its runners now, or held them at the finish."""
        holders = self.race.holders() if self.race else {}
        return {holder.member: lane for lane, holder in holders.items() if holder.member}

    @property
    def ever(self) -> set[str]:
        """Everyone who has had a place in it."""
        handovers = self.race.noticed(HandedOver) if self.race else []
        return {*self.round.field, *(one.to.member for one in handovers if one.to.member)}

    @cached_property
    def places(self) -> dict[str, int]:
        """Best first, without the disqualified."""
        all_places = self.race.places if self.race else {}
        places = rules.among_players({one: all_places[lane] for one, lane in self.lanes.items() if lane in all_places})
        return dict(sorted(places.items(), key=lambda pair: pair[1]))

    @cached_property
    def times(self) -> dict[str, float]:
        times = timed(self.race) if self.race and self.finished and (timed := discipline_of(self.race).times) else {}
        return {member: times[lane] for member, lane in self.lanes.items() if lane in times}

    @property
    def secret(self) -> str:
        """The first, so that a correction leaves the draw as it was. Nobody knows it until the finish."""
        return self.race.reveal.secrets[0] if self.race and self.race.reveal and self.finished else ""


@dataclass(frozen=True)
class EventSoFar:
    event: Event
    heats: tuple[Contest, ...]
    final: Contest | None

    @property
    def discipline(self) -> Discipline:
        return GAMES[self.event.game].under(self.event.numbers)

    @property
    def distance(self) -> str:
        return self.discipline.distances[self.event.game]

    @property
    def contests(self) -> tuple[Contest, ...]:
        return (*self.heats, self.final) if self.final else self.heats

    @property
    def by_right(self) -> int:
        return rules.places_by_right(len(self.heats), timed=bool(self.discipline.times))

    @property
    def heats_over(self) -> bool:
        return all(heat.over for heat in self.heats)

    @property
    def held(self) -> bool:
        return any(heat.race and heat.race.held_back for heat in self.heats)

    @cached_property
    def cuts(self) -> list[Cut]:
        """Each heat's Q."""
        return [rules.cut(heat.places, self.by_right, heat.secret) for heat in self.heats]

    @cached_property
    def rest(self) -> dict[str, float]:
        """The best time or place so far of each who has no Q."""
        through, marks = {member for one in self.cuts for member in one.through}, dict[str, float]()
        for heat in self.heats:
            for member, mark in (heat.times if self.discipline.times else heat.places).items():
                if member not in through:
                    marks[member] = min(mark, marks.get(member, inf))
        return marks

    @property
    def lanes_left(self) -> int:
        """For the rest, if each heat still to finish fills its own."""
        to_come = sum(self.by_right for heat in self.heats if not heat.over)
        return MOST_RUNNERS - to_come - len({member for one in self.cuts for member in one.through})

    @cached_property
    def best_of_rest(self) -> Cut:
        return rules.cut(self.rest, self.lanes_left, self._secret) if self.heats_over else Cut()

    @property
    def qualifiers(self) -> tuple[str, ...] | None:
        """None until every heat is over."""
        if not self.heats:
            return self.event.entrants
        every = (member for one in (*self.cuts, self.best_of_rest) for member in one.through)
        return tuple(dict.fromkeys(every)) if self.heats_over else None

    def letter(self, heat: Contest, member: str) -> str:
        if member in self.cuts[self.heats.index(heat)].through:
            return "Q"
        mark = (heat.times if self.discipline.times else heat.places).get(member)
        return "q" if member in self.best_of_rest.through and mark == self.rest[member] else ""

    @property
    def put_out(self) -> list[str]:
        """Those who ran to the end of a heat, and have had no place in the final."""
        if not (self.settled and self.final):
            return []
        return [member for heat in self.heats for member in heat.lanes if member not in self.final.ever]

    @property
    def next_best(self) -> str | None:
        """Who is offered the place of a finalist who withdraws, until the final's first turn is played."""
        race = self.final and self.final.race
        if not race or race.records or race.over:
            return None
        rest = {member: self.rest[member] for member in self.put_out if member in self.rest}
        return next(iter(rules.cut(rest, 1, self._secret).through), None)

    @property
    def _secret(self) -> str:
        return " ".join(heat.secret for heat in self.heats if heat.secret)

    @property
    def abandoned(self) -> list[Round]:
        ended = (one.round for one in self.contests if one.race and one.race.abandoned)
        return [one for one in ended if one.race not in self.event.written_off]

    @property
    def doubt(self) -> str | None:
        """What the GM must decide on, before the event can go on."""
        if self.abandoned:
            titles = listed(f"the {one.title}" for one in self.abandoned)
            return f"{titles} {'was' if len(self.abandoned) == 1 else 'were'} abandoned"
        if self.qualifiers is None or not self.heats:
            return None
        if self.event.qualified is None:
            return None if self.qualifiers else "nobody has qualified"
        return None if set(self.qualifiers) == set(self.event.qualified) else "who qualified has changed"

    @property
    def settled(self) -> bool:
        return self.heats_over and not self.doubt

    @property
    def over(self) -> bool:
        return self.settled and (self.final.over if self.final else self.event.qualified is not None)

    @cached_property
    def points(self) -> dict[str, float]:
        if not (self.final and self.final.finished and self.settled):
            return {}
        return dict.fromkeys(self.final.lanes, 0.0) | rules.points(self.final.places)


@dataclass(frozen=True)
class Programme:
    meeting: Meeting
    events: tuple[EventSoFar, ...]
    members: Mapping[str, str]

    def name(self, member: str) -> str:
        return self.members.get(member, member)

    @property
    def over(self) -> bool:
        return self.meeting.started is not None and all(event.over for event in self.events)

    @property
    def state(self) -> str:
        if not self.meeting.started:
            return "open for entries" if self.events else "called off"
        return "finished" if self.over else "running"

    @property
    def at(self) -> datetime:
        """When it last moved."""
        turns = (one.race.latest.at for event in self.events for one in event.contests if one.race)
        return max(filter(None, [self.meeting.at, self.meeting.started, *turns, *(n.at for n in self.meeting.notices)]))

    @cached_property
    def scores(self) -> dict[str, tuple[float, int]]:
        """Each finalist's points and wins, best first."""
        finals = [event for event in self.events if event.points]
        wins = Counter(one for event in finals if event.final for one, at in event.final.places.items() if at == 1)
        scorers = sorted({member for event in finals for member in event.points}, key=self.name)
        scores = {one: (sum(event.points.get(one, 0) for event in finals), wins[one]) for one in scorers}
        return dict(sorted(scores.items(), key=lambda pair: pair[1], reverse=True))

    @property
    def champions(self) -> list[str]:
        best = max(self.scores.values(), default=(0, 0))
        return [member for member, score in self.scores.items() if self.over and score == best and best[0]]

    def event_of(self, race: str) -> EventSoFar | None:
        return next(
            (one for one in self.events if race in [r.race for r in (*one.event.rounds, *one.event.replaced)]), None
        )


def programme(club: Club, meeting: Meeting, read: Callable[[str], Race | None] | None = None) -> Programme:
    """All that the GM knows."""

    def contest(planned: Round) -> Contest:
        made = planned.race in club.register.races and planned.race not in club.register.forgotten
        return Contest(planned, (read or club.race)(planned.race) if made else None)

    for event in meeting.events:
        if event.game not in GAMES:
            reason = f"has the game {quoted(event.game)}, which this finishpost does not know."
            raise Refusal(reason, meetingfile.label(meeting.name), remedy=Remedy("upgrade"))
    events = (
        EventSoFar(event, tuple(map(contest, event.heats)), contest(event.final) if event.final else None)
        for event in meeting.events
    )
    notices = tuple(structs.replace(one, text=_in_todays_names(club, one)) for one in meeting.notices)
    return Programme(structs.replace(meeting, notices=notices), tuple(events), dict(club.settings.members))


def _in_todays_names(club: Club, notice: MeetingNotice) -> str:
    """A notice is stored as a sentence. The longest name is tried first, so that Ann is not found in Ann Lee."""
    members = club.settings.members
    then = dict(members) | {old.member: old.was for old in reversed(club.register.renames) if old.at >= notice.at}
    today = {name: members.get(member, name) for member, name in then.items()}
    # An old name's e-mail address is kept only as a mask, so the notice's is masked to match.
    text = ADDRESS.sub(lambda found: _as_kept(club, found[0], today), notice.text)
    names = "|".join(map(re.escape, sorted(today, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({names})(?!\w)", lambda found: today[found[1]], text) if today else text


def _as_kept(club: Club, address: str, names: Collection[str]) -> str:
    mask = masked(club, address)
    return mask if any(mask in name for name in names) else address


def programmes_of(
    club: Club, races: Collection[str], read: Callable[[str], Race | None] | None = None
) -> list[Programme]:
    """The meetings that these races belong to. One that cannot be read is left out."""
    found = []
    for meeting in club.meetings():
        with suppress(Refusal):
            found += [programme(club, meeting, read)] if any(race in races for race in meeting.races) else []
    return found

"""A meeting runs itself. Every transaction ends by doing whatever its races' records now call for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import count

from msgspec import structs

from generator.club import meetingfile, notices
from generator.club.club import Club
from generator.club.meetingfile import Event, Meeting, Round, with_event
from generator.club.race import Race
from generator.club.racefile import RaceSettings
from generator.club.records import Holder
from generator.disciplines import distance_of
from generator.disciplines.variants import Variant
from generator.english import listed
from generator.meetings.programme import EventSoFar, Programme, programme
from generator.operations.races.abandon_race import abandon
from generator.operations.races.start_race import NewRace, start_race
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Caution, Outcome, remark, said, when
from generator.outcomes.meetings import (
    FinalWaits,
)
from generator.parsing.text import slug
from generator.refusal import Refusal, blamed_on


def advance_meetings(tx: Transaction) -> list[Outcome]:
    """A meeting that is refused stops itself, and nothing else."""
    outcomes: list[Outcome] = []
    for name in tx.club.meeting_names():
        try:
            with blamed_on(meetingfile.label(name)):
                meeting = tx.club.meeting(name)
                if is_under_way(tx.club, meeting) or any(race in tx.touched for race in meeting.races):
                    outcomes += _advance(tx, meeting)
        except Refusal as refusal:
            outcomes.append(Caution(refusal))
    return outcomes


def is_under_way(club: Club, meeting: Meeting) -> bool:
    """This opens no race."""
    statuses = (club.statuses.get(race) for race in meeting.races if race not in club.register.forgotten)
    unsettled = any(event.qualified is None for event in meeting.events)
    return bool(meeting.started) and (unsettled or not all(status and status.over for status in statuses))


def as_it_stands(tx: Transaction, meeting: Meeting) -> Programme:
    def read(name: str) -> Race:
        return replace(tx.look_at(name).race, printed=tx.club.site_bulletins.site_mark(name))

    return programme(tx.club, meeting, read)


def plan_round(club: Club, meeting: Meeting, event: Event, stage: str, field: Sequence[str]) -> Round:
    stem, taken = f"{meeting.name}-{event.game}-{slug(stage)}", {*club.register.races, *meeting.races}
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if name not in taken and not (club.games / name).exists())
    return Round(name, f"{distance_of(event.game)} {stage}", tuple(field))


def _advance(tx: Transaction, meeting: Meeting) -> list[Outcome]:
    club, outcomes = tx.club, list[Outcome]()
    touched = set(tx.touched)
    for so_far in as_it_stands(tx, meeting).events:
        event = so_far.event
        if event.qualified is None and so_far.settled and so_far.qualifiers:
            final = plan_round(club, meeting, event, "final", so_far.qualifiers)
            event = structs.replace(event, final=final, qualified=so_far.qualifiers)
            club.write_meeting(meeting := with_event(meeting, event))
        for old in event.replaced:
            if old.race in club.race_names() and not tx.look_at(old.race).race.over:
                outcomes += abandon(tx, old.race, "The GM has put another race in its place.")
        for planned in event.rounds:
            if planned.race not in club.register.races:
                made = make_race(tx, meeting, so_far, planned)
                outcomes += [_held_back(planned.race)] if so_far.held and planned == event.final else made
    now = as_it_stands(tx, meeting)
    outcomes += _changed_by_correction(tx, now)
    for so_far in now.events:
        news = _mind_the_final(tx, so_far)
        outcomes += [one for one in news if one not in outcomes]
        if touched.intersection(one.race for one in so_far.event.rounds):
            outcomes += waits(now, so_far)
    if now.over and touched.intersection(meeting.races):
        title = "The champion is" if len(now.champions) == 1 else "The title is shared by"
        result = f"{title} {listed(map(now.name, now.champions))}" if now.champions else "Nobody scored"
        outcomes.append(said(f"{meeting.title} is over. {result}."))
    return outcomes


def _changed_by_correction(tx: Transaction, now: Programme) -> Iterator[Outcome]:
    """Nothing is written yet, so the club's files still tell how things stood."""
    club, races = tx.club, [name for name in now.meeting.races if name in tx.touched and name in tx.club.statuses]
    if all(tx.look_at(name).race.edition == club.race(name).edition for name in races):
        return
    was = programme(club, now.meeting, lambda name: club.race(name) if name in club.statuses else None)
    for before, after in zip(was.events, now.events, strict=True):
        if before.qualifiers is not None and after.qualifiers is not None:
            gone, come = (
                tuple(now.name(member) for member in one if member not in other)
                for one, other in ((before.qualifiers, after.qualifiers), (after.qualifiers, before.qualifiers))
            )
            if gone or come:
                change = f"Out: {listed(gone or ['nobody'])}. In: {listed(come or ['nobody'])}."
                yield remark(
                    f"Warning: this changes the {after.distance} qualifiers at {now.meeting.title}. {change}",
                    public=True,
                )
    if was.champions and was.champions != now.champions:
        old, new = listed(map(now.name, was.champions)), listed(map(now.name, now.champions))
        change = f"It goes to {new}" if now.champions else "It is undecided again"
        yield remark(
            f"Warning: this changes the title at {now.meeting.title}, which was {old}'s. {change}.", public=True
        )


def waits(now: Programme, so_far: EventSoFar) -> list[Outcome]:
    waiting = so_far.doubt or (so_far.final and not so_far.heats_over)
    return [FinalWaits(now.meeting.name, now.meeting.title, so_far.distance, so_far.doubt)] if waiting else []


def make_race(tx: Transaction, meeting: Meeting, so_far: EventSoFar, planned: Round) -> list[Outcome]:
    names, event = tx.club.settings.members, so_far.event
    players = [Holder(names.get(member, member), member) for member in planned.field]
    settings = RaceSettings(f"{meeting.title}: {planned.title}", "", meeting.example)
    race = NewRace(planned.race, settings, _after_the_heats(tx.club, so_far, tx.now))
    terms = Variant(event.game, numbers=event.numbers, rulings=event.rulings, tactics=event.tactics)
    return start_race(tx, race, terms, players, max(0, terms.discipline.filled_to - len(players)), drawn=True)


def _after_the_heats(club: Club, so_far: EventSoFar, now: datetime) -> datetime | None:
    """With a zine, a heat that was closed early is still printed only after its own deadline."""
    last_turns = (heat.race.history[-2].next for heat in so_far.heats if heat.race and heat.finished)
    deadlines = [turn.deadline for turn in last_turns if turn and turn.deadline]
    return club.settings.habit.deadline(max([now, *deadlines])) if club.settings.zine and club.settings.habit else None


def _mind_the_final(tx: Transaction, so_far: EventSoFar) -> list[Outcome]:
    race = so_far.final and so_far.final.race
    if not race or race.over:
        return []
    has_deadline = race.deadline_unpaused is not None
    if race.field_in_doubt != so_far.settled and not (has_deadline if so_far.held else race.deadline_withheld):
        return []
    with tx.sit(tx.look_at(race.name)) as sitting:
        promised = race.deadline_unpaused or race.deadline_withheld
        kept = promised if promised and promised > tx.now else None
        fresh = max(filter(None, [kept, sitting.next_deadline()]), default=None)
        if not so_far.settled and not race.field_in_doubt:
            sitting.announce(notices.Paused, for_meeting=True)
        elif so_far.settled and race.field_in_doubt:
            sitting.announce(notices.Resumed, deadline=None if race.reopened else fresh)
        if so_far.held and sitting.race.deadline_unpaused:
            sitting.announce(notices.DeadlineMoved, deadline=None, for_meeting=True)
        elif not so_far.held and sitting.race.deadline_withheld:
            sitting.announce(notices.DeadlineMoved, deadline=kept if kept and tx.club.settings.zine else fresh)
        if so_far.held:
            return [_held_back(race.name)]
        deadline = f", with the deadline {when(sitting.deadline)}" if sitting.deadline else ""
        return [] if sitting.race.paused else [said(f"{RACE} goes on{deadline}.", race=race.name, public=True)]


def _held_back(final: str) -> Outcome:
    line = f"{RACE} is off the site, and has no deadline, until the site shows its heats in full."
    return said(line, race=final, public=True)

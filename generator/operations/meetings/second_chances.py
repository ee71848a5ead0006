"""For those whom the heats put out: a race of their own, or the place of a finalist who withdraws."""

from msgspec import structs

from generator.club.meetingfile import with_event
from generator.club.members import find_member
from generator.english import listed
from generator.meetings import rules
from generator.meetings.programme import EventSoFar, Programme
from generator.operations.meetings.entries import events_named
from generator.operations.meetings.heats_and_finals import as_it_stands, make_race, plan_round
from generator.operations.people.standbys import hand_over
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.meetings import PlayersOut
from generator.refusal import Refusal, Remedy

_OFFERED_FOR_TURNS = 2


def players_out(now: Programme, so_far: EventSoFar) -> list[Outcome]:
    """The offer is made while the final is young, though it can be taken up at any time."""
    final = so_far.final and so_far.final.race
    if not final or final.over or len(final.turns) >= _OFFERED_FOR_TURNS or not _can_console(so_far):
        return []
    names = tuple(map(now.name, so_far.put_out))
    return [PlayersOut(now.meeting.name, now.meeting.title, so_far.event.game, so_far.distance, names)]


def _can_console(so_far: EventSoFar) -> bool:
    """Its start list tells who is out. A bulletin will print that in time, but the GM's own hold has no end."""
    held = any(heat.race and heat.race.held_back and heat.race.held_at is not None for heat in so_far.heats)
    return bool(so_far.put_out) and not held and not so_far.event.consolations


def start_consolation(tx: Transaction, typed: str, game: str | None) -> list[Outcome]:
    club, meeting, outcomes = tx.club, tx.club.meeting(typed), list[Outcome]()
    named = events_named(meeting, [game] if game else [])
    events = [one for one in as_it_stands(tx, meeting).events if one.event in named]
    for so_far in events:
        if _can_console(so_far):
            out = [member for member in so_far.put_out if member in club.settings.members]
            fields, rounds = rules.heats_of(out) or [tuple(out)], []
            for number, field in enumerate(fields, 1):
                apart = f" {number}" if len(fields) > 1 else ""
                planned = plan_round(club, meeting, so_far.event, f"plate{apart}", field)
                rounds.append(structs.replace(planned, title=f"{so_far.distance} consolation race{apart}"))
            club.write_meeting(
                meeting := with_event(meeting, structs.replace(so_far.event, consolations=tuple(rounds)))
            )
        for planned in next(one for one in meeting.events if one.game == so_far.event.game).consolations:
            outcomes += [] if planned.race in club.register.races else make_race(tx, meeting, so_far, planned)
    if not outcomes:
        raise Refusal(
            f"nobody at {meeting.title} is waiting for such a race. It is for those who are out, once an event's "
            "heats are over and not held back, and each event has it once."
        )
    return outcomes


def replace_finalist(tx: Transaction, typed: str, name: str, game: str | None) -> list[Outcome]:
    """The lane is handed over, so the other finalists' orders stand."""
    meeting, member = tx.club.meeting(typed), find_member(tx.club, name)
    named, now = events_named(meeting, [game] if game else []), as_it_stands(tx, meeting)
    finals = [(one, one.final) for one in now.events if one.event in named and one.final and member in one.final.lanes]
    if len(finals) != 1:
        which = listed([one.event.game for one, _ in finals], "or")
        raise Refusal(f"say which event: {which}." if finals else f"{now.name(member)} is not in a final there.")
    ((so_far, final),) = finals
    if so_far.next_best is None:
        why = "it has begun" if final.race and final.race.records else "nobody is next best"
        raise Refusal(
            f"no place in the {final.round.title} can be offered, because {why}.",
            remedy=Remedy("name standby", final.round.race),
        )
    reason = "A finalist withdrew, and the place went to the best of the rest."
    return hand_over(tx, final.round.race, now.name(member), now.name(so_far.next_best), [], reason)

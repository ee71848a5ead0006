"""The GM's choice, when a correction has changed who qualified or a round was abandoned."""

from collections.abc import Sequence

from msgspec import structs

from engine.game import MOST_RUNNERS
from generator.club.club import Club
from generator.club.meetingfile import Event, Meeting, MeetingNotice, Round, with_event
from generator.club.members import find_member
from generator.club.notices import read_reason
from generator.english import listed, quoted
from generator.meetings.programme import EventSoFar, programme
from generator.operations.meetings.entries import events_named
from generator.operations.meetings.heats_and_finals import as_it_stands, is_under_way, plan_round, waits
from generator.operations.meetings.second_chances import players_out
from generator.operations.transaction import Transaction
from generator.outcomes import RACE, Caution, Outcome, remark, said
from generator.parsing.text import fold
from generator.referee.postbag import sort_post
from generator.refusal import Refusal, Remedy


def settle(
    tx: Transaction, typed: str, game: str | None, reason: str, *, field: Sequence[str] = (), again: str | None = None
) -> list[Outcome]:
    """With neither a field nor a round to run again, things stay as they are."""
    reason = read_reason(reason)
    if field and again:
        raise Refusal("name the final's field, or a round to run again, but not both.")
    club, meeting = tx.club, tx.club.meeting(typed)
    named = events_named(meeting, [game] if game else [])
    in_doubt = [one for one in as_it_stands(tx, meeting).events if one.doubt and one.event in named]
    if not in_doubt:
        raise Refusal(f"nothing in {meeting.title} waits for your choice.")
    if len(in_doubt) > 1:
        raise Refusal(f"say which event: {listed([one.event.game for one in in_doubt], 'or')}.")
    (so_far,) = in_doubt
    if again:
        event, done = _run_again(club, meeting, so_far, again)
    elif field:
        event, done = _name_field(club, meeting, so_far, field)
    else:
        event = _accepted(so_far, final_fixed=so_far.final is not None or so_far.qualifiers == ())
        done = "kept the final's field" if so_far.final and not so_far.abandoned else "chose to go on as things stand"
    text = f"The {so_far.distance} had to wait, because {so_far.doubt}. The GM {done}. {reason}".strip()
    meeting = structs.replace(meeting, notices=(*meeting.notices, MeetingNotice(tx.now, event.game, text)))
    club.write_meeting(with_event(meeting, event))
    dropped = [_orders_for(tx, old) for old in event.replaced if old not in so_far.event.replaced]
    return [said(f"The public notice says: {text}", public=True), *filter(None, dropped)]


def _orders_for(tx: Transaction, old: Round) -> Outcome | None:
    if old.race not in tx.club.race_names() or (sitting := tx.look_at(old.race)).race.over:
        return None
    lanes = sorted({letter.lane for letter in sort_post(sitting).waiting})
    line = f"Warning: the orders that {listed(sitting.names(lanes))} sent for {RACE} are dropped. Tell them."
    return remark(line, Remedy("see hand"), race=old.race) if lanes else None


def _accepted(so_far: EventSoFar, *, final_fixed: bool) -> Event:
    event, written_off = so_far.event, (*so_far.event.written_off, *(one.race for one in so_far.abandoned))
    qualified = so_far.qualifiers if final_fixed and so_far.qualifiers is not None else event.qualified
    return structs.replace(event, written_off=written_off, qualified=qualified)


def _name_field(club: Club, meeting: Meeting, so_far: EventSoFar, names: Sequence[str]) -> tuple[Event, str]:
    field = tuple(dict.fromkeys(find_member(club, name) for name in names))
    if len(field) > MOST_RUNNERS:
        raise Refusal(f"a final has {MOST_RUNNERS} lanes, and that is {len(field)} names. Leave some out.")
    if not so_far.heats_over:
        raise Refusal("a heat is still running. Name the final's field once they are all over.")
    event = _accepted(so_far, final_fixed=True)
    final = structs.replace(plan_round(club, meeting, event, "final", field), by_gm=True)
    replaced = (*event.replaced, event.final) if event.final else event.replaced
    done = f"named the field of a new final: {listed(club.settings.members[member] for member in field)}"
    return structs.replace(event, final=final, replaced=replaced), done


def _run_again(club: Club, meeting: Meeting, so_far: EventSoFar, typed: str) -> tuple[Event, str]:
    """The new race is between those who held the old one's lanes at its end."""
    event, stages = so_far.event, {one.round.title.removeprefix(f"{so_far.distance} "): one for one in so_far.contests}
    stage = next((stage for stage, one in stages.items() if fold(typed) in (stage, stage[-1], one.round.race)), None)
    if stage is None:
        raise Refusal(f"the {so_far.distance} has no round {quoted(typed)}. Choose from {listed(stages, 'or')}.")
    old = stages[stage]
    new = structs.replace(plan_round(club, meeting, event, stage, tuple(old.lanes) or old.round.field), by_gm=True)
    heats = tuple(new if heat == old.round else heat for heat in event.heats)
    final = new if event.final == old.round else event.final
    event = structs.replace(event, heats=heats, final=final, replaced=(*event.replaced, old.round))
    return event, f"is having the {new.title} run again"


def meeting_doubts(tx: Transaction) -> list[Outcome]:
    """A doubt can outlast all of a meeting's races, but only one that the GM has stepped in to can have any."""
    club, outcomes = tx.club, list[Outcome]()
    for name in club.meeting_names():
        try:
            meeting = club.meeting(name)
            statuses = filter(None, map(club.statuses.get, meeting.races))
            if is_under_way(club, meeting) or any(status.notices for status in statuses):
                now = programme(club, meeting)
                outcomes += [one for so_far in now.events for one in (*waits(now, so_far), *players_out(now, so_far))]
        except Refusal as refusal:
            outcomes.append(Caution(refusal))
    return outcomes

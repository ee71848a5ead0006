"""Whether a meeting's fields are the ones that its draw and its results give."""

from collections.abc import Iterator
from hashlib import sha256

from generator.meetings import rules
from generator.meetings.programme import EventSoFar, Programme


def flaws(programme: Programme) -> Iterator[str]:
    meeting = programme.meeting
    if not meeting.started:
        return
    if sha256(bytes.fromhex(meeting.revealed or "")).hexdigest() != meeting.secret.hash:
        yield "its secret is not the one whose hash was published"
    for so_far in programme.events:
        event, final = so_far.event, so_far.event.final
        yield from _event_flaws(so_far, f"{meeting.revealed} {event.game}")
        chosen = any(notice.game == event.game for notice in meeting.notices)
        corrected = any(heat.race and heat.race.notices for heat in so_far.heats)
        due = event.qualified if corrected else so_far.qualifiers
        if final and not chosen and set(final.field) != set(due or ()):
            yield f"the {final.title} does not have those who qualified"


def _event_flaws(so_far: EventSoFar, secret: str) -> Iterator[str]:
    event = so_far.event
    fields = rules.heats_of(rules.seeded(event.entrants, event.ranked, secret))
    if len(fields) != len(event.heats) or any(
        heat.field != field and not heat.by_gm for heat, field in zip(event.heats, fields, strict=True)
    ):
        yield f"the {so_far.distance} heats are not the ones that were drawn"
    for contest in so_far.contests:
        start = contest.race and contest.race.start
        if start and (start.game, {one.member for one in start.entered} - {None}) != (
            event.game,
            {*contest.round.field},
        ):
            yield f"{contest.round.race} did not start with the field of the {contest.round.title}"
        if start and so_far.discipline.differing(start.rulings).keys() != event.rulings.keys():
            yield f"{contest.round.race} did not start with the meeting's rulings"
        if start and (start.numbers, start.tactics) != (event.numbers, event.tactics):
            yield f"{contest.round.race} did not start with the meeting's numbers and tactics"

"""Meetings and waiting lists."""

from generator.english import listed
from generator.outcomes import Outcome
from generator.outcomes import meetings as r
from generator.refusal import Remedy
from generator.wording.parts import Words, when


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.MeetingEntries(title=title, events=()):
            yield f"{title} has no event left, and is called off."
        case r.MeetingEntries(_, title, events, close):
            yield f"{title} is open for entries{f', until {when(close)}' if close else ''}."
            yield from (
                f"  {distance}, {len(names)} entered: {listed(names or ['nobody'])}" for distance, names in events
            )
        case r.MeetingStarted(title, already):
            yield f"{title} {'had started already' if already else 'has started'}. Each final starts by itself."
        case r.FinalWaits(_, title, distance, None):
            yield f"{title}: the {distance} final waits while a heat is played again."
        case r.FinalWaits(meeting, title, distance, doubt):
            yield f"{title}: the {distance} waits for you, because {doubt}."
            yield Remedy("settle final", value=meeting)
        case r.FinalGoesOn(race, deadline):
            yield f"{race} goes on{f', with the deadline {when(deadline)}' if deadline else ''}."
        case r.FinalHeldBack(race):
            yield f"{race} is off the site, and has no deadline, until the site shows its heats in full."
        case r.FinalSettled(notice):
            yield f"The public notice says: {notice}"
        case r.MeetingWon(title, champions):
            who = f"{'The champion is' if len(champions) == 1 else 'The title is shared by'} {listed(champions)}"
            yield f"{title} is over. {who if champions else 'Nobody scored'}."
        case r.MeetingVerified(meeting):
            yield f"Meeting {meeting}: its fields follow from its draw, its heats' results and the GM's notices."
        case r.WaitingList(game, distance, names, enough):
            yield f"{f'Waiting for a race at {distance}' if distance else 'Standbys'}: {listed(names or ['nobody'])}."
            if enough:
                yield "That is enough for a race."
                yield Remedy("start from list", value=game)

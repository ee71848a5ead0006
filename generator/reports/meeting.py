"""A meeting in words and tables, and as JSON and CSV. The site, the bulletin and players' messages all draw on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any

from engine.game import MOST_RUNNERS
from generator.club.notices import HandedOver
from generator.disciplines.display import Table, place_text, shared_ranks, show_times
from generator.english import listed, ordinal
from generator.format_numbers import FORMATS
from generator.meetings.programme import Contest, EventSoFar, Programme
from generator.meetings.rules import Cut
from generator.parsing.dates import in_full
from generator.reports.blocks import Block, Heading, Points
from generator.reports.spreadsheet import spreadsheet

WHAT_A_FINAL_GIVES = "A final gives 8 points to the first player home, down to 1 for the eighth."


@dataclass(frozen=True)
class Line:
    """One player in one round."""

    member: str
    name: str
    lane: int | None
    place: int | None
    outcome: str
    time: str
    earned: str
    """Q, q or points."""


def lines(programme: Programme, event: EventSoFar, contest: Contest) -> list[Line]:
    places, times = contest.places, show_times(contest.times)
    found = []
    for member in dict.fromkeys([*places, *contest.lanes]) if contest.race else contest.round.field:
        place = places.get(member)
        outcome = place_text(places, member) if place else "DQ" if contest.finished else ""
        if contest is event.final:
            earned = f"{event.points[member]:g}" if event.points else ""
        else:
            earned = event.letter(contest, member)
        name, lane = programme.name(member), contest.lanes.get(member)
        found.append(Line(member, name, lane, place, outcome, times.get(member, ""), earned))
    return found


def state_of(contest: Contest) -> str:
    race = contest.race
    if race is None:
        return "not started"
    return "abandoned" if race.abandoned else "finished" if race.finished else f"at turn {race.open_turn}"


def how_to_qualify(event: EventSoFar) -> str:
    if not event.heats:
        return "It is a straight final."
    rest = MOST_RUNNERS - event.by_right * len(event.heats)
    best = "fastest" if event.discipline.times else "best placed"
    others = f", and the {rest} {best} of the rest (q)" if rest else ""
    return f"The first {event.by_right} players in each heat reach the final (Q){others}."


def rulings_of(event: EventSoFar) -> str:
    unusual = " ".join(event.discipline.differing(event.event.rulings).values())
    told = [f"Its rulings differ from the usual ones. {unusual}"] if unusual else []
    if differences := event.discipline.differences:
        told = ["It is the club's own variant, and differs from John Walker's sheet.", *differences, *told]
    if tactics := event.discipline.tactics:
        told += [f"It has the proposed tactic {one.name}. {tactics.describe(one)}" for one in event.event.tactics]
    return " ".join(told)


def news_of(programme: Programme, event: EventSoFar) -> Iterator[str]:
    """What is still needed to qualify, the draws, and why the final waits."""
    if event.heats and not event.heats_over:
        yield f"Still to finish: {listed(heat.round.title for heat in event.heats if not heat.over)}."
        yield from _to_beat(programme, event)
    for heat, cut in zip(event.heats, event.cuts, strict=True):
        yield from _draw(programme, cut, f"the last Q in the {heat.round.title}")
    yield from _draw(programme, event.best_of_rest, "the last q")
    if event.heats and event.heats_over and event.lanes_left > MOST_RUNNERS - event.by_right * len(event.heats):
        yield "Lanes that were left over go to the best of the rest."
    if event.doubt:
        yield f"The event waits for the GM, because {event.doubt}."
    elif event.final and not event.heats_over:
        yield "The final waits while a heat is played again."
    elif event.final and set(event.final.round.field) != set(event.qualifiers or ()):
        yield f"By the GM's choice, the final is between {listed(map(programme.name, event.final.round.field))}."
    yield from _handovers(event)


def _handovers(event: EventSoFar) -> Iterator[str]:
    """Otherwise the tables show a qualifier who did not run, and a finalist who did not qualify."""
    race = event.final and event.final.race
    for one in race.noticed(HandedOver) if race else ():
        assert race
        was, to, turn = race.name_of(one.was), race.name_of(one.to), race.takes_effect(one)
        if turn > 1:
            yield f"{to} took over from {was} on turn {turn} of the final."
        elif one.was.member:
            yield f"{was} withdrew from the final, and {to} took the place."


def _to_beat(programme: Programme, event: EventSoFar) -> Iterator[str]:
    marks = sorted(event.rest.values())[: event.lanes_left]
    if not marks:
        return
    shown = (
        show_times(event.rest) if event.discipline.times else {one: ordinal(int(at)) for one, at in event.rest.items()}
    )
    leading = sorted((one for one, mark in event.rest.items() if mark <= marks[-1]), key=event.rest.__getitem__)
    yield f"The best of the rest so far: {listed(f'{programme.name(one)} ({shown[one]})' for one in leading)}."
    if len(marks) == event.lanes_left:
        yield f"For a q, a runner must beat {shown[leading[-1]]}, or equal it and win a draw."


def _draw(programme: Programme, cut: Cut, prize: str) -> Iterator[str]:
    if cut.tied:
        tied = sorted(map(programme.name, cut.tied))
        won = [programme.name(one) for one in cut.tied if one in cut.through]
        yield f"{listed(tied)} tied for {prize}. It was settled by a draw, which went to {listed(won)}."


def verdict(programme: Programme) -> str:
    champions = [programme.name(member) for member in programme.champions]
    if not champions:
        return "Nobody scored, so there is no champion." if programme.over else ""
    score = programme.scores[programme.champions[0]][0]
    level = sum(other == score for other, _ in programme.scores.values()) > len(champions)
    title = "is the champion" if len(champions) == 1 else "share the title"
    return f"{listed(champions)} {title}, with {score:g} points{', on most wins' if level else ''}."


def points_table(programme: Programme) -> Table:
    ranks = shared_ranks(programme.scores.values())
    events = programme.events if len(programme.events) > 1 else ()
    rows = [
        [
            rank,
            programme.name(member),
            *(f"{event.points[member]:g}" if member in event.points else "" for event in events),
            str(wins),
            f"{total:g}",
        ]
        for rank, (member, (total, wins)) in zip(ranks, programme.scores.items(), strict=True)
    ]
    head = ["Rank", "Member", *(event.distance for event in events), "Wins", "Points"]
    return Table("Points" if programme.over else "Points so far", head, rows)


def entries_line(programme: Programme, zone: tzinfo) -> str:
    close, events = programme.meeting.entries_close, listed(event.distance for event in programme.events)
    return f"Entries are open for the {events}{f', until {in_full(close, zone)}' if close else ''}."


def meeting_story(programme: Programme, zone: tzinfo, *, in_brief: bool = False, by_title: bool = False) -> list[Block]:
    """In brief, it leaves out the tables that the races' own reports give. `by_title` leaves out short names."""
    meeting = programme.meeting
    blocks: list[Block] = [Heading(2 if in_brief else 1, meeting.title + (" (an example)" if meeting.example else ""))]
    if not meeting.started:
        blocks.append(entries_line(programme, zone) if meeting.events else "It was called off.")
        entered = [
            f"{one.distance}: {listed([*map(programme.name, one.event.entrants)] or ['nobody'])}. "
            f"{rulings_of(one)}".strip()
            for one in programme.events
        ]
        return [*blocks, Points("Entered so far", entered)] if entered else blocks
    blocks += filter(None, [verdict(programme)])
    for event in programme.events:
        said = " ".join([how_to_qualify(event), *news_of(programme, event)])
        if in_brief and not event.over:
            through = [
                f"{one.name} ({one.earned})"
                for heat in event.heats
                for one in lines(programme, event, heat)
                if one.earned
            ]
            blocks.append(f"{event.distance}. {said}" + (f" Qualified: {listed(through)}." if through else ""))
        elif not in_brief:
            blocks += [
                Heading(2, event.distance),
                f"{said} {rulings_of(event)}".strip(),
                *(_table(programme, event, one, by_title=by_title) for one in event.contests),
            ]
    blocks += [points_table(programme)] if programme.scores else []
    return blocks + ([Points("Notices from the GM", [one.text for one in meeting.notices])] if meeting.notices else [])


def _table(programme: Programme, event: EventSoFar, contest: Contest, *, by_title: bool) -> Table:
    name = "" if by_title else f" ({contest.round.race})"
    caption = f"{contest.round.title}{name}, {state_of(contest)}"
    found = lines(programme, event, contest)
    if not contest.finished:
        return Table(caption, ["Lane", "Player"], [[str(one.lane or ""), one.name] for one in found])
    timed, last = event.discipline.times, "Points" if contest is event.final else "Qualified"
    rows = [[one.outcome, one.name, *([one.time] if timed else []), one.earned] for one in found]
    return Table(caption, ["Place", "Player", *(["Time"] if timed else []), last], rows)


def for_player(programme: Programme, race: str, member: str) -> list[str]:
    """What one race means in its meeting, for one who runs in it."""
    event = programme.event_of(race)
    contest = next((one for one in event.contests if one.round.race == race), None) if event else None
    if not (event and contest):
        return []
    if contest is event.final:
        if member not in event.points:
            unseen = "The site does not show this final yet, so order for it by replying to this message."
            return [WHAT_A_FINAL_GIVES, unseen] if event.held else [WHAT_A_FINAL_GIVES]
        return [
            f"You score {event.points[member]:g} in {programme.meeting.title}.",
            *filter(None, [verdict(programme)]),
        ]
    if not contest.finished:
        return [how_to_qualify(event), *_to_beat(programme, event)]
    cuts = (event.cuts[event.heats.index(contest)], event.best_of_rest)
    drawn = [told for cut in cuts if member in cut.tied for told in _draw(programme, cut, "the last qualifying place")]
    return [*drawn, _prospects(event, member, by_right=member in cuts[0].through)]


def _prospects(event: EventSoFar, member: str, *, by_right: bool) -> str:
    qualified = by_right or member in (event.qualifiers or ())
    if event.doubt:
        return f"Who runs in the final waits for the GM, because {event.doubt}."
    if event.final and member in event.final.ever.difference(event.final.round.field):
        return "You did not qualify, but you have taken over a place in the final."
    if event.final and event.heats_over and qualified != (member in event.final.round.field):
        if qualified:
            return "Your result would now qualify, but by the GM's choice you are not in the final."
        return "Your result does not qualify, but by the GM's choice you are in the final."
    if qualified:
        return "You have qualified for the final."
    may_yet = not event.heats_over and member in event.rest and event.lanes_left
    return "Whether you reach the final depends on the other heats." if may_yet else "You have not qualified."


def upsets(programme: Programme) -> Iterator[tuple[str, str]]:
    """What a member must be told when a correction puts them out, or a round of theirs is started afresh."""
    for event in programme.events:
        out = set(event.event.qualified or ()) if event.doubt else set()
        for old in event.event.replaced[-1:]:
            new = next((one for one in event.contests if one.round.title == old.title), None)
            if new and new.race and not new.race.turns:
                afresh = f"The {old.title} starts afresh, so any orders that you sent for it no longer count."
                yield from ((member, afresh) for member in old.field)
                out |= set(old.field).difference(new.round.field)
        if event.qualifiers is not None and any(heat.race and heat.race.reopenings for heat in event.heats):
            why = f"A heat of the {event.distance} has been corrected, and your result no longer qualifies you."
            yield from ((member, why) for member in sorted(out.difference(event.qualifiers)))


def meeting_data(programme: Programme) -> dict[str, Any]:
    meeting = programme.meeting
    return {
        "format": FORMATS["report"],
        "meeting": meeting.name,
        "title": meeting.title,
        "example": meeting.example,
        "state": programme.state,
        "entries_close": meeting.entries_close,
        "events": {event.event.game: _event_data(programme, event) for event in programme.events},
        "points": {programme.name(member): _number(total) for member, (total, _) in programme.scores.items()},
        "champions": [programme.name(member) for member in programme.champions],
        "notices": [{"at": notice.at, "text": notice.text} for notice in meeting.notices],
    }


def _event_data(programme: Programme, event: EventSoFar) -> dict[str, Any]:
    earned = [one for heat in event.heats for one in lines(programme, event, heat) if one.earned]
    return {
        "entrants": [programme.name(member) for member in event.event.entrants],
        "rulings": event.discipline.default_rulings | event.event.rulings,
        "numbers": event.event.numbers,
        "heats": [heat.round.race for heat in event.heats],
        "final": event.final and event.final.round.race,
        "qualified": {one.name: one.earned for one in earned},
        "draws": [[*map(programme.name, cut.tied)] for cut in (*event.cuts, event.best_of_rest) if cut.tied],
        "waits": event.doubt,
        "points": {programme.name(member): _number(points) for member, points in event.points.items()},
    }


def _number(points: float) -> float:
    return int(points) if points == int(points) else points


def meeting_spreadsheet(programme: Programme) -> str:
    rows: list[list[object]] = [
        ["event", "round", "race", "player", "lane", "place", "status", "time", "qualified", "points", "abandoned"]
    ]
    for event in programme.events:
        for contest in event.contests:
            for one in lines(programme, event, contest):
                status = "dead heat" if "=" in one.outcome else "DQ" if one.outcome == "DQ" else ""
                is_final = contest is event.final
                earned = (
                    ["", _number(event.points[one.member]) if event.points else ""] if is_final else [one.earned, ""]
                )
                where = [event.distance, contest.round.title, contest.round.race]
                result = [one.lane, one.place, status, contest.times.get(one.member), *earned]
                rows.append([*where, one.name, *result, "yes" if contest.race and contest.race.abandoned else ""])
    return spreadsheet(rows)

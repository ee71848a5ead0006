"""A meeting's page and downloads, and the page for joining."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise
from statistics import median_low
from urllib.parse import quote, urlencode

import msgspec

from generator.club.club import Club
from generator.club.clubfile import Settings
from generator.club.habit import Cycle, Diary
from generator.club.waiting import JOINING, STANDBY, waiting_on
from generator.disciplines import GAMES
from generator.english import counted
from generator.meetings.programme import Programme
from generator.refusal import Refusal
from generator.reports import meeting as told
from generator.site.pages import RoundOf, Site


def rounds_of(programmes: Sequence[Programme]) -> dict[str, RoundOf]:
    rounds = {}
    for programme in programmes:
        about = programme.meeting.name, programme.meeting.title
        for event in programme.events:
            final = event.final.round.race if event.final and event.final.race else None
            for old in event.event.replaced:
                why = "The GM has put another race in its place, so it counts for nothing."
                rounds[old.race] = RoundOf(*about, why, final, False, {}, replaced=True)
            for heat in event.heats:
                letters = {member: event.letter(heat, member) for member in heat.places}
                rounds[heat.round.race] = RoundOf(*about, told.how_to_qualify(event), final, False, letters)
            if final:
                rounds[final] = RoundOf(*about, told.WHAT_A_FINAL_GIVES, None, event.settled, {})
    return rounds


def meeting_files(site: Site, programme: Programme) -> Iterator[tuple[str, str | bytes]]:
    folder = f"meetings/{programme.meeting.name}/"
    yield f"{folder}index.html", site.render("meeting.html", f"{folder}index.html", programme=programme, told=told)
    yield f"{folder}meeting.json", msgspec.json.encode(told.meeting_data(programme))
    yield f"{folder}meeting.csv", told.meeting_spreadsheet(programme)


def join_page(site: Site, club: Club, programmes: Sequence[Programme]) -> tuple[str, str]:
    def request(*wishes: str) -> tuple[str, str]:
        """The message, and a link that opens it."""
        text = "".join(f"join: {wish}\n" for wish in wishes) + "name: "
        body = f"{JOINING}\n\n{text}".replace("\n", "\r\n")
        query = urlencode({"subject": f"Joining {site.name}", "body": body}, quote_via=quote)
        return text, f"mailto:{quote(club.settings.email or '', safe='@')}?{query}"

    lists: dict[str, list[str]] = {name: [] for name in (*GAMES, STANDBY)}
    with suppress(Refusal):  # `verify` names it.
        lists = {name: [club.settings.members[member] for member in waiting_on(club, name)] for name in lists}
    meetings = [
        (one, request(*(f"{one.meeting.name} {event.event.game}" for event in one.events)))
        for one in programmes
        if one.meeting.is_open
    ]
    context = {"meetings": meetings, "lists": lists, "games": GAMES, "request": request, "told": told}
    context |= {"email": club.settings.email, "how_often": _how_often_turns_fall(club.settings)}
    return "join/index.html", site.render("join.html", "join/index.html", **context)


def _how_often_turns_fall(settings: Settings) -> str:
    match settings.habit:
        case Cycle(first, weeks):
            period = "week" if weeks == 1 else f"{weeks} weeks"
            deadlines = f"A turn's deadline falls every {period}, on a {first:%A}."
        case Diary(slots) if len(slots) > 1:
            days = median_low(round((later - earlier) / timedelta(days=1)) for earlier, later in pairwise(slots))
            deadlines = f"The GM sets the dates of the deadlines, about {counted(max(days, 1), 'day')} apart."
        case _:
            deadlines = "The club has no regular deadline, so ask the GM how often turns are played."
    return f"{deadlines} A turn can be played as soon as every order is in." if settings.mode == "early" else deadlines

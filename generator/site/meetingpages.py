"""A meeting's page and downloads, and the page for joining."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from urllib.parse import quote, urlencode

import msgspec

from generator.club.club import Club
from generator.club.waiting import JOINING, STANDBY, waiting_on
from generator.disciplines import GAMES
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
    return "join/index.html", site.render("join.html", "join/index.html", email=club.settings.email, **context)

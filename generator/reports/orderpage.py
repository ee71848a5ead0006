"""What the order page knows: public facts, and sealed notes that it cannot open without a personal link."""

from datetime import datetime, tzinfo
from typing import Any

from msgspec import Struct

from generator.club.club import Club
from generator.club.race import Race
from generator.club.records import Status, Tactic
from generator.disciplines import discipline_of, game_of, rulings_in_force, turn_title
from generator.disciplines.discipline import Form, Table
from generator.typed.dates import in_full
from generator.typed.formats import FORMATS


class OpenLane(Struct):
    lane: int
    member: str
    name: str
    form: int
    """An index into the race's forms: every order that the public facts allow."""
    awaited: bool
    is_in: bool
    note: str | None


class OpenRace(Struct):
    name: str
    title: str
    id: str
    edition: int
    game: str
    distance: str
    rulings: dict[str, str]
    tactics: tuple[Tactic, ...]
    turn: str
    turn_title: str
    deadline: datetime | None
    deadline_text: str | None
    remark: str | None
    closed: bool
    """No order can be sent just now."""
    position: dict[str, Any]
    table: Table | None
    forms: list[Form]
    seats: list[OpenLane]


class OrderPage(Struct):
    format: int
    sealed: bool
    repository: str | None
    """Where a pull request may be opened."""
    email: str | None
    members: dict[str, str]
    races: list[OpenRace]


def live_status(status: Status | None, race: Race) -> Status | None:
    """The referee's last word on the open turn, unless it is about another turn than the site shows."""
    return status if status and (status.turn, status.edition) == (race.open_turn, race.edition) else None


def remark(race: Race, status: Status | None) -> str | None:
    """Why the open turn is not simply waiting for orders."""
    if race.held_back:
        by_the_gm = race.printed is not None and race.shown_up_to == race.held_at
        return (
            "The GM is holding later turns back." if by_the_gm else "Later turns are held back until the zine is out."
        )
    if race.reopened:
        return "The GM has reopened this turn. Its orders stand, and it is waiting for the GM."
    if race.paused:
        return "The race is paused. Orders are still taken."
    waits = status and (status.waiting_for_gm or status.mail_waits)
    return "Waiting for the GM to take in an order." if waits else None


def order_page(club: Club, races: list[OpenRace]) -> OrderPage:
    remote = club.register.github
    return OrderPage(
        format=FORMATS["order page"],
        sealed=club.register.sealed,
        repository=remote.repository if remote and remote.takes_orders else None,
        email=club.settings.email,
        members=dict(club.settings.members),
        races=races,
    )


def open_race_of(whole: Race, status: Status | None, zone: tzinfo) -> OpenRace:
    race = whole.for_site()
    assert race.upcoming
    discipline, game, status = discipline_of(race), game_of(race), live_status(status, race)
    view, behind = discipline.view(race.position), whole.held_back
    forms: list[Form] = []
    seats = []
    for lane, holder in race.holders().items():
        if holder.member:
            form = discipline.form(game, view, lane)
            if form not in forms:
                forms.append(form)
            awaited = lane in (status.missing if status else race.upcoming.awaited)
            is_in = lane in race.upcoming.awaited and not awaited
            note = status.notes.get(holder.member) if status else None
            seats.append(OpenLane(lane, holder.member, race.name_of(holder), forms.index(form), awaited, is_in, note))
    deadline = None if behind else race.deadline
    return OpenRace(
        name=race.name,
        title=race.settings.title,
        id=race.start.id,
        edition=race.edition,
        game=race.start.game,
        distance=discipline.distances[race.start.game],
        rulings=rulings_in_force(race),
        tactics=race.tactics,
        turn=race.upcoming.name,
        turn_title=turn_title(race, race.open_turn, race.upcoming.name),
        deadline=deadline,
        deadline_text=in_full(deadline, zone) if deadline else None,
        remark=remark(whole, status),
        closed=behind or race.reopened is not None,
        position=race.position,
        table=discipline.standing(race),
        forms=forms,
        seats=seats,
    )

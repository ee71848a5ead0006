"""What the order page knows: public facts, and sealed notes that it cannot open without a personal link."""

from dataclasses import replace
from datetime import datetime, tzinfo
from typing import Any
from zlib import adler32

from msgspec import Struct

from engine.game import Lane
from generator.club.club import Club
from generator.club.notices import HandedOver
from generator.club.race import Race
from generator.club.records import Status, Tactic, Turn
from generator.disciplines import (
    discipline_of,
    game_of,
    has_gone_by,
    planner_of,
    rulings_in_force,
    turn_title,
    turn_words,
)
from generator.disciplines.discipline import stored
from generator.disciplines.display import Form, Table, Track
from generator.disciplines.plans import ANY
from generator.format_numbers import FORMATS
from generator.parsing.dates import in_full
from generator.reports.personal import farewells, news_of_this_turn, what_happened


class LaterTurn(Struct):
    turn: str
    title: str
    form: int
    conditions: str
    """Those that a plan for it may have, in shorthand."""


class OpenLane(Struct):
    lane: int
    member: str
    name: str
    form: int
    """An index into the race's forms: every order that the public facts allow."""
    awaited: bool
    is_in: bool
    note: str | None
    has_choice: bool = True
    happened: list[str] = []
    later: list[LaterTurn] = []
    conditions: str = ""
    """For the open turn, where its position is held back and a plan is of use."""
    news: list[str] = []
    """Of the open turn, where `happened` is of the last."""
    pressed: list[str] | None = None
    """The turns with which press of theirs was published. None while some are held back."""
    played: dict[str, str | None] = {}
    """Their order on each turn that the site shows, unless it is secret. None where they missed the move."""
    has_standing: bool = False
    """Everyone has seen their standing order played, and it has not lapsed since."""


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
    slug: str = ""
    runners: dict[int, str] = {}
    """Release 1's page has none, and its referee takes no plans."""
    track: Track | None = None
    conditions: dict[str, str] = {}
    """The words for each, by its shorthand."""
    farewells: dict[str, str] = {}
    meeting: str = ""
    """What it is run for, if it is a heat or a final."""
    at: datetime | None = None
    takes_standing: bool = False
    """A standing order is tried on the open turn."""
    numbers: dict[str, int | float] = {}
    differences: list[str] = []
    """How those numbers differ from the sheet's, in words."""


class EndedRace(Struct):
    name: str
    title: str
    at: datetime
    told: dict[str, str]
    """How it went, by member."""


class OrderPage(Struct):
    format: int
    sealed: bool
    repository: str | None
    """Where a pull request may be opened."""
    email: str | None
    members: dict[str, str]
    races: list[OpenRace]
    link_checks: dict[str, str] = {}
    at: datetime | None = None
    """The latest thing that it knows of."""
    issues: bool = False
    """Orders go as issues, in place of pull requests."""
    ended: list[EndedRace] = []
    aliases: dict[int, str] = {}
    """Each by the Adler-32 of the id that it stands for, which personal links and seals still have."""


def live_status(status: Status | None, race: Race) -> Status | None:
    """The referee's last word on the open turn, unless it is about another turn than the site shows."""
    return status if status and (status.turn, status.edition) == (race.open_turn, race.edition) else None


def remark(race: Race, status: Status | None) -> str | None:
    """Why the open turn is not simply waiting for orders."""
    if race.held_back:
        by_the_gm = race.shown_up_to == race.held_at
        return (
            "The GM is holding later turns back." if by_the_gm else "Later turns are held back until the zine is out."
        )
    if race.reopened:
        return "The GM has reopened this turn. Its orders stand, and it is waiting for the GM."
    if race.field_in_doubt:
        return "This final waits, because its field is in doubt. Orders are still taken."
    if race.paused:
        return "The race is paused. Orders are still taken."
    waits = status and (status.waiting_for_gm or status.mail_waits)
    return "Waiting for the GM to take in an order." if waits else None


def order_page(club: Club, races: list[OpenRace], ended: list[EndedRace]) -> OrderPage:
    remote = club.register.github
    return OrderPage(
        format=FORMATS["order page"],
        sealed=club.register.sealed,
        repository=remote.repository if remote and remote.takes_orders else None,
        email=club.settings.email,
        members=dict(club.settings.members),
        races=races,
        issues=bool(remote and remote.takes_orders and club.register.sealed and club.settings.accept_orders),
        link_checks=club.register.link_checks,
        at=max(filter(None, [club.register.at, *(race.at for race in races), *(race.at for race in ended)])),
        ended=ended,
        aliases={adler32(member.encode()): alias for member, alias in club.register.aliases.items()},
    )


def open_race_of(whole: Race, status: Status | None, zone: tzinfo) -> OpenRace:
    """A race that is held back offers its open turn, with nothing of the position."""
    shown, behind = whole.for_site(), whole.held_back
    race = shown if whole.over else whole
    assert race.upcoming
    closed = whole.over or race.reopened is not None
    discipline, forms, status = discipline_of(race), list[Form](), live_status(status, race)
    seats = [
        _seat(race, shown, lane, status, forms, behind=behind, closed=closed)
        for lane, one in race.holders().items()
        if one.member
    ]
    deadline, planners = None if whole.over else race.deadline, [planner_of(race, lane) for lane in race.names()]
    last = discipline.turns.onward(race.upcoming.name)[-1]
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
        closed=closed,
        position=stored(discipline.tables.view_after(shown, shown.latest)),
        table=None if behind else discipline.tables.so_far(race),
        forms=forms,
        seats=seats,
        slug=discipline.slug,
        runners=race.names(),
        track=discipline.tables.track(race.turns[-1]) if race.turns and not behind else None,
        conditions={
            one.short: planner.spell_condition(one) for planner in planners for one in planner.conditions(last)
        },
        farewells=farewells(race),
        at=max(filter(None, (thing.at for thing in (shown.latest, *shown.notices))), default=None),
        takes_standing=race.upcoming.name.split()[0] in discipline.standing_turns,
        numbers=race.start.numbers,
        differences=discipline.differences,
    )


def _seat(
    race: Race, shown: Race, lane: Lane, status: Status | None, forms: list[Form], *, behind: bool, closed: bool
) -> OpenLane:
    assert race.upcoming
    discipline, game, planner, name = discipline_of(race), game_of(race), planner_of(race, lane), race.upcoming.name
    view, holder = discipline.tables.view_after(shown, shown.latest), race.holders()[lane]

    def numbered(form: Form) -> int:
        if form not in forms:
            forms.append(form)
        return forms.index(form)

    def at_best(turn: str) -> int:
        state = discipline.turns.at_best(view, lane, planner.turn_for(turn))
        form = discipline.form(game, game.view(state, lane), lane)
        return numbered(replace(form, hand=None, secret_hand=form.hand is not None))

    def conditions(turn: str) -> str:
        return "".join(one.short for one in planner.conditions(turn))

    def ahead(turn: str) -> LaterTurn:
        words = turn_words(race, turn)
        title = "Standing order" if turn == ANY else words[0].upper() + words[1:]
        return LaterTurn(turn, title, at_best(turn), conditions(turn))

    has_choice = behind or (lane in race.upcoming.awaited and len(game.possible_orders(view, lane)) > 1)
    awaited = lane in status.missing if status else has_choice
    later = [*discipline.turns.onward(name)[1:], *([] if has_gone_by(race, ANY) else [ANY])]
    news = [] if behind else news_of_this_turn(race, lane)
    return OpenLane(
        lane=lane,
        member=str(holder.member),
        name=race.name_of(holder),
        form=at_best(name) if behind else numbered(_with_previews(race, discipline.form(game, view, lane), lane)),
        awaited=awaited,
        is_in=has_choice and not awaited,
        note=status.notes.get(str(holder.member)) if status else None,
        has_choice=has_choice,
        happened=[] if behind else [line for line in what_happened(race, lane) if line not in news],
        later=[ahead(turn) for turn in later] if not closed and (behind or lane in race.upcoming.awaited) else [],
        conditions=conditions(name) if behind and discipline.turns.takes_plans(name) else "",
        news=news,
        pressed=None if behind else [record.name for record in race.turns if _pressed(race, record, lane)],
        played={
            record.name: None if play.by == "missed" else play.order
            for record in shown.turns
            for play in shown.plays(record)
            if play.lane == lane and play.holder.member == holder.member and play.order
        },
        has_standing=not behind and _has_standing(race, lane),
    )


def _pressed(race: Race, record: Turn, lane: Lane) -> bool:
    member = race.holders()[lane].member
    return lane in race.removed_press(record) or any(one and one.member == member for one, _ in race.press(record))


def _has_standing(race: Race, lane: Lane) -> bool:
    taken_over = max((race.takes_effect(one) for one in race.noticed(HandedOver) if one.lane == lane), default=1)
    since = (record for record in race.turns[taken_over - 1 :] if record.edition >= race.oldest_live_edition)
    return any(play.standing and not play.kept and play.lane == lane for record in since for play in record.plays)


def _with_previews(race: Race, form: Form, lane: Lane) -> Form:
    assert race.upcoming
    discipline, game = discipline_of(race), game_of(race)
    view = discipline.tables.view_after(race, race.latest)
    orders = [discipline.notation.read_order(game, race.upcoming.name, offer.order) for offer in form.offers]
    previews = [discipline.preview(game, view, lane, order, race.names()) for order in orders]
    return replace(
        form, offers=[replace(offer, preview=text) for offer, text in zip(form.offers, previews, strict=True)]
    )

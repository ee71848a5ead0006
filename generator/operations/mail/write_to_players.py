"""One message for each player, across all their races: news, a reminder, a receipt or a welcome."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import timedelta

from msgspec import structs

from engine.game import Lane
from generator.club.club import Club
from generator.club.members import find_member
from generator.club.waiting import STANDBY, waiting_on
from generator.disciplines import GAMES, distance_of, turn_title, turn_words
from generator.disciplines.plans import is_lone_order
from generator.english import listed
from generator.keys.addresses import read_addresses
from generator.keys.clubkey import club_key
from generator.keys.links import Link
from generator.meetings.programme import programmes_of
from generator.operations.publishing.bulletin import unprinted
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome
from generator.outcomes.messages import Choice, Message, NobodyToTell, Purpose, RaceNews
from generator.referee.letters import understood
from generator.referee.postbag import Postbag, sort_post
from generator.referee.private_notes import note_for, orders_ahead
from generator.referee.sitting import Sitting
from generator.refusal import Refusal
from generator.reports.meeting import for_player
from generator.reports.personal import farewells, positions_text, what_happened

_FRESH = timedelta(days=14)


def messages(tx: Transaction, purpose: Purpose, race: str | None = None, only: Collection[str] = ()) -> list[Outcome]:
    """Without `only`, for everyone who has a race or, if it is a reminder, who has yet to order."""
    club, news = tx.club, defaultdict[str, list[RaceNews]](list)
    wanted = [find_member(club, typed) for typed in only]

    def gather(sitting: Sitting) -> list[Outcome]:
        if race and purpose == "reminder":
            sitting.require_running()
        bag = None if sitting.race.over else sort_post(sitting)
        for lane, holder in sitting.race.holders().items():
            if holder.member and (purpose != "reminder" or (bag and lane in bag.missing)):
                own = _news(sitting, bag, lane)
                meant = (line for one in meetings for line in for_player(one, sitting.race.name, holder.member))
                news[holder.member].append(structs.replace(own, happened=(*own.happened, *meant)))
        if purpose == "news":
            for member, told in farewells(sitting.race).items():
                news[member].append(RaceNews(sitting.race.name, sitting.race.settings.title, (told,), "", None))
        return []

    names = [race] if race else [*club.running(), *(just_over(tx) if purpose == "news" else ())]
    meetings = programmes_of(club, names)
    outcomes = tx.each(names, gather, None if race else Caution)
    addresses, members = read_addresses(club), club.settings.members
    told = [member for member in wanted or members if member in news or purpose == "welcome"]
    for member in told:
        address, link = next(iter(addresses.get(member, ())), None), order_link(club, member)
        entries = tuple(_entries(club, member)) if purpose in ("news", "welcome") else ()
        about = club.settings.name, member, members[member], address
        outcomes.append(Message(purpose, *about, tuple(news[member]), link, club.register.sealed, entries))
    return outcomes if told else [*outcomes, NobodyToTell(purpose)]


def _entries(club: Club, member: str) -> Iterator[str]:
    for meeting in club.meetings():
        games = [distance_of(event.game) for event in meeting.events if member in event.entrants]
        if games and meeting.is_open:
            yield f"You are entered for the {listed(games)} at {meeting.title}. I will write when it starts."
    with suppress(Refusal):
        if games := [distance_of(game) for game in GAMES if member in waiting_on(club, game)]:
            yield f"You are on the waiting list for the {listed(games)}."
        if member in waiting_on(club, STANDBY):
            yield "You are on the standby list, to take over if a player drops out."


def order_link(club: Club, member: str) -> str | None:
    site = club.settings.address
    if site and club.register.sealed:
        return Link(site, member, club_key(club).link_key(member, club.register.links.get(member, 0))).url
    return f"{site}order/index.html#{member}" if site else None


def just_over(tx: Transaction) -> list[str]:
    club = tx.club
    lately = {*unprinted(club), *club.register.bulletins.before}.intersection(club.race_names())
    races, _ = club.readable(sorted(lately.difference(club.running())))
    return [race.name for race in races if race.finished and race.latest.at and tx.now - race.latest.at < _FRESH]


def _news(sitting: Sitting, bag: Postbag | None, lane: Lane) -> RaceNews:
    race = sitting.race
    choice = _choice(sitting, bag, lane) if bag and lane in bag.awaited else None
    positions = positions_text(race, race.turns[-1], race.names()) if race.turns else ""
    happened = what_happened(race, lane)
    if race.paused:
        why = ", because its field is in doubt" if race.field_in_doubt else ""
        happened.append(f"The race is paused{why}. Orders are still taken.")
    return RaceNews(race.name, race.settings.title, tuple(happened), positions, choice)


def _choice(sitting: Sitting, bag: Postbag, lane: Lane) -> Choice:
    race, game, discipline, note = sitting.race, sitting.game, sitting.discipline, note_for(sitting, bag, lane)
    form, name = discipline.form(game, game.view(sitting.state, lane), lane), game.turn_name(sitting.state)
    letter = bag.counting(lane)
    plan = f", from your plan: {understood(sitting, letter)}" if letter and not is_lone_order(letter.plan) else ""
    on_file = [(turn_words(race, name), note.counts + plan)] if note.counts else []
    return Choice(
        turn=name,
        title=turn_title(race, race.open_turn, name),
        deadline=sitting.deadline,
        awaited=lane in bag.missing and not race.reopened,
        missed_move=f"{bag.fallbacks[lane].order}, by your standing order"
        if lane in bag.fallbacks
        else discipline.in_full(game.default_order(sitting.state)),
        cards=None if form.hand is None else tuple(form.hand),
        prompt=form.prompt,
        offers=tuple((offer.order, offer.hint) for offer in (*form.offers, *form.picks)),
        on_file=(*on_file, *orders_ahead(sitting, bag, lane)),
        refused=note.refused,
    )

"""One message for each player, across all their races: news, a reminder, a receipt or a welcome."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from msgspec import structs

from engine.game import Lane
from generator.club.club import Club
from generator.club.members import find_member
from generator.club.waiting import STANDBY, waiting_on
from generator.disciplines import GAMES, distance_of, turn_words
from generator.disciplines.plans import is_lone_order
from generator.english import listed, sentence
from generator.keys.addresses import read_addresses
from generator.keys.clubkey import club_key
from generator.keys.links import Link
from generator.mail.outtray import digest, out_tray
from generator.meetings.programme import programmes_of
from generator.operations.mail.own_paragraphs import occasion
from generator.operations.mail.receive_mail import reader_for
from generator.operations.mail.sending import can_send, send
from generator.operations.publishing.bulletin import unprinted
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, remark, said
from generator.outcomes.messages import Choice, Draft, Message, Purpose, RaceNews
from generator.referee.letters import understood
from generator.referee.postbag import Postbag, sort_post
from generator.referee.private_notes import note_for, orders_ahead
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy
from generator.reports.meeting import for_player, upsets
from generator.reports.personal import choices_in_brief, farewells, positions_text, what_happened, who_won

_FRESH = timedelta(days=14)


def messages(tx: Transaction, purpose: Purpose, race: str | None = None, only: Collection[str] = ()) -> list[Outcome]:
    """Without `only`, for everyone who has a race or, if it is a reminder, who has yet to order."""
    club, news = tx.club, defaultdict[str, list[RaceNews]](list)
    wanted, unread, excused = [find_member(club, typed) for typed in only], _unread_mail(tx), set[str]()

    def gather(sitting: Sitting) -> list[Outcome]:
        name = sitting.race.name
        if race and purpose == "reminder":
            sitting.require_running()
        bag = None if sitting.race.over else sort_post(sitting)
        for lane, holder in sitting.race.holders().items():
            member = holder.member
            if not member or (purpose == "reminder" and not (bag and lane in bag.missing)):
                continue
            if purpose == "reminder" and (member, name) in unread:
                excused.add(member)
                continue
            own = _news(sitting, bag, lane, unread=(member, name) in unread)
            meant = (line for one in meetings for line in for_player(one, name, member))
            meant = (line for line in meant if line not in of_meetings.get(member, ()))
            news[member].append(structs.replace(own, happened=(*own.happened, *meant)))
        if purpose == "news":
            for member, told in farewells(sitting.race).items():
                news[member].append(RaceNews(name, sitting.race.settings.title, (told,)))
        return []

    names = [race] if race else [*club.running(), *(just_over(tx) if purpose == "news" else ())]
    meetings = programmes_of(club, names)
    of_meetings = who_won(meetings, names) if purpose == "news" else {}
    for member, upset in (told for one in meetings for told in upsets(one)) if purpose == "news" else ():
        of_meetings[member] = (*of_meetings.get(member, ()), upset)
    outcomes = tx.each(names, gather, None if race else Caution)
    addresses, members = read_addresses(club), club.settings.members
    if spared := tuple(members[one] for one in wanted or members if one in excused and one not in news):
        line = f"Not reminded, since their e-mail waits for you: {sentence(listed(spared))}"
        outcomes.append(remark(line, Remedy("open tray")))
    told = [member for member in wanted or members if member in news or member in of_meetings or purpose == "welcome"]
    for member in told:
        address, link = next(iter(addresses.get(member, ())), None), order_link(club, member)
        entries = tuple(_entries(club, member)) if purpose in ("news", "welcome") else ()
        about = club.settings.name, member, members[member], address, tuple(news[member])
        outcomes.append(Message(purpose, *about, link, club.register.sealed, entries, of_meetings.get(member, ())))
    nobody = "Nobody needs a reminder." if purpose == "reminder" else "No player has a race to be told of."
    return outcomes if told else [*outcomes, said(nobody)]


def drafts_of(tx: Transaction, written: Sequence[Message]) -> list[Draft]:
    """A tick outlasts a new paragraph or, for the news, a new order. It does not outlast a new turn or address."""
    ticked, now, drafts = out_tray(tx.club).ticked, occasion(tx), []
    for one in written:
        choices = [race.choice for race in one.races if race.choice]
        orders = choices if one.purpose == "receipt" else [choice.deadline for choice in choices]
        day = tx.now.date() if one.purpose == "reminder" else None
        mark = digest(tx.club, one.purpose, one.member, one.address, one.link, now, orders, day)
        drafts.append(structs.replace(one.draft, mark=mark, done=mark in ticked))
    return drafts


def send_notes(tx: Transaction, written: Sequence[Message]) -> list[Outcome]:
    """Each goes only to the address on file."""
    return send(tx, drafts_of(tx, written))


def send_receipts(tx: Transaction, members: Collection[str]) -> list[Outcome]:
    """For the orders as they now stand in this transaction. With no mailbox, nothing is done."""
    if not (members and can_send(tx)):
        return []
    written = [one for one in messages(tx, "receipt", None, list(dict.fromkeys(members))) if isinstance(one, Message)]
    return send_notes(tx, written) if written else []


def _unread_mail(tx: Transaction) -> set[tuple[str, str]]:
    """Each member and race for which an e-mail waits that may be an order."""
    found = set[tuple[str, str]]()
    if waiting := tx.tray.ids("waiting"):
        reader = reader_for(tx)
        held = [name for name in reader.races if tx.tray.holds(name)]
        for name in waiting if held else ():
            with suppress(Refusal):
                read = reader.read(tx.tray.open(name))
                about = {one.race.name for one in read.readings if not one.quoted} or held
                found |= {(read.member, race) for race in about if read.member and race in held}
    return found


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


def _news(sitting: Sitting, bag: Postbag | None, lane: Lane, *, unread: bool) -> RaceNews:
    race = sitting.race
    choice = _choice(sitting, bag, lane, unread=unread) if bag and lane in bag.awaited else None
    positions = positions_text(race, race.turns[-1], race.names()) if race.turns else ""
    happened = what_happened(race, lane)
    if race.paused:
        why = ", because its field is in doubt" if race.field_in_doubt else ""
        happened.append(f"The race is paused{why}. Orders are still taken.")
    return RaceNews(race.name, race.settings.title, tuple(happened), positions, choice, running=not race.over)


def _choice(sitting: Sitting, bag: Postbag, lane: Lane, *, unread: bool) -> Choice:
    race, game, discipline, note = sitting.race, sitting.game, sitting.discipline, note_for(sitting, bag, lane)
    view, name, letter = game.view(sitting.state, lane), game.turn_name(sitting.state), bag.counting(lane)
    form = discipline.form(game, view, lane)
    plan = f", from your plan: {understood(sitting, letter)}" if letter and not is_lone_order(letter.plan) else ""
    on_file = [(turn_words(race, name), note.counts + plan)] if note.counts else []
    missed_move = discipline.notation.in_full(game.default_order(sitting.state))
    return Choice(
        turn=name,
        turn_words=turn_words(race, name),
        deadline=sitting.deadline,
        state="unneeded" if race.reopened else "unread" if unread else "awaited" if lane in bag.missing else "in",
        missed_move=f"{bag.fallbacks[lane].order}, by your standing order" if lane in bag.fallbacks else missed_move,
        flags=tuple(sorted(discipline.turns.situation(view, lane)[1])),
        cards=None if form.hand is None else tuple(form.hand),
        prompt=form.prompt,
        offers=tuple(choices_in_brief(form)),
        on_file=(*on_file, *orders_ahead(sitting, bag, lane)),
        refused=note.refused,
    )

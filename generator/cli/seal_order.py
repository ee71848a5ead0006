"""`seal`: what the order page does, for a player who prefers a terminal."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import url2pathname
from zlib import adler32

import msgspec

from generator.disciplines import GAMES, read_turn
from generator.disciplines.display import Form
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import Plan, Planner, is_lone_order
from generator.english import listed
from generator.format_numbers import upgraded
from generator.keys.links import Link
from generator.orders.envelopes import Address, Note, open_note, seal_order
from generator.orders.orderfile import checked_press, order_file
from generator.parsing.dates import stamp
from generator.parsing.text import fold, slug, unknown
from generator.refusal import Refusal
from generator.reports.orderpage import OpenLane, OpenRace, OrderPage

_LONGEST_LINK = 8000


@dataclass(frozen=True)
class Sealed:
    understood: str
    path: str
    text: str
    on_github: str | None
    email: str | None


def fetch_page(link: Link) -> OrderPage:
    try:
        page = msgspec.json.decode(_fetch(f"{link.site}order/desk.json") or b"", type=OrderPage)
    except (OSError, msgspec.DecodeError):
        raise Refusal(f"the club's site at {link.site} has no order page that can be read. Check the link.") from None
    alias = None if link.member in page.members else page.aliases.get(adler32(link.member.encode()))
    for seat in (seat for race in page.races for seat in race.seats if seat.member == alias):
        seat.member = link.member
    return upgraded("order page", page.format, page)


def _fetch(url: str) -> bytes | None:
    if url.startswith("file:"):
        return Path(url2pathname(urlsplit(url).path)).read_bytes()
    from generator.hosts import web  # Slow to import.

    return web.fetch(url, None)


def seats(page: OrderPage, link: Link) -> dict[str, tuple[OpenRace, OpenLane, Address, Note]]:
    """Each race that the link's owner can order in. Nothing is sealed with a key that cannot open its note."""
    found = {}
    for race in page.races:
        for seat in race.seats:
            if seat.member == link.member and not race.closed:
                address = Address(race.id, race.edition, race.turn, seat.member)
                note = open_note(link.key, address, seat.note or "")
                if note is None:
                    raise Refusal("this link does not open your note. It may have been revoked: ask the GM for yours.")
                found[race.name] = race, seat, address, note
    return found


def _closed(page: OrderPage, link: Link) -> dict[str, str]:
    mine = [race for race in page.races if any(seat.member == link.member for seat in race.seats)]
    return {race.name: f"no order can be sent just now. {race.remark}" for race in mine if race.closed}


def overview(page: OrderPage, link: Link) -> list[str]:
    lines = []
    for race, seat, _, note in seats(page, link).values():
        lines += [f"{race.name}, as {seat.name}. {race.turn_title}. Deadline: {race.deadline_text or 'none'}."]
        lines += [f"  Your hand: {listed(note.hand)}."] if note.hand is not None else []
        form = race.forms[seat.form]
        legal = [
            offer.order for offer in (*form.offers, *form.picks) if note.legal is None or offer.order in note.legal
        ]
        lines += [f"  {form.prompt} {listed(legal, 'or')}.", f"  The order that counts: {note.counts or 'none yet'}."]
        ahead = [one for one in note.on_file if one.turn != race.turn]
        planner = _planner(race, seat)
        lines += [f"  For turn {one.turn}: {planner.in_full(read_plan(planner, one.turn, one.plan))}." for one in ahead]
        lines += [f"  Your latest order was set aside: {note.refused}"] if note.refused else []
    lines += [f"{name}: {remark}" for name, remark in _closed(page, link).items()]
    return lines or ["You have no race waiting for an order."]


def seal(
    page: OrderPage, link: Link, typed_race: str, words: str, press: str, now: datetime, typed_turn: str | None
) -> Sealed:
    mine = seats(page, link)
    if why := _closed(page, link).get(fold(typed_race)):
        raise Refusal(why)
    if fold(typed_race) not in mine:
        raise unknown("race of yours", typed_race, mine)
    race, seat, address, note = mine[fold(typed_race)]
    planner = _planner(race, seat)
    turn = read_turn(planner.discipline, typed_turn) if typed_turn else race.turn
    turns = {race.turn: (race.turn_title, seat.form)} | {one.turn: (one.title, one.form) for one in seat.later}
    if turn not in turns:
        raise Refusal(f"you can order for {listed(turns, 'or')}, and not for {turn}.")
    plan, (title, form) = read_plan(planner, turn, words), turns[turn]
    if not (race.runners or is_lone_order(plan)):
        raise Refusal("this club's finishpost is too old to take plans. Give one order, or ask the GM to upgrade it.")
    warning = _check(note, planner, plan, race.forms[form], is_open=turn == race.turn)
    address, spelling = replace(address, turn=turn), planner.shorthand(plan)
    last = max(filter(None, [note.written, *(one.written for one in note.on_file)]), default=None)
    after = datetime.fromisoformat(last) + timedelta(milliseconds=1) if last else now
    written = stamp(max(now, after))
    sealed = seal_order(link.key, address, spelling, written, checked_press(press))
    text = order_file(race=race.name, turn=turn, runner=seat.member, sealed=sealed)
    path = f"{race.name}/{slug(turn)}-{seat.member}-{re.sub('[^0-9]', '', written)}.yaml"
    if page.issues:
        query = urlencode({"title": f"Orders from {seat.name}", "body": f"```\n{text}```\n"}, quote_via=quote)
    else:
        query = urlencode({"filename": path, "value": text}, quote_via=quote)
    url = f"https://github.com/{page.repository}/{'issues/new' if page.issues else 'new/orders'}?{query}"
    understood = f"{seat.name}, {title.lower()}: {planner.in_full(plan)}.{warning}"
    return Sealed(understood, path, text, url if page.repository and len(url) < _LONGEST_LINK else None, page.email)


def _planner(race: OpenRace, seat: OpenLane) -> Planner:
    discipline = GAMES[race.game].under(race.numbers)
    game = discipline.game(race.game, race.rulings, race.tactics)
    return Planner(discipline, game, seat.lane, race.runners)


def _check(note: Note, planner: Planner, plan: Plan, form: Form, *, is_open: bool) -> str:
    """Refuses a lone order that is not legal now, and returns a warning of any other that cannot be."""
    discipline, offered = planner.discipline, [offer.order for offer in form.offers]
    legal = note.legal if is_open and note.legal is not None else [one for one in offered if one not in note.never]
    for choice in plan:
        spelling = discipline.notation.spell(choice.order)
        if form.picks and len(picked := discipline.notation.picked(choice.order)) == len(set(picked)):
            if len(picked) > (form.most_picks or len(form.picks)):
                raise Refusal(f"in this race you choose at most {form.most_picks}, not {len(picked)}. Choose fewer.")
            continue
        # A later turn's form leaves out one of two spellings that do the same, such as Refresh with and without a card.
        alike = not is_open and any(one.startswith(f"{spelling} ") or spelling.startswith(f"{one} ") for one in legal)
        if not (spelling in legal or alike):
            if is_open and is_lone_order(plan):
                raise Refusal(f"{spelling} is not legal for you on this turn. Choose from {listed(legal, 'or')}.")
            return f" Warning: {spelling} cannot be legal then."
    return ""

"""`seal`: what the order page does, for a player who prefers a terminal."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.error import URLError
from urllib.parse import quote, urlencode
from urllib.request import urlopen

import msgspec

from generator.disciplines import GAMES
from generator.post.envelopes import Address, Note, open_note, seal_order
from generator.post.links import Link
from generator.post.orderfile import checked_press, order_file
from generator.reports.orderpage import OpenLane, OpenRace, OrderPage
from generator.typed.dates import stamp
from generator.typed.formats import upgraded
from generator.typed.refusal import Refusal, listed, unknown
from generator.typed.text import fold, slug

_LARGEST_PAGE = 16 * 1024 * 1024
_LONGEST_LINK = 8000


@dataclass(frozen=True)
class Sealed:
    understood: str
    path: str
    text: str
    pull_request: str | None
    email: str | None


def fetch_page(link: Link) -> OrderPage:
    try:
        with urlopen(f"{link.site}order/desk.json", timeout=30) as answer:
            page = msgspec.json.decode(answer.read(_LARGEST_PAGE), type=OrderPage)
    except (URLError, OSError, ValueError, msgspec.DecodeError) as error:
        raise Refusal(
            f"the club's site at {link.site} cannot be read ({error}). Check the link and try again."
        ) from None
    return upgraded("order page", page.format, page)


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
        lines += [f"  Your latest order was set aside: {note.refused}"] if note.refused else []
    lines += [f"{name}: {remark}" for name, remark in _closed(page, link).items()]
    return lines or ["You have no race waiting for an order."]


def seal(page: OrderPage, link: Link, typed_race: str, words: str, press: str, now: datetime) -> Sealed:
    mine = seats(page, link)
    if why := _closed(page, link).get(fold(typed_race)):
        raise Refusal(why)
    if fold(typed_race) not in mine:
        raise unknown("race of yours", typed_race, mine)
    race, seat, address, note = mine[fold(typed_race)]
    discipline = GAMES[race.game]
    game = discipline.game(race.game, race.rulings, race.tactics)
    order = discipline.read_order(game, race.turn, words)
    spelling = discipline.spell(order)
    possible = order in game.possible_orders(discipline.view(race.position), seat.lane)
    if not possible or (note.legal is not None and spelling not in note.legal):
        way_out = f"Choose from {listed(note.legal, 'or')}." if note.legal else race.forms[seat.form].prompt
        raise Refusal(f"{spelling} is not legal for {seat.name} on this turn. {way_out}")
    after = datetime.fromisoformat(note.written) + timedelta(milliseconds=1) if note.written else now
    written = stamp(max(now, after))
    sealed = seal_order(link.key, address, spelling, written, checked_press(press))
    text = order_file(race=race.name, turn=race.turn, runner=seat.member, sealed=sealed)
    path = f"{race.name}/{slug(race.turn)}-{seat.member}-{re.sub('[^0-9]', '', written)}.yaml"
    query = urlencode({"filename": path, "value": text}, quote_via=quote)
    url = f"https://github.com/{page.repository}/new/orders?{query}"
    understood = f"{seat.name}, {race.turn_title.lower()}: {discipline.in_full(order)}."
    return Sealed(understood, path, text, url if page.repository and len(url) < _LONGEST_LINK else None, page.email)

"""A sealed club's personal links, and going from plain to sealed."""

from datetime import datetime

from generator.club import disk
from generator.club.club import Club
from generator.club.members import find_member
from generator.gm.entering import file_order
from generator.post.clubkey import club_key
from generator.post.links import Link
from generator.referee.notes import settle
from generator.referee.postbag import sort_post
from generator.referee.resolve import tie_lines
from generator.referee.sitting import Sitting
from generator.typed.refusal import Refusal


def personal_links(club: Club, typed: str | None) -> list[str]:
    if not club.register.sealed:
        raise Refusal("a plain club has no personal links: its order page is open to all. See `finishpost go-sealed`.")
    site, members = club.settings.address, club.settings.members
    if site is None:
        raise Refusal("a link needs the site's address. Give it with: finishpost set address https://...")
    key, lines = club_key(club), []
    for member in [find_member(club, typed)] if typed else members:
        link = Link(site, member, key.link_key(member, club.register.links.get(member, 0)))
        lines += [f"{members[member]}:", f"  {link.url}"]
    return [*lines, "Send each link to its owner alone: whoever has it can see that hand and give its orders."]


def revoke(club: Club, now: datetime, typed: str) -> list[str]:
    member = find_member(club, typed)
    personal_links(club, member)
    voided = [
        f"Void: {letter.label} (turn {letter.turn})"
        for sitting in _running(club, now)
        for letter in sort_post(sitting).waiting
        if sitting.race.holders()[letter.lane].member == member and not letter.by_gm
    ]
    links = club.register.links
    club.update_register(links=links | {member: links.get(member, 0) + 1})
    for sitting in _running(club, now):
        settle(sitting)
    name = club.settings.members[member]
    done = [f"{name}'s old link is revoked.", *(voided or ["No waiting order was sealed with it."])]
    return [*done, "The new link works once the site is published again.", *personal_links(club, name)]


def go_sealed(club: Club, now: datetime) -> list[str]:
    """Every waiting order is sealed before the club stops taking plain ones, so none is lost at any point."""
    club_key(club)
    lines, plain = [], []
    for sitting in _running(club, now):
        bag = sort_post(sitting)
        sitting.folder.write_sightings(bag.sightings)
        if ties := tie_lines(sitting.race, bag):
            raise Refusal(f"{sitting.race.name} has a tie to settle first. {ties[0]}")
        counting = [orders[-1] for orders in bag.legal.values()]
        for letter, order in [*counting, *((letter, letter.words.text()) for letter in bag.early)]:
            if not letter.sealed:
                try:
                    file_order(sitting, letter.lane, letter.turn, order, letter.written, letter.press, sealed=True)
                except Refusal as refusal:
                    raise refusal.at(letter.label) from None
        plain += [letter.label for letter in bag.waiting if not letter.sealed]
        lines += [f"Left as it was: {aside.refusal}" for aside in bag.aside if not aside.stale]
    for label in plain:
        path = club.inbox / label.removeprefix("orders/")
        # Hidden, and in the GM's own folder: it is neither read nor pushed, and nothing is destroyed.
        disk.write(club.home / "orders" / ".plain" / label.removeprefix("orders/"), path.read_bytes())
        path.unlink()
    club.update_register(sealed=True)
    for sitting in _running(club, now):
        settle(sitting)
    lines.append(f"The club is sealed. Waiting orders sealed just now: {len(plain)}. Send out `finishpost links`.")
    lines += ["Their readable copies are kept in orders/.plain, on this computer only."] * bool(plain)
    if remote := club.register.github:
        lines.append(
            "Plain orders stay in the orders branch's history: do not make it public until their races are over."
            if remote.takes_orders
            else "To take orders by pull request, run `finishpost github setup` again."
        )
    return lines


def _running(club: Club, now: datetime) -> list[Sitting]:
    return [sitting for name in club.running() if not (sitting := Sitting(club, name, now)).race.over]

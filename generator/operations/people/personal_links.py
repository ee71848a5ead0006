"""A sealed club's personal links."""

from generator.club.members import find_member
from generator.keys.clubkey import club_key
from generator.keys.links import Link
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.people import PersonalLinks
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal, Remedy


def personal_links(tx: Transaction, typed: str | None) -> list[Outcome]:
    club = tx.club
    if not club.register.sealed:
        raise Refusal("a plain club has no personal links: its order page is open to all.", remedy=Remedy("go sealed"))
    site, members = club.settings.address, club.settings.members
    if site is None:
        raise Refusal("a link needs the site's address.", remedy=Remedy("set address", value="https://..."))
    key, links = club_key(club), []
    for member in [find_member(club, typed)] if typed else members:
        link = Link(site, member, key.link_key(member, club.register.links.get(member, 0)))
        links.append((members[member], link.url))
    return [PersonalLinks(tuple(links))]


def revoke(tx: Transaction, typed: str) -> list[Outcome]:
    club, member, voided = tx.club, find_member(tx.club, typed), list[tuple[str, str]]()
    personal_links(tx, typed)

    def list_seals(sitting: Sitting) -> list[Outcome]:
        holders, waiting = sitting.race.holders(), [] if sitting.race.over else sort_post(sitting).waiting
        voided.extend((one.label, one.turn) for one in waiting if holders[one.lane].member == member and not one.by_gm)
        return []

    unread = tx.each(club.running(), list_seals, Caution)
    club.update_register(links=club.register.links | {member: club.register.links.get(member, 0) + 1})
    tx.settle_again()
    revoked = said(
        f"{club.settings.members[member]}'s old link is revoked. Orders that were sent with it must be sent again.",
        "The new link works once the site is published again.",
        public=True,
    )
    void = [f"Void, for turn {turn}: {file}" for file, turn in voided]
    return [*unread, revoked, said(*(void or ["No such order was found."])), *personal_links(tx, typed)]

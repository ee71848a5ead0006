"""The key page, which is the same for everyone and holds no secret. The GM's browser does all the work with the key."""

from collections.abc import Iterator

from msgspec import Struct, json

from generator.club.club import Club
from generator.site.pages import Site

ADDRESS = "gm/index.html"


class Member(Struct):
    name: str
    id: str | None
    """None if it has an alias, since such an id holds an e-mail address."""
    sealed_id: str | None
    revoked: int
    """How many of their links have been."""


class Facts(Struct):
    name: str
    key_check: str | None
    sealed: bool
    address: str | None
    members: list[Member]


def key_page_files(site: Site, club: Club) -> Iterator[tuple[str, str]]:
    """The facts go in the page, so that it works from disk, and beside it, so that a stale page can ask again."""
    register = club.register
    members = [
        Member(name, None if one in register.aliases else one, register.sealed_ids.get(one), register.links.get(one, 0))
        for one, name in sorted(club.settings.members.items(), key=lambda pair: pair[1].casefold())
        if register.sealed
    ]
    facts = json.encode(Facts(site.name, register.key_check, register.sealed, site.address, members)).decode()
    yield ADDRESS, site.render("gm/gm.html", ADDRESS, facts=facts)
    yield "gm/club.json", facts

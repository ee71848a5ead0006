"""Members, their links, standbys and waiting lists."""

from typing import Literal

from msgspec import Struct

from generator.english import counted, listed
from generator.outcomes import Outcome, Problem, Remark, Words, public
from generator.refusal import Remedy

ListedAs = Literal["new", "known", "new address"]


class PersonListed(Struct, frozen=True):
    name: str
    addresses: tuple[str, ...]
    state: ListedAs


class ListEnrolled(Outcome, frozen=True):
    people: tuple[PersonListed, ...]

    def words(self) -> Words:
        new = sum(one.state == "new" for one in self.people)
        yield f"{counted(new, 'new member')}, and {len(self.people) - new} known already."
        for one in self.people:
            state = "known, with a new address" if one.state == "new address" else one.state
            yield f"  {one.name} ({state}): {', '.join(one.addresses) or 'no address'}"


class RowUnread(Problem, frozen=True):
    pass


class AddressOnSite(Remark, frozen=True):
    member: str
    name: str

    def words(self) -> Words:
        yield f"Warning: the site shows an e-mail address in the name of {self.name}, or in their page's address."
        yield Remedy("rename", value=self.member)


class PersonalLinks(Outcome, frozen=True):
    links: tuple[tuple[str, str], ...]
    """Each member's name, and their link."""

    def words(self) -> Words:
        yield from (f"{name}:\n  {link}" for name, link in self.links)
        yield "Send each link to its owner alone: whoever has it can see that hand and give its orders."


@public
class WaitingList(Outcome, frozen=True):
    list: str
    distance: str | None
    """None for standbys."""
    names: tuple[str, ...]
    enough: bool

    def words(self) -> Words:
        title = f"Waiting for a race at {self.distance}" if self.distance else "Standbys"
        yield f"{title}: {listed(self.names or ['nobody'])}."
        if self.enough:
            yield "That is enough for a race."
            yield Remedy("start from list", value=self.list)

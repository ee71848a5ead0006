"""Members, their links, standbys and waiting lists."""

from typing import Literal

from msgspec import Struct

from generator.english import counted, listed
from generator.outcomes import Outcome, Problem, Remark, Words, public
from generator.refusal import Remedy


@public
class MemberEnrolled(Outcome, frozen=True):
    name: str

    def words(self) -> Words:
        yield f"{self.name} is enrolled as a new member."


class MemberListed(Outcome, frozen=True):
    name: str
    addresses: tuple[str, ...]

    def words(self) -> Words:
        yield f"{self.name}: {', '.join(self.addresses) or 'no address'}"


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


@public
class MemberRenamed(Outcome, frozen=True):
    was: str
    name: str

    def words(self) -> Words:
        yield f"{self.was} is now shown as {self.name}. Their page keeps its address, and the old name still counts."


class AddressOnSite(Remark, frozen=True):
    member: str
    name: str

    def words(self) -> Words:
        yield f"Warning: the site shows an e-mail address in the name of {self.name}, or in their page's address."
        yield Remedy("rename", value=self.member)


class AddressTakenOff(Outcome, frozen=True):
    name: str

    def words(self) -> Words:
        yield f"The site will show {self.name} with no e-mail address, once it is published. Their link still works."
        yield "Warning: the club's own files keep the old id, and if they are on GitHub, so does git's history."


class PersonalLinks(Outcome, frozen=True):
    links: tuple[tuple[str, str], ...]
    """Each member's name, and their link."""

    def words(self) -> Words:
        yield from (f"{name}:\n  {link}" for name, link in self.links)
        yield "Send each link to its owner alone: whoever has it can see that hand and give its orders."


class LinkRevoked(Outcome, frozen=True):
    member: str
    voided: tuple[tuple[str, str], ...]
    """Each file, and its turn."""

    def words(self) -> Words:
        yield f"{self.member}'s old link is revoked."
        yield from (f"Void, for turn {turn}: {file}" for file, turn in self.voided)
        if not self.voided:
            yield "No waiting order was found that was sealed with it."
        yield "The new link works once the site is published again."


class RunnerHandedOver(Outcome, frozen=True):
    race: str
    was: str
    to: str
    turn: int
    already: bool = False
    dropped: int = 0
    """How many waiting orders went with the player who left."""

    def words(self) -> Words:
        if self.already:
            yield f"{self.to} has already taken over from {self.was}."
        else:
            yield f"{self.to} takes over from {self.was} from turn {self.turn}. Earlier turns keep their credit."
            if self.dropped:
                orders = counted(self.dropped, "order")
                yield f"{self.was} has {orders} waiting. That, and any press in it, will not count."


class StandbyToBeTold(Outcome, frozen=True):
    race: str
    standby: str
    sealed: bool
    after_turn: int | None

    def words(self) -> Words:
        if self.sealed:
            yield "Send them their link."
            yield Remedy("send links", value=self.standby)
        else:
            yield (
                f"Once turn {self.after_turn} is closed, send them their position."
                if self.after_turn
                else "Send them their position."
            )
            yield Remedy("see hand", self.race, value=self.standby)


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


class AddressShared(Outcome, frozen=True):
    names: tuple[str, ...]

    def words(self) -> Words:
        yield f"{listed(self.names)} share an address. Each can read the other's hand, and you will be asked who wrote."

"""The club: its settings, members, races, key and links."""

from datetime import datetime
from pathlib import Path

from generator.outcomes import Outcome, Words, public, when
from generator.refusal import Remedy

MODES = {
    "early": "once all orders are in, or at its deadline",
    "deadline": "only at its deadline",
    "manual": "only when you close it",
}
_DEADLINES = ("A turn that opens now is due", "The one after it", "And the next")


@public
class ClubFounded(Outcome, frozen=True):
    name: str
    folder: Path
    sealed: bool

    def words(self) -> Words:
        kind = "sealed" if self.sealed else "plain"
        yield f"Made the {kind} club {self.name} in {self.folder}. Its settings are in games/club.yaml."
        yield "Its key cannot be made again, so keep it somewhere safe."
        yield Remedy("show key")
        yield "It has no race yet."
        yield Remedy("start race")


@public
class ExampleMade(Outcome, frozen=True):
    folder: Path
    races: int

    def words(self) -> Words:
        yield f"Made an example club in {self.folder}, with invented runners."
        yield f"It has {self.races} races, all verified: a finished meeting's, some single ones, and one still running."


class ClubOpened(Outcome, frozen=True):
    folder: Path
    launcher: str

    def words(self) -> Words:
        yield f'The club is in {self.folder}. To come back to it, double-click "{self.launcher}" there.'


@public
class SettingChanged(Outcome, frozen=True):
    key: str
    value: str
    deadlines: tuple[datetime, ...] | None
    """The next few by the club's habit, if the setting bears on them."""

    def words(self) -> Words:
        yield f"{self.key}: {self.value}"
        if self.deadlines is not None:
            yield from (f"{label}: {when(due)}" for label, due in zip(_DEADLINES, self.deadlines, strict=False))
            yield "Turns that are open already keep their deadlines."
            yield Remedy("move deadline")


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


@public
class MemberRenamed(Outcome, frozen=True):
    was: str
    name: str

    def words(self) -> Words:
        yield f"{self.was} is now shown as {self.name}. Their page keeps its address, and the old name still counts."


@public
class RaceStarted(Outcome, frozen=True):
    race: str
    distance: str
    drawn: bool
    runners: tuple[str, ...]

    def words(self) -> Words:
        yield f"{self.race} is run over {self.distance}. Lanes, {'drawn' if self.drawn else 'as given'}:"
        yield from (f"  {lane}  {runner}" for lane, runner in enumerate(self.runners, 1))


@public
class RaceEdited(Outcome, frozen=True):
    race: str
    title: str
    mode: str

    def words(self) -> Words:
        yield f"{self.race} is called {self.title}. A turn is due {MODES.get(self.mode, self.mode)}."


@public
class PublishedRowsKept(Outcome, frozen=True):
    turn: int

    def words(self) -> Words:
        yield f"Turn {self.turn}: your published rows stand, as the GM's ruling."


@public
class RaceForgotten(Outcome, frozen=True):
    race: str

    def words(self) -> Words:
        yield f"{self.race} will no longer be missed. Its name is still not given out again."


class RecoveryCode(Outcome, frozen=True):
    code: str

    def words(self) -> Words:
        yield self.code


@public
class KeyMade(Outcome, frozen=True):
    abandoned: tuple[str, ...] = ()
    links_changed: bool = False
    github_needs_it: bool = False

    def words(self) -> Words:
        yield from (f"Abandoned {race}. Its waiting orders do not carry over to an import." for race in self.abandoned)
        yield "Made a new key. Keep it somewhere safe."
        yield Remedy("show key")
        if self.links_changed:
            yield "Every personal link has changed: send them again."
            yield Remedy("send links")
        if self.github_needs_it:
            yield "GitHub needs the new key."
            yield Remedy("set up github")


@public
class KeyInPlace(Outcome, frozen=True):
    restored: bool

    def words(self) -> Words:
        if self.restored:
            yield "The club's key is restored."
        else:
            yield "The key on this computer is the club's, so nothing was changed."
            yield Remedy("show key")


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
        yield from (f"Void: {file} (turn {turn})" for file, turn in self.voided)
        if not self.voided:
            yield "No waiting order was found that was sealed with it."
        yield "The new link works once the site is published again."


class ClubSealed(Outcome, frozen=True):
    orders: int
    left_plain: tuple[str, ...]
    """Races that could not be read, whose waiting orders were not sealed."""
    github_takes_orders: bool | None

    def words(self) -> Words:
        yield f"The club is sealed. Waiting orders sealed just now: {self.orders}. Each member needs their link."
        yield Remedy("send links")
        if self.orders:
            yield "The orders' readable copies are kept in orders/.plain, on this computer only."
        for race in self.left_plain:
            yield f"{race} cannot be read, so any plain order for it is set aside. Once it is mended, enter those again."
            yield Remedy("enter order", race)
        if self.github_takes_orders:
            yield "Plain orders stay in the orders branch's history: do not make it public until their races are over."
        elif self.github_takes_orders is not None:
            yield "GitHub can now take orders by pull request, once it is set up again."
            yield Remedy("set up github")

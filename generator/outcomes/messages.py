"""What the GM tells each player, across all their races, and what became of it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal
from urllib.parse import quote, urlencode

from msgspec import Struct

from generator.english import counted, listed, sentence
from generator.outcomes import Outcome, Words, when
from generator.refusal import Remedy

Purpose = Literal["news", "reminder", "receipt", "welcome"]
_LONGEST_LINK = 2000
"""On Windows, Chromium drops a link to another program if it has more than 2,048 characters."""


class Draft(Outcome, frozen=True):
    """One e-mail, ready to go."""

    purpose: Purpose | Literal["reply"]
    name: str
    address: str | None
    subject: str
    body: str
    thread: tuple[str, ...] = ()
    """The ids of the messages that it follows, ending with the one that it answers."""
    mark: str = ""
    """This identifies it when the GM ticks it off as sent."""
    done: bool = False

    @property
    def text(self) -> str:
        return f"Subject: {self.subject}\n\n{self.body}"

    @property
    def fits_a_link(self) -> bool:
        return len(self._mailto(self.subject, self.body)) <= _LONGEST_LINK

    @property
    def mailto(self) -> str:
        """If it does not fit, this opens a draft for its body to be pasted into."""
        return self._mailto(self.subject, self.body) if self.fits_a_link else self._mailto(self.subject[:110], "")

    def _mailto(self, subject: str, body: str) -> str:
        fields = {"subject": subject, "In-Reply-To": "".join(self.thread[-1:]), "body": body.replace("\n", "\r\n")}
        query = urlencode({name: value for name, value in fields.items() if value}, safe=",:", quote_via=quote)
        return f"mailto:{quote(self.address or '', safe='@')}?{query}"

    def words(self) -> Words:
        yield f"To: {self.name} <{self.address}>" if self.address else f"To: {self.name}"
        yield f"Subject: {self.subject}\n"
        yield self.body


class Choice(Struct, frozen=True):
    """The open turn, as one player must choose in it."""

    turn: str
    turn_words: str
    deadline: datetime | None
    state: Literal["awaited", "in", "unread", "unneeded"]
    """`unread` is for an e-mail of theirs that waits for the GM."""
    missed_move: str
    flags: tuple[str, ...]
    """Such as "boxed"."""
    cards: tuple[str, ...] | None
    prompt: str
    offers: tuple[str, ...]
    """In sentences."""
    on_file: tuple[tuple[str, str], ...]
    """Each turn in words, and the order that stands for it."""
    refused: str | None


class RaceNews(Struct, frozen=True):
    race: str
    title: str
    happened: tuple[str, ...]
    positions: str = ""
    choice: Choice | None = None
    running: bool = False
    """They still have a runner in it."""


class Message(Outcome, frozen=True):
    purpose: Purpose
    club: str
    member: str
    name: str
    address: str | None
    races: tuple[RaceNews, ...]
    link: str | None
    sealed: bool
    entries: tuple[str, ...] = ()
    """The meetings that they have entered, and the lists that they are on, in sentences."""
    winners: tuple[str, ...] = ()
    """These sentences say who won their meetings."""
    paragraphs: tuple[str, ...] = ()
    """These are the GM's own words."""

    def choices(self, state: str) -> list[tuple[RaceNews, Choice]]:
        return [(race, race.choice) for race in self.races if race.choice and race.choice.state == state]

    @property
    def subject(self) -> str:
        return f"{self.club}: {_topic(self)}"

    @property
    def body(self) -> str:
        paragraphs = [f"Dear {self.name},", *_opening(self), *self.paragraphs, " ".join(self.entries)]
        paragraphs += [" ".join(self.winners), *("\n".join(_race(self, race)) for race in self.races)]
        return "\n\n".join(filter(None, [*paragraphs, *_how_to_order(self)])) + "\n"

    @property
    def draft(self) -> Draft:
        return Draft(self.purpose, self.name, self.address, self.subject, self.body)

    def words(self) -> Words:
        return self.draft.words()


class Bounced(Outcome, frozen=True):
    member: str
    name: str
    address: str
    at: datetime

    def words(self) -> Words:
        yield (
            f"Your e-mail to {self.name} ({self.address}) came back or was refused, as was found on {when(self.at)}. "
            "They may not have their news, their hand or their link."
        )
        yield Remedy("mend bounce", value=self.member)


def _topic(message: Message) -> str:
    awaited, settled = message.choices("awaited"), message.choices("in")
    if message.purpose == "welcome":
        return "welcome"
    if awaited:
        first = min((choice.deadline for _, choice in awaited if choice.deadline), default=None)
        by = f" by {first:%a} {first.day} {first:%b}" if first else ""
        if settled:
            return f"{counted(len(settled), 'order')} in, and {len(awaited)} still needed{by}"
        return f"I need your {'order' if len(awaited) == 1 else 'orders'}{by}"
    if message.choices("unread"):
        return "your e-mail has come"
    if message.purpose == "receipt" and settled:
        return "your order is in" if len(settled) == 1 else "your orders are in"
    return "where you stand" if any(race.running for race in message.races) else "the latest news"


def _opening(message: Message) -> Iterator[str]:
    """What is needed, and by when."""
    if message.purpose == "welcome":
        yield (
            f"Welcome to {sentence(message.club)} We run John Walker's athletics games by post. Each turn you send a "
            "secret order for your runner before the deadline, and all are played at once."
        )
    by_deadline: dict[datetime | None, list[str]] = {}
    for race, choice in message.choices("awaited"):
        by_deadline.setdefault(choice.deadline, []).append(f"{race.title} ({choice.turn_words})")
    said = [
        f"I need your order for {listed(races)}{f' by {when(deadline)}.' if deadline else ', with no deadline set.'}"
        for deadline, races in sorted(by_deadline.items(), key=lambda pair: (pair[0] is None, pair[0]))
    ]
    if unread := [race.title for race, _ in message.choices("unread")]:
        said.append(f"Your e-mail has come, and I have yet to take from it any order for {sentence(listed(unread))}")
    if not said and any(race.running for race in message.races):
        said.append("I need nothing from you just now.")
    yield " ".join(said)


def _race(message: Message, race: RaceNews) -> Iterator[str]:
    """A reminder gives no hand away, so that a GM who plays can read it."""
    choice, in_full = race.choice, message.purpose in ("news", "welcome")
    yield f"== {race.title} =="
    if in_full and race.happened:
        yield " ".join(race.happened)
    if in_full and race.positions:
        yield sentence(f"The field: {race.positions}")
    if choice is None:
        return
    if choice.flags:
        yield f"You are now {listed(choice.flags)}."
    if message.purpose != "reminder":
        yield from (sentence(f"On file for {turn}: {order}") for turn, order in choice.on_file)
    if choice.refused:
        why = ". Send it again." if message.purpose == "reminder" else f": {choice.refused}"
        yield f"Your latest order was set aside{why}"
    if in_full and choice.cards is not None:
        yield f"Your hand: {listed(choice.cards)}."
    if in_full:
        yield " ".join([choice.prompt, *choice.offers])
    if choice.state == "awaited":
        yield sentence(f"With no order, your move will be: {choice.missed_move}")
    elif choice.state == "in" and choice.deadline:
        yield f"You can change it until the turn is played. The deadline is {when(choice.deadline)}."


def _how_to_order(message: Message) -> Iterator[str]:
    if not (message.purpose == "welcome" or any(race.running for race in message.races)):
        return
    if message.link:
        keep = " It is yours alone: whoever has it can see your hand and give your orders." if message.sealed else ""
        yield f"To order, reply to this message or open your link.{keep}\n{message.link}"
    else:
        yield "To order, reply to this message."
    if not message.sealed and (awaited := message.choices("awaited")):
        yield "An order counts soonest if you copy these lines into your reply, and fill in the last:"
        yield from (f"race: {race.race}\nturn: {one.turn}\nrunner: {message.name}\norder:" for race, one in awaited)

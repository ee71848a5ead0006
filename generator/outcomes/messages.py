"""What the GM tells each player, across all their races."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from generator.english import listed
from generator.outcomes import Outcome, Words, when

_SUBJECTS = {
    "news": "where you stand",
    "reminder": "I need your orders",
    "receipt": "your orders are in",
    "welcome": "welcome",
}


Purpose = Literal["news", "reminder", "receipt", "welcome"]


class Choice(Struct, frozen=True):
    """The open turn, as one player must choose in it."""

    turn: str
    title: str
    deadline: datetime | None
    awaited: bool
    missed_move: str
    cards: tuple[str, ...] | None
    prompt: str
    offers: tuple[tuple[str, str], ...]
    on_file: tuple[tuple[str, str], ...]
    """Each turn in words, and the order that stands for it."""
    refused: str | None


class RaceNews(Struct, frozen=True):
    race: str
    title: str
    happened: tuple[str, ...]
    positions: str
    choice: Choice | None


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

    @property
    def subject(self) -> str:
        return f"{self.club}: {_SUBJECTS[self.purpose]}"

    @property
    def body(self) -> str:
        paragraphs = [f"Dear {self.name},"]
        if self.purpose == "welcome":
            paragraphs.append(
                f"Welcome to {self.club}. We run John Walker's athletics games by post. Each turn you send a secret "
                "order for your runner before the deadline, and all are played at once."
            )
        paragraphs += [" ".join(self.entries)] if self.entries else []
        paragraphs += ["\n".join(_race(self, race)) for race in self.races]
        if self.link:
            keep = " It is yours alone: whoever has it can see your hand and give your orders." if self.sealed else ""
            paragraphs.append(f"To order, reply to this message or open your link.{keep}\n{self.link}")
        else:
            paragraphs.append("To order, reply to this message.")
        for race in self.races:
            if race.choice and race.choice.awaited and not self.sealed:
                lines = f"race: {race.race}\nturn: {race.choice.turn}\nrunner: {self.name}\norder:"
                paragraphs.append(
                    f"For {race.title}, you can copy these lines into your reply and fill them in:\n\n{lines}"
                )
        return "\n\n".join(paragraphs) + "\n"

    def words(self) -> Words:
        yield f"To: {self.name} <{self.address}>" if self.address else f"To: {self.name}"
        yield f"Subject: {self.subject}\n"
        yield self.body


class NobodyToTell(Outcome, frozen=True):
    purpose: Purpose

    def words(self) -> Words:
        if self.purpose == "reminder":
            yield "Nobody is missing."
        else:
            yield "No player has a race to be told of."


def _race(message: Message, race: RaceNews) -> Iterator[str]:
    """A reminder gives no hand away, so that a GM who plays can read it."""
    choice, in_full = race.choice, message.purpose in ("news", "welcome")
    yield f"== {race.title} =="
    if in_full and race.happened:
        yield " ".join(race.happened)
    if in_full and race.positions:
        yield f"The field: {race.positions}."
    if choice is None:
        return
    yield f"Next is {choice.title[0].lower()}{choice.title[1:]}."
    yield f"Deadline: {when(choice.deadline)}." if choice.deadline else "No deadline is set."
    if message.purpose != "reminder":
        yield from (f"On file for {turn}: {order}." for turn, order in choice.on_file)
    if choice.refused:
        yield "Your latest order was set aside" + (
            ". Send it again." if message.purpose == "reminder" else f": {choice.refused}"
        )
    if choice.awaited:
        yield f"I have no order from you yet. Without one, your move will be: {choice.missed_move}."
    if in_full:
        if choice.cards is not None:
            yield f"Your hand: {listed(choice.cards)}."
        yield choice.prompt
        yield from (f"  {order}: {hint}" for order, hint in choice.offers)

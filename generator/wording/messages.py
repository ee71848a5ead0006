"""The messages that the GM sends on to players."""

from collections.abc import Iterator

from generator.english import listed
from generator.outcomes import Outcome
from generator.outcomes import messages as r
from generator.wording.parts import Words, when

_SUBJECTS = {
    "news": "where you stand",
    "reminder": "I need your orders",
    "receipt": "your orders are in",
    "welcome": "welcome",
}


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.Message(name=name, address=address):
            yield f"To: {name} <{address}>" if address else f"To: {name}"
            yield f"Subject: {subject(outcome)}\n"
            yield body(outcome)
        case r.NobodyToTell("reminder"):
            yield "Nobody is missing."
        case r.NobodyToTell():
            yield "No player has a race to be told of."


def worded(message: r.Message) -> tuple[str, str]:
    return subject(message), body(message)


def subject(message: r.Message) -> str:
    return f"{message.club}: {_SUBJECTS[message.purpose]}"


def body(message: r.Message) -> str:
    paragraphs = [f"Dear {message.name},"]
    if message.purpose == "welcome":
        paragraphs.append(
            f"Welcome to {message.club}. We run John Walker's athletics games by post. Each turn you send a secret "
            "order for your runner before the deadline, and all are played at once."
        )
    paragraphs += [" ".join(message.entries)] if message.entries else []
    paragraphs += ["\n".join(_race(message, race)) for race in message.races]
    if message.link:
        keep = " It is yours alone: whoever has it can see your hand and give your orders." if message.sealed else ""
        paragraphs.append(f"To order, reply to this message or open your link.{keep}\n{message.link}")
    else:
        paragraphs.append("To order, reply to this message.")
    for race in message.races:
        if race.choice and race.choice.awaited and not message.sealed:
            lines = f"race: {race.race}\nturn: {race.choice.turn}\nrunner: {message.name}\norder:"
            paragraphs.append(
                f"For {race.title}, you can copy these lines into your reply and fill them in:\n\n{lines}"
            )
    return "\n\n".join(paragraphs) + "\n"


def _race(message: r.Message, race: r.RaceNews) -> Iterator[str]:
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

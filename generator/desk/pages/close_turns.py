"""Closing the turns, and reading the results."""

from datetime import datetime

from flask import request

from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Option, Page, at, tick
from generator.desk.screens import screen
from generator.desk.showing import title_of
from generator.disciplines.fit import checked
from generator.english import listed
from generator.operations.mail.write_to_players import just_over
from generator.operations.races.press import comment
from generator.operations.transaction import Transaction
from generator.operations.turns.close_turns import close_turns
from generator.operations.turns.held_open import unseen_mail
from generator.operations.turns.who_is_in import glance
from generator.outcomes import Fault, Outcome, when
from generator.outcomes.mail import UnseenWords
from generator.outcomes.orders import FileSetAside
from generator.outcomes.turns import NoRaceRunning, RaceAtAGlance, TurnPlayed, TurnResolved
from generator.reports.blocks import Heading, Points
from generator.reports.bulletin import turn_blocks
from generator.reports.story import press_blocks


@screen("/close")
def close(tx: Transaction) -> Page:
    found = glance(tx)
    races = [one for one in found if isinstance(one, RaceAtAGlance)]
    faults: list[Item] = [one for one in found if isinstance(one, Fault | NoRaceRunning)]
    if not races:
        return Page("Close the turns", faults)
    options = {
        race.open_turn.race: Option(
            f"{race.open_turn.race}={race.open_turn.turn}",
            f"{race.title}, turn {race.open_turn.turn}: {race.open_turn.stage}",
            _if_closed(race, tx.now),
        )
        for race in races
    }
    ticked = tuple(options[race.open_turn.race].value for race in races if _goes_with_the_round(tx, race))
    unseen = [one for one in unseen_mail(tx, covering=True) if one.races]

    def play(tx: Transaction, answers: Answers) -> list[Outcome]:
        turns, left = dict(turn.split("=") for turn in answers["turns"]), [one.id for one in unseen]
        outcomes = close_turns(
            tx, turns, anyway=bool(answers.get("anyway")), left_unseen=left if answers.get("unseen") else ()
        )
        return [outcome for outcome in outcomes if not isinstance(outcome, TurnPlayed | FileSetAside)]

    parts: list[Item] = [
        *faults,
        "Closing a turn plays it. After that, only a public correction can change it.",
        Field("turns", "The turns to close", "checkbox", ticked, options=list(options.values())),
        *_not_seen(tx, unseen),
    ]
    if "anyway" in request.args or tx.club.settings.mailbox or any(race.open_turn.held for race in races):
        parts.append(tick("anyway", "Close them even though an order may be waiting for me"))
    facts = {race.title: f"at turn {race.open_turn.turn}" for race in races}
    facts |= {f"Missing from {race.title}": listed(race.open_turn.missing or ["nobody"]) for race in races}
    facts |= {f"The message {one.id}, from {one.sender},": "unseen" for one in unseen}
    return Page("Close the turns", parts, Action("Close these turns", play, _to_results, facts))


def _not_seen(tx: Transaction, unseen: list[UnseenWords]) -> list[Item]:
    def about(one: UnseenWords) -> str:
        fate = "Its order counted, but it says more." if one.counted else "No order has been taken from it."
        covered = " It is covered, since you run in that race." if one.covered else ""
        return f"{one.sender}, in {listed(title_of(tx.club, race) for race in one.races)}. {fate}{covered}"

    if not unseen:
        return []
    return [
        Points("You have not seen all of these messages:", list(map(about, unseen))),
        Buttons([Link("Read them on the sheet", "/tray?show=1")]),
        tick(
            "unseen",
            "Close the turns with these unseen",
            "Their words may change an order, and any order that waits in them is missed.",
        ),
    ]


def _goes_with_the_round(tx: Transaction, race: RaceAtAGlance) -> bool:
    """A zine's GM closes every race together, unless nobody has ordered in it."""
    waits_for_gm = tx.club.settings.zine and race.open_turn.wait == "gm"
    return race.is_ready(tx.now) or (waits_for_gm and any(runner.state == "in" for runner in race.runners))


def _if_closed(race: RaceAtAGlance, now: datetime) -> str:
    turn = race.open_turn
    late = [runner.name for runner in race.runners if runner.state == "missing"]
    said = (
        f"{listed(late)} would miss the move, and be given the order: {race.missed_move}."
        if late
        else "Nobody would miss the move."
    )
    said += "".join(f" {runner.name}'s order {runner.late}." for runner in race.runners if runner.late)
    if turn.deadline and turn.deadline > now:
        said += f" The deadline is not until {when(turn.deadline)}."
    return said + {"paused": " The race is paused.", "held": " An order for it waits for you."}.get(turn.wait, "")


def _to_results(outcomes: list[Outcome]) -> str:
    played = list(dict.fromkeys(outcome.race for outcome in outcomes if isinstance(outcome, TurnResolved)))
    return at("/results", race=played) if played else "/"


@screen("/results")
def read_results(tx: Transaction) -> Page:
    found, unread = tx.club.readable(request.args.getlist("race") or [*tx.club.running(), *just_over(tx)])
    races, parts = [checked(race) for race in found if race.turns], list[Item](unread)
    if not races:
        return Page("The results", [*parts, "No race has had a turn lately."])
    for race in races:
        record, title = race.turns[-1], race.settings.title
        parts += [Heading(2, title), *turn_blocks(race, record), *press_blocks(race, race.press(record))]
        said, hint = race.commentary(record.turn), "If you like. Put *stars* round words to stress them."
        parts.append(Field(f"on-{race.name}", f"Your commentary on {title}", "textarea", said, hint, stored=True))

    def save(tx: Transaction, answers: Answers) -> list[Outcome]:
        typed = [(race, answers[f"on-{race.name}"] or "") for race in races]
        changed = [(race, text) for race, text in typed if text != race.commentary(len(race.turns))]
        return [outcome for race, text in changed for outcome in comment(tx, race.name, str(len(race.turns)), text)]

    facts = {race.settings.title: f"after turn {len(race.turns)}" for race in races}
    label, then = ("the bulletin", "/bulletin") if tx.club.settings.zine else ("publishing", "/publish")
    return Page("The results", parts, Action(f"Save, and go on to {label}", save, then, facts))

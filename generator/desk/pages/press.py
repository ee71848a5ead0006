"""Press that comes with no order, removing press, and the GM's commentary."""

from flask import request

from generator.desk.fields import race_form, reason_field
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, More, Option, Page
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.disciplines import published_number
from generator.english import turn_or_start
from generator.operations.races import press
from generator.operations.transaction import Transaction
from generator.orders.orderfile import checked_press
from generator.outcomes import Outcome
from generator.outcomes.press import PressListed, about_piece


@screen("/races/<name>/press")
def enter(tx: Transaction, name: str) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        return press.enter_press(tx, name, answers["text"], answers["from"].partition(":")[2] or None)

    race = tx.look_at(name).race
    turns = range(1, race.open_turn + 1) if race.over else [race.open_turn]
    players = dict.fromkeys(race.name_of(one) for turn in turns for one in race.holders(turn).values() if one.member)
    authors = [Option(f"signed:{player}", player) for player in players]
    authors.append(Option("unsigned", "Unsigned", "Who wrote it is stored nowhere."))
    parts: list[Item] = [
        "It goes under the result, and in the next bulletin."
        if race.over
        else "It is secret until the open turn is published.",
        Field("from", "Who signs it?", "radio", options=authors, required=True),
        Field("text", "The words", "textarea", required=True, read=checked_press),
    ]
    removing = Buttons([Link("See this race's press, or remove some", f"/races/{name}/press/remove")])
    title = "An end-game statement" if race.over else "Press with no order"
    return race_form(race, title, [removing, *parts], Action("Enter it", run))


@screen("/races/<name>/press/remove")
def remove(tx: Transaction, name: str) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        kind, turn, which = answers["piece"].split(":", 2)
        if kind == "piece":
            return press.remove_piece(tx, name, int(which), answers["reason"] or "")
        return press.remove_press(tx, name, turn, which, answers["reason"] or "")

    race = tx.look_at(name).race
    pieces = [piece for one in press.list_press(tx, name) if isinstance(one, PressListed) for piece in one.pieces]
    options = [
        Option(
            f"signed:{record.turn}:{race.name_of(play.holder)}",
            f"All that {race.name_of(play.holder)} signed in turn {record.turn}",
            play.press,
        )
        for record in race.turns
        for play in race.plays(record)
        if play.press
    ]
    options += [
        Option(f"piece::{piece.number}", f"Piece {piece.number}: {about_piece(piece)}", piece.text)
        for piece in pieces
        if shown() or not piece.waiting
    ]
    covered = not shown() and any(piece.waiting for piece in pieces)
    parts: list[Item] = [Buttons([uncover("Show the press that waits for the open turn")])] if covered else []
    if not options:
        return Page("Remove press", ["None is published.", *parts], back=Link(race.settings.title, f"/races/{name}"))
    parts += [Field("piece", "Which must go?", "radio", options=options, required=True), reason_field()]
    return race_form(race, "Remove press", parts, Action("Remove it", run, rehearse=True))


@screen("/races/<name>/comment")
def comment(tx: Transaction, name: str) -> Page:
    race = tx.look_at(name).race
    turn = published_number(race, request.args.get("turn", "last"), start=True)
    others = [
        Link(turn_or_start(other).capitalize(), f"/races/{name}/comment?turn={other}")
        for other in range(len(race.turns) + 1)
        if other != turn
    ]
    label = f"Your commentary on {turn_or_start(turn)}"
    parts: list[Item] = [More("Another turn", [Buttons(others)])] if others else []
    parts.append(
        Field("text", label, "textarea", race.commentary(turn), "To remove it, leave this blank.", stored=True)
    )
    action = Action("Save", lambda tx, answers: press.comment(tx, name, str(turn), answers["text"] or ""), blame="text")
    return race_form(race, "Commentary", parts, action)

"""Putting a race right: its published turns, its rulings and its tactics."""

from flask import request

from generator.club.clubfile import read_name
from generator.club.racefolder import LastTurnLost
from generator.desk.fields import (
    hand_covered,
    has_secrets,
    order_fields,
    order_in,
    race_form,
    reason_field,
    running,
    turn_field,
)
from generator.desk.parts import Action, Answers, Buttons, Field, Item, Link, Menu, Option, Page, Rows, tick
from generator.desk.screens import screen
from generator.desk.showing import shown, uncover
from generator.desk.variant_fields import HOW_TO_GIVE_CHANGES, change_fields, changes_chosen, ruling_fields
from generator.disciplines import discipline_of, game_of, published_number, tactics_of, turn_title
from generator.disciplines.display import rows_text
from generator.operations.races import change_ruling, tactics
from generator.operations.transaction import Transaction
from generator.operations.turns import correct_order, reopen_turn
from generator.outcomes import Outcome
from generator.referee.tactics import tactic_stands
from generator.refusal import Refusal
from generator.reports.blocks import Heading
from generator.reports.story import order_text


@screen("/races/<name>/correct")
def choose_order(tx: Transaction, name: str) -> Page:
    race = tx.look_at(name).race
    parts: list[Item] = ["Click the order that is wrong."]
    for record in reversed(race.turns):
        names = race.names(record.turn)
        orders = [
            Link(
                names[play.lane],
                f"/races/{name}/correct/{record.turn}/{play.lane}",
                order_text(race, record, play),
            )
            for play in race.plays(record)
        ]
        parts.append(Menu(turn_title(race, record.turn, record.name), orders))
    return Page("Correct an order", parts, back=Link(race.settings.title, f"/races/{name}"))


@screen("/races/<name>/correct/<int:turn>/<int:lane>")
def correct(tx: Transaction, name: str, turn: int, lane: int) -> Page:
    race = tx.look_at(name).race
    discipline, record = discipline_of(race), race.turns[published_number(race, str(turn)) - 1]
    play = next((play for play in race.plays(record) if play.lane == lane), None)
    if play is None:
        raise Refusal(f"that runner had no move in turn {turn}.")
    runner, title = race.names(turn)[lane], f"Correct {race.names(turn)[lane]}'s order in turn {turn}"
    if play.order is None and not shown():
        about: list[Item] = [
            "That order is still secret, and correcting it shows it.",
            Buttons([uncover("Show what is secret")]),
        ]
        return Page(title, about, back=Link(race.settings.title, f"/races/{name}"))

    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        replay = bool(answers.get("replay", True))
        with hand_covered(race, order_in(answers)):
            return correct_order.correct(
                tx, name, str(turn), runner, order_in(answers), answers["reason"], replay=replay
            )

    form = discipline.form(game_of(race, turn), discipline.view(race.history[turn - 1].position), lane)
    parts: list[Item] = [f"It was: {order_text(race, record, play)}.", *order_fields(form)]
    if has_secrets(race) and not shown():
        parts.insert(1, Buttons([uncover("Show what is secret", in_form=True)]))
    if turn < len(race.turns):
        how = "With the orders and NPC plays that they had, for as long as those are legal. Otherwise they are undone."
        parts.append(tick("replay", "Replay the later turns", how, ticked=True))
    action = Action("See the race before and after", run, blame="words", rehearse=True)
    return race_form(race, title, [*parts, reason_field(required=True)], action)


@screen("/races/<name>/reopen")
def reopen(tx: Transaction, name: str) -> Page:
    try:
        race = tx.look_at(name).race
        turn = turn_field(race, "Undo from", chosen=request.args.get("turn", ""))
    except LastTurnLost as lost:
        race, number = lost.race, str(lost.race.open_turn)
        turn = Field("turn", "Undo from", "select", number, options=[Option(number, f"Turn {number}, which is lost")])
    about = "The turn keeps its orders until you replace them, and waits for you to close it. Later turns are undone."
    action = Action(
        "Reopen it", lambda tx, answers: reopen_turn.reopen(tx, name, answers["turn"], answers["reason"]), rehearse=True
    )
    return race_form(race, "Reopen a turn", [about, turn, reason_field(required=True)], action)


@screen("/races/<name>/rows")
def rows(tx: Transaction, name: str) -> Page:
    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        return reopen_turn.set_rows(tx, name, answers["turn"], answers["rows"], answers["reason"])

    race = tx.look_at(name).race
    turn = turn_field(race, "After which turn?")
    in_rows = discipline_of(race).rows
    now = rows_text(in_rows.after(race.turns[-1]) if in_rows else (), race.names(len(race.turns)))
    hint = "From front to back with / between the rows, and each from inside to outside. Later turns are undone."
    parts = [turn, Field("rows", "The rows", "textarea", now, hint, required=True), reason_field(required=True)]
    return race_form(race, "Set the rows by ruling", parts, Action("Set them", run, blame="rows", rehearse=True))


@screen("/races/<name>/rulings")
def change_rulings(tx: Transaction, name: str) -> Page:
    sitting = running(tx, name)
    in_force = sitting.discipline.default_rulings | sitting.race.rulings()

    def run(tx: Transaction, answers: Answers) -> list[Outcome]:
        changed = [f"{ruling}={new}" for ruling, old in in_force.items() if (new := answers[f"ruling-{ruling}"]) != old]
        if not changed:
            raise Refusal("these are the rulings already. Change an answer.")
        return [
            outcome
            for one in changed
            for outcome in change_ruling.change_ruling(tx, name, one, answers["reason"] or "")
        ]

    parts = [*ruling_fields(sitting.discipline, in_force, stored=True), reason_field()]
    return race_form(sitting.race, "Change a ruling", parts, Action("Change it", run, rehearse=True))


@screen("/races/<name>/tactics")
def tactics_page(tx: Transaction, name: str) -> Page:
    sitting = running(tx, name)
    part, parts = tactics_of(sitting.race), list[Item]()

    def propose(tx: Transaction, answers: Answers) -> list[Outcome]:
        return tactics.propose(tx, name, answers["tactic"], answers["by"], changes_chosen(part, answers))

    for number, tactic in enumerate(sitting.race.tactics):
        parts.append(tactic_stands(sitting, tactic))
        if not tactic.ratified_by:
            parts.append(Buttons([Link(f"Ratify {tactic.name}", f"/races/{name}/tactics/{number}")]))
    parts += [
        Heading(2, "Propose a new one"),
        Field("tactic", "Its name", required=True, read=read_name),
        Field("by", "Who proposed it?", required=True, read=read_name),
        HOW_TO_GIVE_CHANGES,
        Rows(change_fields(part)),
    ]
    return race_form(sitting.race, "Tactics", parts, Action("Propose it", propose, rehearse=True))


@screen("/races/<name>/tactics/<int:number>")
def ratify(tx: Transaction, name: str, number: int) -> Page:
    sitting = running(tx, name)
    if number >= len(sitting.race.tactics):
        raise Refusal("this race has no such tactic.")
    tactic = sitting.race.tactics[number]
    parts: list[Item] = [
        f"{tactics_of(sitting.race).describe(tactic)} Once it is ratified, any runner may order it.",
        Field("by", "Who ratified it?", required=True, read=read_name),
    ]
    action = Action(
        "Ratify it", lambda tx, answers: tactics.ratify(tx, name, tactic.name, answers["by"]), rehearse=True
    )
    return race_form(sitting.race, f"Ratify {tactic.name}", parts, action)

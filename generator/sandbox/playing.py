"""Playing a race from one file, with no club, no draws and no clock."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, product
from zoneinfo import ZoneInfo

from msgspec import structs

from engine.game import Lane
from generator.club.notices import RulingChanged
from generator.club.race import Race
from generator.club.racefile import RaceSettings
from generator.club.records import RecordedPlay
from generator.disciplines import GAMES, game_of, planner_of
from generator.disciplines.display import rows_text
from generator.disciplines.plan_notation import read_plan
from generator.disciplines.plans import NothingApplies
from generator.english import listed
from generator.orders.orderfile import order_text
from generator.parsing import yamlfile
from generator.parsing.text import fold
from generator.parsing.yamlfile import Node
from generator.referee import turn
from generator.referee.race_secrets import Secrets
from generator.refusal import Refusal
from generator.sandbox.script import Script, read_script

_MISSED = ("nmr", "no move received")


class RowsDiffer(Refusal):
    def __init__(self, turn: int, reason: str, typed: Node) -> None:
        super().__init__(reason, typed.file, typed.line)
        self.turn = turn


def play(script: Script, name: str, settings: RaceSettings, secrets: Secrets | None = None) -> Race:
    """With secrets, the records come out as a club would publish them."""
    race = Race(name, settings, script.start, (), (), {})
    state = turn.first_state(race)
    for number, (node, orders) in enumerate(zip(script.turns, script.orders, strict=True), 1):
        if race.finished:
            who = f" ({listed(race.names()[lane] for lane in orders)})" if orders else ""
            raise node.refusal(f"turn {number}{who} comes after the finish, which was turn {number - 1}. Remove it.")
        race = _with_rulings(script, race)
        game, press = game_of(race), script.press.get(number, {})
        given = dict(_given(race, state, orders))
        plays = [
            structs.replace(one, press=press.get(one.lane, "")) for one in turn.completed(race, state, given, None)
        ]
        record, after = turn.play_turn(
            race, state, plays, at=script.dates.get(number), closed="import", ruled=script.ruled.get(number)
        )
        if number in script.published and (in_rows := GAMES[race.start.game].rows):
            typed, rows = script.published[number]
            if (played := in_rows.after(record)) != rows:
                ours, theirs = rows_text(played, race.names()), rows_text(rows, race.names())
                raise RowsDiffer(number, f"turn {number} was published as {theirs}, but we get {ours}.", typed)
        if secrets:
            record = secrets.publishable(race, record, secret=game.keeps_secret(state))
        race, state = race.with_turn(record), after
    return race if race.finished else _with_rulings(script, race)


def _with_rulings(script: Script, race: Race) -> Race:
    for ruling, value in script.rulings_from.get(race.open_turn, {}).items():
        race = race.with_notice(RulingChanged(at=None, turn=race.open_turn, ruling=ruling, value=value))
    return race


def _given(race: Race, state: turn.State, orders: Mapping[Lane, Node]) -> Iterator[tuple[Lane, RecordedPlay]]:
    discipline, game, holders = GAMES[race.start.game], game_of(race), race.holders()
    for lane, node in orders.items():
        holder = holders[lane]
        try:
            text = order_text(node)
            if re.search(r"(^|[\[,] ?)\?", text):
                raise Refusal("this still has a ? in it. Ask the player, and put the order in its place.")
            if fold(text).strip(".") not in _MISSED:
                planner = planner_of(race, lane)
                order = planner.order_now(read_plan(planner, game.turn_name(state), text), state)
                yield (
                    lane,
                    RecordedPlay(lane, holder, "player" if holder.member else "gm", discipline.notation.spell(order)),
                )
        except NothingApplies:
            continue
        except Refusal as refusal:
            raise node.refusal(f"turn {race.open_turn}, {holder.name}: {refusal.reason}") from None


def sandbox(whole: Node) -> Race:
    script = read_script(whole, ZoneInfo("UTC"))
    try:
        return play(script, "sandbox", RaceSettings(script.title or f"Sandbox: {script.start.game}"))
    except RowsDiffer as differ:
        why = f"{explained(script, differ)} To have published rows stand, give them under `ruled`."
        raise Refusal(why, differ.file, differ.line) from None


def explained(script: Script, differ: RowsDiffer) -> str:
    """The reason, with the smallest changes of ruling, if any, under which we would have published the same rows."""
    so_far = replace(script, turns=script.turns[: differ.turn], orders=script.orders[: differ.turn])
    if agreeing := _agreeing_rulings(script):
        advice = f"All your rows agree with ours under {listed(agreeing, 'or')}: set that in `rulings`."
    elif agreeing := _agreeing_rulings(so_far):
        advice = f"Up to that turn your rows agree with ours under {listed(agreeing, 'or')}, but not after it."
    else:
        advice = "No choice of rulings makes them agree, so check that turn's orders."
    return f"{differ.reason} {advice}"


def _agreeing_rulings(script: Script) -> list[str]:
    rulings = script.start.rulings
    others = {
        name: [value for value in values if value != rulings[name]]
        for name, values in GAMES[script.start.game].rulings.items()
    }
    for size in range(1, len(others) + 1):
        changes = [
            dict(zip(names, values, strict=True))
            for names in combinations(others, size)
            for values in product(*(others[name] for name in names))
        ]
        if agreeing := [change for change in changes if _plays_through(script, rulings | change)]:
            return [yamlfile.flow(change) for change in agreeing]
    return []


def _plays_through(script: Script, rulings: dict[str, str]) -> bool:
    try:
        play(replace(script, start=structs.replace(script.start, rulings=rulings)), "trial", RaceSettings(""))
    except Refusal:
        return False
    return True

"""Each game's words: notation, wording and figures. The list of games is here, once."""

import re
from collections.abc import Mapping

from engine.game import AnyGame, Lane
from generator.club.notices import RulingChanged
from generator.club.race import Race
from generator.disciplines.discipline import Discipline
from generator.disciplines.hundred_metres import HUNDRED_METRES
from generator.disciplines.parts import Tactics
from generator.disciplines.plans import ANY, Planner
from generator.disciplines.sprint_finish import SPRINT_FINISH
from generator.english import listed, quoted
from generator.outcomes.orders import ANY_TURN
from generator.parsing.text import fold, with_digits
from generator.refusal import Refusal, Remedy

DISCIPLINES: tuple[Discipline, ...] = (SPRINT_FINISH, HUNDRED_METRES)
GAMES: dict[str, Discipline] = {game: discipline for discipline in DISCIPLINES for game in discipline.distances}


def read_game(text: str) -> str:
    typed = fold(text).replace(" ", "").replace(",", "")
    for game in GAMES:
        if typed in (game, game.removesuffix("m"), f"{game}etres", f"{game}eters"):
            return game
    if len(called := games_called(text)) == 1:
        return called[0]
    raise Refusal(f"unknown game {quoted(text)}. Choose from {listed(GAMES, 'or')}.")


def games_called(text: str) -> list[str]:
    """Gives the games that have this everyday name, such as "the mile"."""
    name = fold(text).strip(" .").removeprefix("the ")
    return [game for game, discipline in GAMES.items() if re.fullmatch(discipline.notation.GAME_NAMES[game], name)]


def distance_of(game: str) -> str:
    return GAMES[game].distances[game]


def discipline_of(race: Race) -> Discipline:
    """Gives the race's discipline, under the race's own numbers."""
    if race.start.game not in GAMES:
        raise Refusal(f"{race.settings.title} is a game that this finishpost does not know.", remedy=Remedy("upgrade"))
    return GAMES[race.start.game].under(race.start.numbers)


def tactics_of(race: Race) -> Tactics:
    if not (tactics := discipline_of(race).tactics):
        raise Refusal(f"{discipline_of(race).title} has no proposed tactics.")
    return tactics


def game_of(race: Race, turn: int | None = None) -> AnyGame:
    """The game as ruled for a turn: by default the open one."""
    game = discipline_of(race).game(race.start.game, rulings_in_force(race, turn), race.tactics)
    return game.unveiled() if race.reopenings and _was_unveiled(race) else game


def rulings_in_force(race: Race, turn: int | None = None) -> dict[str, str]:
    """Release 1 let a ruling be changed after the only turn that it bears on. It stays as that turn had it."""
    rulings = race.rulings(turn)
    for change in race.noticed(RulingChanged):
        spent_on = discipline_of(race).ruling_words[change.ruling].only_on
        if spent_on and (number := turn_number(race, spent_on)) and number < change.turn:
            rulings[change.ruling] = race.rulings(number)[change.ruling]
    return rulings


def _was_unveiled(race: Race) -> bool:
    """What an undone turn published stays open, whether the finish showed it or a ruling did."""
    for record in filter(race.is_superseded, race.records):
        then = discipline_of(race).game(race.start.game, race.as_edition(record.edition).rulings(record.turn))
        if record.reveal or not then.keeps_secret(then.start(1)):
            return True
    return False


def planner_of(race: Race, lane: Lane, other_names: Mapping[str, Lane] | None = None) -> Planner:
    return Planner(discipline_of(race), game_of(race), lane, race.names(), other_names or {})


def read_turn(discipline: Discipline, text: str) -> str:
    """A turn's tidy number or name, from "03", "Turn three" or "P.U."."""
    folded = with_digits(fold(text)).strip(" .").removeprefix("turn").strip(" #").removesuffix(".0")
    if folded.isascii() and folded.isdigit() and len(folded) < 6:
        folded = str(int(folded))
        if folded == "0":
            raise Refusal("turns are numbered from 1.")
    return ANY if folded in (ANY, "any turn", "standing") else discipline.turns.read(folded)


def turn_number(race: Race, turn: str) -> int | None:
    """The number of a tidy turn. None for a name that has not come, since a recall could move it."""
    if turn.isdigit():
        return int(turn)
    names = [record.name for record in race.turns] + ([race.upcoming.name] if race.upcoming else [])
    return names.index(turn) + 1 if turn in names else None


def has_gone_by(race: Race, turn: str) -> bool:
    """Whether a tidy turn has been played, or is a name that can no longer come."""
    if (number := turn_number(race, turn)) is not None:
        return number < race.open_turn
    discipline = discipline_of(race)
    to_come = {name.split()[0] for name in discipline.turns.onward(race.upcoming.name)} if race.upcoming else set()
    return to_come.isdisjoint(discipline.standing_turns if turn == ANY else turn.split()[:1])


def published_number(race: Race, typed: str, *, start: bool = False, reopened: bool = False) -> int:
    """A published turn, by number, by name or as "last". If allowed, 0 is the start, and a reopened turn will do."""
    last = len(race.turns) + (reopened and race.reopened is not None)
    special = {"last": last, "0": 0}.get(fold(typed))
    number = turn_number(race, read_turn(discipline_of(race), typed)) if special is None else special
    if number is None or not (0 if start else 1) <= number <= last:
        so_far = f"The last one is turn {len(race.turns)}." if race.turns else "None is, so far."
        raise Refusal(f"turn {quoted(typed)} of {race.settings.title} is not a published turn. {so_far}")
    return number


def turn_title(race: Race, number: int, name: str) -> str:
    return f"Turn {number}: {discipline_of(race).turns.stage(race.start.game, name)}"


def turn_words(race: Race, turn: str) -> str:
    """A tidy turn within a sentence: "turn 3", or "the P.U."."""
    if turn == ANY:
        return ANY_TURN
    return f"turn {turn}" if turn.isdigit() else discipline_of(race).turns.stage(race.start.game, turn)

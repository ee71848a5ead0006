"""The words that are published with a turn: the GM's commentary, and players' press."""

from generator.club import notices
from generator.club.members import find_runner
from generator.disciplines import published_number
from generator.gm.transaction import Transaction
from generator.referee.standing import standing
from generator.results import Result
from generator.results.interventions import CommentarySet, PressErased
from generator.typed.refusal import Refusal
from generator.typed.text import clean

COMMENTARY_LIMIT = 10_000


def comment(tx: Transaction, race: str, turn: str | None, text: str) -> list[Result]:
    """Turn 0 is the start list."""
    said = clean(text).strip()
    if len(said) > COMMENTARY_LIMIT:
        raise Refusal(f"commentary is {COMMENTARY_LIMIT:,} characters at most, and this has {len(said):,}. Shorten it.")
    with tx.race(race) as sitting:
        number = published_number(sitting.race, turn or "last", start=True)
        was = sitting.race.commentary(number)
        if was != said:
            sitting.announce(notices.Commentary, turn=number, text=said)
        return [CommentarySet(number, was, sitting.race.commentary(number)), standing(sitting)]


def remove_press(tx: Transaction, name: str, turn: str, runner: str, reason: str) -> list[Result]:
    with tx.race(name) as sitting:
        race, number = sitting.race, published_number(sitting.race, turn)
        lane, holder = find_runner(tx.club, race, runner, number)
        record = race.turns[number - 1]
        if lane not in race.removed_press(record):
            if not any(play.press for play in record.plays if play.lane == lane):
                raise Refusal(f"{race.name_of(holder)} has no press in turn {number}. Check the turn and the name.")
            sitting.announce(notices.PressRemoved, turn=number, lane=lane, reason=reason)
        return [PressErased(race.name_of(holder), number, tx.club.register.github is not None), standing(sitting)]

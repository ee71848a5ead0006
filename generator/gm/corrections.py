"""Putting things right. Each leaves a public notice, and each is harmless to run again."""

from msgspec import structs

from generator.club import notices
from generator.club.clubfile import read_name
from generator.club.members import find_runner
from generator.disciplines import published_number
from generator.post import seals
from generator.referee.postbag import note_sightings, sort_post
from generator.referee.resolve import close_turn, resolved_lines
from generator.referee.sitting import Sitting
from generator.referee.turn import first_state
from generator.typed.refusal import Refusal, listed, unknown
from generator.typed.text import clean, fold
from generator.typed.yamlfile import Node, parse

COMMENTARY_LIMIT = 10_000


def reopen(sitting: Sitting, typed: str, reason: str) -> list[str]:
    race = sitting.race
    if race.abandoned:
        sitting.require_running()
    number = published_number(sitting.race, typed, reopened=True)
    if number == race.open_turn:
        return [f"Turn {number} is reopened already."]
    note_sightings(sitting)  # What is in the inbox now belongs to the edition that is ending.
    sitting.folder.forget_status()
    secret = sitting.key.keep(seals.new_secret(), race.start.id, race.edition + 1)
    sitting.announce(notices.Reopened, turn=number, reason=reason, secret=secret)
    lines = [
        f"Undid {_turns(number, race.open_turn)}; the old records are kept as superseded.",
        f"Turn {number} keeps its orders and NPC plays. Orders sent for later turns have lapsed: ask for them again.",
    ]
    lines += [
        f"Your ruling on the rows of turn {record.turn} is undone too. `finishpost rows` can make it again."
        for record in race.turns[number - 1 :]
        if record.ruled
    ]
    lines += [
        f"Your change to {change.ruling}={change.value} still applies, from turn {change.turn}."
        for change in race.noticed(notices.RulingChanged)
        if change.turn > number and race.rulings(change.turn)[change.ruling] == change.value
    ]
    if sitting.race.held_at != race.held_at:
        lines.append(f"The site is now held at turn {sitting.race.held_at}, until you `hold` it again or `release` it.")
    return lines


def _turns(first: int, stop: int) -> str:
    return f"turn {first}" if stop - first == 1 else f"turns {listed(range(first, stop))}"


def set_rows(sitting: Sitting, typed: str, typed_rows: str, reason: str) -> list[str]:
    race, number = sitting.race, published_number(sitting.race, typed, reopened=True)
    # A name with a comma or a slash in it needs the rows written as a list of lists.
    node = parse(typed_rows, "ROWS") if typed_rows.lstrip().startswith("[[") else Node("", 0, typed_rows)
    rows = sitting.discipline.read_rows(
        node, lambda name: find_runner(sitting.club, race, name, number)[0], race.names(number)
    )
    if number < race.open_turn and race.turns[number - 1].ruled == rows:
        return [f"Turn {number} already ends in those rows, by ruling."]
    reopen(sitting, typed, reason)
    if sitting.race.ruled_rows != rows:
        sitting.announce(notices.RowsRuled, rows=rows, reason=reason)
    close_turn(sitting, sort_post(sitting), "gm")
    undone = [f"Undid {_turns(number + 1, race.open_turn)}."] * (number + 1 < race.open_turn)
    lapsed = ["Orders sent for later turns have lapsed: ask for them again."] * (not sitting.race.over)
    return [*resolved_lines(sitting, "gm", discreet=False), *undone, *lapsed]


def change_ruling(sitting: Sitting, typed: str, reason: str) -> list[str]:
    sitting.require_running()
    race, discipline = sitting.race, sitting.discipline
    ((ruling, value),) = discipline.read_typed_rulings([typed]).items()
    words = discipline.ruling_words[ruling].answers[value]
    # After a reopening, a change made for a later turn is still to come.
    coming = [change.turn for change in race.noticed(notices.RulingChanged) if change.turn > race.open_turn]
    if all(race.rulings(turn)[ruling] == value for turn in (race.open_turn, *coming)):
        return [f"That is the ruling already. {words}"]
    was_secret, would_be = (
        discipline.game(race.start.game, rulings, ()).keeps_secret(first_state(race))
        for rulings in (race.rulings(), race.rulings() | {ruling: value})
    )
    if race.records and would_be and not was_secret:
        raise Refusal("what has been published cannot be made secret again. Leave this ruling as it is.")
    sitting.announce(notices.RulingChanged, ruling=ruling, value=value, reason=reason)
    return [f"From turn {race.open_turn}: {words} Orders already in are judged by the new ruling."]


def ratify(sitting: Sitting, name: str, ratifier: str) -> list[str]:
    sitting.require_running()
    race = sitting.race
    tactic = next((tactic for tactic in race.tactics if fold(tactic.name) == fold(name)), None)
    if tactic is None:
        how = f"A tactic is proposed under `tactics` in {sitting.folder.label('race.yaml')}."
        raise Refusal(f"{unknown('tactic', name, [tactic.name for tactic in race.tactics]).reason} {how}")
    if not tactic.ratified_by:
        tactic = structs.replace(tactic, ratified_by=read_name(ratifier))
        sitting.announce(notices.TacticListed, tactic=tactic)
    return [f"{tactic.name} is ratified by {tactic.ratified_by}. {sitting.discipline.describe_tactic(tactic)}"]


def comment(sitting: Sitting, typed: str | None, text: str) -> list[str]:
    """Turn 0 is the start list."""
    number, said = published_number(sitting.race, typed or "last", start=True), clean(text).strip()
    if len(said) > COMMENTARY_LIMIT:
        raise Refusal(f"commentary is {COMMENTARY_LIMIT:,} characters at most, and this has {len(said):,}. Shorten it.")
    was = sitting.race.commentary(number)
    if was != said:
        sitting.announce(notices.Commentary, turn=number, text=said)
    where = f"turn {number}" if number else "the start list"
    done = "removed" if not said else "replaced" if was and was != said else "added"
    return [f"Commentary on {where} is {done}."]


def remove_press(sitting: Sitting, typed: str, runner: str, reason: str) -> list[str]:
    race, number = sitting.race, published_number(sitting.race, typed)
    lane, holder = find_runner(sitting.club, race, runner, number)
    record, name = race.turns[number - 1], race.name_of(holder)
    if lane not in race.removed_press(record):
        if not any(play.press for play in record.plays if play.lane == lane):
            raise Refusal(f"{name} has no press in turn {number}. Check the turn and the name.")
        sitting.announce(notices.PressRemoved, turn=number, lane=lane, reason=reason)
    history = " Git's history still holds the old record." if sitting.club.register.github else ""
    return [f"{name}'s press is removed from turn {number}.{history}"]

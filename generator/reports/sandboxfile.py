"""Writing a race out as a sandbox file."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from engine.game import Rows
from generator.club.notices import RulingChanged
from generator.club.race import Race
from generator.club.records import RecordedPlay, Turn
from generator.disciplines import discipline_of, tactics_of
from generator.disciplines.numbers import number_lines
from generator.format_numbers import FORMATS
from generator.parsing.dates import stamp
from generator.parsing.yamlfile import flow, scalar


def sandbox_text(race: Race, plays_of: Callable[[Turn], Sequence[RecordedPlay]] | None = None) -> str:
    """By default from what is public. A secret order is then what the records show of it, with ? for the rest."""
    names, holders = race.names(), race.holders()
    yaml_names = {lane: scalar(name) for lane, name in names.items()}
    turns: list[str] = []
    by_turn: dict[str, dict[int, str]] = {key: {} for key in ("rulings_from", "ruled", "published", "dates", "press")}

    def rows(rows: Rows) -> str:
        return "[" + ", ".join(f"[{', '.join(yaml_names[lane] for lane in row)}]" for row in rows) + "]"

    for record in race.turns:
        plays = (plays_of or race.plays)(record)
        if any(play.order is None for play in plays):
            turns += ["  # These orders are secret. Put a card in place of each ?, asking the player."]
            if in_rows := discipline_of(race).rows:
                by_turn["published"][record.turn] = rows(in_rows.after(record))  # It catches a hand of the wrong size.
            unknown = discipline_of(race).unknown_orders(race)
            for index, (lane, parts) in enumerate(unknown.items()):
                turns.append(f"  {' ' if index else '-'} {yaml_names[lane]}: [{', '.join(map(scalar, parts))}]")
        else:
            given = [
                f"{yaml_names[play.lane]}: {_order(str(play.order))}"
                for play in plays
                if play.by not in ("missed", "idle")
            ]
            turns.append(f"  - {{{', '.join(given)}}}")
        if record.ruled:
            by_turn["ruled"][record.turn] = rows(record.ruled)
        if record.at:
            by_turn["dates"][record.turn] = stamp(record.at)
        if press := {names[play.lane]: scalar(play.press) for play in race.plays(record) if play.press}:
            by_turn["press"][record.turn] = flow(press)
    for turn in sorted({change.turn for change in race.noticed(RulingChanged) if 1 < change.turn <= race.open_turn}):
        before = race.rulings(turn - 1)
        if changed := {name: value for name, value in race.rulings(turn).items() if before.get(name) != value}:
            by_turn["rulings_from"][turn] = flow(changed)
    npcs = [yaml_names[lane] for lane, holder in holders.items() if not holder.member]
    lines = [
        f"format: {FORMATS['sandbox']}",
        f"title: {scalar(race.settings.title)}",
        f"game: {race.start.game}",
        "rulings:",
        *(f"  {name}: {value}" for name, value in race.rulings(1).items()),
        *number_lines(race.start.numbers),
        *(tactics_of(race).lines(race.tactics) if race.tactics else []),
        f"runners: [{', '.join(yaml_names.values())}]",
        *([f"npcs: [{', '.join(npcs)}]"] if npcs else []),
        "turns:",
        *turns,
    ]
    for key, values in by_turn.items():
        lines += [f"{key}:", *(f"  {turn}: {value}" for turn, value in values.items())] if values else []
    return "\n".join(lines) + "\n"


@lru_cache(maxsize=1024)
def _order(spelling: str) -> str:
    """A list of plain words is a YAML list as it stands."""
    words = spelling[1:-1].split(", ")
    is_list = spelling[0] + spelling[-1] == "[]" and all(scalar(word) == word for word in words)
    return spelling if is_list else scalar(spelling)

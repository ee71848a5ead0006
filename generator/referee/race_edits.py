"""Holding `race.yaml` against the records, so that no edit changes a race in silence."""

from generator.club.race import Race
from generator.club.records import Tactic
from generator.disciplines import discipline_of, read_game
from generator.parsing.text import fold
from generator.refusal import Remedy


def new_tactics(race: Race) -> list[Tactic]:
    """The tactics that the GM has added or ratified in the file. Refuses any other edit that would matter."""
    typed, discipline = race.settings.typed, discipline_of(race)
    if "game" in typed and typed["game"].read(read_game) != race.start.game:
        raise typed["game"].refusal(f"a race cannot change its game. Put back `game: {race.start.game}`.")
    players = [holder.member for holder in race.start.entered if holder.member]
    if "players" in typed and {fold(item.text()) for item in typed["players"].items()} != set(players):
        raise typed["players"].refusal(
            f"the players were edited by hand. Put back [{', '.join(players)}].", Remedy("hand over", race.name)
        )
    if "rulings" in typed:
        _check_rulings(race)
    return discipline.new_tactics(race)


def _check_rulings(race: Race) -> None:
    discipline, node = discipline_of(race), race.settings.typed["rulings"]
    for (name, value), (_, typed) in zip(discipline.read_rulings(node).items(), node.pairs(), strict=True):
        began = race.start.rulings.get(name, discipline.default_rulings[name])
        if value not in (began, race.rulings().get(name)):
            raise typed.refusal(
                f"the ruling {name} was edited by hand after the race began. Put back `{name}: {began}`.",
                Remedy("change ruling", race.name, value=f"{name}={value}"),
            )

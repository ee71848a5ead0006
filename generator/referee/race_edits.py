"""Holding `race.yaml` against the records, so that no edit changes a race in silence."""

from msgspec import structs

from generator.club.race import Race
from generator.club.records import Tactic
from generator.disciplines import discipline_of, read_game, tactics_of
from generator.parsing.text import fold
from generator.parsing.yamlfile import Node
from generator.refusal import Refusal, Remedy


def checked_edits(race: Race) -> list[Tactic]:
    """The tactics that the GM has added or ratified in the file. Refuses any other edit that would matter."""
    typed = race.settings.typed
    if "game" in typed and typed["game"].read(read_game) != race.start.game:
        raise typed["game"].refusal(f"a race cannot change its game. Put back `game: {race.start.game}`.")
    if "players" in typed:
        _check_players(race)
    if "rulings" in typed:
        _check_rulings(race)
    if "numbers" in typed or race.start.numbers:
        _check_numbers(race)
    return _new_tactics(race)


def _check_players(race: Race) -> None:
    """Each may go by their id, or by their name at the start or now."""
    node, players = race.settings.typed["players"], [holder for holder in race.start.entered if holder.member]
    ids, typed = [str(holder.member) for holder in players], {fold(item.text()) for item in node.parts(",")}
    named = {fold(name): holder.member for holder in players for name in (race.name_of(holder), holder.name)}
    if set(ids) not in (typed, {named.get(name, name) for name in typed}):
        raise node.refusal(
            f"the players were edited by hand. Put back [{', '.join(ids)}].", Remedy("hand over", race.name)
        )


def _new_tactics(race: Race) -> list[Tactic]:
    typed = race.settings.typed.get("tactics")
    in_force = {tactic.name: tactic for tactic in race.tactics}
    listed = discipline_of(race).read_tactics(typed) if typed else ()
    settled = {name: tactic for name, tactic in in_force.items() if tactic.ratified_by}
    for name, tactic in settled.items():
        if tactic not in [structs.replace(other, ratified_by=tactic.ratified_by) for other in listed]:
            raise Refusal(
                f"the tactic {name} is ratified, so it cannot be changed or removed. "
                f"Put it back ({tactics_of(race).describe(tactic)}) and add another under a new name.",
                f"games/{race.name}/race.yaml",
                typed.line if typed else None,
            )
    return [tactic for tactic in listed if tactic.name not in settled and tactic != in_force.get(tactic.name)]


def _check_numbers(race: Race) -> None:
    discipline = discipline_of(race)
    node = race.settings.typed.get("numbers", Node(f"games/{race.name}/race.yaml", 0, ""))
    began, now = (discipline.sheet.values(changed) for changed in (race.start.numbers, discipline.sheet.read(node)))
    lines = node.keyed(discipline.sheet.name_of)
    for name in began:
        if now[name] != began[name]:
            raise lines.get(name, node).refusal(
                f"a race keeps the numbers that it began with. Put back `{name}: {discipline.shown[name]}` "
                "under `numbers`. To try another, start another race."
            )


def _check_rulings(race: Race) -> None:
    discipline, node = discipline_of(race), race.settings.typed["rulings"]
    for (name, value), (_, typed) in zip(discipline.read_rulings(node).items(), node.pairs(), strict=True):
        began = race.start.rulings.get(name, discipline.default_rulings[name])
        if value not in (began, race.rulings().get(name)):
            raise typed.refusal(
                f"the ruling {name} was edited by hand after the race began. Put back `{name}: {began}`.",
                Remedy("change ruling", race.name, value=f"{name}={value}"),
            )

"""Reading a `race.yaml` that the GM added by hand, to start a race."""

from dataclasses import dataclass
from pathlib import Path

from generator.club import racefile
from generator.club.clubfile import read_name
from generator.club.racelist import read_race_name
from generator.disciplines.variants import Variant, terms_in
from generator.parsing import yamlfile
from generator.parsing.text import one_line
from generator.parsing.yamlfile import Node
from generator.refusal import Refusal

_ONLY_ONCE_STARTED = ("status.json", "seen.json", "press.json", "notices", "superseded")


@dataclass(frozen=True)
class AddedRace:
    """What the file says. Whether its players are members is for the club to tell."""

    label: str
    text: str
    keys: frozenset[str]
    terms: Variant
    players: tuple[Node, ...]
    npcs: int


def read_added_race(folder: Path) -> AddedRace:
    label = f"games/{one_line(folder.name)}/race.yaml"
    if relic := next((name for name in _ONLY_ONCE_STARTED if (folder / name).exists()), None):
        raise Refusal(
            f"has {relic} beside it, so this was once a race, and it has lost its folder `turns`. "
            "Put that back from a copy of the club. For a new race, put this file alone in a new folder.",
            label,
        )
    if (name := Node(label, 0, folder.name).read(read_race_name)) != folder.name:
        raise Refusal(f"a race's folder is named in small letters. Rename it {name}.", label)
    text = yamlfile.read_text(folder / "race.yaml", label)
    typed = yamlfile.parse_typed(text, label).document("race", racefile.KEYS, required=("game", "players"))
    racefile.settings_from(typed)
    terms, players = terms_in(typed), typed["players"].parts(",")
    for player in players:
        player.read(read_name)
    return AddedRace(label, text, frozenset(typed), terms, tuple(players), _npcs(terms, typed["players"], len(players)))


def _npcs(terms: Variant, listed: Node, players: int) -> int:
    """The file cannot ask for NPCs, so a field that is too small gets as many as it must have."""
    if not players:
        raise listed.refusal("this lists no players. Name them, as in `players: [Ann, Ben, Cy]`.")
    try:
        return terms.discipline.npcs(players, None)
    except Refusal as refusal:
        if refusal.remedy and refusal.remedy.step == "set npcs":
            return int(refusal.remedy.value)
        raise listed.refusal(refusal.reason) from None

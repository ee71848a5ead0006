"""Shared scripts look a game's parts up in `games`, so that a new game needs no change to them."""

import re

import pytest

from generator.disciplines import DISCIPLINES
from generator.reports.templates import TEMPLATES

DECLARED = re.compile(r"^(?:const|function\*?|class|type|declare namespace|interface(?! WordsByGame)) (\w+)", re.M)


def scripts(folder):
    return [path for path in folder.rglob("*") if path.suffix in (".js", ".ts")]


def naming(game):
    """Finds its slug or a distance as a string or a key, and any name that its scripts declare."""
    declared = {name for path in scripts(TEMPLATES / game.slug) for name in DECLARED.findall(path.read_text("utf-8"))}
    strings = "|".join(map(re.escape, [game.slug, *game.distances]))
    return re.compile(rf"""(?:["'`]|gameWords\.)(?:{strings})\b|\b(?:{"|".join(declared)})\b""")


@pytest.mark.parametrize("game", DISCIPLINES, ids=lambda game: game.slug)
def test_a_game_is_named_only_in_its_own_folder(game):
    names = naming(game)
    others = set(scripts(TEMPLATES)) - set(scripts(TEMPLATES / game.slug))
    found = {str(path.relative_to(TEMPLATES)): names.findall(path.read_text("utf-8")) for path in others}
    assert {path: named for path, named in found.items() if named} == {}


@pytest.mark.parametrize(
    "line",
    [
        'if (game.slug === "sprint-finish") return;',
        'if (id === "100m") return;',
        "const picker = hundredPicker(seat);",
        "new SprintField(rulings, race);",
        "type Score = { best: Hundred.Ticks };",
    ],
)
def test_each_way_of_naming_a_game_is_noticed(line):
    assert any(naming(game).search(line) for game in DISCIPLINES)

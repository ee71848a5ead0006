"""The scripts and styles that any page may load to run a race in the browser."""

from functools import cache

import msgspec

from generator.disciplines import DISCIPLINES
from generator.disciplines.discipline import Discipline
from generator.reports.templates import TEMPLATES, environment

_PRACTICE_LINKS = ("play/race-code.js", "play/short-orders.js", "play/variant.js", "play/entry-list.js")
"""What the What if page needs to open a practice race."""


@cache
def bundles() -> dict[str, str]:
    """Each folder goes as one file, since a phone is slow to fetch forty. Nothing in them is changed."""
    words = msgspec.json.encode({game.slug: _words(game) for game in DISCIPLINES}).decode()
    return {
        "assets/rules.js": "\n".join([_joined("rules/*.js"), *map(_sheet, DISCIPLINES)]),
        "assets/rivals.js": _joined("rivals/*.js"),
        "assets/practice.js": f"{_joined('practice/*.js')}\nconst gameWords = {words};\n",
        "assets/practice.css": _joined("practice/*.css"),
        "assets/play.js": _joined("play/*.js"),
        "assets/play.css": _joined("play/*.css"),
        "assets/what-if.js": _joined(*_PRACTICE_LINKS, "analysis/*.js", "what-if/*.js"),
        "assets/what-if.css": _joined("what-if/*.css"),
        "assets/trying.js": _joined("try-it/*.js"),
        "assets/trying.css": _joined("try-it/*.css"),
    }


def _joined(*patterns: str) -> str:
    """The shared files that match, and then those that match inside each game's folder."""
    homes = [TEMPLATES, *(TEMPLATES / game.slug for game in DISCIPLINES)]
    paths = [path for home in homes for pattern in patterns for path in sorted(home.glob(pattern))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _sheet(game: Discipline) -> str:
    return f'games.register("{game.slug}", {{ sheet: {msgspec.json.encode(game.sheet.numbers).decode()} }});\n'


def _words(game: Discipline) -> dict[str, object]:
    """`GameWords`, in practice/types.d.ts."""
    own = dict(game.practice())
    stage = environment().get_template(f"{game.slug}/stage.html").render(drawing=own.pop("drawing"))
    rulings = {
        name: {value: game.ruling_templates[name].answers[value] for value in values}
        for name, values in game.rulings.items()
    }
    return {"distances": game.distances, "rulings": rulings, "stage": stage, **own}

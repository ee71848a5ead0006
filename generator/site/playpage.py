"""The Play and What if pages, and the scripts that any page may load to run a race in the browser."""

from functools import cache

import msgspec

from generator.disciplines import DISCIPLINES
from generator.disciplines.discipline import Discipline
from generator.reports.templates import TEMPLATES, environment
from generator.site.pages import Site

ADDRESS = "play/index.html"
PAGES = {ADDRESS: "play/play.html", "what-if/index.html": "what-if/what-if.html"}


def play_files(site: Site) -> dict[str, str | bytes]:
    return {**{address: site.render(template, address) for address, template in PAGES.items()}, **_assets()}


@cache
def _assets() -> dict[str, str]:
    """Each folder goes as one file, since a phone is slow to fetch forty. Nothing in them is changed."""
    words = msgspec.json.encode({game.slug: _words(game) for game in DISCIPLINES}).decode()
    return {
        "assets/rules.js": _with_each_games("rules"),
        "assets/rivals.js": _with_each_games("rivals"),
        "assets/practice.js": f"{_with_each_games('practice')}\nconst gameWords = {words};\n",
        "assets/practice.css": _joined("practice/*.css"),
        "assets/play.js": _joined("play/*.js"),
        "assets/play.css": _joined("play/*.css"),
        "assets/what-if.js": _joined("play/race-code.js", "play/entry-list.js", "analysis/*.js", "what-if/*.js"),
        "assets/what-if.css": _joined("what-if/*.css"),
        "assets/trying.js": _with_each_games("try-it"),
        "assets/trying.css": _joined("try-it/*.css"),
    }


def _with_each_games(folder: str) -> str:
    """A shared folder's scripts, and then those in each game's own folder of that name."""
    return _joined(f"{folder}/*.js", *(f"{game.slug}/{folder}/*.js" for game in DISCIPLINES))


def _joined(*patterns: str) -> str:
    paths = [path for pattern in patterns for path in sorted(TEMPLATES.glob(pattern))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _words(game: Discipline) -> dict[str, object]:
    """`GameWords`, in practice/types.d.ts."""
    own = dict(game.practice())
    stage = environment().get_template(f"{game.slug}/stage.html").render(drawing=own.pop("drawing"))
    rulings = {
        name: {value: game.ruling_words[name].answers[value] for value in values}
        for name, values in game.rulings.items()
    }
    return {"distances": game.distances, "rulings": rulings, "stage": stage, **own}

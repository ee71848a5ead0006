"""The addresses that come and go with a race, a meeting or a member. They are known even if every list is lost."""

from collections.abc import Collection

from generator.club.club import Club

_FILES = {
    "races": ("index.html", "race.json", "race.csv", "record.js", "sandbox.yaml", "rules.html"),
    "meetings": ("index.html", "meeting.json", "meeting.csv"),
    "members": ("index.html",),
}
_TELLTALES = {"races": ("race.json", "race.csv"), "meetings": ("meeting.json", "meeting.csv")}
TELLING_FOLDERS = tuple(_TELLTALES)
"""In these, a folder that finishpost made can be told by its files."""


def ever_given(club: Club) -> set[str]:
    """All that a build of this club may have made, at any time."""
    register = club.register
    names = {
        "races": {*register.races, *club.race_names()},
        "meetings": set(club.meeting_names()),
        "members": {*register.links, *register.aliases.values(), *club.settings.members},
    }
    return {f"{top}/{name}/{file}" for top, files in _FILES.items() for name in names[top] for file in files}


def recognised(paths: Collection[str]) -> set[str]:
    """Those that are a race's or a meeting's, whichever copy of the club built them."""

    def is_ours(path: str) -> bool:
        top, *rest = path.split("/")
        shaped = top in _TELLTALES and len(rest) == 2 and rest[1] in _FILES[top]
        return shaped and any(f"{top}/{rest[0]}/{file}" in paths for file in _TELLTALES[top])

    return set(filter(is_ours, paths))


def race_of(address: str) -> str | None:
    top, *rest = address.split("/")
    return rest[0] if top == "races" and len(rest) == 2 else None


def meeting_of(address: str) -> str | None:
    top, *rest = address.split("/")
    return rest[0] if top == "meetings" and len(rest) == 2 else None

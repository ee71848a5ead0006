"""The `orders/` folder. It is read as data: regular files only, and no link is followed."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from generator.club import disk
from generator.club.club import Club
from generator.orders.orderfile import SIZE_LIMIT, Fields, documents, read_fields
from generator.parsing import textfile
from generator.parsing.text import fold, one_line, unknown
from generator.refusal import Refusal, Remedy

_IGNORED = re.compile(r"(?is)readme(\..*)?|thumbs\.db|desktop\.ini|[.~#].*|.*(~|\.(bak|swp|orig|tmp))")
_PART = ", order "
ENDINGS = (".yaml", ".yml", ".txt")


@dataclass(frozen=True)
class Arrival:
    label: str
    content: Fields | Refusal


def arrival(label: str, data: bytes) -> Arrival:
    try:
        return Arrival(label, read_fields(data, label))
    except Refusal as refusal:
        return Arrival(label, refusal.at(label))


def arrivals_in(label: str, data: bytes) -> list[Arrival]:
    """One for each order in a file."""
    with suppress(Refusal):
        if (
            len(data) <= SIZE_LIMIT
            and re.search(rb"-\0?-\0?-", data)
            and len(orders := documents(textfile.decode(data, label))) > 1
        ):
            return [arrival(f"{label}{_PART}{number}", one.encode()) for number, one in enumerate(orders, 1)]
    return [arrival(label, data)]


def is_a_part(label: str) -> bool:
    return file_of(label) != label


def file_of(label: str) -> str:
    return re.sub(rf"{_PART}\d+$", "", label)


def spent(club: Club) -> list[str]:
    """Files of several orders whose races are all over. Left at the top of the inbox, each race would read them."""
    over, races = set(club.race_names()).difference(club.running()), defaultdict[str, set[str | None]](set)
    for loose in _loose(club):
        if is_a_part(loose.label):
            races[file_of(loose.label)].add(_race_named(loose))
    return [label for label, named in races.items() if named <= over]


def arrivals(club: Club, race: str) -> list[Arrival]:
    """The race's own folder, and any order left at the top of the inbox that names the race."""
    folder = club.inbox / race
    paths = _listed(folder) if _is_folder(folder) else []
    own = [one for path in paths for one in _read(path, f"orders/{race}/{_shown(path)}")]
    return own + [loose for loose in _loose(club) if _race_named(loose) == race]


def strays(club: Club, just_started: Iterable[str] = ()) -> Iterator[Refusal]:
    """What lies in the inbox and belongs to no race, so that no order is lost in silence."""
    races = {*club.race_names(), *just_started}
    for path in _listed(club.inbox, folders=True):
        if path.name not in races:
            yield unknown("race", _shown(path), sorted(races)).at(f"orders/{_shown(path)}")
    for loose in _loose(club):
        if isinstance(loose.content, Refusal):
            yield loose.content
        elif "race" not in loose.content:
            yield Refusal("this does not say its race. Add `race:`, or move it to the race's folder.", loose.label)
        elif _race_named(loose) not in races:
            typed = loose.content["race"]
            yield unknown("race", typed.text(), sorted(races)).at(loose.label, typed.line)


def place_for(club: Club, race: str, name: str) -> Path:
    if (club.inbox / race).is_symlink():
        raise Refusal("is a link, which the referee does not follow. Remove it.", f"orders/{race}")
    return club.inbox / race / name


def put_away(club: Club, label: str) -> None:
    """To a hidden folder on the GM's own computer, which is neither read nor pushed."""
    name = file_of(label).removeprefix("orders/")
    if not (club.inbox / name).exists():
        return  # It went with another of its orders.
    disk.write(club.home / "orders" / ".plain" / name, (club.inbox / name).read_bytes())
    (club.inbox / name).unlink()


def is_ignored(name: str) -> bool:
    return bool(_IGNORED.fullmatch(name))


def is_sealed(data: bytes) -> bool:
    """Whether a file is sealed orders and shows nothing besides."""
    return all(
        not isinstance(fields, Refusal) and "sealed" in fields and not fields.keys() & {"order", "press", "written"}
        for fields in (one.content for one in arrivals_in("", data))
    )


def snapshot(folder: Path) -> dict[str, bytes]:
    """Every regular file of an inbox. One past the size limit is cut just past it."""
    paths = _listed(folder, folders=False) + [path for race in _listed(folder, folders=True) for path in _listed(race)]
    files = {}
    for path in filter(disk.is_regular_file, paths):
        with path.open("rb") as file:
            files[path.relative_to(folder).as_posix()] = file.read(SIZE_LIMIT + 1)
    return files


def _loose(club: Club) -> list[Arrival]:
    return [one for path in _listed(club.inbox, folders=False) for one in _read(path, f"orders/{_shown(path)}")]


def _race_named(loose: Arrival) -> str | None:
    fields = loose.content
    return None if isinstance(fields, Refusal) or "race" not in fields else fold(fields["race"].text())


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _listed(folder: Path, *, folders: bool | None = None) -> list[Path]:
    if not folder.is_dir():
        return []
    with os.scandir(folder) as entries:
        names = [entry.name for entry in entries if folders in (None, entry.is_dir(follow_symlinks=False))]
    return [folder / name for name in sorted(names) if not is_ignored(name)]


def _shown(path: Path) -> str:
    return one_line(path.name)


def _read(path: Path, label: str) -> list[Arrival]:
    try:
        if not disk.is_regular_file(path):
            raise Refusal("is a link or a folder, which the referee does not open. Put the order file itself here.")
        if path.name.lower().endswith(".eml"):
            raise Refusal("is an e-mail, which is not read here. Move it out.", remedy=Remedy("receive mail"))
        if not path.name.lower().endswith(ENDINGS):
            raise Refusal("is not an order file. Save it as plain text, with a name that ends in .yaml.")
        return arrivals_in(label, textfile.read_bytes(path, label, SIZE_LIMIT))
    except Refusal as refusal:
        return [Arrival(label, refusal.at(label))]

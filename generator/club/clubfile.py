"""`club.yaml`: the GM's file. Commands change single lines of it, and leave the rest as typed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from zoneinfo import ZoneInfo

from generator.club.habit import Habit, read_habit
from generator.typed.dates import read_zone
from generator.typed.formats import FORMATS
from generator.typed.mending import IDLE
from generator.typed.refusal import Refusal, quoted
from generator.typed.text import RESERVED, fold, one_line, slug
from generator.typed.yamlfile import Node, choice, flow, parse_typed, scalar, short_text, yes_or_no

LABEL = "games/club.yaml"
SETTINGS = ("name", "address", "email", "time_zone", "deadlines", "accept_orders")
_KEYS = ("format", *SETTINGS, "members")
read_name = short_text("a name", 40)


@dataclass(frozen=True)
class Settings:
    name: str
    address: str | None
    """The site's, ending in a slash."""
    email: str | None
    zone: ZoneInfo
    habit: Habit | None
    accept_orders: bool
    members: Mapping[str, str]
    """Each permanent id, and the name shown for it."""


def first_text(name: str, zone: str) -> str:
    return f"""format: {FORMATS["club"]}
name: {scalar(name)}
# Where the site is published, such as https://example.org/club/
address:
# Where players e-mail their orders. The order page shows it to everyone.
email:
time_zone: {zone}
# none, or: every Friday 18:00, or: every 6 weeks from 9 January 2027 18:00, or a list of dates
deadlines: none
# On GitHub, may the referee merge sound, sealed orders without you?
accept_orders: no
# A permanent id, and the name that is shown. Change a name with `finishpost rename`.
members:
"""


def read_settings(text: str) -> Settings:
    typed = parse_typed(text, LABEL).document("club", _KEYS, required=("name",))
    zone = typed["time_zone"].read(read_zone) if "time_zone" in typed else ZoneInfo("UTC")
    return Settings(
        name=typed["name"].read(short_text("a club's name", 100)),
        address=typed["address"].read(_read_address) if "address" in typed else None,
        email=typed["email"].read(_read_email) if "email" in typed else None,
        zone=zone,
        habit=read_habit(typed["deadlines"], zone) if "deadlines" in typed else None,
        accept_orders="accept_orders" in typed and typed["accept_orders"].read(yes_or_no),
        members=_read_members(typed["members"]) if "members" in typed else {},
    )


def _read_address(text: str) -> str:
    address = re.sub("(?i)^http(s?)", lambda match: match[0].lower(), text.strip()).removesuffix("index.html")
    if not re.fullmatch(r"https?://[\w.:-]+(/[\w.~%/-]*)?", address):
        raise Refusal(f"{quoted(text)} is not a web address. Write it like https://example.org/club/.")
    return address.rstrip("/") + "/"


def _read_email(text: str) -> str:
    if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", text.strip()):
        raise Refusal(f"{quoted(text)} is not an e-mail address. Write it like gm@example.org.")
    return text.strip()


def _read_id(text: str) -> str:
    if fold(text) != slug(text) or fold(text) in RESERVED:
        raise Refusal(f"{quoted(text)} cannot be a member's id. An id has only the letters a to z, digits and hyphens.")
    return fold(text)


def _read_members(node: Node) -> dict[str, str]:
    members, lines = {}, dict[str, int]()
    for member, typed in node.keyed(_read_id).items():
        members[member] = name = typed.read(read_name)
        if fold(name) in lines:
            raise typed.refusal(f"{name} is also the name on line {lines[fold(name)]}. Give each member their own.")
        lines[fold(name)] = typed.line
    return members


def read_setting(typed: str) -> str:
    return choice("setting", typed, SETTINGS)


def with_setting(text: str, key: str, value: str) -> str:
    written = scalar(one_line(value)) if value else ""
    return _checked(text, _with_entry(text, key, [f"{key}: {written}".rstrip()]), key, written)


def with_member(text: str, member: str, name: str) -> str:
    """Add a member, or give one a new name."""
    wanted = {key: scalar(value) for key, value in {**read_settings(text).members, member: name}.items()}
    lines, (span, node) = text.split("\n"), _top_level(text).get("members", (slice(0), None))
    if node and node.pairs() and node.line - 1 > span.start and "{" not in lines[node.line - 1].partition(":")[0]:
        spans = {fold(key.text()): own for key, own, _ in _spans(node, lines, span.stop)}
        own = spans.get(member, slice(span.stop, span.stop))
        lines[own] = [f"{_indent(node, lines)}{member}: {wanted[member]}"]
        edited = "\n".join(lines)
    else:
        edited = _with_entry(text, "members", ["members:", *(f"  {key}: {value}" for key, value in wanted.items())])
    return _checked(text, edited, "members", flow(wanted))


def _with_entry(text: str, key: str, entry: list[str]) -> str:
    lines, entries = text.split("\n"), _top_level(text)
    end = max((span.stop for span, _ in entries.values()), default=0)
    indent = _indent(parse_typed(text, LABEL), lines)
    lines[entries[key][0] if key in entries else slice(end, end)] = [indent + line for line in entry]
    return "\n".join(lines).rstrip("\n") + "\n"


def _checked(text: str, edited: str, key: str, value: str) -> str:
    """The edit, if it changed this value and no other. If not, the file laid out afresh, unless it has comments."""
    wanted = _values(text) | {key: value}
    with suppress(Refusal):
        if _values(edited) == wanted:
            return edited
    if re.search(r"(?<!\S)#(?!\d)", text):
        way_out = "Start each setting and each member on a line of its own, with no { } round them."
        raise Refusal(f"`{key}` cannot be changed without losing this file's comments. {way_out}", LABEL)
    return "".join(f"{name}: {written}".rstrip() + "\n" for name, written in wanted.items())


def _values(text: str) -> dict[str, str]:
    """Each setting as YAML on one line."""
    given = parse_typed(text, LABEL).fields(_KEYS)
    return {key: _flow(given[key]) if key in given else "" for key in _top_level(text)}


def _flow(node: Node) -> str:
    if isinstance(node.value, tuple):
        return flow({fold(key.text()): _flow(value) for key, value in node.value})
    if isinstance(node.value, list):
        return f"[{', '.join(map(_flow, node.value))}]"
    return scalar(one_line(node.value))


def _top_level(text: str) -> dict[str, tuple[slice, Node]]:
    lines, document = text.split("\n"), parse_typed(text, LABEL)
    keys = document.keyed(lambda key: choice("key", key, _KEYS))
    return {key: entry[1:] for key, entry in zip(keys, _spans(document, lines, len(lines)), strict=True)}


def _spans(node: Node, lines: list[str], end: int) -> Iterator[tuple[Node, slice, Node]]:
    """Each key, the lines that its entry takes without the comments after it, and its value."""
    starts = [*(key.line - 1 for key, _ in node.pairs()), end]
    for (key, value), (first, last) in zip(node.pairs(), pairwise(starts), strict=True):
        while last - 1 > first and IDLE.fullmatch(lines[last - 1]):
            last -= 1
        yield key, slice(first, last), value


def _indent(node: Node, lines: list[str]) -> str:
    line = lines[node.pairs()[0][0].line - 1] if node.pairs() else ""
    return line[: len(line) - len(line.lstrip())]

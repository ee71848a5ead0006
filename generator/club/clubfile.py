"""`club.yaml`: the GM's file. Commands change single lines of it, and leave the rest as typed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from generator.club.habit import Habit, read_habit
from generator.club.racefile import read_mode
from generator.english import quoted
from generator.format_numbers import FORMATS
from generator.parsing.dates import read_zone
from generator.parsing.text import RESERVED, fold, one_line, slug
from generator.parsing.yamledit import Layout, indent_of, spans_of
from generator.parsing.yamlfile import Node, choice, flow, parse_typed, scalar, short_text, yes_or_no
from generator.refusal import Refusal

LABEL = "games/club.yaml"
SETTINGS = (
    "name",
    "introduction",
    "address",
    "email",
    "time_zone",
    "deadlines",
    "zine",
    "mode",
    "accept_orders",
    "mailbox",
    "public_spoilers",
)
_KEYS = ("format", *SETTINGS, "members")
_LAYOUT = Layout(LABEL, _KEYS)
LONGEST_INTRODUCTION = 2000
ADDRESS = re.compile(r"[^\s@<>()\[\],;:\"]*[@＠][\w-]+(?:\.[\w-]+)+")
"""An e-mail address among other words."""
read_stored_name = short_text("a name", 40)
"""Earlier versions let a name hold an address, and those names stay valid."""


@dataclass(frozen=True)
class Settings:
    name: str
    introduction: str
    """The GM's own words for the home page, in Markdown."""
    address: str | None
    """The site's, ending in a slash."""
    email: str | None
    zone: ZoneInfo
    habit: Habit | None
    zine: bool
    """The site waits for the bulletin, and each turn for a later deadline than the last."""
    mode: str
    """For new races."""
    accept_orders: bool
    mailbox: bool
    """Orders may be lying in a mailbox, so a turn closes only after a fetch."""
    public_spoilers: bool
    """The GM lets a public repository show turns that the site keeps back."""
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
    zine = "zine" in typed and typed["zine"].read(yes_or_no)
    return Settings(
        name=typed["name"].read(short_text("a club's name", 100)),
        introduction=typed["introduction"].read(_read_introduction) if "introduction" in typed else "",
        address=typed["address"].read(_read_address) if "address" in typed else None,
        email=typed["email"].read(read_email) if "email" in typed else None,
        zone=zone,
        habit=read_habit(typed["deadlines"], zone) if "deadlines" in typed else None,
        zine=zine,
        mode=typed["mode"].read(read_mode) if "mode" in typed else "manual" if zine else "early",
        accept_orders="accept_orders" in typed and typed["accept_orders"].read(yes_or_no),
        mailbox="mailbox" in typed and typed["mailbox"].read(yes_or_no),
        public_spoilers="public_spoilers" in typed and typed["public_spoilers"].read(yes_or_no),
        members=_read_members(typed["members"]) if "members" in typed else {},
    )


def _read_introduction(text: str) -> str:
    if len(text) > LONGEST_INTRODUCTION:
        raise Refusal(f"an introduction has {LONGEST_INTRODUCTION:,} characters at most. Shorten it.")
    return text.strip()


def _read_address(text: str) -> str:
    address = re.sub("(?i)^http(s?)", lambda match: match[0].lower(), text.strip()).removesuffix("index.html")
    if not re.fullmatch(r"https?://[\w.:-]+(/[\w.~%/-]*)?", address):
        raise Refusal(f"{quoted(text)} is not a web address. Write it like https://example.org/club/.")
    return address.rstrip("/") + "/"


def read_name(text: str) -> str:
    if ADDRESS.search(one_line(text[:1000])):
        raise Refusal(f"{quoted(text)} has an e-mail address in it, and names are published. Give the name alone.")
    return read_stored_name(text)


def read_email(text: str) -> str:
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
        members[member] = name = typed.read(read_stored_name)
        if fold(name) in lines:
            raise typed.refusal(f"{name} is also the name on line {lines[fold(name)]}. Give each member their own.")
        lines[fold(name)] = typed.line
    return members


def as_typed(text: str) -> dict[str, str]:
    """Each setting that has a value, on one line."""
    typed = parse_typed(text, LABEL).document("club", _KEYS)
    return {key: "; ".join(one_line(item.text()) for item in _items(typed[key])) for key in SETTINGS if key in typed}


def _items(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]


def read_setting(typed: str) -> str:
    return choice("setting", typed, SETTINGS)


def with_setting(text: str, key: str, value: str) -> str:
    written = scalar(one_line(value)) if value else ""
    return _LAYOUT.with_entry(text, key, [f"{key}: {written}".rstrip()])


def with_members(text: str, names: Mapping[str, str]) -> str:
    """Add members, or give them new names."""
    wanted = {key: scalar(value) for key, value in {**read_settings(text).members, **names}.items()}
    lines, (span, node) = text.split("\n"), _LAYOUT.top_level(text).get("members", (slice(0), None))
    if node and node.pairs() and node.line - 1 > span.start and "{" not in lines[node.line - 1].partition(":")[0]:
        spans = {fold(key.text()): own for key, own, _ in spans_of(node, lines, span.stop)}
        indent = indent_of(node, lines)
        lines[span.stop : span.stop] = [
            f"{indent}{member}: {wanted[member]}" for member in names if member not in spans
        ]
        for member in reversed([member for member in spans if member in names]):
            lines[spans[member]] = [f"{indent}{member}: {wanted[member]}"]
        return _LAYOUT.checked(text, "\n".join(lines), "members", flow(wanted))
    return _LAYOUT.with_entry(text, "members", ["members:", *(f"  {key}: {value}" for key, value in wanted.items())])


def without_members(text: str, leaving: Collection[str]) -> str:
    staying = (f"  {one}: {scalar(name)}" for one, name in read_settings(text).members.items() if one not in leaving)
    return _LAYOUT.with_entry(text, "members", ["members:", *staying])

"""YAML as people type it. Every scalar is text, and remembers its line."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import yaml
from msgspec import Struct

from generator.english import quoted
from generator.format_numbers import upgraded
from generator.parsing.mending import LOADER, NULLS, TAGS, mended
from generator.parsing.text import fold, one_line, unknown, with_digits, without_curly_quotes
from generator.parsing.textfile import KIB, decode, read_bytes
from generator.refusal import Refusal, Remedy

SIZE_LIMIT = 1024 * KIB
DEPTH_LIMIT = 20
VALUES_LIMIT = 50_000

T = TypeVar("T")
_TOO_DEEP = f"this is nested more than {DEPTH_LIMIT} deep. Check the brackets."
_NOT_READ = "YAML's aliases and tags are not read. Quote text that starts with *, & or !."
_TAGS = (None, *(f"tag:yaml.org,2002:{tag}" for tag in TAGS))
_NAMING = ("name", "title", "runner", "runners", "npcs", "proposed_by")
_NAMES = (("runner", "null"), *((key, name) for key in _NAMING for name in ("Null", "NULL")))
_PLAIN = re.compile(r"(?!(?i:yes|no|true|false|null|on|off)$)[^\W\d_][\w .'/-]*(?<! )|0|[1-9][0-9]*m?")


class Node(Struct, frozen=True):
    file: str
    line: int
    value: "str | list[Node] | tuple[tuple[Node, Node], ...]"
    null: bool = False  # It keeps its text, since Null may be someone's name.

    @property
    def empty(self) -> bool:
        return self.null or self.value == ""

    def refusal(self, reason: str, remedy: Remedy | None = None) -> Refusal:
        return Refusal(reason, self.file, self.line, remedy)

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.refusal("expected one value here, not a list or `name: value` pairs. If it is text, quote it.")
        return self.value

    def read(self, convert: Callable[[str], T]) -> T:
        """Convert the text, placing any refusal on this line."""
        try:
            return convert(self.text())
        except Refusal as refusal:
            raise refusal.at(self.file, self.line) from None

    def items(self) -> list["Node"]:
        if self.empty:
            return []
        if not isinstance(self.value, list):
            raise self.refusal("expected a list here: `[one, two]`, or lines that each start with `- `.")
        return self.value

    def parts(self, separator: str) -> list["Node"]:
        """A list, or one line with separators."""
        if not isinstance(self.value, str):
            return self.items()
        return [Node(self.file, self.line, part.strip()) for part in self.value.split(separator) if part.strip()]

    def pairs(self) -> tuple[tuple["Node", "Node"], ...]:
        if self.empty:
            return ()
        if not isinstance(self.value, tuple):
            raise self.refusal("expected `name: value` here, one to a line.")
        return self.value

    def keyed(self, convert: Callable[[str], T]) -> dict[T, "Node"]:
        """Pairs by what their keys mean, so that two spellings of one key are caught."""
        found: dict[T, Node] = {}
        lines: dict[T, int] = {}
        for key, value in self.pairs():
            meaning = key.read(convert)
            if meaning in found:
                where = "this line" if lines[meaning] == key.line else f"lines {lines[meaning]} and {key.line}"
                raise key.refusal(f"{quoted(key.text())} is given twice, on {where}. Keep one.")
            found[meaning], lines[meaning] = value, key.line
        return found

    def document(self, kind: str, known: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        """A whole file's fields. A newer `format` is refused before any key that it might have added."""
        stated = next((value for key, value in self.pairs() if fold(key.text()) == "format"), Node(self.file, 1, "1"))
        return stated.read(lambda text: upgraded(kind, whole_number(text), self)).fields(known, required)

    def fields(self, known: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        """The keys that have a value."""
        typed = self.keyed(lambda key: choice("key", key, known))
        found = {key: node for key, node in typed.items() if not node.empty or (key, node.value) in _NAMES}
        for name in required:
            if name not in found:
                raise self.refusal(f"`{name}` is missing. Add a line that starts `{name}: `.")
        return found


def choice(kind: str, typed: str, known: Collection[str]) -> str:
    """One of a few words, whatever its case, spaces, hyphens or underscores."""
    if typed in known:
        return typed
    for word in known:
        if re.sub("[ _-]", "", fold(typed)) == re.sub("[ _-]", "", word):
            return word
    raise unknown(kind, typed, known)


def whole_number(text: str) -> int:
    if match := re.fullmatch(r"([0-9]{1,6})(?:\.0*)?", with_digits(fold(text))):
        return int(match[1])
    raise Refusal(f"{quoted(text)} is not a whole number.")


def yes_or_no(text: str) -> bool:
    word = fold(text)
    if word not in ("yes", "true", "on", "y", "no", "false", "off", "n"):
        raise Refusal(f"{quoted(text)} is neither yes nor no.")
    return word in ("yes", "true", "on", "y")


def read_text(path: Path, label: str) -> str:
    return decode(read_bytes(path, label, SIZE_LIMIT), label)


def read(path: Path, label: str) -> Node:
    return parse_typed(read_text(path, label), label)


def parse_typed(text: str, label: str, fields: Collection[str] = ()) -> Node:
    try:
        return parse(mended(text, fields), label)
    except Refusal as refusal:
        raise refusal.at(label) from None


def parse(text: str, label: str) -> Node:
    """Strict YAML within our limits, which are checked on the parser's events: nothing is loaded first."""
    open_nodes: list[tuple[int, list[Node]]] = [(1, [])]
    try:
        for count, event in enumerate(yaml.parse(text, Loader=LOADER)):
            line, tag = event.start_mark.line + 1 if event.start_mark else 1, getattr(event, "tag", None)
            if getattr(event, "anchor", None) or not (tag in _TAGS or (tag == "!" and getattr(event, "style", None))):
                raise Refusal(_NOT_READ, label, line)
            if count > VALUES_LIMIT:
                raise Refusal(f"this holds more than {VALUES_LIMIT:,} values. Is it the right file?", label, line)
            if isinstance(event, yaml.ScalarEvent):
                value = event.value if event.style else without_curly_quotes(event.value)
                null = (tag.endswith(("!", ":null")) if tag else not event.style) and event.value in ("", *NULLS)
                open_nodes[-1][1].append(Node(label, line, value, null))
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(open_nodes) > DEPTH_LIMIT:
                    raise Refusal(_TOO_DEEP, label, line)
                open_nodes.append((line, []))
            elif isinstance(event, yaml.CollectionEndEvent):
                began, nodes = open_nodes.pop()
                is_list = isinstance(event, yaml.SequenceEndEvent)
                open_nodes[-1][1].append(Node(label, began, nodes if is_list else _paired(nodes)))
    except yaml.YAMLError as error:
        # Never PyYAML's whole message: it quotes the line, which may be a secret order.
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "a character is not allowed")
        at = min(mark.line, text.rstrip().count("\n")) + 1 if mark else None
        if "nesting depth" in str(problem):  # Looking ahead, the scanner can meet a limit of its own first.
            raise Refusal(_TOO_DEEP, label, at) from None
        advice = "Check the indenting, brackets and quotes here and just above."
        if "<document start>" in str(problem):
            raise Refusal("this reads as sentences. Write `name: value`, one to a line.", label, at) from None
        raise Refusal(f"cannot be read as YAML ({problem}). {advice}", label, at) from None
    documents = open_nodes[0][1] or [Node(label, 1, "")]
    if len(documents) > 1:
        raise documents[1].refusal("a second YAML document starts here. Keep one to a file.")
    return documents[0]


def _paired(nodes: list[Node]) -> tuple[tuple[Node, Node], ...]:
    pairs = []
    for key, value in zip(nodes[::2], nodes[1::2], strict=True):
        # YAML takes `{Ann:7}` for a key with no value.
        if value.null and not value.value and isinstance(key.value, str) and ":" in key.value:
            name, text = key.value.split(":", 1)
            key, value = Node(key.file, key.line, name), Node(key.file, key.line, text)
        pairs.append((key, value))
    return tuple(pairs)


@lru_cache(maxsize=1024)
def scalar(text: str) -> str:
    """Text as a YAML value that any reader gives back unchanged."""
    return text if _PLAIN.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def flow(pairs: Mapping[str, str]) -> str:
    """`{name: value}` on one line. The values are YAML already."""
    return "{" + ", ".join(f"{scalar(key)}: {value}" for key, value in pairs.items()) + "}"


def short_text(kind: str, limit: int) -> Callable[[str], str]:
    """A reader for a name or title."""

    def read_short(text: str) -> str:
        line = one_line(text)
        if not 0 < len(line) <= limit:
            raise Refusal(f"{kind} has from 1 to {limit} characters, and {quoted(line)} has {len(line)}.")
        return line

    return read_short

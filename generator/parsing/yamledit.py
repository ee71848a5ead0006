"""Changing one entry of a YAML file that a person keeps, and leaving the rest as they typed it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from generator.parsing.mending import IDLE
from generator.parsing.text import fold, one_line
from generator.parsing.yamlfile import Node, choice, flow, parse_typed, scalar
from generator.refusal import Refusal


@dataclass(frozen=True)
class Layout:
    label: str
    keys: Sequence[str]

    def with_entry(self, text: str, key: str, entry: list[str]) -> str:
        lines, entries = text.split("\n"), self.top_level(text)
        end = max((span.stop for span, _ in entries.values()), default=0)
        indent = indent_of(parse_typed(text, self.label), lines)
        lines[entries[key][0] if key in entries else slice(end, end)] = [indent + line for line in entry]
        return self.checked(text, "\n".join(lines).rstrip("\n") + "\n", key, self._values("\n".join(entry))[key])

    def checked(self, text: str, edited: str, key: str, value: str) -> str:
        """The edit, if it changed this value and no other. If not, the file laid out afresh, unless it has comments."""
        wanted = self._values(text) | {key: value}
        with suppress(Refusal):
            if self._values(edited) == wanted:
                return edited
        if re.search(r"(?<!\S)#(?!\d)", text):
            way_out = "Start each entry on a line of its own, with no { } round them."
            raise Refusal(f"`{key}` cannot be changed without losing this file's comments. {way_out}", self.label)
        return "".join(f"{name}: {written}".rstrip() + "\n" for name, written in wanted.items())

    def top_level(self, text: str) -> dict[str, tuple[slice, Node]]:
        lines, document = text.split("\n"), parse_typed(text, self.label)
        keys = document.keyed(lambda key: choice("key", key, self.keys))
        return {key: entry[1:] for key, entry in zip(keys, spans_of(document, lines, len(lines)), strict=True)}

    def _values(self, text: str) -> dict[str, str]:
        """Each entry's value as YAML on one line."""
        given = parse_typed(text, self.label).fields(self.keys)
        return {key: _flow(given[key]) if key in given else "" for key in self.top_level(text)}


def _flow(node: Node) -> str:
    if isinstance(node.value, tuple):
        return flow({fold(key.text()): _flow(value) for key, value in node.value})
    if isinstance(node.value, list):
        return f"[{', '.join(map(_flow, node.value))}]"
    return scalar(one_line(node.value))


def spans_of(node: Node, lines: list[str], end: int) -> Iterator[tuple[Node, slice, Node]]:
    """Each key, the lines that its entry takes without the comments after it, and its value."""
    starts = [*(key.line - 1 for key, _ in node.pairs()), end]
    for (key, value), (first, last) in zip(node.pairs(), pairwise(starts), strict=True):
        while last - 1 > first and IDLE.fullmatch(lines[last - 1]):
            last -= 1
        yield key, slice(first, last), value


def indent_of(node: Node, lines: list[str]) -> str:
    line = lines[node.pairs()[0][0].line - 1] if node.pairs() else ""
    return line[: len(line) - len(line.lstrip())]

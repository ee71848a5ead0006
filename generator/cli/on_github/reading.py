"""Reading a task as a phone types it, and turning it into the operation that its command would carry out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from generator.cli.on_github.forms import Key, as_keys, command_of, keys_of
from generator.cli.on_github.offers import OFFERS, Offer
from generator.cli.output import TAKEN
from generator.club.clubfile import read_setting
from generator.english import listed, quoted
from generator.operations.transaction import Operation, Transaction
from generator.outcomes import Outcome
from generator.parsing.text import clean, fold, nearest, without_curly_quotes
from generator.parsing.yamlfile import Node, parse, yes_or_no
from generator.refusal import Refusal

_ENTRY = re.compile(r"[^\w\n]*+([^\W\d_][\w -]{0,24}?)[*`\s]*+[:：](?!//)(?:\*\*(?=\s))?\s*(.*)")
_BULLET = re.compile(r"\s*[-–•*]\s+(.*)")
_QUOTED_OR_BETWEEN = re.compile(
    r"""(?i)(?<!\w)(?:["“][^"“”]*["”]|['‘][^'‘’]*['’](?!\w))|(?P<between>(?<!\d),|,(?!\d)|;|(?<=\s)(?:and|&)(?=\s))"""
)
"""A comma between two digits may be a decimal point."""
_NEED_NO_MORE = ("accept", "hold")
"""Any other command, without its optional arguments, would only show something."""


@dataclass(frozen=True)
class Request:
    task: str
    given: dict[str, Any]
    """The command's parameters, as click has checked them."""
    operation: Operation

    @property
    def offer(self) -> Offer:
        return OFFERS[self.task]


def read_task(text: str) -> Request:
    lines = clean(text).replace("\xa0", " ").split("\n")
    task = task_named(lines)
    entries = _entries(task, lines)
    for key in keys_of(task):
        is_needed = key.param.required or (isinstance(key.param, click.Argument) and task not in _NEED_NO_MORE)
        if is_needed and key.name not in entries:
            raise Refusal(f"`{key.name}` has no value. Give it on a line that starts `{key.name}:`.")
    given = [(key, entries[key.name]) for key in keys_of(task) if key.name in entries]
    options = [word for key, node in given if isinstance(key.param, click.Option) for word in _option(key, node)]
    arguments = [word for key, node in given if isinstance(key.param, click.Argument) for word in _values(key, node)]
    return _request(task, [*options, "--", *arguments], entries)


def task_named(lines: list[str]) -> str:
    entries = ((number, _ENTRY.fullmatch(line)) for number, line in enumerate(lines, 1))
    number, typed = next(((at, one[2]) for at, one in entries if one and fold(one[1]) == "task"), (1, ""))
    if not typed.strip():
        raise Refusal("this does not say which task it is. Start it with a line such as `task: pause`.", line=number)
    by_spelling = {_squeezed(name): task for task, offer in OFFERS.items() for name in (offer.title, task)}
    if task := by_spelling.get(_squeezed(typed)):
        return task
    close = nearest(typed, OFFERS)
    way_out = f"Did you mean `{close}`?" if close else "The links in the GM's issue have them all, filled in."
    raise Refusal(f"there is no task called {quoted(typed)}. {way_out}", line=number)


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _entries(task: str, lines: list[str]) -> dict[str, Node]:
    """Each key that has a value. A `#` starts no comment here, since on GitHub it comes before a number."""
    keys = {key.name: key for key in keys_of(task)}
    spellings = {_squeezed(str(key.param.name)): name for name, key in keys.items()}
    spellings |= {_squeezed(spelling): name for name in keys for spelling in (name.removesuffix("s"), f"{name}s")}
    spellings |= {_squeezed(name): name for name in (*keys, "task")}
    found, last = dict[str, tuple[int, list[str]]](), None
    for number, line in enumerate(lines, 1):
        entry = _ENTRY.fullmatch(line)
        if entry and (name := spellings.get(_squeezed(entry[1]))):
            if name in found:
                raise Refusal(f"`{name}` is given twice, here and on line {found[name][0]}. Keep one.", line=number)
            found[name], last = (number, [entry[2]]), keys.get(name)
        elif last and (last.is_prose or (last.is_a_list and _BULLET.fullmatch(line))):
            found[last.name][1].append(line)
        elif entry:
            known = listed((f"`{name}`" for name in keys), "or") if keys else "none"
            raise Refusal(f"this task has no {quoted(entry[1])}. It takes {known}.", line=number)
        elif not re.fullmatch(r"[\s~–—-]*|\s*```\w*\s*", line):
            raise Refusal("this line is not `key: value`. Remove it, or join it to the line above.", line=number)
    typed = {name: Node("", number, "\n".join(texts).strip()) for name, (number, texts) in found.items()}
    return {name: node for name, node in typed.items() if node.value and name != "task"}


def _option(key: Key, node: Node) -> Iterator[str]:
    if not key.is_flag:
        yield from (f"{key.param.opts[0]}={value}" for value in _values(key, node))
    elif node.read(lambda text: yes_or_no(_unquoted(text).rstrip("."))):
        yield key.param.opts[0]


def _values(key: Key, node: Node) -> list[str]:
    text = node.text()
    if not key.is_a_list:
        return [_unquoted(text)]
    if key.param.type is click.INT:
        return [number for number in re.split(r"(?i)[\s,#\[\]-]+|\band\b", text) if number]
    if text.startswith("[") and text.endswith("]"):
        return node.read(lambda _: [item.text() for item in parse(text, "").items()])
    first, *rest = text.split("\n")
    bullets = [bullet[1] for bullet in map(_BULLET.fullmatch, [first, *rest]) if bullet]
    items = bullets if _BULLET.fullmatch(first) else [*_items(first), *bullets]
    return [_unquoted(item) for item in items if item.strip()]


def _items(line: str) -> list[str]:
    """As people write a list, and as the referee does: Ann, Ben and Cy. Quotes keep a name whole."""
    items, start = [], 0
    for found in _QUOTED_OR_BETWEEN.finditer(line):
        if found["between"]:
            items.append(line[start : found.start()])
            start = found.end()
    return [*items, line[start:]]


def _unquoted(text: str) -> str:
    text = text.strip()
    if re.fullmatch(r'"(?:[^"\\\n]|\\["\\])*"', text):
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    return text[1:-1] if re.fullmatch(r"'[^'\n]*'", text) else without_curly_quotes(text)


def _request(task: str, words: list[str], entries: dict[str, Node]) -> Request:
    """The command runs as it would at a terminal, up to the point where it has an operation to carry out."""
    command, taken = command_of(task), list[Operation]()
    try:
        ctx = command.make_context(task, words)
        ctx.meta[TAKEN] = taken
        with ctx.scope(cleanup=False):
            command.invoke(ctx)
    except click.UsageError as error:
        name = next((key.name for key in keys_of(task) if key.param is getattr(error, "param", None)), None)
        line = entries[name].line if name in entries and name else None
        raise Refusal(as_keys(f"`{name}`: {error.message}" if name else error.message), line=line) from None
    _refuse_what_is_not_offered(task, ctx.params)

    def operation(tx: Transaction) -> list[Outcome]:
        with ctx.scope(cleanup=False):
            return taken[0](tx)

    return Request(task, ctx.params, operation)


def _refuse_what_is_not_offered(task: str, given: dict[str, Any]) -> None:
    if task == "set" and (setting := read_setting(given["setting"])) in ("zine", "mailbox"):
        raise Refusal(f"`{setting}` needs finishpost on a computer, so it can be set only there.")
    values = (one for value in given.values() for one in (value if isinstance(value, tuple) else (value,)))
    if any(isinstance(value, Path) for value in values):
        raise Refusal("a task reads no file. Give the name that the variant is saved under.")

"""A command as a task's `key: value` lines. The keys and the help come from the command's own parameters."""

import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import cleandoc

import click

from generator.cli.main import finishpost
from generator.cli.on_github import own_tasks
from generator.cli.on_github.offers import OFFERS
from generator.english import listed

_NO_PLURAL = ("enrol", "field")
_NOT_OFFERED = re.compile(r", or a variant's file|\b(?:zine|mailbox), ")


@dataclass(frozen=True)
class Key:
    name: str
    param: click.Parameter
    is_shown: bool

    @property
    def is_flag(self) -> bool:
        return isinstance(self.param, click.Option) and self.param.is_flag

    @property
    def is_a_list(self) -> bool:
        return _is_a_list(self.param)

    @property
    def is_prose(self) -> bool:
        """It comes last, and may run on for paragraphs."""
        return self.name == "text"


def _is_a_list(param: click.Parameter) -> bool:
    """A command's `words` are many at a terminal, and one line here."""
    return param.multiple or (param.nargs == -1 and param.name != "words")


@cache
def command_of(task: str) -> click.Command:
    if own := own_tasks.group.commands.get(task):
        return own
    command: click.Command | None = finishpost
    for word in task.split():
        assert isinstance(command, click.Group)
        command = command.get_command(click.Context(command), word)
    assert command is not None
    return command


@cache
def keys_of(task: str) -> list[Key]:
    offer, params = OFFERS[task], command_of(task).params
    options = {param.opts[0].removeprefix("--"): param for param in params if isinstance(param, click.Option)}
    keys = [Key(_named(_word_for(param), param), param, True) for param in params if isinstance(param, click.Argument)]
    for names, is_shown in ((offer.options, True), (offer.more, False)):
        keys += [Key(_named(name, options[name]), options[name], is_shown) for name in names.split()]
    return sorted(keys, key=lambda key: key.is_prose)


def _word_for(argument: click.Parameter) -> str:
    word = (argument.metavar or "").strip("[].")
    return word.lower() if word.isalpha() else str(argument.name)


def _named(word: str, param: click.Parameter) -> str:
    return f"{word}s" if _is_a_list(param) and not word.endswith("s") and word not in _NO_PLURAL else word


def filled_in(task: str, values: Mapping[str, object], *, with_help: bool = True) -> str:
    """The help is in a comment, so it shows while the task is typed and not afterwards."""
    lines = [f"task: {task}"]
    for key in keys_of(task):
        value = values.get(key.name.replace("-", "_"))
        if key.is_shown or value is not None:
            lines.append(f"{key.name}: {('no' if key.is_flag else '') if value is None else value}")
    return "\n".join([*lines, "", "<!--", *help_for(task), "-->"] if with_help else lines)


def help_for(task: str) -> Iterator[str]:
    command = command_of(task)
    about, _, examples = cleandoc(command.help or "").partition("\b")
    yield as_keys(about.partition("\n\n")[0])
    for key in keys_of(task):
        if hint := _hint(key):
            yield f"{key.name}: {hint}" if key.is_shown else f"You can add {key.name}: {hint}"
    for example in filter(None, examples.splitlines()):
        given = command.make_context(task, shlex.split(example)[len(task.split()) + 1 :]).params
        typed = ((key, given[str(key.param.name)]) for key in keys_of(task))
        shown = [f"{key.name}: {_as_typed(key, value)}" for key, value in typed if value]
        yield f"For example, {'; '.join(shown)}"


def _as_typed(key: Key, value: str | tuple[str, ...]) -> str:
    return value if isinstance(value, str) else (", " if key.is_a_list else " ").join(value)


def _hint(key: Key) -> str:
    param, metavar = key.param, key.param.metavar or ""
    choices = list(param.type.choices) if isinstance(param.type, click.Choice) else metavar.strip("[]").split("|")
    parts = [
        "yes or no." if key.is_flag else "",
        f"{listed(choices, 'or')}." if len(choices) > 1 and "FILE" not in metavar else "",
        f"Write {metavar.strip('.').removeprefix('[GAME:]').strip('[]').lower()}." if "=" in metavar else "",
        as_keys(getattr(param, "help", None) or ""),
        "Put commas between them." if key.is_a_list else "",
    ]
    return " ".join(filter(None, parts))


def as_keys(text: str) -> str:
    """Words that were written for a terminal, less the sentences that are only true there."""
    sentences = re.split(r'(?<=\.)\s+(?=[A-Z`"])', " ".join(text.split()))
    kept = " ".join(one for one in sentences if not re.search("finishpost |Once for each", one))
    named = re.sub(r"--([a-z][a-z-]*)(?: [A-Z]+\b)?", r"`\1`", _NOT_OFFERED.sub("", kept))
    return re.sub(r"\b(?!NPC)[A-Z]{4,}\b", lambda word: f"`{word[0].lower()}`", named)

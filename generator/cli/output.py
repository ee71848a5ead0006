"""Printing. People's text reaches a terminal or a log only through here."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from generator.club import disk
from generator.parsing.text import clean
from generator.refusal import Refusal

Command = TypeVar("Command", bound=Callable[..., Any])
TAKEN = "operations taken"
"""For a task on GitHub the context has a list under this key, in which the command leaves its operation."""


def under_actions() -> bool:
    """The log may be public, so it gets counts, and never orders, reasons or results."""
    return os.environ.get("GITHUB_ACTIONS") == "true"


def require_private_terminal() -> None:
    if under_actions() and TAKEN not in click.get_current_context().meta:
        raise Refusal("this would print a secret in a workflow's log. Run it on the GM's own computer.")


def say(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        click.echo(_harmless(line), err=err)


def warn(text: str) -> None:
    say([text], err=True)


def _check_destination(ctx: click.Context, _: click.Parameter, path: Path | None) -> Path | None:
    if path is None:
        return None
    full = path.resolve()
    in_records = any(folder.name == "games" and (folder / "club.json").exists() for folder in full.parents)
    if in_records or full.name.startswith(".finishpost"):
        raise Refusal("this place is for the club's own files. Write to another folder.", str(path))
    if path.exists() and not ctx.meta.get("replace"):
        raise Refusal("there is a file of this name already. Give another name, or add --replace.", str(path))
    return path


def file_option(name: str, purpose: str) -> Callable[[Command], Command]:
    """A file for the command to write. It is checked before any work is done."""
    kind = click.Path(path_type=Path, dir_okay=False)
    file = click.option(name, type=kind, callback=_check_destination, help=purpose)
    replace = click.option(
        "--replace",
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=lambda ctx, _, given: ctx.meta.update(replace=given),
        help="Replace that file if it exists.",
    )
    return lambda command: file(replace(command))


def deliver(content: str | bytes, out: Path | None) -> None:
    if out:
        disk.write(out, content)
        warn(f"Wrote {out}.")
    elif isinstance(content, str):
        say([content.removesuffix("\n")])


def _harmless(text: str) -> str:
    text = clean(text)
    # The runner obeys `::command::` at the start of a line, and `##[command]` anywhere.
    return re.sub(r"(?m)^(\s*:):", r"\1 :", text).replace("##[", "## [") if under_actions() else text

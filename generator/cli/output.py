"""Printing. People's text reaches a terminal or a log only through here."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import click

from generator.club import disk
from generator.club.refusal import Refusal
from generator.club.text import clean


def under_actions() -> bool:
    """The log may be public, so it gets counts, and never orders, reasons or results."""
    return os.environ.get("GITHUB_ACTIONS") == "true"


def require_private_terminal() -> None:
    if under_actions():
        raise Refusal("this would print a secret in a workflow's log. Run it on the GM's own computer.")


def say(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        click.echo(_harmless(line), err=err)


def warn(text: str) -> None:
    say([text], err=True)


def complain(refusal: Refusal) -> None:
    warn(f"Error: {refusal}")


def conclude(lines: Iterable[str], problems: Iterable[Refusal]) -> None:
    say(lines)
    messages = dict.fromkeys(map(str, problems))
    say((f"Error: {message}" for message in messages), err=True)
    if messages:
        raise click.exceptions.Exit(1)


def deliver(text: str, out: Path | None) -> None:
    if out:
        disk.write(out, text)
        warn(f"Wrote {out}.")
    else:
        say([text.removesuffix("\n")])


def _harmless(text: str) -> str:
    text = clean(text)
    # The runner obeys `::command::` at the start of a line, and `##[command]` anywhere.
    return re.sub(r"(?m)^(\s*:):", r"\1 :", text).replace("##[", "## [") if under_actions() else text

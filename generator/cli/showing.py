"""Results on a terminal, or in a workflow's log."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import click

from generator.cli.output import deliver, require_private_terminal, say, under_actions
from generator.cli.remedies import as_command
from generator.refusal import Remedy, Unexpected
from generator.results import Caution, Problem, Result, is_public
from generator.results.github import FilePutBack
from generator.results.orders import FileSetAside, FilesSetAside
from generator.results.publishing import BulletinIssued, Document, HandsInExport, ReceiptsBehind, WordDocument
from generator.wording import words

_ON_THE_SIDE = (BulletinIssued, Caution, FilePutBack, HandsInExport, ReceiptsBehind)
"""These go to the error stream, so that what is piped to a file is only what was asked for."""


def show(results: list[Result]) -> None:
    """End a command, with exit code 1 if any result is a problem."""
    tell(results)
    if any(isinstance(result, Problem) for result in results):
        raise click.exceptions.Exit(1)


def show_document(results: list[Result], out: Path | None) -> None:
    (document,) = (result for result in results if isinstance(result, Document | WordDocument))
    if not is_public(document):
        require_private_terminal()
    if out:
        deliver(document.data if isinstance(document, WordDocument) else document.text, out)
    show([result for result in results if not (out and result is document)])


def tell(results: list[Result]) -> None:
    for result in _seen(result for result in results if not isinstance(result, Problem)):
        lead = "Warning: " if isinstance(result, Caution) else ""
        say([lead + _text(result)], err=isinstance(result, _ON_THE_SIDE))
    problems = _seen(result for result in results if isinstance(result, Problem))
    say(dict.fromkeys(f"Error: {_text(problem)}" for problem in problems), err=True)
    ctx = click.get_current_context(silent=True)
    if ctx and ctx.find_root().params.get("traceback") and not under_actions():
        refusals = (result.refusal for result in results if isinstance(result, Problem | Caution))
        say((refusal.trace for refusal in refusals if isinstance(refusal, Unexpected)), err=True)


def _seen(results: Iterable[Result]) -> Iterable[Result]:
    return filter(is_public, _counted(results)) if under_actions() else results


def _counted(results: Iterable[Result]) -> Iterator[Result]:
    for set_aside, run in groupby(results, lambda result: isinstance(result, FileSetAside) and not result.stale):
        if set_aside:
            yield FilesSetAside(len(list(run)))
        else:
            yield from run


def _text(result: Result) -> str:
    parts = [f" {as_command(part)}" if isinstance(part, Remedy) else f"\n{part}" for part in words(result)]
    return "".join(parts).removeprefix("\n")

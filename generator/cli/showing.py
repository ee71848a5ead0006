"""Results on a terminal, or in a workflow's log."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import click

from generator.cli.output import deliver, require_private_terminal, say, under_actions, warn
from generator.cli.remedies import as_command
from generator.english import counted
from generator.outcomes import Caution, Outcome, Problem, is_public, said
from generator.outcomes.github import FilePutBack
from generator.outcomes.orders import FileSetAside
from generator.outcomes.publishing import BulletinIssued, Document, HandsInExport, ReceiptsBehind, WordDocument
from generator.refusal import Remedy, Unexpected

_ON_THE_SIDE = (BulletinIssued, Caution, FilePutBack, HandsInExport, ReceiptsBehind)
"""These go to the error stream, so that what is piped to a file is only what was asked for."""


def show(outcomes: list[Outcome]) -> None:
    """End a command, with exit code 1 if any result is a problem."""
    tell(outcomes)
    if any(isinstance(outcome, Problem) for outcome in outcomes):
        raise click.exceptions.Exit(1)


def show_document(outcomes: list[Outcome], out: Path | None) -> None:
    (document,) = (outcome for outcome in outcomes if isinstance(outcome, Document | WordDocument))
    if not is_public(document):
        require_private_terminal()
    if out:
        deliver(document.data if isinstance(document, WordDocument) else document.text, out)
    show([outcome for outcome in outcomes if not (out and outcome is document)])


def tell(outcomes: list[Outcome]) -> None:
    for outcome in _seen(outcome for outcome in outcomes if not isinstance(outcome, Problem)):
        lead = "Warning: " if isinstance(outcome, Caution) else ""
        say([lead + _text(outcome)], err=isinstance(outcome, _ON_THE_SIDE))
    problems = _seen(outcome for outcome in outcomes if isinstance(outcome, Problem))
    say(dict.fromkeys(f"Error: {_text(problem)}" for problem in problems), err=True)
    ctx = click.get_current_context(silent=True)
    if ctx and ctx.find_root().params.get("traceback") and not under_actions():
        refusals = (outcome.refusal for outcome in outcomes if isinstance(outcome, Problem | Caution))
        say((refusal.trace for refusal in refusals if isinstance(refusal, Unexpected)), err=True)


def _seen(outcomes: Iterable[Outcome]) -> Iterable[Outcome]:
    return filter(is_public, _counted(outcomes)) if under_actions() else outcomes


def _counted(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    for set_aside, run in groupby(outcomes, lambda outcome: isinstance(outcome, FileSetAside) and not outcome.stale):
        if set_aside:
            why = "Why is a secret, which each player's own link shows."
            yield said(f"{counted(len(list(run)), 'order')} set aside. {why}", public=True)
        else:
            yield from run


def _text(outcome: Outcome) -> str:
    parts = [f" {as_command(part)}" if isinstance(part, Remedy) else f"\n{part}" for part in outcome.words()]
    return "".join(parts).removeprefix("\n")


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Where there is no terminal to draw on, each step gets a line."""
    from tqdm import tqdm

    step = ""
    with tqdm(leave=False, disable=None, bar_format="{desc}") as bar:

        def report(doing: str, done: int, of: int) -> None:
            nonlocal step
            if not bar.disable:
                bar.total, bar.n = of, done
                bar.bar_format = "{desc}: {n} of {total} |{bar:30}|" if of else "{desc}..."
                bar.set_description_str(doing)
            elif doing != step:
                warn(f"{doing}...")
            step = doing

        yield report

"""What the commands share: their options, the clock, and running their work on a club."""

import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click

from generator.cli.output import TAKEN, file_option, warn
from generator.cli.showing import show
from generator.club.club import Club
from generator.operations import perform
from generator.operations.transaction import Operation
from generator.outcomes import Outcome
from generator.parsing.dates import read_moment
from generator.parsing.text import fold
from generator.refusal import Refusal, Remedy

PATH = click.Path(path_type=Path)


def clock() -> datetime:
    return datetime.now(UTC)


def now() -> datetime:
    """To the millisecond, as orders are stamped."""
    moment = clock()
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def _remember_club(ctx: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder:
        ctx.meta["club"] = folder


club_option = click.option(
    "--club",
    type=PATH,
    metavar="DIR",
    expose_value=False,
    callback=_remember_club,
    help="The club's folder, if it is not in or above this one.",
)
enrol_option = click.option(
    "--enrol", "newcomers", multiple=True, metavar="NAME", help="This name, though close to a member's, is someone new."
)
first_game_option = click.option(
    "--first-game", is_flag=True, help="John Walker's first game of Sprint Finish: open hands, and the first N cards."
)
out_option = file_option("--out", "Write to this file.")


def reason_option(*, required: bool = False) -> Callable[[Any], Any]:
    return click.option(
        "--reason", required=required, callback=lambda _, __, text: text or "", help="Shown in the public notice."
    )


def given_folder() -> Path | None:
    ctx = click.get_current_context()
    given = ctx.meta.get("club") or ctx.find_root().params.get("club")
    return Path(given) if given else None


def find_club() -> Club:
    return Club.find(given_folder())


def read_deadline(club: Club, text: str | None) -> datetime | None:
    return None if text is None or fold(text) == "none" else read_moment(text, club.settings.zone, now())


def change(operation: Operation) -> None:
    if (taken := click.get_current_context().meta.get(TAKEN)) is not None:
        taken.append(operation)
    else:
        show(changed(operation))


def changed(operation: Operation) -> list[Outcome]:
    """The commit's message is the command's name, so that nothing typed can reach it."""
    club, command = find_club(), click.get_current_context().command_path
    try:
        return perform.change(club, now, operation, command)
    except Refusal as refusal:
        if refusal.remedy != Remedy("move pin") or command.endswith(" pin") or not at_a_keyboard():
            raise
        warn(str(refusal))
        if not click.confirm("Move the workflows to this version, and go on?", err=True):
            raise
        from generator.github.setup import move_pin

        show(perform.change(club, now, lambda tx: move_pin(tx.club, None, None), "finishpost github pin"))
        return perform.change(club, now, operation, command)


def at_a_keyboard() -> bool:
    return sys.stdin.isatty()


def look(operation: Operation) -> None:
    show(looked(operation))


def looked(operation: Operation) -> list[Outcome]:
    return perform.look(find_club(), now, operation)

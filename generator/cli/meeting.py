"""Meetings and waiting lists."""

from pathlib import Path
from typing import Any

import click

from generator.cli.common import (
    change,
    club_option,
    enrol_option,
    first_game_option,
    look,
    looked,
    out_option,
    read_deadline,
    reason_option,
)
from generator.cli.showing import show_document
from generator.cli.variants import name_or_file, read_variant
from generator.disciplines import GAMES
from generator.operations.meetings import entries, second_chances, settle_final
from generator.operations.people import waiting_lists
from generator.operations.publishing.race_reports import meeting_report
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.reports.formats import FORMATS

_name = click.argument("name", metavar="MEETING")
_names = click.argument("names", metavar="NAME...", nargs=-1, required=True)
_events = click.option("--event", "games", multiple=True, metavar="GAME", help="By default, every event.")


@click.group()
def meeting() -> None:
    """Run a championship: entries, heats, finals and points. Once started, it runs itself."""


@meeting.command("new")
@_name
@click.option("--event", "games", multiple=True, required=True, metavar="|".join(GAMES), help="Once for each event.")
@click.option("--title", help="What the site calls it.")
@click.option("--entries-close", "close", metavar="WHEN", help="It is published. You start the meeting yourself.")
@click.option("--example", is_flag=True, help="Mark it on the site as an example.")
@click.option("--ruling", "rulings", multiple=True, metavar="[GAME:]NAME=VALUE", help="For all its races of a game.")
@click.option("--number", "numbers", multiple=True, metavar="[GAME:]NAME=VALUE", help="Change a number on the sheet.")
@click.option(
    "--variant", "variants", type=name_or_file, metavar="NAME|FILE", multiple=True, help="For each event of its game."
)
@first_game_option
@club_option
def new_meeting(name: str, games: list[str], title: str | None, close: str | None, **more: Any) -> None:
    """Open a meeting for entries. MEETING, such as winter-games, names its page for good."""

    def open_it(tx: Transaction) -> list[Outcome]:
        given: dict[str, Any] = more | {"variants": [read_variant(one, tx.club) for one in more["variants"]]}
        return entries.new_meeting(tx, name, games, title, read_deadline(tx.club, close), **given)

    change(open_it)


@meeting.command()
@_name
@_names
@_events
@enrol_option
@club_option
def enter(name: str, names: list[str], games: list[str], newcomers: list[str]) -> None:
    """Enter players. One who is not yet a member is enrolled. An event takes 3 to 32."""
    change(lambda tx: entries.enter(tx, name, names, games, newcomers))


@meeting.command()
@_name
@_names
@_events
@club_option
def withdraw(name: str, names: list[str], games: list[str]) -> None:
    """Withdraw players before the start."""
    change(lambda tx: entries.withdraw(tx, name, names, games))


@meeting.command()
@_name
@click.option("--event", "games", multiple=True, required=True, metavar="GAME")
@club_option
def drop(name: str, games: list[str]) -> None:
    """Drop an event before the start. With none left, the meeting is called off."""
    change(lambda tx: entries.drop_events(tx, name, games))


@meeting.command()
@_name
@club_option
def start(name: str) -> None:
    """Draw the heats, and start them. The turn that finishes an event's last heat starts its final."""
    change(lambda tx: entries.start_meeting(tx, name))


@meeting.command()
@_name
@click.option("--event", "game", metavar="GAME", help="If more than one waits.")
@click.option("--keep", is_flag=True, help="Keep the final's field, and go on without any abandoned race.")
@click.option("--field", multiple=True, metavar="NAME", help="Who runs in a new final. Once for each player.")
@click.option("--rerun", metavar="ROUND", help="Run a round again: a heat's number, or `final`.")
@reason_option()
@club_option
def settle(name: str, game: str | None, keep: bool, field: list[str], rerun: str | None, reason: str) -> None:
    """Choose how an event goes on, after a correction has changed who qualified or a round was abandoned."""
    if [keep, bool(field), bool(rerun)].count(True) != 1:
        raise click.UsageError("Give one of --keep, --field and --rerun.")
    change(lambda tx: settle_final.settle(tx, name, game, reason, field=field, again=rerun))


@meeting.command()
@_name
@click.option("--event", "game", metavar="GAME", help="By default, each whose heats are over.")
@club_option
def consolation(name: str, game: str | None) -> None:
    """Start a race for those whom the heats have put out. It gives no points."""
    change(lambda tx: second_chances.start_consolation(tx, name, game))


@meeting.command()
@_name
@click.argument("finalist")
@click.option("--event", "game", metavar="GAME", help="If they are in more than one final.")
@club_option
def replace(name: str, finalist: str, game: str | None) -> None:
    """Give the place of a FINALIST who withdraws to the best of the rest, before the final's first turn."""
    change(lambda tx: second_chances.replace_finalist(tx, name, finalist, game))


@meeting.command()
@_name
@click.option("--format", "kind", type=click.Choice([*FORMATS, "json"], case_sensitive=False), default="text")
@out_option
@club_option
def report(name: str, kind: str, out: Path | None) -> None:
    """Print the entries, or each round, the points and the champion. It has what the site is holding back."""
    show_document(looked(lambda tx: meeting_report(tx, name, kind)), out)


@click.command()
@click.argument("which", metavar=f"[{'|'.join(waiting_lists.LISTS)}]", required=False)
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--remove", is_flag=True, help="Take them off the list.")
@enrol_option
@club_option
def waiting(which: str | None, names: list[str], remove: bool, newcomers: list[str]) -> None:
    """Put players on a waiting list. Starting a race takes its players off that game's list.

    With no names, this shows the lists.
    """
    lists = [which] if which else waiting_lists.LISTS
    if not names:
        look(lambda tx: waiting_lists.waiting_lists(tx, lists))
    elif remove:
        change(lambda tx: waiting_lists.leave_list(tx, lists[0], names))
    else:
        change(lambda tx: waiting_lists.join_list(tx, lists[0], names, newcomers))

"""Deadlines and pauses."""

import click

from generator.cli.common import change, club_option, read_deadline, reason_option
from generator.operations.races import deadlines


@click.command()
@click.argument("race")
@click.argument("words", metavar="WHEN", nargs=-1, required=True)
@reason_option()
@club_option
def deadline(race: str, words: list[str], reason: str) -> None:
    """Set or move the open turn's deadline, in the club's time zone. WHEN is such as "9 January 2027 18:00",
    "Friday 6pm" or "none". A date alone means 23:59.
    """
    change(lambda tx: deadlines.move_deadline(tx, race, read_deadline(tx.club, " ".join(words)), reason))


@click.command()
@click.argument("race")
@reason_option()
@club_option
def pause(race: str, reason: str) -> None:
    """Pause a race. Orders are still taken, but no turn falls due."""
    change(lambda tx: deadlines.pause(tx, race, reason))


@click.command()
@click.argument("race")
@click.option("--deadline", "when", metavar="WHEN", help="By default, the next slot of the club's habit.")
@club_option
def resume(race: str, when: str | None) -> None:
    """Resume a paused race. A deadline that passed during the pause is dropped."""
    change(lambda tx: deadlines.resume(tx, race, read_deadline(tx.club, when)))

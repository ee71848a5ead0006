"""Press, and the GM's commentary."""

import click

from generator.cli.common import change, club_option, look, reason_option
from generator.cli.output import require_private_terminal
from generator.operations.races import press


@click.command()
@click.argument("race")
@click.argument("text")
@click.option("--turn", help="By default, the last one published. 0 is the start list.")
@click.option("--add", is_flag=True, help="Put it after what is there.")
@club_option
def comment(race: str, text: str, turn: str | None, add: bool) -> None:
    """Add your commentary, in Markdown, to a turn. Without --add it replaces any there, and "" removes it."""
    change(lambda tx: press.comment(tx, race, turn, text, add=add))


@click.command("press")
@click.argument("race")
@click.argument("text", required=False)
@click.option("--from", "runner", metavar="RUNNER", help="Who signs it.")
@click.option("--unsigned", is_flag=True, help="Publish it with no name. Who wrote it is stored nowhere.")
@click.option("--remove", type=int, metavar="N", help="Remove the piece with this number.")
@reason_option()
@club_option
def press_(race: str, text: str | None, runner: str | None, unsigned: bool, remove: int | None, reason: str) -> None:
    """Enter press that came with no order. With no TEXT, list such press.

    It is secret until the open turn is published. Once the race is over, it is an end-game statement.
    """
    require_private_terminal()
    if text is not None and (bool(runner) == unsigned or remove is not None):
        raise click.UsageError("With TEXT, give either --from RUNNER or --unsigned.")
    if text is not None:
        change(lambda tx: press.enter_press(tx, race, text, runner))
    elif remove is not None:
        change(lambda tx: press.remove_piece(tx, race, remove, reason))
    else:
        look(lambda tx: press.list_press(tx, race))


@click.command("remove-press")
@click.argument("race")
@click.argument("turn")
@click.argument("runner")
@reason_option()
@club_option
def remove_press(race: str, turn: str, runner: str, reason: str) -> None:
    """Remove RUNNER's press from a published TURN, on the site and in the record."""
    change(lambda tx: press.remove_press(tx, race, turn, runner, reason))

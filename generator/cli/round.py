"""The round, across all races at once."""

import click

from generator.cli.common import change, club_option, look
from generator.operations.turns import close_turns


@click.command()
@click.argument("turns", metavar="[RACE=TURN]...", nargs=-1)
@click.option("--anyway", is_flag=True, help="Close a turn even though an order for it waits for you.")
@club_option
def close(turns: list[str], anyway: bool) -> None:
    """Close these turns now. With none, show who would miss a move in each race.

    \b
    finishpost close winter-1500=3 dash=pu
    """
    if not all("=" in turn for turn in turns):
        raise click.UsageError("Give each as RACE=TURN.")
    if turns:
        named = dict(turn.split("=", 1) for turn in turns)
        change(lambda tx: close_turns.close_turns(tx, named, anyway=anyway))
    else:
        look(close_turns.glance)


@click.command()
@club_option
def publish() -> None:
    """Push a club that is on GitHub. For any other, build site/ and site.zip, to upload."""
    change(close_turns.publish)


@click.command("put-away")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@club_option
def put_away(files: list[str]) -> None:
    """Take files that were set aside out of the inbox. Name each as `status` does."""
    change(lambda tx: close_turns.put_away(tx, [file.replace("\\", "/") for file in files]))

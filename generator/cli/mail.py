"""Mail to and from players."""

from typing import get_args

import click

from generator.cli.common import club_option, look
from generator.cli.output import require_private_terminal
from generator.gm.messages import messages
from generator.results.messages import Purpose


@click.command()
@click.argument("members", metavar="[MEMBER]...", nargs=-1)
@click.option("--kind", type=click.Choice(get_args(Purpose), case_sensitive=False), default="news", show_default=True)
@club_option
def notes(members: list[str], kind: Purpose) -> None:
    """Write one message for each player, or for these: what happened, their hand, their orders and the deadline."""
    require_private_terminal()
    look(lambda tx: messages(tx, kind, None, members))

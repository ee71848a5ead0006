"""The club's key."""

import sys

import click

from generator.cli.common import change, club_option, look
from generator.cli.output import require_private_terminal, warn
from generator.operations.club import key_recovery


@click.group()
def key() -> None:
    """The club's key, from which every secret of the club comes."""


@key.command()
@club_option
def show() -> None:
    """Print the key as a recovery code, to keep somewhere safe."""
    require_private_terminal()
    look(key_recovery.show_key)
    warn("Keep this where only you can read it, and not only on this computer. It opens every hand and order.")


@key.command()
@click.argument("words", metavar="[CODE]", nargs=-1)
@club_option
def restore(words: list[str]) -> None:
    """Put the key back on a new computer.

    Without CODE it is read from the keyboard, which keeps it out of the terminal's history.
    """
    code = " ".join(words) or (click.prompt("Recovery code") if sys.stdin.isatty() else sys.stdin.read(1000))
    look(lambda tx: key_recovery.restore_key(tx, code))


@key.command()
@club_option
def new() -> None:
    """Make a key for a club that has none."""
    change(key_recovery.new_key)


@key.command()
@click.option("--abandon", is_flag=True, help="Yes, abandon the races that are running.")
@club_option
def lost(abandon: bool) -> None:
    """Go on without a lost key: abandon the running races, and make a new one.

    Finished races are unharmed. `export` each running race, complete its hands from the players, and
    afterwards `import` it under a new name.
    """
    change(lambda tx: key_recovery.replace_lost_key(tx, abandon=abandon))

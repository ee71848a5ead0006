"""The example club."""

from pathlib import Path

import click

from generator.cli.common import PATH, now
from generator.cli.showing import show
from generator.operations.club.example_club import make_example_club


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
def demo(folder: Path) -> None:
    """Make a scratch club in DIR, play its example races from order files, and build its site."""
    show(make_example_club(folder, now))

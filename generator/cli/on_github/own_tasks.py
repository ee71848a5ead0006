"""The two tasks that no terminal needs."""

import click

from generator.cli.common import change
from generator.operations.github.start_club import start_club

group = click.Group()


@group.command()
@click.option("--name", required=True, help="The club's name.")
@click.option("--time-zone", required=True, help="For deadlines, such as Europe/London.")
@click.option("--check", required=True, help="The key page fills this in. It is not the key, and is no secret.")
def start(name: str, time_zone: str, check: str) -> None:
    """Clear the examples away, and make this a club of your own."""
    change(lambda tx: start_club(tx, name, time_zone, check))


@group.command()
def check() -> None:
    """Have the referee look at everything again."""
    change(lambda tx: [])

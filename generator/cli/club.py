"""Making a club, its settings, and checking its records."""

from pathlib import Path

import click

from generator.cli.common import PATH, change, club_option, look, now
from generator.cli.showing import show
from generator.operations.club.new_club import found_club
from generator.operations.club.settings import change_setting


@click.command()
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--name", help="The club's name. By default, the folder's.")
@click.option("--sealed", is_flag=True, help="Take only sealed orders, as a repository that players can read needs.")
@click.option("--zine", is_flag=True, help="Have new races wait for you, and the site wait for the bulletin.")
@click.option("--time-zone", default="UTC", show_default=True, help="For deadlines, such as Europe/London.")
def init(folder: Path, name: str | None, sealed: bool, zine: bool, time_zone: str) -> None:
    """Make a club, and its key, in DIR."""
    show(found_club(folder, name, time_zone, now(), sealed=sealed, zine=zine))


@click.command("set")
@click.argument("setting")
@click.argument("words", metavar="VALUE", nargs=-1, required=True)
@club_option
def set_(setting: str, words: list[str]) -> None:
    """Change one of the club's settings: name, introduction, address, email, time_zone, deadlines, zine, mode,
    accept_orders or public_spoilers.

    \b
    finishpost set time_zone Europe/London
    finishpost set deadlines every Friday 18:00
    finishpost set deadlines every 6 weeks from 9 January 2027 18:00
    finishpost set deadlines "9 Jan 2027 18:00, 20 Feb 2027 18:00"
    """
    change(lambda tx: change_setting(tx, setting, " ".join(words)))


@click.command()
@click.argument("race", required=False)
@club_option
def verify(race: str | None) -> None:
    """Replay a race, or every race, and name any file that is lost, damaged or out of place.

    A finished race needs no key.
    """
    from generator.operations.club import verify_records

    look(lambda tx: verify_records.verify(tx, race))

"""A race as a report or a sandbox file."""

from pathlib import Path

import click

from generator.cli.common import club_option, looked, out_option
from generator.cli.showing import show_document
from generator.operations.publishing import race_reports
from generator.reports.formats import FORMATS


@click.command()
@click.argument("race")
@click.option("--turn", metavar="N", help="A turn's number or name, `last`, or several as 1-3. 0 is the start list.")
@click.option("--format", "kind", type=click.Choice([*FORMATS, "json"], case_sensitive=False), default="text")
@out_option
@club_option
def report(race: str, turn: str | None, kind: str, out: Path | None) -> None:
    """Print a race or one turn: orders, what happened, the new positions, press and the next deadline.

    Text is 72 columns wide. For Word, write HTML to a file, open it in a browser, and copy and paste it.
    JSON with --turn gives the race up to that turn. No report holds anything that is still secret.
    """
    show_document(looked(lambda tx: race_reports.report(tx, race, turn, kind)), out)


@click.command()
@click.argument("race")
@out_option
@club_option
def export(race: str, out: Path | None) -> None:
    """Write a race out as a sandbox file, which `sandbox` and `import` read.

    With the club's key, a running race's secret hands are in it. Without, each has its size and its played
    cards, and a ? for each of the rest.
    """
    show_document(looked(lambda tx: race_reports.export(tx, race)), out)

"""The zine's pages."""

from pathlib import Path

import click

from generator.cli.common import changed, club_option, looked, out_option
from generator.cli.output import require_private_terminal
from generator.cli.showing import show_document
from generator.operations.publishing.bulletin import KINDS, issue_bulletin, make_bulletin, next_bulletin, past_bulletin
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome


@click.command()
@click.option("--format", "kind", type=click.Choice(KINDS, case_sensitive=False), default="text", show_default=True)
@out_option
@click.option("--issued", is_flag=True, help="Record that it has gone out. The next one starts from here.")
@click.option("--issue", default="", metavar="NUMBER", help="The zine's own number for it.")
@click.option("--opening", default="", metavar="TEXT", help="Your own paragraph, before the races.")
@click.option("--last", is_flag=True, help="Make the one that last went out, again.")
@click.option("--again", type=int, metavar="N", help="Make bulletin N again.")
@club_option
def bulletin(
    kind: str, out: Path | None, issued: bool, issue: str, opening: str, last: bool, again: int | None
) -> None:
    """Print all that has happened since the last bulletin, for the zine. It changes nothing without --issued."""
    if kind == "docx" and not out:
        raise click.UsageError("A Word document needs --out FILE.")
    is_past = last or again is not None
    if is_past and (issued or issue or opening):
        raise click.UsageError("One that has gone out is made as it was: leave out --issued, --issue and --opening.")

    def made(tx: Transaction) -> list[Outcome]:
        one = past_bulletin(tx.club, again) if is_past else next_bulletin(tx.club, tx.now, issue, opening)
        return make_bulletin(tx, kind, one) + (issue_bulletin(tx, one) if issued else [])

    require_private_terminal()
    show_document(changed(made) if issued else looked(made), out)

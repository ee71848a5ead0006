"""The zine's pages."""

from pathlib import Path

import click

from generator.cli.common import changed, club_option, looked, out_option
from generator.cli.output import require_private_terminal
from generator.cli.showing import show_document
from generator.operations.publishing.bulletin import KINDS, issue_bulletin, make_bulletin


@click.command()
@click.option("--format", "kind", type=click.Choice(KINDS, case_sensitive=False), default="text", show_default=True)
@out_option
@click.option("--issued", is_flag=True, help="Record that it has gone out. The next one starts from here.")
@click.option("--last", is_flag=True, help="Make the one that last went out, again.")
@club_option
def bulletin(kind: str, out: Path | None, issued: bool, last: bool) -> None:
    """Print all that has happened since the last bulletin, for the zine. It changes nothing without --issued."""
    if kind == "docx" and not out:
        raise click.UsageError("A Word document needs --out FILE.")
    if issued and last:
        raise click.UsageError("Give --issued or --last, not both.")
    require_private_terminal()
    if issued:
        show_document(changed(lambda tx: make_bulletin(tx, kind) + issue_bulletin(tx)), out)
    else:
        show_document(looked(lambda tx: make_bulletin(tx, kind, last=last)), out)

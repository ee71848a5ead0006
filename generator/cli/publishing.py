"""Building, showing and publishing the site, and holding it back."""

import os
import re
from pathlib import Path

import click

from generator.cli.common import PATH, change, changed, club_option, find_club, look, looked
from generator.cli.output import say
from generator.cli.showing import progress_bar, show, tell
from generator.hosts.account import stored_account
from generator.operations.publishing import build_site, publish_site
from generator.operations.publishing.hold_site import hold_site, release_site
from generator.outcomes import Fault
from generator.refusal import Refusal

_out_option = click.option("--out", metavar="DIR", type=PATH, help="By default, site/ in the club's folder.")


def workflows_repository() -> str | None:
    """OWNER/NAME, if this is running in a workflow on GitHub."""
    named = os.environ.get("GITHUB_REPOSITORY", "")
    return named if re.fullmatch(r"[\w-]+/[\w.-]+", named, re.ASCII) else None


@click.command()
@_out_option
@club_option
def build(out: Path | None) -> None:
    """Build the site from the published records. It needs no key, and touches no folder that it did not make."""
    look(lambda tx: build_site.build(tx, out or tx.club.home / "site", built_on=workflows_repository()))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_out_option
@club_option
def serve(port: int, out: Path | None) -> None:
    """Show the site at localhost, and rebuild it when the club changes. Stop with Ctrl-C."""
    from generator.site.serve import serve_site

    root = find_club().root
    folder = out or root / "site"

    def rebuild() -> None:
        try:
            tell(looked(lambda tx: build_site.preview(tx, folder)))
        except Refusal as refusal:
            tell([Fault(refusal)])

    serve_site(root, folder, port, rebuild, lambda at: say([f"The site is at {at} until you press Ctrl-C."]))


@click.command()
@click.option("--take-over", is_flag=True, help="Replace files on the host that finishpost did not put there.")
@click.option("--take-off", is_flag=True, help="Remove pages of races that this copy of the club lacks or cannot read.")
@click.option("--all", "every", is_flag=True, help="Send the host every file, and not only those that have changed.")
@club_option
def publish(take_over: bool, take_off: bool, every: bool) -> None:
    """Push a club that is on GitHub. For any other, build site/ and site.zip, and send the site to its `host`."""
    outcomes = changed(publish_site.publish)
    if stored_account(find_club()):
        from generator.operations.publishing.upload_site import upload_site

        with progress_bar() as progress:
            outcomes += looked(
                lambda tx: upload_site(tx, progress, lambda _: take_over, lambda _: take_off, every=every)
            )
    show(outcomes)


@click.command()
@click.argument("race")
@click.argument("turn", required=False)
@club_option
def hold(race: str, turn: str | None) -> None:
    """Have the site show nothing after TURN until `release`. By default that is the last turn published."""
    change(lambda tx: hold_site(tx, race, turn))


@click.command()
@click.argument("race")
@club_option
def release(race: str) -> None:
    """Let the site show every turn of a race again."""
    change(lambda tx: release_site(tx, race))

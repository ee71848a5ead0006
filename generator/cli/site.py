"""Building the site, and looking at it."""

from pathlib import Path

import click

from generator.cli.common import PATH, club_option, find_club, now
from generator.cli.output import conclude, say, warn
from generator.club import disk
from generator.site.build import build_site

_out_option = click.option("--out", metavar="DIR", type=PATH, help="By default, site/ in the club's folder.")


@click.command()
@_out_option
@club_option
def build(out: Path | None) -> None:
    """Build the site from the published records. It needs no key, and touches no folder that it did not make."""
    club = find_club()
    folder = out or club.root / "site"
    with disk.locked(club.root):
        built = build_site(club, folder)
    if running := [summary.name for summary in built.summaries if summary.state == "running"]:
        from generator.referee.notes import unseen_post

        for name in unseen_post(club, now(), running):
            warn(f"The site does not yet show the newest orders for {name}. Run `finishpost resolve`, and build again.")
    conclude([f"Built {built.files} files. Open {folder.resolve() / 'index.html'}"], built.problems)


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@_out_option
@club_option
def serve(port: int, out: Path | None) -> None:
    """Show the site at localhost, and rebuild it when the club changes. Stop with Ctrl-C."""
    from generator.site.serve import serve_site

    club = find_club()
    serve_site(club.root, out or club.root / "site", port, lambda line: say([line]))

"""Building the site, and looking at it."""

from pathlib import Path

import click

from generator.cli.common import PATH, club_option, find_club
from generator.cli.output import conclude, say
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

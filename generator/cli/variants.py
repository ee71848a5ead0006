"""The options that change a game: its numbers, and a variant."""

from pathlib import Path

import click

from generator.club.club import Club
from generator.disciplines.variants import SUFFIXES, Variant, saved_variant, variant_in
from generator.parsing import yamlfile


def name_or_file(text: str) -> Path | str:
    """A `Path` for what is written like one, so that whatever must read no file can tell the two apart."""
    path = Path(text)
    return path if path.name != text or path.suffix.lower() in SUFFIXES else text


def read_variant(given: Path | str, club: Club | None = None) -> Variant:
    """A saved one is looked for in `club`, or else in the club that the command was run in."""
    if isinstance(given, Path):
        return variant_in(yamlfile.read(given, str(given)))
    from generator.cli.common import find_club  # The lab is quicker to start without it.

    return saved_variant(club or find_club(), given)


number_option = click.option(
    "--number",
    "numbers",
    multiple=True,
    metavar="NAME=VALUE",
    help="Change a number on the sheet, which makes this a variant. `finishpost rulings` lists them.",
)
variant_option = click.option(
    "--variant", type=name_or_file, metavar="NAME|FILE", help="One that the club has saved, or a variant's file."
)

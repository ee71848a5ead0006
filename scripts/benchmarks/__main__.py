import os
import platform
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scripts.benchmarks.building import against_hugo
from scripts.benchmarks.clubs import make_clubs
from scripts.benchmarks.desk import front_page
from scripts.benchmarks.hosting import order_on_github
from scripts.benchmarks.looking_back import what_went_wrong
from scripts.benchmarks.mail import receiving
from scripts.benchmarks.merging import merge_to_site
from scripts.benchmarks.playing import play_page
from scripts.benchmarks.publishing import after_one_turn
from scripts.benchmarks.rivals import win_rates, win_rates_in_variants
from scripts.benchmarks.simulating import against_release_3, races_a_second
from scripts.benchmarks.trying import default_comparison
from scripts.benchmarks.waiting import waits

PARTS = (
    "build",
    "engine",
    "wait",
    "github",
    "merge",
    "desk",
    "lab",
    "mail",
    "play",
    "wrong",
    "rivals",
    "variants",
    "publish",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option(
    "--runs", default=5, show_default=True, type=click.IntRange(min=1), help="Times are medians of this many."
)
def benchmark(parts: tuple[str, ...], runs: int) -> None:
    """Run some or all of the benchmarks."""
    click.echo(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with TemporaryDirectory() as folder:
        top = Path(folder)
        needs_no_club = parts and set(parts) <= {"engine", "lab", "mail", "play", "wrong", "rivals", "variants"}
        clubs = {} if needs_no_club else make_clubs(top, (10, 100, 1000))
        lines = {
            "build": against_hugo(top, clubs, runs),
            "engine": races_a_second(runs),
            "desk": front_page(top, clubs, runs),
            "lab": default_comparison(top, runs),
            "mail": receiving(top, runs),
            "play": play_page(top, runs),
            "wrong": what_went_wrong(top, runs),
            "rivals": win_rates(),
            "variants": chain(against_release_3(top, runs), win_rates_in_variants()),
            "github": order_on_github(top, clubs, runs),
            "merge": merge_to_site(top, clubs, runs),
            "publish": after_one_turn(top, clubs),
            "wait": waits(top, clubs, runs),
        }
        for part in parts or PARTS:
            click.echo(part)
            for line in lines[part]:
                click.echo(line)


benchmark(prog_name="scripts/benchmark")

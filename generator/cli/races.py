"""Starting, importing and editing races."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from generator.cli.common import PATH, change, club_option, enrol_option, first_game_option, read_deadline
from generator.cli.variants import number_option, read_variant, variant_option
from generator.club.club import Club
from generator.club.racefile import MODES, RaceSettings
from generator.disciplines import GAMES
from generator.operations.races.edit_race import edit_race
from generator.operations.races.import_race import import_race
from generator.operations.races.start_race import NewRace, new_race
from generator.parsing import yamlfile


def _race_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        club_option,
        click.option("--example", is_flag=True, help="Mark it on the site as an example, not a real race."),
        enrol_option,
        click.option("--deadline", metavar="WHEN", help='For the open turn, such as "9 January 2027 18:00".'),
        click.option(
            "--mode",
            type=click.Choice(MODES, case_sensitive=False),
            default="early",
            help="A turn is due once all orders are in or at its deadline; only at its deadline; or when you close it. "
            "By default as the club's `mode` says, which is at first `early`.",
        ),
        click.option("--title", help="What the site calls it."),
    ):
        command = option(command)
    return command


def _planned(club: Club, race: str, given: dict[str, Any]) -> NewRace:
    chosen = click.get_current_context().get_parameter_source("mode") is not ParameterSource.DEFAULT
    settings = RaceSettings(given["title"] or "", given["mode"] if chosen else "", given["example"])
    return NewRace(race, settings, read_deadline(club, given["deadline"]), given["newcomers"])


@click.command()
@click.argument("race")
@click.option("--game", required=True, metavar="|".join(GAMES))
@click.option("--player", "players", multiple=True, required=True, metavar="NAME", help="Once for each player.")
@click.option("--ruling", "rulings", multiple=True, metavar="NAME=VALUE", help="`finishpost rulings` lists them.")
@number_option
@variant_option
@click.option(
    "--lanes",
    type=click.Choice(["drawn", "given"], case_sensitive=False),
    default="drawn",
    show_default=True,
    help="`given` runs the players in the order listed, from lane 1.",
)
@click.option(
    "--npc", type=click.IntRange(min=0), metavar="N", help="How many NPCs. By default, as the game's rules say."
)
@first_game_option
@_race_options
def new(
    race: str, game: str, players: list[str], rulings: list[str], lanes: str, npc: int | None, **given: Any
) -> None:
    """Start a race. RACE, such as winter-1500, names its folder and its page for good.

    A player who is not yet a member is enrolled.
    """
    change(
        lambda tx: new_race(
            tx,
            _planned(tx.club, race, given),
            game,
            players,
            npc,
            rulings,
            drawn=lanes == "drawn",
            first_game=given["first_game"],
            numbers=given["numbers"],
            variant=read_variant(given["variant"], tx.club) if given["variant"] else None,
        )
    )


@click.command("import")
@click.argument("race")
@click.argument("file", type=PATH)
@click.option("--keep-published", is_flag=True, help="Where our rows differ from yours, let yours stand as a ruling.")
@click.option("--printed", type=int, metavar="N", help="How many turns the zine has had. With a zine, by default all.")
@_race_options
def import_(race: str, file: Path, keep_published: bool, **given: Any) -> None:
    """Make a real race, running or finished, from the sandbox file FILE, in its lanes."""
    whole = yamlfile.read(file, str(file))
    change(
        lambda tx: import_race(
            tx, _planned(tx.club, race, given), whole, keep_published=keep_published, printed=given["printed"]
        )
    )


@click.command()
@click.argument("race")
@click.option("--title", help="What the site calls it.")
@click.option("--mode", type=click.Choice(MODES, case_sensitive=False), help="When a turn is due, as in `new`.")
@club_option
def edit(race: str, title: str | None, mode: str | None) -> None:
    """Change a race's title or mode."""
    change(lambda tx: edit_race(tx, race, title, mode))

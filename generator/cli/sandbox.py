"""Trying the games with no club."""

from datetime import UTC
from pathlib import Path

import click

from generator.cli.common import PATH
from generator.cli.output import deliver, say, warn
from generator.disciplines import DISCIPLINES, GAMES, read_game
from generator.parsing import yamlfile
from generator.reports.data import as_json, race_data
from generator.reports.formats import as_text
from generator.reports.story import story
from generator.sandbox import playing


@click.command()
@click.argument("file", type=PATH)
@click.option("--json", "wants_json", is_flag=True, help="Print the race as JSON.")
@click.option("--page", metavar="DIR", type=PATH, help="Also write the race's page, as a club's site would show it.")
def sandbox(file: Path, wants_json: bool, page: Path | None) -> None:
    """Play a race from one file, with no club and no draws. An illegal order is refused.

    \b
    game: 1500m
    runners: [John, Seb, Crammy]
    turns:
      - {John: 6, Seb: 7, Crammy: 7}
      - {John: Hold Line, Crammy: Overtake 2}
    """
    race = playing.sandbox(yamlfile.read(file, str(file)))
    deliver(as_json(race_data(race)) if wants_json else as_text(story(race, UTC)), None)
    if page:
        from generator.site.build import build_lone_race

        warn(f"The race's page is {build_lone_race(race, page)}")


@click.command()
@click.argument("game", required=False)
def rulings(game: str | None) -> None:
    """List the rulings and numbers of GAME, or of every game. Rulings not marked as on John Walker's sheet are ours."""
    for discipline in [GAMES[read_game(game)]] if game else DISCIPLINES:
        say([f"{discipline.title} ({', '.join(discipline.distances)})"])
        for name, values in discipline.rulings.items():
            words = discipline.ruling_words[name]
            sheet = " (On the sheet.)" if words.on_sheet else ""
            for value in values:
                say([f"  {name}={value}{' (default)' if value == values[0] else ''}: {words.answers[value]}{sheet}"])
        say(["  The sheet's numbers, which a variant can change:"])
        for name, number in discipline.sheet.numbers.items():
            say([f"  {name}={discipline.shown[name]}: {number.what}. It is {number.allowed}."])

"""Commands that only read a club."""

from pathlib import Path

import click

from generator.cli.common import club_option, find_club, look_club, out_option
from generator.cli.output import conclude, deliver, require_private_terminal, warn
from generator.club.club import Club
from generator.disciplines import published_number
from generator.post.clubkey import has_club_key
from generator.referee import verify as verifying
from generator.referee.race_secrets import Secrets
from generator.reports.data import as_json
from generator.reports.formats import FORMATS
from generator.reports.sandboxfile import sandbox_text
from generator.reports.story import story
from generator.typed.refusal import Refusal


@click.command()
@click.argument("race")
@click.option("--turn", metavar="N", help="One turn, by number or name, or `last`. 0 is the start list.")
@click.option("--format", "kind", type=click.Choice([*FORMATS, "json"], case_sensitive=False), default="text")
@out_option
@club_option
def report(race: str, turn: str | None, kind: str, out: Path | None) -> None:
    """Print a race or one turn: orders, what happened, the new positions, press and the next deadline.

    Text is 72 columns wide. For Word, write HTML to a file, open it in a browser, and copy and paste it.
    JSON with --turn gives the race up to that turn. No report holds anything that is still secret.
    """

    def job(club: Club) -> str:
        found = club.race(race)
        number = None if turn is None else published_number(found, turn, start=True)
        if kind == "json":
            return as_json(found if number in (None, len(found.turns)) else found.up_to(number or 0))
        return FORMATS[kind](story(found, club.settings.zone, number))

    deliver(look_club(job), out)


@click.command()
@click.argument("race", required=False)
@club_option
def verify(race: str | None) -> None:
    """Replay a race, or every race, and name the first record that differs. A finished race needs no key."""
    club, lines, problems = find_club(), [], []
    for name in [race] if race else club.race_names():
        try:
            lines.append(verifying.verify(club, name))
        except Refusal as refusal:
            problems.append(refusal)
    conclude(lines if lines or problems else ["The club has no races yet."], problems)


@click.command()
@click.argument("race")
@out_option
@club_option
def export(race: str, out: Path | None) -> None:
    """Write a race out as a sandbox file, which `sandbox` and `import` read.

    With the club's key, a running race's secret hands are in it. Without, each has its size and its played
    cards, and a ? for each of the rest.
    """

    def job(club: Club) -> str:
        found = club.race(race)
        if all(play.order for record in found.turns for play in found.plays(record)):
            return sandbox_text(found)
        if found.over or not has_club_key(club):
            warn("Without the key that sealed them, the hands are incomplete: fill in each ? from the players.")
            return sandbox_text(found)
        require_private_terminal()
        warn("This holds the secret hands. Keep it to yourself until the finish.")
        return sandbox_text(found, Secrets.of(club, found).plays)

    deliver(look_club(job), out)

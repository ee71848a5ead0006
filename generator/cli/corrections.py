"""Putting things right."""

import click

from generator.cli.common import change, club_option, reason_option
from generator.gm import corrections, editing, press, rulings


@click.command()
@click.argument("race")
@click.argument("turn")
@reason_option(required=True)
@club_option
def reopen(race: str, turn: str, reason: str) -> None:
    """Undo TURN and any after it. The old records are kept, as superseded.

    The turn keeps its orders and NPC plays, unless you replace one with `order`, and waits for `resolve --close`.
    Orders already sent for later turns lapse.
    """
    change(lambda tx: corrections.reopen(tx, race, turn, reason))


@click.command()
@click.argument("race")
@click.argument("turn")
@click.argument("words", metavar="ROWS", nargs=-1, required=True)
@reason_option(required=True)
@club_option
def rows(race: str, turn: str, words: list[str], reason: str) -> None:
    """Set the rows after a published TURN by ruling. Any later turns are undone, as by `reopen`.

    List ROWS from front to back with / between them, and each from inside to outside:

    \b
    finishpost rows winter-1500 2 "Ann / Ben, Cy / Di" --reason "As in the zine"
    """
    change(lambda tx: corrections.set_rows(tx, race, turn, " ".join(words), reason))


@click.command()
@click.argument("race")
@click.argument("ruling", metavar="NAME=VALUE")
@reason_option()
@club_option
def rule(race: str, ruling: str, reason: str) -> None:
    """Change a ruling from the next turn to be resolved. `finishpost rulings` lists them."""
    change(lambda tx: rulings.change_ruling(tx, race, ruling, reason))


@click.command()
@click.argument("race")
@click.argument("words", metavar="TACTIC", nargs=-1, required=True)
@click.option("--by", required=True, metavar="NAME", help="Who proposed it.")
@click.option("--change", "changes", multiple=True, required=True, metavar="MARK=SECONDS", help="Once for each.")
@club_option
def propose(race: str, words: list[str], by: str, changes: list[str]) -> None:
    """Propose a tactic for a 100 m. Each change is to the pace, at a mark from 40 to 90 or when `overtaken`.

    \b
    finishpost propose dash Late Kick --by Seb --change 40=0.02 --change 80=-0.09
    """
    typed = {mark.strip(): seconds for mark, _, seconds in (one.partition("=") for one in changes)}
    if len(typed) < len(changes):
        raise click.UsageError("Give each mark once.")
    change(lambda tx: editing.propose(tx, race, " ".join(words), by, typed))


@click.command()
@click.argument("race")
@click.argument("words", metavar="TACTIC", nargs=-1, required=True)
@click.option("--by", "ratifier", required=True, metavar="NAME", help="Who ratified it.")
@club_option
def ratify(race: str, words: list[str], ratifier: str) -> None:
    """Ratify a tactic that is proposed in the race's race.yaml, so that runners may order it."""
    change(lambda tx: rulings.ratify(tx, race, " ".join(words), ratifier))


@click.command()
@click.argument("race")
@click.argument("text")
@click.option("--turn", help="By default, the last one published. 0 is the start list.")
@club_option
def comment(race: str, text: str, turn: str | None) -> None:
    """Add your commentary, in Markdown, to a turn. It replaces any that is there, and "" removes it."""
    change(lambda tx: press.comment(tx, race, turn, text))


@click.command("remove-press")
@click.argument("race")
@click.argument("turn")
@click.argument("runner")
@reason_option()
@club_option
def remove_press(race: str, turn: str, runner: str, reason: str) -> None:
    """Remove RUNNER's press from a published TURN, on the site and in the record."""
    change(lambda tx: press.remove_press(tx, race, turn, runner, reason))

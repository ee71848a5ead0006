"""Putting things right."""

from functools import partial

import click

from generator.cli.common import change, club_option, look, reason_option
from generator.cli.output import require_private_terminal
from generator.operations.perform import rehearse
from generator.operations.races import change_ruling, tactics
from generator.operations.turns import correct_order, reopen_turn
from generator.outcomes.turns import DRY_RUN


@click.command()
@click.argument("race")
@click.argument("turn")
@click.argument("runner")
@click.argument("words", metavar="ORDER", nargs=-1, required=True)
@click.option("--replay", is_flag=True, help="Play the later turns again, with the orders and NPC plays that they had.")
@click.option("--dry-run", is_flag=True, help="Show the race before and after, and write nothing.")
@reason_option(required=True)
@club_option
def correct(race: str, turn: str, runner: str, words: list[str], replay: bool, dry_run: bool, reason: str) -> None:
    """Change RUNNER's order in a published TURN, and play that turn again.

    A replay stops at the first turn in which an order is now illegal or missing. Orders sent ahead stand if it gets to
    the end. Otherwise they lapse, and the turns not replayed are undone.
    """
    require_private_terminal()
    operation = partial(
        correct_order.correct, name=race, turn=turn, runner=runner, words=" ".join(words), reason=reason, replay=replay
    )
    if dry_run:
        look(lambda tx: [*rehearse(tx, operation), DRY_RUN])
    else:
        change(operation)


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
    change(lambda tx: reopen_turn.reopen(tx, race, turn, reason))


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
    change(lambda tx: reopen_turn.set_rows(tx, race, turn, " ".join(words), reason))


@click.command()
@click.argument("race")
@click.argument("ruling", metavar="NAME=VALUE")
@reason_option()
@club_option
def rule(race: str, ruling: str, reason: str) -> None:
    """Change a ruling from the next turn to be resolved. `finishpost rulings` lists them."""
    change(lambda tx: change_ruling.change_ruling(tx, race, ruling, reason))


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
    change(lambda tx: tactics.propose(tx, race, " ".join(words), by, typed))


@click.command()
@click.argument("race")
@click.argument("words", metavar="TACTIC", nargs=-1, required=True)
@click.option("--by", "ratifier", required=True, metavar="NAME", help="Who ratified it.")
@club_option
def ratify(race: str, words: list[str], ratifier: str) -> None:
    """Ratify a tactic that has been proposed, so that runners may order it."""
    change(lambda tx: tactics.ratify(tx, race, " ".join(words), ratifier))

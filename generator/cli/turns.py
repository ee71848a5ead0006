"""The GM's round: entering orders, seeing who is in, and resolving."""

import click

from generator.cli.common import change, club_option, find_club, look, now
from generator.cli.output import require_private_terminal
from generator.operations.turns import close_turns, put_away, resolve_turns
from generator.operations.turns.enter_order import enter_order
from generator.parsing.dates import read_past


@click.command()
@click.argument("race")
@click.argument("runner")
@click.argument("words", nargs=-1, required=True)
@click.option("--turn", help="A later turn's number or name, or `any` for a standing order. By default, the open turn.")
@click.option("--press", help='Published with the turn. An earlier order\'s press is kept, unless you give "".')
@click.option("--sent", metavar="WHEN", help='When the player sent it, such as "9 January 14:30". By default, now.')
@club_option
def order(race: str, runner: str, words: list[str], turn: str | None, press: str | None, sent: str | None) -> None:
    """Enter an order for RUNNER, who may be an NPC. It replaces any earlier one.

    \b
    finishpost order winter-1500 Seb Joker as Overtake 2 --press "Mind the kerb."
    finishpost order winter-1500 Seb "Overtake 1 if not boxed, otherwise Pass" --turn 5
    """
    require_private_terminal()
    when = read_past(sent, find_club().settings.zone, now()) if sent else None
    change(lambda tx: enter_order(tx, race, runner, " ".join(words), turn, press, when))


@click.command()
@click.argument("race", required=False)
@click.option("--hand", metavar="RUNNER", help="Show this runner's hand and legal orders, to send to that player.")
@click.option("--reminder", is_flag=True, help="Write a message for each player who is still missing.")
@club_option
def status(race: str | None, hand: str | None, reminder: bool) -> None:
    """Show who is in, who is missing, what was set aside and why, and what to do next. It changes nothing."""
    from generator.operations.turns import show_hand, who_is_in

    if hand or reminder:
        require_private_terminal()
    if hand:
        look(lambda tx: show_hand.hand(tx, race, hand))
    elif reminder:
        from generator.operations.mail.write_to_players import messages

        look(lambda tx: messages(tx, "reminder", race))
    elif race:
        look(lambda tx: who_is_in.status(tx, race))
    else:
        from generator.operations.mail.bounces import bounces
        from generator.operations.next_step import next_step

        look(lambda tx: who_is_in.status(tx, None) + bounces(tx) + next_step(tx))


@click.command()
@click.argument("race", required=False)
@click.option("--close", metavar="TURN", help="Close this turn now if it is the open one. Those missing get no move.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, NPCs' plays included, and write nothing.")
@club_option
def resolve(race: str | None, close: str | None, dry_run: bool) -> None:
    """Resolve every turn that is due. Running it twice, or late, is harmless."""
    if dry_run:
        look(lambda tx: resolve_turns.dry_run(tx, race, close))
    else:
        change(lambda tx: resolve_turns.resolve(tx, race, close))


@click.command()
@click.argument("turns", metavar="[RACE=TURN]...", nargs=-1)
@click.option("--anyway", is_flag=True, help="Close a turn even though an order for it waits for you.")
@club_option
def close(turns: list[str], anyway: bool) -> None:
    """Close these turns now. Whoever has not ordered misses the move.

    With none, show who would miss a move in each race.

    \b
    finishpost close winter-1500=3 dash=pu
    """
    if not all("=" in turn for turn in turns):
        raise click.UsageError("Give each as RACE=TURN.")
    if turns:
        named = dict(turn.split("=", 1) for turn in turns)
        change(lambda tx: close_turns.close_turns(tx, named, anyway=anyway))
    else:
        from generator.operations.turns.who_is_in import glance

        look(glance)


@click.command("put-away")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@club_option
def put_files_away(files: list[str]) -> None:
    """Take files that were set aside out of the inbox. Name each as `status` does."""
    change(lambda tx: put_away.put_away(tx, [file.replace("\\", "/") for file in files]))

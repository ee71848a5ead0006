"""The GM's round: entering orders, seeing who is in, and resolving."""

import click

from generator.cli.common import change_club, club_option, look_club, now
from generator.cli.output import conclude, require_private_terminal, say, under_actions
from generator.club.club import Club
from generator.gm import status as reporting
from generator.gm.entering import enter_order
from generator.referee import resolve as resolving
from generator.referee.sitting import Sitting


@click.command()
@click.argument("race")
@click.argument("runner")
@click.argument("words", nargs=-1, required=True)
@click.option("--turn", help="A later turn's number or name. By default, the open turn.")
@click.option("--press", help='Published with the turn. An earlier order\'s press is kept, unless you give "".')
@club_option
def order(race: str, runner: str, words: list[str], turn: str | None, press: str | None) -> None:
    """Enter an order for RUNNER, who may be an NPC. It replaces any earlier one.

    \b
    finishpost order winter-1500 Seb Joker as Overtake 2 --press "Mind the kerb."
    """
    require_private_terminal()
    say(change_club(lambda club: enter_order(Sitting(club, race, now()), runner, " ".join(words), turn, press)))


@click.command()
@click.argument("race", required=False)
@click.option("--hand", metavar="RUNNER", help="Show this runner's hand and legal orders, to send to that player.")
@click.option("--reminder", is_flag=True, help="Write the message to send to those still missing.")
@club_option
def status(race: str | None, hand: str | None, reminder: bool) -> None:
    """Show who is in, who is missing, and what was set aside and why. It changes nothing."""
    if hand or reminder:
        require_private_terminal()
        say(look_club(lambda club: reporting.letters(club, now(), race, hand)))
        return

    def job(club: Club) -> resolving.Outcome:
        hold = None
        if club.register.github:
            from generator.github.soundness import hold_for

            hold = hold_for(club, now())
        return reporting.status(club, now(), race, hold, discreet=under_actions())

    outcome = look_club(job)
    conclude(outcome.lines, outcome.problems)


@click.command()
@click.argument("race", required=False)
@click.option("--close", metavar="TURN", help="Close this turn now if it is the open one. Those missing get no move.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, NPCs' plays included, and write nothing.")
@club_option
def resolve(race: str | None, close: str | None, dry_run: bool) -> None:
    """Resolve every turn that is due. Running it twice, or late, is harmless."""
    request = resolving.Request(race, close, dry=dry_run, discreet=under_actions())

    def job(club: Club) -> resolving.Outcome:
        if not club.register.github:
            return resolving.resolve(club, now(), request)
        from generator.github.soundness import resolve_with_pulls

        return resolve_with_pulls(club, now(), request)

    outcome = (look_club if dry_run else change_club)(job)
    conclude(outcome.lines, outcome.problems)

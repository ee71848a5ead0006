"""Players who leave, arrive and change their names."""

import click

from generator.cli.common import change, club_option, enrol_option, intervene, now, reason_option
from generator.cli.output import say
from generator.club import members
from generator.gm import people


@click.command()
@click.argument("race")
@click.argument("runner")
@click.option("--to", "standby", metavar="NAME", help="The standby, who is enrolled if not yet a member.")
@click.option("--npc", is_flag=True, help="Hand the runner to an NPC.")
@enrol_option
@reason_option()
@club_option
def handover(race: str, runner: str, standby: str | None, npc: bool, newcomers: list[str], reason: str) -> None:
    """Hand RUNNER, with their hand and position, to someone else from the open turn on.

    Earlier turns keep their credit, and the departed player's waiting orders no longer count.
    """
    if bool(standby) == npc:
        raise click.UsageError("Give either --to NAME or --npc.")
    intervene(race, lambda sitting: people.hand_over(sitting, runner, standby, newcomers, reason))


@click.command()
@click.argument("member")
@click.argument("name")
@club_option
def rename(member: str, name: str) -> None:
    """Show MEMBER as NAME from now on, in every race. Their page's address and personal link stay the same."""
    say([change(lambda club: members.rename(club, member, name, now()))])


@click.command()
@click.argument("race")
@reason_option(required=True)
@club_option
def abandon(race: str, reason: str) -> None:
    """End a race for good, after its last published turn. Its secret and its hands are published."""
    intervene(race, lambda sitting: people.abandon(sitting, reason))

"""Players who leave, arrive and change their names."""

from functools import partial
from pathlib import Path

import click

from generator.cli.common import PATH, change, club_option, enrol_option, look, reason_option
from generator.cli.output import require_private_terminal
from generator.club.memberlist import SIZE_LIMIT
from generator.operations.people import membership, standbys
from generator.operations.races import abandon_race
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.turns import DRY_RUN
from generator.parsing import textfile


@click.command()
@click.argument("race")
@click.argument("runner")
@click.option("--to", "standby", metavar="NAME", help="The standby, who is enrolled if not yet a member.")
@click.option("--npc", is_flag=True, help="Hand the runner to an NPC.")
@click.option("--keep-deadline", is_flag=True, help="Do not move it to give a standby three days.")
@enrol_option
@reason_option()
@club_option
def handover(
    race: str, runner: str, standby: str | None, npc: bool, keep_deadline: bool, newcomers: list[str], reason: str
) -> None:
    """Hand RUNNER, with their hand and position, to someone else from the open turn on.

    Earlier turns keep their credit, and the departed player's waiting orders no longer count.
    """
    if bool(standby) == npc:
        raise click.UsageError("Give either --to NAME or --npc.")
    change(lambda tx: standbys.hand_over(tx, race, runner, standby, newcomers, reason, keep_deadline=keep_deadline))


@click.command()
@click.argument("name", required=False)
@click.option("--email", "emails", multiple=True, metavar="ADDRESS", help="Once for each. The first gets their notes.")
@click.option(
    "--github", "login", metavar="LOGIN", help="Their name on GitHub, if they have one. Their typed orders then count."
)
@enrol_option
@club_option
def member(name: str | None, emails: list[str], login: str | None, newcomers: list[str]) -> None:
    """Enrol NAME, or say how to know them.

    Without NAME, this lists the members. Addresses are sealed under the club's key. Those given replace any that the
    member had, and "" removes them.
    """

    def set_member(tx: Transaction) -> list[Outcome]:
        outcomes = membership.set_member(tx, str(name), emails or None, newcomers)
        if login is None:
            return outcomes
        from generator.operations.github.accounts import file_account

        return outcomes + file_account(tx, str(name), login)

    require_private_terminal()
    if name:
        change(set_member)
    elif emails or login:
        raise click.UsageError("Say whose it is.")
    else:
        look(membership.list_members)


@click.command()
@click.argument("file", type=PATH)
@click.option("--dry-run", is_flag=True, help="Show who is new and who is known, and write nothing.")
@enrol_option
@club_option
def enrol(file: Path, dry_run: bool, newcomers: list[str]) -> None:
    """Enrol everyone in FILE: a CSV or tab-separated table, or lines such as `Ann Lee <ann@example.org>`.

    Doing it twice changes nothing. A row that cannot be read is named and left, and the exit code is then 1.
    """
    require_private_terminal()
    text = textfile.decode(textfile.read_bytes(file, str(file), SIZE_LIMIT), str(file))
    operation = partial(membership.enrol_list, text=text, label=str(file), newcomers=newcomers)
    if dry_run:
        look(lambda tx: [*operation(tx), DRY_RUN])
    else:
        change(operation)


@click.command()
@click.argument("member")
@click.argument("name")
@club_option
def rename(member: str, name: str) -> None:
    """Show MEMBER as NAME from now on, in every race. Their page's address and personal link stay the same."""
    change(lambda tx: membership.rename(tx, member, name))


@click.command()
@click.argument("race")
@reason_option(required=True)
@club_option
def abandon(race: str, reason: str) -> None:
    """End a race for good, after its last published turn. Its secret and its hands are published."""
    change(lambda tx: abandon_race.abandon(tx, race, reason))


@click.command()
@click.argument("race")
@club_option
def forget(race: str) -> None:
    """Stop warning that RACE's folder is missing, once it is gone for good. This deletes nothing."""
    change(lambda tx: abandon_race.forget(tx, race))

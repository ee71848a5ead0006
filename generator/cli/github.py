"""A club on GitHub. A workflow has no compiled code to start from, so each command imports only what it needs."""

import os
import sys
from pathlib import Path

import click

from generator.cli.common import PATH, at_a_keyboard, change, club_option, find_club, look, now
from generator.cli.showing import progress_bar, show
from generator.github.api import GitHub
from generator.github.readiness import pages_is_off
from generator.github.spoilers import CHOICES
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, said

_url_option = click.option("--url", help="The git address that the workflows install finishpost from.")
_commit_option = click.option("--commit", help="The full commit. By default this copy's, or with --url the newest.")


@click.command()
@click.argument("numbers", metavar="[NUMBER]...", nargs=-1, type=int)
@club_option
def accept(numbers: list[int]) -> None:
    """Judge pull requests afresh, merge the sound ones, and resolve what is then due. By default, all of them."""
    from generator.operations.github import pull_requests

    change(lambda tx: pull_requests.accept(tx, numbers))


@click.group()
def github() -> None:
    """Set the club up on GitHub, and look after it."""


@github.command()
@click.argument("repository", metavar="[OWNER/NAME]", required=False)
@click.option("--private/--public", default=None, help="Needed to make the repository, or if gh is not installed.")
@_url_option
@_commit_option
@club_option
def setup(repository: str | None, private: bool | None, url: str | None, commit: str | None) -> None:
    """Put the club on GitHub, or mend its set-up.

    This pushes the club, its workflows and the orders branch. With gh it also sets the environment, its
    secret and Pages; without, it prints the steps. A plain club in a public repository gets publishing only.
    """
    from generator.github.setup import set_up

    show(set_up(find_club(), repository, private, url, commit))


@github.command()
def login() -> None:
    """Log gh in with a token, read from the keyboard. It needs the scopes repo, workflow and read:org."""
    from generator.github.setup import log_in

    show(log_in(click.prompt("Token", hide_input=True) if at_a_keyboard() else sys.stdin.read(1000)))


@github.command()
@club_option
def pulls() -> None:
    """List the pull requests that wait, and say which are sound."""
    from generator.operations.github import pull_requests

    change(pull_requests.list_pulls)


@github.command()
@club_option
def check() -> None:
    """Check the set-up, and name what is wrong."""
    from generator.github.check import check_setup

    look(lambda tx: check_setup(tx.club))


@github.command()
@club_option
def prove() -> None:
    """Check the set-up, have GitHub run the referee and publish, and fetch the live site. It takes some minutes."""
    from generator.operations.github.prove import prove

    with progress_bar() as progress:
        outcomes = prove(Transaction(find_club(), now()), progress)
    show(outcomes)


@github.command()
@_url_option
@_commit_option
@click.option(
    "--spoilers",
    type=click.Choice(list(CHOICES)),
    help="For a zine in a public repository: show each turn at once, or let anyone read it before it is printed.",
)
@club_option
def pin(url: str | None, commit: str | None, spoilers: str | None) -> None:
    """Move the workflows to this version of finishpost, with any settings that it needs."""
    from generator.github.setup import move_pin

    change(lambda tx: move_pin(tx.club, url, commit, spoilers))


@github.command()
@click.argument("repository", metavar="OWNER/NAME")
@click.argument("folder", metavar="[DIR]", required=False, type=PATH)
def clone(repository: str, folder: Path | None) -> None:
    """Fetch a club onto this computer."""
    from generator.github.setup import clone_club

    show(clone_club(repository, folder))


@github.command()
@club_option
def referee() -> None:
    """What the referee workflow runs."""
    from generator.cli.on_github.run import run_referee

    show(run_referee(find_club(), now))


@github.command()
@club_option
def build() -> None:
    """What the publish workflow runs. A race that cannot be read is left out, and the rest are published."""
    from generator.cli.publishing import workflows_repository
    from generator.operations.publishing import build_site

    club = find_club()
    if (repository := workflows_repository()) and pages_is_off(GitHub(repository)):
        show([said("Pages is off, so the site was not built. The GM's issue says how to switch it on.", public=True)])
        return
    # The checkout is GitHub's copy already, so there is nothing to fetch.
    show(build_site.build(Transaction(club, now()), club.root / "site", Caution, repository))
    if outputs := os.environ.get("GITHUB_OUTPUT"):
        with Path(outputs).open("a", encoding="utf-8") as file:
            has_a_referee = club.register.github is None or club.register.github.takes_orders
            file.write(f"built=true\nreferee={'true' if has_a_referee else 'false'}\n")

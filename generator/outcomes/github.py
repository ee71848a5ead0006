"""A club on GitHub. Nothing here holds a word that a pull request's author wrote."""

from datetime import datetime
from pathlib import Path
from typing import Literal

from generator.outcomes import Outcome, Problem, Words, public, refused, when
from generator.refusal import Refusal, Remedy

Chore = Literal["repository", "environment", "pages", "https", "approval", "watching", "publish"]
ProofStep = Literal[
    "Check the set-up", "Run the referee", "Publish the site", "Fetch the live site", "Fetch the order page"
]
_BY_HAND: dict[Chore, str] = {
    "repository": "At {web}/settings, make sure that the default branch is main and that Issues is ticked.",
    "environment": (
        'At {web}/settings/environments, add the environment "referee". Under "Deployment branches and tags" choose '
        '"Selected branches and tags", and add main. Then add the environment secret FINISHPOST_KEY, with the '
        "club's recovery code."
    ),
    "pages": 'At {web}/settings/pages, set Source to "GitHub Actions".',
    "https": 'At {web}/settings/pages, tick "Enforce HTTPS". With a domain of your own that can take a day to appear.',
    "approval": 'At {web}/settings/actions, choose "Require approval for all external contributors".',
    "watching": 'At {web}, press "Watch" and choose "All Activity", so that you are told of pull requests.',
    "publish": 'At {web}/actions/workflows/publish.yml, press "Run workflow".',
}


@public
class RepositoryMade(Outcome, frozen=True):
    repository: str
    private: bool

    def words(self) -> Words:
        yield f"Made the {'private' if self.private else 'public'} repository {self.repository}."


@public
class ClubPushed(Outcome, frozen=True):
    repository: str
    source: str
    takes_orders: bool

    def words(self) -> Words:
        yield f"Pushed the club and its workflows to {self.repository}. They install {self.source}."
        if not self.takes_orders:
            yield "It is a plain club in a public repository, so GitHub only publishes it: orders stay here."


@public
class Pushed(Outcome, frozen=True):
    repository: str
    site: str | None

    def words(self) -> Words:
        yield f"{self.repository} on GitHub has everything. It takes a few minutes to show at {self.site or 'the site'}"


@public
class ChoresLeft(Outcome, frozen=True):
    """Without `gh`, the GM finishes the set-up in a browser."""

    repository: str
    why: Refusal
    chores: tuple[Chore, ...]

    def words(self) -> Words:
        yield f"{self.why.reason}. Mend that and set up again, or finish in a browser:"
        if self.why.remedy:
            yield self.why.remedy
        for number, chore in enumerate(self.chores, 1):
            yield from _by_hand(f"{number}.", self.repository, chore)


@public
class ChoreFailed(Problem, frozen=True):
    repository: str
    chore: Chore

    def words(self) -> Words:
        cause = self.refusal.reason.rstrip(".")
        yield from _by_hand(f"{cause}. Do this step in a browser:", self.repository, self.chore)
        if self.refusal.remedy:
            yield self.refusal.remedy


@public
class SetUpDone(Outcome, frozen=True):
    site: str

    def words(self) -> Words:
        yield f"The site will be at {self.site}."
        yield Remedy("prove github")


@public
class SetUpSound(Outcome, frozen=True):
    repository: str
    has_secret: bool

    def words(self) -> Words:
        yield f"{self.repository} is set up as it should be."
        if self.has_secret:
            yield "GitHub does not show a secret's value: a wrong one fails the referee's next run."


@public
class StepPassed(Outcome, frozen=True):
    step: ProofStep

    def words(self) -> Words:
        yield f"{self.step}: passed."


@public
class ProofFailed(Problem, frozen=True):
    step: ProofStep

    def words(self) -> Words:
        return refused(self.refusal, f'The step "{self.step}" did not pass: ')


@public
class Proved(Outcome, frozen=True):
    site: str
    at: datetime

    def words(self) -> Words:
        yield f"It all worked on {when(self.at)}. The site is live at {self.site}"


@public
class VersionPinned(Outcome, frozen=True):
    source: str
    was: str | None

    def words(self) -> Words:
        change = "as before" if self.source == self.was else f"in place of {self.was}"
        yield f"The workflows install {self.source}, {change}."


@public
class ClubCloned(Outcome, frozen=True):
    name: str
    folder: Path

    def words(self) -> Words:
        yield f"{self.name} is in {self.folder}. That folder needs the club's key."
        yield Remedy("restore key")


@public
class LoggedIn(Outcome, frozen=True):
    account: str

    def words(self) -> Words:
        yield f"This computer is logged in to GitHub as {self.account}."


@public
class FilePutBack(Outcome, frozen=True):
    """GitHub's copy was at fault, and the one in the GM's folder mends it."""

    file: str
    pushed: bool

    def words(self) -> Words:
        if self.pushed:
            yield f"{self.file} was at fault on GitHub, and is now as this computer had it."
        else:
            yield f"{self.file} is at fault on GitHub, so this computer's was used. It goes with the next change."
            yield Remedy("resolve")


@public
class FileKeptBeside(Outcome, frozen=True):
    file: str
    copy: str

    def words(self) -> Words:
        yield f"{self.file} was altered on this computer. It is GitHub's again, and yours is kept as {self.copy}."


def _by_hand(lead: str, repository: str, chore: Chore) -> Words:
    yield f"{lead} {_BY_HAND[chore].format(web=f'https://github.com/{repository}')}"
    if chore == "environment":
        yield Remedy("show key")

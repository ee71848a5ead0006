"""A club on GitHub. Nothing here holds a word that a pull request's author wrote."""

from datetime import datetime
from typing import Literal

from generator.outcomes import Outcome, Problem, Words, public, refused, when
from generator.refusal import Remedy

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
class ChoreFailed(Problem, frozen=True):
    repository: str
    chore: Chore

    def words(self) -> Words:
        cause = self.refusal.reason.rstrip(".")
        yield from by_hand(f"{cause}. Do this step in a browser:", self.repository, self.chore)
        if self.refusal.remedy:
            yield self.refusal.remedy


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


def by_hand(lead: str, repository: str, chore: Chore) -> Words:
    yield f"{lead} {_BY_HAND[chore].format(web=f'https://github.com/{repository}')}"
    if chore == "environment":
        yield Remedy("show key")

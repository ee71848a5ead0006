"""A club on GitHub."""

from generator.english import counted
from generator.outcomes import Outcome
from generator.outcomes import github as r
from generator.refusal import Remedy
from generator.wording.parts import Words

_BY_HAND: dict[r.Chore, str] = {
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


def words(outcome: Outcome) -> Words:
    match outcome:
        case r.RepositoryMade(repository, private):
            yield f"Made the {'private' if private else 'public'} repository {repository}."
        case r.ClubPushed(repository, source, takes_orders):
            yield f"Pushed the club and its workflows to {repository}. They install {source}."
            if not takes_orders:
                yield "It is a plain club in a public repository, so GitHub only publishes it: orders stay here."
        case r.Pushed(repository, site):
            yield f"{repository} on GitHub has everything. It takes a few minutes to show at {site or 'the site'}"
        case r.ChoresLeft(repository, why, chores):
            yield f"{why}, so finish in a browser:"
            for number, chore in enumerate(chores, 1):
                yield from _by_hand(f"{number}.", repository, chore)
        case r.ChoreFailed(refusal, repository, chore):
            yield from _by_hand(f"{refusal.reason}. Do this step in a browser:", repository, chore)
        case r.SetUpDone(site):
            yield f"The site will be at {site}."
            yield Remedy("check github")
        case r.SetUpSound(repository, has_secret):
            yield f"{repository} is set up as it should be."
            if has_secret:
                yield "GitHub does not show a secret's value: a wrong one fails the referee's next run."
        case r.VersionPinned(source, was):
            yield f"The workflows install {source}, {'as before' if source == was else f'in place of {was}'}."
        case r.ClubCloned(name, folder):
            yield f"{name} is in {folder}. That folder needs the club's key."
            yield Remedy("restore key")
        case r.ClubIdle():
            yield "This club has no key, or is not set up for GitHub, so there is nothing to do."
        case r.NoPullWaiting():
            yield "No pull request is waiting."
        case r.LoggedIn(account):
            yield f"This computer is logged in to GitHub as {account}."
        case r.PullSound(number):
            yield f"Pull request #{number} is sound: it only adds a member's orders."
            yield Remedy("accept")
        case r.PullAccepted(number):
            yield f"Accepted pull request #{number}."
        case r.PullLeft(number, fault):
            yield f"Left pull request #{number}: {fault}. Close it on GitHub."
        case r.PullsJudged(sound, unsound, accepted):
            yield f"Pull requests: {sound} sound, {unsound} not, {accepted} accepted."
        case r.IssuesTaken(count):
            yield f"Took the orders in {counted(count, 'issue')}."
        case r.Publishing(started):
            yield "Started publishing the site." if started else "The site is up to date, or being published."
        case r.TurnsAnnounced(posts):
            yield f"Made {counted(posts, 'announcement')}."
        case r.FilePutBack(file, pushed=True):
            yield f"{file} was at fault on GitHub, and is now as this computer had it."
        case r.FilePutBack(file):
            yield f"{file} is at fault on GitHub, so this computer's was used. GitHub gets it with the next change."
            yield Remedy("resolve")
        case r.FileKeptBeside(file, copy):
            yield f"{file} was altered on this computer. It is now GitHub's again, and yours is kept as {copy}."


def _by_hand(lead: str, repository: str, chore: r.Chore) -> Words:
    yield f"{lead} {_BY_HAND[chore].format(web=f'https://github.com/{repository}')}"
    if chore == "environment":
        yield Remedy("show key")

"""Naming what is wrong with a club's set-up."""

from collections.abc import Iterator
from itertools import chain

from generator.club.club import Club, Remote
from generator.english import listed
from generator.github import workflows
from generator.github.api import GitHubFailed
from generator.github.git import GitFailed
from generator.github.pin import CHECKOUT, other_version, pinned
from generator.github.readiness import ENVIRONMENT, environment_fault
from generator.github.runs import see_log
from generator.github.setup import APPROVAL, EVERY_STRANGER
from generator.github.workingcopy import WorkingCopy
from generator.keys import clubkey
from generator.outcomes import Fault, Outcome, said
from generator.refusal import Refusal, Remedy

_SET_UP = Remedy("set up github")


def remote_of(club: Club) -> Remote:
    if not club.register.github:
        raise Refusal("this club is not on GitHub.", remedy=Remedy("set up github", value="OWNER/NAME"))
    return club.register.github


def check_setup(club: Club) -> list[Outcome]:
    remote = remote_of(club)
    if not isinstance(club, WorkingCopy):
        return [Fault(Refusal("GitHub's copy of the club cannot be reached, so nothing was checked."))]
    faults = _found(chain(_files(club), _settings(club), _failed_runs(club), _held_turns(club)))
    sound = [f"{remote.repository} is set up as it should be."]
    if remote.takes_orders:
        sound.append("GitHub does not show a secret's value: if it is wrong, the GM's issue will say so.")
    return [Fault(fault) for fault in faults] or [said(*sound, public=True)]


def setup_faults(club: WorkingCopy) -> list[Refusal]:
    """Without what has only happened, such as a run that failed."""
    return _found(chain(_files(club), _settings(club)))


def workflow_faults(club: WorkingCopy) -> list[Refusal]:
    return _found(chain(_switches(club), _failed_runs(club)))


def _found(faults: Iterator[Refusal]) -> list[Refusal]:
    found: list[Refusal] = []
    try:
        found.extend(faults)
    except GitHubFailed as failure:
        reason = f"{failure.reason}, so the repository's settings were not all checked."
        found.append(Refusal(reason, remedy=failure.remedy))
    return found


def _files(club: WorkingCopy) -> Iterator[Refusal]:
    if not clubkey.has_club_key(club):
        yield Refusal("this computer does not have the club's key.", remedy=Remedy("restore key"))
    if club.register.sealed and not club.remote.takes_orders:
        yield Refusal("the club is sealed now, and GitHub could take its orders.", remedy=_SET_UP)
    pin = pinned(club.root)
    if pin is None:
        yield Refusal("the workflows do not pin a version of finishpost.", remedy=_SET_UP)
    elif refusal := other_version(pin):
        yield refusal
        return
    for name, text in workflows.wanted(pin, takes_orders=club.remote.takes_orders).items() if pin else ():
        if _shown(club, club.base, name) != text.strip():
            yield Refusal(f"{workflows.FOLDER}/{name} is missing or altered.", remedy=_SET_UP)
    if club.branch and club.branch.tip:
        yield from _workflows_on_orders(club, club.branch.tip)


def _workflows_on_orders(club: WorkingCopy, tip: str) -> Iterator[Refusal]:
    """A branch that was begun by the referee also keeps the other workflows that `main` had then."""
    for name in workflows.ON_ORDERS:
        if _shown(club, tip, name) != workflows.master(name).strip():
            yield Refusal(f"the workflow {name} on the orders branch is missing or altered.", remedy=_SET_UP)
    try:
        begun_from = club.git.run("merge-base", tip, club.base)
    except GitFailed:
        begun_from = club.git.run("mktree")
    changed = club.git.names("diff", "--name-only", "--diff-filter=d", "-z", begun_from, tip, "--", ".github")
    if set(changed) - {f"{workflows.FOLDER}/{name}" for name in workflows.ON_ORDERS}:
        yield Refusal("the orders branch has files under .github that are not ours. Delete them on GitHub at once.")


def _shown(club: WorkingCopy, commit: str, workflow: str) -> str | None:
    try:
        return club.git.run("show", f"{commit}:{workflows.FOLDER}/{workflow}").strip()
    except GitFailed:
        return None


def _settings(club: WorkingCopy) -> Iterator[Refusal]:
    github, takes_orders = club.github, club.remote.takes_orders
    repository = github.call("GET")
    if takes_orders and not (repository["private"] or club.register.sealed):
        yield Refusal(
            "the repository is public and its orders are plain. Make it private, or seal the club.",
            remedy=Remedy("go sealed"),
        )
    if repository["full_name"].lower() != github.repository.lower():
        yield Refusal("the repository has been renamed.", remedy=Remedy("set up github", value=repository["full_name"]))
    if repository["default_branch"] != "main":
        yield Refusal("the default branch is not main, so the referee is never called.", remedy=_SET_UP)
    pages = github.find("pages")
    if not pages or pages.get("build_type") != "workflow" or not pages.get("https_enforced"):
        yield Refusal("Pages is not set to deploy from GitHub Actions with HTTPS enforced.", remedy=_SET_UP)
    elif pages["html_url"].rstrip("/").lower() != (club.settings.address or "").rstrip("/").lower():
        yield Refusal("the site is not at the club's address.", remedy=Remedy("set address", value=pages["html_url"]))
    yield from _switches(club)
    if takes_orders:
        if not repository["has_issues"]:
            yield Refusal(
                "issues are switched off, so turns are not announced, and no order can come by issue.", remedy=_SET_UP
            )
        yield from _key_settings(club)
        # In a club that was started on GitHub these are left to the GM, whom the referee mentions instead.
        if (pin := pinned(club.root)) is None or pin.source != CHECKOUT:
            yield from _silences(club, private=repository["private"])


def _switches(club: WorkingCopy) -> Iterator[Refusal]:
    known, unlisted = club.github.workflows(), []
    for file in workflows.names(takes_orders=club.remote.takes_orders):
        name = file.removesuffix(".yml")
        if file not in known:
            if _shown(club, club.base, file):  # One that is missing has been named already.
                unlisted.append(name)
        elif known[file]["state"] != "active" and (name != "schedule" or any(club.running())):
            by_itself = ", or wait for the referee's next run to do so" if name == "schedule" else ""
            way = f"Enable it on the repository's Actions page{by_itself}."
            actions = Remedy("see log", value=f"{club.remote.repository}/actions/workflows/{file}")
            yield Refusal(f"the workflow {name} is switched off. {way}", remedy=actions)
    if unlisted:
        yield Refusal(
            f"GitHub does not list {listed(unlisted)} among the club's workflows, and runs only those that it lists. "
            "If setting up again does not mend that, allow Actions in the repository's settings.",
            remedy=_SET_UP,
        )


def _failed_runs(club: WorkingCopy) -> Iterator[Refusal]:
    for file in sorted(club.github.workflows().keys() & {"referee.yml", "publish.yml"}, reverse=True):
        last = club.github.runs(file, "status=completed")[:1]
        if last and last[0]["conclusion"] != "success":
            reason = f"the last run of {file.removesuffix('.yml')} failed. Its log says why."
            yield Refusal(reason, remedy=see_log(club.github, last[0]))


def _silences(club: WorkingCopy, *, private: bool) -> Iterator[Refusal]:
    github = club.github
    if not (github.find("subscription") or {}).get("subscribed"):
        yield Refusal("you are not watching the repository, so you are not told of pull requests.", remedy=_SET_UP)
    if not private and github.call("GET", APPROVAL)["approval_policy"] != EVERY_STRANGER:
        yield Refusal(
            "a player whose pull request was once merged can run workflows without your approval.", remedy=_SET_UP
        )


def _held_turns(club: WorkingCopy) -> Iterator[Refusal]:
    for name in club.running():
        if (status := club.statuses[name]) and status.waiting_for_gm:
            yield Refusal(f"a pull request is holding up the turn of {name}.", remedy=Remedy("accept"))


def _key_settings(club: WorkingCopy) -> Iterator[Refusal]:
    github, path = club.github, f"environments/{ENVIRONMENT}"
    if environment_fault(github):
        yield Refusal(f"the environment {ENVIRONMENT} is missing, or not limited to the branch main.", remedy=_SET_UP)
    if not github.find(f"{path}/secrets/{clubkey.VARIABLE}"):
        yield Refusal(f"the environment {ENVIRONMENT} has no secret {clubkey.VARIABLE}.", remedy=_SET_UP)
    if github.find(f"actions/secrets/{clubkey.VARIABLE}"):
        yield Refusal(
            f"{clubkey.VARIABLE} is also a repository secret, which any branch's workflow can read. Delete that one."
        )
    writers = [person["login"] for person in github.every("collaborators") if person["permissions"]["push"]]
    if len(writers) > 1 and club.register.sealed:
        yield Refusal(f"{listed(writers)} can all write here, and so reach the key. Remove everyone but the GM.")

"""The repository's settings, as far as a workflow's own token can see them. It can change none of them."""

import os
from contextlib import suppress
from dataclasses import dataclass

from generator.github.api import GitHub, GitHubFailed
from generator.keys.clubkey import VARIABLE, ClubKey
from generator.refusal import Refusal, Remedy

ENVIRONMENT = "referee"
LOOSE_KEY = "FINISHPOST_KEY_IS_LOOSE"
"""The referee's workflow sets this to `true` or `false` when a job with no environment has looked for the key."""


def settings_page(github: GitHub, page: str = "") -> Remedy:
    return Remedy("open on github", value=f"{github.repository}/settings/{page}".rstrip("/"))


def usual_address(repository: str) -> str:
    owner, name = repository.split("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" + ("" if name.lower() == host else f"{name}/")


@dataclass(frozen=True)
class Pages:
    address: str | None
    """None while a workflow cannot deploy."""
    fault: Refusal | None = None


def pages_of(github: GitHub) -> Pages:
    try:
        site = github.find("pages")
    except GitHubFailed as failure:
        if failure.status != 403 or failure.is_rate_limit:
            raise
        # That a token may read this is not confirmed, but the repository itself says whether Pages is on.
        assumed = {"build_type": "workflow", "https_enforced": True, "html_url": usual_address(github.repository)}
        site = assumed if github.about["has_pages"] else None
    way_out = settings_page(github, "pages")
    if site is None or site.get("build_type") != "workflow":
        cause = "Pages is off" if site is None else "Pages is set to publish a branch"
        reason = f'{cause}, so the site cannot go up. Under "Source", choose "GitHub Actions".{_if_private(github)}'
        return Pages(None, Refusal(reason, remedy=way_out))
    address = site["html_url"].rstrip("/") + "/"
    if not site.get("https_enforced"):
        return Pages(address, Refusal('Orders can be sealed only over HTTPS. Tick "Enforce HTTPS".', remedy=way_out))
    return Pages(address)


def pages_is_off(github: GitHub) -> bool:
    """If GitHub cannot be asked, it is better to try to publish."""
    with suppress(GitHubFailed):
        return pages_of(github).address is None
    return False


def _if_private(github: GitHub) -> str:
    if not github.is_private():
        return ""
    return (
        " This repository is private, and on GitHub's free plan a private one has no Pages and no environments. "
        'If they are not offered, go to "General" in the settings, and choose "Change visibility" at the foot.'
    )


def environment_fault(github: GitHub) -> Refusal | None:
    """Any branch that the environment admits could run a workflow that reads the key."""
    path = f"environments/{ENVIRONMENT}"
    environment = github.find(path)
    limited = environment and (environment["deployment_branch_policy"] or {}).get("custom_branch_policies")
    policies = github.call("GET", f"{path}/deployment-branch-policies")["branch_policies"] if limited else []
    if [(policy["name"], policy.get("type", "branch")) for policy in policies] == [("main", "branch")]:
        return None
    return Refusal(
        f"The environment `{ENVIRONMENT}` is not limited to the branch `main`, so another branch could read the key. "
        'Open it, and under "Deployment branches and tags" choose "Selected branches and tags". '
        f"Add a rule for `main`, and keep no other.{_if_private(github)}",
        remedy=settings_page(github, "environments"),
    )


def key_fault(github: GitHub, check: str | None) -> Refusal | None:
    """`check` is the check value that the key must have, if one is known yet."""
    code, way_out = os.environ.get(VARIABLE, "").strip(), settings_page(github, "environments")
    if os.environ.get(LOOSE_KEY) == "true":
        reason = (
            f"`{VARIABLE}` is a secret of the whole repository, so any branch could read it. Delete it under "
            f'"Repository secrets", and add it to the environment `{ENVIRONMENT}` instead.'
        )
        return Refusal(reason, remedy=settings_page(github, "secrets/actions"))
    if not code:
        reason = (
            f'The club\'s key is missing. Open the environment `{ENVIRONMENT}`, choose "Add environment secret", '
            f"name it `{VARIABLE}`, and paste in the key."
        )
        return Refusal(reason, remedy=way_out)
    key = ClubKey.from_code(code)
    if key and check in (None, key.check):
        return None
    cause = "is not this club's key" if key else "is not a whole key, which has 13 groups of four"
    reason = f"The secret `{VARIABLE}` {cause}. Edit it in the environment `{ENVIRONMENT}`, and paste in the saved key."
    return Refusal(reason, remedy=way_out)


def issues_fault(github: GitHub) -> Refusal | None:
    if github.about["has_issues"]:
        return None
    reason = (
        'Issues are switched off, and the club is run from one. Under "Features", tick "Issues". Then on the Actions '
        'page choose "referee", and "Run workflow".'
    )
    return Refusal(reason, remedy=settings_page(github))

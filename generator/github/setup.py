"""Setting a club up on GitHub, moving its pinned version, and fetching it onto another computer."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from generator.club import clubfile, disk
from generator.club.club import IGNORED, Club, Remote
from generator.github import workflows
from generator.github.api import GitHub, GitHubFailed, api, git_url
from generator.github.git import Git, GitFailed
from generator.github.workingcopy import WorkingCopy, fetch, on_github
from generator.post import clubkey
from generator.referee.resolve import Outcome
from generator.typed.refusal import Refusal

ENVIRONMENT = "referee"
_WORKFLOW_SCOPE = "Your login must be allowed to push workflows: `gh auth refresh -s workflow`."
_ORDERS_README = """# Orders

Players' pull requests add their orders to this branch, one file each, as `RACE/NAME.yaml`.

GM: merge only a pull request that adds such files and nothing else. `finishpost accept` checks that for you.
"""


def set_up(home: Club, repository: str | None, private: bool | None, url: str | None, commit: str | None) -> Outcome:
    with disk.locked(home.root):
        key, git, known = clubkey.club_key(home), Git(home.root), home.register.github
        repository = repository or (known.repository if known else None)
        if repository is None:
            raise Refusal("say which repository: finishpost github setup OWNER/NAME")
        current = workflows.pinned(home.root)
        source = current if current and not (url or commit) else workflows.source(git, url, commit, current)
        github, outcome = GitHub(repository), Outcome()
        is_private, no_gh = _find_repository(github, private, outcome.lines)
        remote = Remote(repository, takes_orders=home.register.sealed or is_private)
        try:
            _connect(home, git, repository)
            on_github(home, "Set the club up for GitHub", partial(_equip, remote=remote, source=source), remote)
        except GitFailed as failure:
            advice = f"{no_gh}, so make the repository at https://github.com/new first." if no_gh else _WORKFLOW_SCOPE
            raise Refusal(f"{failure.reason} {advice}") from None
    outcome.lines.append(f"Pushed the club and its workflows to {repository}. They install {source}.")
    if not remote.takes_orders:
        outcome.lines.append(
            "It is a plain club in a public repository, so GitHub only publishes it: orders stay here."
        )
    steps = _steps(github, key.code, takes_orders=remote.takes_orders)
    if no_gh:
        outcome.lines.append(f"{no_gh}, so finish in a browser:")
        outcome.lines += [f"{number}. {by_hand}" for number, (_, by_hand) in enumerate(steps, 1)]
        return outcome
    for step, by_hand in steps:
        try:
            step()
        except GitHubFailed as failure:
            outcome.problems.append(Refusal(f"{failure.reason}. Do this step in a browser: {by_hand}"))
    outcome.lines.append(f"The site will be at {Club(home.root).settings.address}. Now run: finishpost github check")
    return outcome


def _find_repository(github: GitHub, private: bool | None, lines: list[str]) -> tuple[bool, str | None]:
    """Whether it is private, and why gh cannot be used, if it cannot."""
    try:
        found = github.find()
    except GitHubFailed as failure:
        if failure.status:
            raise
        if private is None:
            raise Refusal(f"{failure.reason}, so say which the repository is: --public or --private.") from None
        return private, failure.reason
    if found is None:
        if private is None:
            raise Refusal(f"GitHub has no repository {github.repository}. To make it, add --public or --private.")
        owner, name = github.repository.split("/")
        mine = api("GET", "user")["login"].lower() == owner.lower()
        found = api("POST", "user/repos" if mine else f"orgs/{owner}/repos", {"name": name, "private": private})
        lines.append(f"Made the {'private' if private else 'public'} repository {github.repository}.")
    if private not in (None, found["private"]):
        raise Refusal(
            f"{github.repository} is {'private' if found['private'] else 'public'}. Change that on GitHub first."
        )
    return bool(found["private"]), None


def _connect(home: Club, git: Git, repository: str) -> None:
    if not (home.root / ".git").exists():
        git.run("init", "--quiet", "--initial-branch=main")
    if "origin" not in git.run("remote").split():
        git.run("remote", "add", "origin", git_url(repository))
    elif not git.run("config", "remote.origin.url").lower().removesuffix(".git").endswith(repository.lower()):
        git.run("remote", "set-url", "origin", git_url(repository))
    if not home.register.github:
        home.add_lines(".gitignore", IGNORED)
        paths = [path for path in ("games", ".gitignore", ".gitattributes") if (home.root / path).exists()]
        git.run("add", "--", *paths)
        if git.names("diff", "--cached", "--name-only", "-z", "--", *paths):
            git.run("commit", "--quiet", "--no-verify", "-m", "The club so far", "--", *paths)
    if git.run("log", "-1", "--format=%h", "--", "orders", f"{clubkey.FILE}*"):
        raise Refusal("git's history here holds the key or orders. Copy the club, less .git, to a new folder.")
    try:
        theirs = json.loads(git.run("show", f"{fetch(git)[0]}:games/club.json"))
    except GitFailed:
        return
    if theirs.get("id") != home.register.id:
        raise Refusal(f"{repository} holds another club. Choose an empty repository.")


def _equip(club: WorkingCopy, remote: Remote, source: str) -> None:
    club.update_register(github=remote)
    if club.settings.address is None:
        owner, name = remote.repository.split("/")
        host = f"{owner.lower()}.github.io"
        address = f"https://{host}/" + ("" if name.lower() == host else f"{name}/")
        club.write_settings(clubfile.with_setting(club.settings_text(), "address", address))
    _write_workflows(club, source)
    doorbell = workflows.master("doorbell.yml").encode()
    club.fixtures = {f"{workflows.FOLDER}/doorbell.yml": doorbell, "README.md": _ORDERS_README.encode()}


def _write_workflows(club: WorkingCopy, source: str) -> None:
    wanted = workflows.wanted(source, takes_orders=club.remote.takes_orders)
    for name in workflows.NAMES:
        if name in wanted:
            disk.write(club.root / workflows.FOLDER / name, wanted[name])
        else:
            (club.root / workflows.FOLDER / name).unlink(missing_ok=True)


def _steps(github: GitHub, code: str, *, takes_orders: bool) -> list[tuple[Callable[[], object], str]]:
    """Each step of the set-up through gh, and the same step by hand."""
    web = f"https://github.com/{github.repository}"
    with_key: list[tuple[Callable[[], object], str]] = [
        (
            partial(_guard_key, github, code),
            f'At {web}/settings/environments, add the environment "{ENVIRONMENT}". Under "Deployment branches and '
            'tags" choose "Selected branches and tags", and add main. Then add the environment secret '
            f"{clubkey.VARIABLE}, with the code that `finishpost key show` prints.",
        )
    ]
    return [
        (
            partial(github.call, "PATCH", "", {"default_branch": "main", "has_issues": True}),
            f"At {web}/settings, make sure that the default branch is main and that Issues is ticked.",
        ),
        *(with_key if takes_orders else []),
        (
            partial(_switch_pages_on, github),
            f'At {web}/settings/pages, set Source to "GitHub Actions", and tick "Enforce HTTPS".',
        ),
        (partial(github.dispatch, "publish.yml"), f'At {web}/actions/workflows/publish.yml, press "Run workflow".'),
    ]


def _guard_key(github: GitHub, code: str) -> None:
    """The key goes in only once the environment admits main alone."""
    path = f"environments/{ENVIRONMENT}"
    github.call(
        "PUT", path, {"deployment_branch_policy": {"protected_branches": False, "custom_branch_policies": True}}
    )
    policies = github.call("GET", f"{path}/deployment-branch-policies")["branch_policies"]
    admits_main = False
    for policy in policies:
        if (policy["name"], policy.get("type", "branch")) == ("main", "branch"):
            admits_main = True
        else:
            github.call("DELETE", f"{path}/deployment-branch-policies/{policy['id']}")
    if not admits_main:
        github.call("POST", f"{path}/deployment-branch-policies", {"name": "main", "type": "branch"})
    github.set_secret(clubkey.VARIABLE, ENVIRONMENT, code)


def _switch_pages_on(github: GitHub) -> None:
    site = github.find("pages") or github.call("POST", "pages", {"build_type": "workflow"})
    if site.get("build_type") != "workflow" or not site.get("https_enforced"):
        github.call("PUT", "pages", {"build_type": "workflow", "https_enforced": True})


def pin(club: Club, url: str | None, commit: str | None) -> list[str]:
    if not isinstance(club, WorkingCopy):
        raise Refusal("this club is not on GitHub. See `finishpost github setup --help`.")
    was = workflows.pinned(club.root)
    if was == workflows.CHECKOUT:
        raise Refusal("this club runs the finishpost in its own repository, so it has no version to pin.")
    source = workflows.source(club.git, url, commit, was)
    _write_workflows(club, source)
    return [f"The workflows install {source}" + (", as before." if source == was else f", in place of {was}.")]


def clone(repository: str, folder: Path) -> list[str]:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is in use. Give a new or empty folder.")
    Git(Path.cwd()).run("clone", "--quiet", "--branch", "main", "--", git_url(repository), str(folder))
    name = Club.find(folder).settings.name
    return [f"{name} is in {folder}. In that folder, run `finishpost key restore` and give it your recovery code."]

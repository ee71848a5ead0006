"""Setting a club up on GitHub, moving its pinned version, and fetching it onto another computer."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from generator.club import clubfile, disk, jsonfile
from generator.club.club import IGNORED, Club, Remote
from generator.github import workflows
from generator.github.api import GitHub, GitHubFailed, api, gh, git_url, read_repository
from generator.github.git import Git, GitFailed, git_program
from generator.github.history import refuse_secrets_in_history
from generator.github.pin import Pin, new_pin, pinned, refuse_if_behind
from generator.github.programs import find_program
from generator.github.readiness import ENVIRONMENT, usual_address
from generator.github.spoilers import choose, refuse_a_zine_in_public, refuse_to_publish_spoilers
from generator.github.workingcopy import WorkingCopy, fetch, on_github
from generator.keys import clubkey
from generator.outcomes import Outcome, said
from generator.outcomes.github import Chore, ChoreFailed, by_hand
from generator.refusal import Refusal, Remedy

APPROVAL, EVERY_STRANGER = "actions/permissions/fork-pr-contributor-approval", "all_external_contributors"
_SET_UP, _VISIBILITY = Remedy("set up github", value="OWNER/NAME"), Remedy("choose visibility")
_ORDERS_README = """# Orders

Players' pull requests add their orders to this branch, one file each, as `RACE/NAME.yaml` or `NAME.yaml`.

GM: merge only a pull request that the referee has called sound. A tick in the GM's issue checks that for you.
"""
_README = """# A postal athletics club

[The club's site]({address}) has its races, the rules, and how to join. The games are John Walker's.

The records are in `games/`, and are kept by finishpost. If GitHub referees this club, its GM runs it from
[the GM's issue](../../issues), or from the desk on a computer.
"""


def set_up(
    home: Club, repository: str | None, private: bool | None, url: str | None, commit: str | None
) -> list[Outcome]:
    git_program()  # Before a repository is made.
    with disk.locked(home.root):
        key, git, known = clubkey.club_key(home), Git(home.root), home.register.github
        repository = read_repository(repository) if repository else known.repository if known else None
        if repository is None:
            raise Refusal("say which repository.", remedy=_SET_UP)
        current = pinned(home.root)
        pin = None if current and not (url or commit) else new_pin(url, commit, current)
        github, outcomes = GitHub(repository), list[Outcome]()
        if private is False:  # Before a repository is made.
            refuse_to_publish_spoilers(home)
        is_private, no_gh = _find_repository(github, private, outcomes)
        if private is None and not is_private:
            refuse_to_publish_spoilers(home)
        remote = Remote(repository, takes_orders=home.register.sealed or is_private)
        try:
            _connect(home, git, repository)
            outcomes += on_github(
                home, "Set the club up for GitHub [skip ci]", partial(_equip, remote=remote, pin=pin), remote
            )
        except GitFailed as failure:
            if no_gh:
                reason = f"{failure.reason} {no_gh.reason}, so the repository could not be made for you."
                raise Refusal(f"{reason} By hand, it is made at https://github.com/new", remedy=no_gh.remedy) from None
            reason = f"{failure.reason} Your login must be allowed to push workflows."
            raise Refusal(reason, remedy=Remedy("allow workflows")) from None
    chores = _chores(home.root, github, key.code, takes_orders=remote.takes_orders, private=is_private)
    if no_gh:
        why = f"{no_gh.reason}. Mend that and set up again, or finish in a browser:"
        steps = (line for number, chore in enumerate(chores, 1) for line in by_hand(f"{number}.", repository, chore))
        return [*outcomes, said(why, *([no_gh.remedy] if no_gh.remedy else []), *steps, public=True)]
    done = said(f"The site will be at {Club(home.root).settings.address}.", Remedy("prove github"), public=True)
    return [*outcomes, *_do(chores, repository), done]


def _do(chores: Mapping[Chore, Callable[[], object]], repository: str) -> Iterator[Outcome]:
    for chore, do in chores.items():
        try:
            do()
        except (GitHubFailed, GitFailed) as failure:
            yield ChoreFailed(failure, repository, chore)


def _find_repository(github: GitHub, private: bool | None, outcomes: list[Outcome]) -> tuple[bool, Refusal | None]:
    """Whether it is private, and why gh cannot be used, if it cannot."""
    try:
        found = github.find()
    except GitHubFailed as failure:
        if failure.status:
            raise
        if private is None:
            raise Refusal(f"{failure.reason}, so say which the repository is.", remedy=_VISIBILITY) from None
        return private, failure
    if found is None:
        if private is None:
            raise Refusal(
                f"GitHub has no repository {github.repository}. To make it, say which kind.", remedy=_VISIBILITY
            )
        owner, name = github.repository.split("/")
        mine = api("GET", "user")["login"].lower() == owner.lower()
        found = api("POST", "user/repos" if mine else f"orgs/{owner}/repos", {"name": name, "private": private})
        kind = "private" if found["private"] else "public"
        outcomes.append(said(f"Made the {kind} repository {github.repository}.", public=True))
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
    tip = fetch(git)[0]
    refuse_secrets_in_history(home, git, tip)
    try:
        theirs = json.loads(git.run("show", f"{tip}:games/club.json"))
    except GitFailed:
        return
    if theirs.get("id") != home.register.id:
        raise Refusal(f"{repository} holds another club. Choose an empty repository.")


def _equip(club: WorkingCopy, remote: Remote, pin: Pin | None) -> list[Outcome]:
    """With no pin, the club keeps the one that it has."""
    refuse_if_behind(there := pinned(club.root))
    pin = pin or there or new_pin(None, None, None)
    club.update_register(github=remote)
    if club.settings.address is None:
        club.write_settings(clubfile.with_setting(club.settings_text, "address", usual_address(remote.repository)))
    if not any(path.name.lower().startswith("readme") for path in club.root.iterdir()):
        disk.write(club.root / "README.md", _README.format(address=club.settings.address))
    _write_workflows(club, pin)
    lines = [f"Pushed the club and its workflows to {remote.repository}. They install {pin.source}."]
    if not remote.takes_orders:
        lines.append("It is a plain club in a public repository, so GitHub only publishes it: orders stay here.")
    return [said(*lines, public=True)]


def _write_workflows(club: WorkingCopy, pin: Pin) -> None:
    # Saved in today's format, the register stops a computer that has an older finishpost.
    club.writes.append(partial(jsonfile.save, club.games / "club.json", club.register))
    club.fixtures = {f"{workflows.FOLDER}/{name}": workflows.master(name).encode() for name in workflows.ON_ORDERS}
    club.fixtures["README.md"] = _ORDERS_README.encode()
    wanted = workflows.wanted(pin, takes_orders=club.remote.takes_orders)
    for name in workflows.NAMES:
        if name in wanted:
            disk.write(club.root / workflows.FOLDER / name, wanted[name])
        else:
            (club.root / workflows.FOLDER / name).unlink(missing_ok=True)


def _chores(
    root: Path, github: GitHub, code: str, *, takes_orders: bool, private: bool
) -> dict[Chore, Callable[[], object]]:
    """In this order. The set-up's own push starts no workflow, so nothing runs before its settings are made."""
    chores: dict[Chore, Callable[[], object]] = {
        "repository": partial(github.call, "PATCH", "", {"default_branch": "main", "has_issues": True}),
    }
    if takes_orders:
        chores["environment"] = partial(_guard_key, github, code)
        chores |= _watch_over(github, private=private)
    chores["pages"], chores["https"] = partial(_switch_pages_on, github), partial(_enforce_https, github)
    chores["publish"] = partial(_start_publishing, root, github, takes_orders=takes_orders)
    return chores


def _start_publishing(root: Path, github: GitHub, *, takes_orders: bool) -> None:
    """GitHub may not list a workflow that came by a push that starts none. It does once the file changes again."""

    def touch(club: WorkingCopy) -> list[Outcome]:
        for name in unlisted:
            file = club.root / workflows.FOLDER / name
            disk.write(file, file.read_bytes() + b"\n")
        return []

    listed = github.workflows()
    if unlisted := [name for name in workflows.names(takes_orders=takes_orders) if name not in listed]:
        with disk.locked(root):
            on_github(Club(root), "Have GitHub list the workflows", touch)  # This push starts publishing.
    else:
        github.dispatch("publish.yml")


def _watch_over(github: GitHub, *, private: bool) -> dict[Chore, Callable[[], object]]:
    chores: dict[Chore, Callable[[], object]] = {
        "watching": partial(github.call, "PUT", "subscription", {"subscribed": True})
    }
    if not private:
        chores["approval"] = partial(github.call, "PUT", APPROVAL, {"approval_policy": EVERY_STRANGER})
    return chores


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
    if site.get("build_type") != "workflow":
        github.call("PUT", "pages", {"build_type": "workflow"})


def _enforce_https(github: GitHub) -> None:
    site = github.find("pages")
    if site and not site.get("https_enforced"):
        if site["cname"] and (site.get("https_certificate") or {}).get("state") != "approved":
            raise GitHubFailed("the site's own domain has no certificate yet")
        github.call("PUT", "pages", {"https_enforced": True})


def log_in(token: str) -> list[Outcome]:
    """gh keeps the token, in the system's keyring if there is one."""
    try:
        gh("auth", "login", "--hostname", "github.com", "--with-token", data=token.strip().encode())
    except GitHubFailed as failure:
        if failure.status == 401:
            raise Refusal("GitHub does not accept that token. Copy all of it, or make a new one.") from None
        raise
    return [said(f"This computer is logged in to GitHub as {api('GET', 'user')['login']}.", public=True)]


def move_pin(club: Club, url: str | None, commit: str | None, spoilers: str | None = None) -> list[Outcome]:
    if not isinstance(club, WorkingCopy):
        raise Refusal("this club is not on GitHub.", remedy=_SET_UP)
    was = pinned(club.root)
    pin = new_pin(url, commit, was)
    if spoilers:
        choose(club, spoilers)
    refuse_a_zine_in_public(club, club.github)
    _write_workflows(club, pin)
    change = f"in place of {was.source}" if was and was.source != pin.source else "as before"
    moved = said(f"The workflows install {pin.source}, {change}.", public=True)
    if not (club.remote.takes_orders and find_program("gh")):
        return [moved]
    left = _do(_watch_over(club.github, private=club.github.is_private()), club.remote.repository)
    return [moved, *left]


def clone_club(repository: str, folder: Path | None) -> list[Outcome]:
    repository = read_repository(repository)
    folder = folder or Path(repository.partition("/")[2])
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal(f"{folder} is in use. Give a new or empty folder.")
    Git(Path.cwd()).run("clone", "--quiet", "--branch", "main", "--", git_url(repository), str(folder))
    cloned = f"{Club.find(folder).settings.name} is in {folder}. That folder needs the club's key."
    return [said(cloned, Remedy("restore key"), public=True)]

"""The master copies of a club's workflows, and the version of finishpost that they install."""

import json
import re
from importlib import metadata
from pathlib import Path

from generator.english import quoted
from generator.github.git import Git
from generator.refusal import Refusal, Remedy

FOLDER = ".github/workflows"
NAMES = ("doorbell.yml", "schedule.yml", "referee.yml", "publish.yml")
CHECKOUT = "."
"""The source of finishpost's own club, which runs the code beside it."""

_URL = re.compile(r"https://[\w.-]+(/[\w.~-]+)+/?")


def names(*, takes_orders: bool) -> tuple[str, ...]:
    return NAMES if takes_orders else NAMES[-1:]


def wanted(source: str, *, takes_orders: bool) -> dict[str, str]:
    return {name: master(name).replace("@SOURCE@", source) for name in names(takes_orders=takes_orders)}


def master(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def pinned(root: Path) -> str | None:
    path = root / FOLDER / "publish.yml"
    text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    match = re.search(r'FINISHPOST_SOURCE: "(\.|git\+[\w:/.~-]+@[0-9a-f]{40})"', text)
    return match[1] if match else None


def installed() -> tuple[str | None, str | None]:
    """The git URL and commit that this program was installed from, if it was."""
    try:
        origin = json.loads(metadata.distribution("finishpost").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None, None
    return (origin["url"], origin["vcs_info"]["commit_id"]) if "vcs_info" in origin else (None, None)


def source(git: Git, url: str | None, commit: str | None, current: str | None = None) -> str:
    """Always a URL and a full commit: a stranger could register a bare package name."""
    own_url, own_commit = installed()
    pinned_url = current.removeprefix("git+").rpartition("@")[0] if current else None
    chosen = (url or pinned_url or own_url or "").removeprefix("git+")
    if not _URL.fullmatch(chosen):
        cause = f"{quoted(url)} will not do" if url else "this copy was not installed from one"
        raise Refusal(
            f"the workflows install finishpost from a public git address, and {cause}.",
            remedy=Remedy("give source"),
        )
    if commit is None:
        commit = own_commit if own_commit and url is None else git.run("ls-remote", chosen, "HEAD")[:40]
    if not re.fullmatch("[0-9a-f]{40}", commit.lower()):
        raise Refusal(f"{quoted(commit)} is not a full commit. Give all 40 of its letters and digits.")
    return f"git+{chosen}@{commit.lower()}"

"""The finishpost that a club's workflows run. A computer sends nothing to a club that runs another version."""

import json
import re
import tomllib
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.english import quoted
from generator.github.git import Git, GitFailed
from generator.refusal import Refusal, Remedy

CHECKOUT = "."
"""The source of a club that was started in a copy of finishpost's repository, and runs the code beside it."""

_URL = re.compile(r"https://[\w.-]+(/[\w.~-]+)+/?")
_IN_A_WORKFLOW = re.compile(r'FINISHPOST_SOURCE: "(\.|git\+[\w:/.~-]+@[0-9a-f]{40})"(?: # version (\S+))?')


@dataclass(frozen=True)
class Pin:
    source: str
    version: str | None = None
    """Versions before 1.3 did not write theirs down."""

    @property
    def as_written(self) -> str:
        return f'"{self.source}"' + (f" # version {self.version}" if self.version and self.source != CHECKOUT else "")


def own_version() -> str:
    return metadata.version("finishpost")


def pinned(root: Path) -> Pin | None:
    found = _IN_A_WORKFLOW.search(_text_of(root / ".github/workflows/publish.yml"))
    if not found:
        return None
    return Pin(found[1], _version_in(_text_of(root / "pyproject.toml")) if found[1] == CHECKOUT else found[2])


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def _version_in(pyproject: str) -> str | None:
    try:
        return str(tomllib.loads(pyproject)["project"]["version"])
    except (tomllib.TOMLDecodeError, KeyError):
        return None


def other_version(pin: Pin | None) -> Refusal | None:
    """Why this computer must send nothing to a club with that pin, if it must not."""
    if pin is None or pin.version == own_version():
        return None
    theirs = f"finishpost {pin.version}" if pin.version else "an older finishpost"
    reason = f"the workflows on GitHub run {theirs}, and this computer has {own_version()}."
    return Refusal(reason, remedy=Remedy("upgrade" if _is_newer(pin) else "move pin"))


def refuse_if_behind(pin: Pin | None) -> None:
    """A pin is never moved back, since the newer version may have stored what this one cannot read."""
    if pin and _is_newer(pin) and (refusal := other_version(pin)):
        raise refusal


def _is_newer(pin: Pin) -> bool:
    theirs, ours = ([int(part) for part in re.findall(r"\d+", one)] for one in (pin.version or "", own_version()))
    return theirs > ours


def installed() -> tuple[str | None, str | None]:
    """The git URL and commit that this program was installed from, if it was."""
    origin = json.loads(metadata.distribution("finishpost").read_text("direct_url.json") or "{}")
    return (origin["url"], origin["vcs_info"]["commit_id"]) if "vcs_info" in origin else (None, None)


def new_pin(url: str | None, commit: str | None, current: Pin | None) -> Pin:
    """A pin is always a URL and a full commit, because a stranger could register a bare package name."""
    refuse_if_behind(current)
    own_url, own_commit = installed()
    pinned_url = current.source.removeprefix("git+").rpartition("@")[0] if current else None
    chosen = (url or pinned_url or own_url or "").removeprefix("git+")
    if not _URL.fullmatch(chosen):
        cause = f"{quoted(url)} will not do" if url else "this copy was not installed from one"
        raise Refusal(
            f"the workflows install finishpost from a public git address, and {cause}.",
            remedy=Remedy("give source"),
        )
    if commit is not None and not re.fullmatch("[0-9a-f]{40}", commit.lower()):
        raise Refusal(f"{quoted(commit)} is not a full commit. Give all 40 of its letters and digits.")
    commit = commit.lower() if commit else own_commit if url is None else None
    if commit is None or commit != own_commit:
        commit = _of_this_version(chosen, commit or "HEAD")
    return Pin(f"git+{chosen}@{commit}", own_version())


def _of_this_version(url: str, wanted: str) -> str:
    """Give the full commit, having read its version. Nothing in it is run."""
    with TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
        git = Git(Path(scratch))
        git.run("init", "--quiet", "--bare")
        try:
            git.run("fetch", "--quiet", "--no-tags", "--depth=1", "--", url, wanted)
            commit, version = (
                git.run("rev-parse", "FETCH_HEAD"),
                _version_in(git.run("show", "FETCH_HEAD:pyproject.toml")),
            )
        except GitFailed as failure:
            reason = f"finishpost cannot be fetched from {url} at {wanted}: {failure.reason}"
            raise Refusal(reason, remedy=Remedy("give source")) from None
    if version != own_version():
        raise Refusal(
            f"{url} at {wanted} is finishpost {version}, and this computer has {own_version()}. The two must be "
            "the same. Install that version here, or give a commit of this one."
        )
    return commit

"""Never pushing what the finishpost that the workflows pin cannot read.

Every version reads what release 1 does. For any other file, the pinned commit's own list of formats must reach the
number that the file needs.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.club import meetingfile
from generator.club.club import Club
from generator.format_numbers import FORMATS
from generator.github import release_1, workflows
from generator.github.git import Git, GitFailed
from generator.parsing.text import fold, one_line
from generator.refusal import Refusal, Remedy

FORMATS_FILE = "generator/typed/formats.json"
_KINDS = {"games/club.json": "register", f"games/{meetingfile.FOLDER}/": "meeting", "/notices/": "notice"}
_OUR_ORDER = re.compile(r"(mail-\w+|.+-\d{17}(-gm)?)\.yaml")
"""The name of one that finishpost or the order page wrote, and so has tidy spellings."""
_ONLY_NEW_SPELLINGS = (3,)
"""The numbers of `typing` that changed nothing but the words that players may use for an order."""


def beyond_the_pin(club: Club, files: Mapping[str, bytes]) -> Refusal | None:
    """Names the first of these files that the workflows might not read as we do."""
    source, own_commit = workflows.pinned(club.root), workflows.installed()[1]
    if source in (None, workflows.CHECKOUT) or str(source).endswith(f"@{own_commit}"):
        return None
    members = club.settings.members
    names = {fold(name) for name in (*members, *members.values(), *(old.was for old in club.register.renames))}
    newer = {
        path: _needs(path, data)
        for path, data in files.items()
        if not _release_1_reads(path, data, names) or (club.has_new_plan and path.startswith("orders/"))
    }
    theirs = _formats_of(str(source)) if newer else {}
    beyond = next((path for path, (kind, number) in newer.items() if theirs.get(kind, 0) < number), None)
    if beyond is None:
        return None
    return Refusal(
        "the workflows on GitHub run an older finishpost, which may not read this as this one does.",
        one_line(beyond),
        remedy=Remedy("move pin"),
    )


def _release_1_reads(path: str, data: bytes, names: set[str]) -> bool:
    folder, _, name = path.rpartition("/")
    if path.startswith("orders/") or name in ("club.yaml", "race.yaml"):
        return release_1.reads_alike(path, data, names)
    if (
        name == "press.json"
        or folder == f"games/{meetingfile.FOLDER}"
        or (folder.endswith("/notices") and len(name) > len("999.json"))
    ):
        return False
    with suppress(ValueError, AttributeError):  # No version reads what is damaged, so no pin would help.
        stored = json.loads(data)
        return bool(stored.get("format", 1) == 1 and not stored.get("mail_waits"))
    return True


def _needs(path: str, data: bytes) -> tuple[str, int]:
    """The kind of a file that release 1 does not read, and the lowest number for that kind which does."""
    if path.startswith("orders/") and not _OUR_ORDER.fullmatch(path.rpartition("/")[2]):
        return "typing", FORMATS["typing"]
    kind = next((kind for part, kind in _KINDS.items() if part in path), None)
    with suppress(ValueError, KeyError, TypeError):
        if kind:
            return kind, int(json.loads(data)["format"])
    return "typing", max(number for number in range(FORMATS["typing"] + 1) if number not in _ONLY_NEW_SPELLINGS)


def _formats_of(source: str) -> dict[str, int]:
    """None at all if they cannot be found out. Nothing of the pinned commit is run."""
    url, _, commit = source.removeprefix("git+").rpartition("@")
    with TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
        git = Git(Path(scratch))
        try:
            git.run("init", "--quiet", "--bare")
            git.run("fetch", "--quiet", "--no-tags", "--depth=1", "--", url, commit)
            return dict(json.loads(git.output("show", f"FETCH_HEAD:{FORMATS_FILE}")))
        except (GitFailed, ValueError):
            return {}

"""Publishing the site: a push to GitHub, or a folder and its zip. `upload_site` then sends that to a web host."""

import os
import time
from contextlib import suppress

from generator.club import meetingfile
from generator.club.club import Club
from generator.disciplines import variants
from generator.hosts.account import stored_account
from generator.operations.publishing.build_site import build
from generator.operations.publishing.site_zip import zip_site
from generator.operations.transaction import Transaction
from generator.outcomes import Caution, Outcome, said
from generator.outcomes.publishing import SiteBuilt
from generator.refusal import Refusal, Remedy

ZIP = "site.zip"


def publish(tx: Transaction) -> list[Outcome]:
    """On GitHub the transaction's own push does it."""
    outcomes = tx.each(tx.club.running(), lambda sitting: [], Caution)
    if remote := tx.club.register.github:
        tx.errands.append(lambda: _publish_again(tx.club))
        soon = f"It takes a few minutes to show at {tx.club.settings.address or 'the site'}"
        return [*outcomes, said(f"{remote.repository} on GitHub has everything. {soon}", public=True)]
    tx.errands.append(lambda: _build_and_zip(Transaction(Club(tx.club.home), tx.now)))
    return outcomes


def _publish_again(club: Club) -> list[Outcome]:
    """With nothing to push, nothing else would start a publishing that has failed."""
    from generator.github.api import GitHubFailed
    from generator.github.workingcopy import WorkingCopy

    assert isinstance(club, WorkingCopy)
    with suppress(GitHubFailed):  # Without gh there is no telling.
        runs = club.github.runs("publish.yml", f"head_sha={club.main_tip}")
        if runs and all(run["conclusion"] not in (None, "success") for run in runs):
            club.github.dispatch("publish.yml")
            return [
                Caution(
                    Refusal("publishing failed last time, and has been started again.", remedy=Remedy("check github"))
                )
            ]
    return []


def site_is_behind(club: Club) -> bool:
    """With a web host, whether the live site is. Otherwise the zip is the last that finishpost sees of it."""
    if club.register.github:
        return False
    try:
        account = stored_account(club)
    except Refusal:
        return True  # Publishing says what is wrong.
    return (account is not None and account.live_zip != _changed_at(f"{club.home}/{ZIP}")) or zip_is_behind(club)


def zip_is_behind(club: Club) -> bool:
    """Whether a turn, a notice or a setting is newer than the zip. Orders that come in do not count."""
    running = set(club.running())
    parts = [
        "club.json",
        "club.yaml",
        "waiting.json",
        meetingfile.FOLDER,
        variants.FOLDER,
        *(f"{variants.FOLDER}/{path.name}" for paths in variants.saved_files(club).values() for path in paths),
        *(name for name in club.race_names() if name not in running),
    ]
    parts += [f"{name}/{part}" for name in running for part in ("turns", "notices", "race.yaml")]
    zipped = _changed_at(f"{club.home}/{ZIP}")
    return any(_changed_at(f"{club.games}/{part}") > zipped for part in parts)


def has_notice_since(club: Club, moment_ns: int) -> bool:
    """A folder that is dated in the future, as a copy may be, does not count."""
    changes = (_changed_at(f"{club.games}/{name}/notices") for name in club.race_names())
    return any(moment_ns < changed <= time.time_ns() for changed in changes)


def _changed_at(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116  (a Path for each race slows the desk)
    except OSError:
        return 0


def _build_and_zip(tx: Transaction) -> list[Outcome]:
    folder, file = tx.club.home / "site", tx.club.home / ZIP
    outcomes, strays = build(tx, folder), zip_site(folder, file)
    if stored_account(tx.club):
        return [*(one for one in outcomes if not isinstance(one, SiteBuilt)), *strays]
    upload = f"Upload the files in {file}" if strays else f"Upload that folder, or the same files in {file},"
    return [*outcomes, *strays, said(f"{upload} to your web host, in place of the last upload.", public=True)]

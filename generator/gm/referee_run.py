"""What the referee workflow does. Every run handles all that is outstanding."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from generator.club.club import Club
from generator.github.announcing import announce
from generator.github.api import GitHub, GitHubFailed
from generator.github.pulls import Pull, mark
from generator.github.soundness import Waiting, look_at_pulls, merge
from generator.github.workingcopy import WorkingCopy
from generator.gm.resolving import resolve
from generator.gm.transaction import Transaction
from generator.post.clubkey import club_key
from generator.results import Fault, Result
from generator.results.github import ClubIdle, Publishing, PullsJudged, TurnsAnnounced
from generator.typed.refusal import Refusal


def referee_run(tx: Transaction) -> list[Result]:
    club = tx.club
    if not isinstance(club, WorkingCopy):
        return [ClubIdle()]
    if not club.register.sealed:
        club.require_private()
    club_key(club)
    found = look_at_pulls(club, tx.now)
    may_accept = club.register.sealed and club.settings.accept_orders
    left = [pull for pull in found.pulls if not (may_accept and not pull.fault and merge(club, pull))]
    results = resolve(tx, hold=Waiting(left, found.unlisted).hold)
    tx.afterwards = partial(_errands, club, tx.now, list(found.pulls))
    if found.unlisted:
        return [*results, Fault(Refusal(f"no turn was looked at: pull requests cannot be listed ({found.unlisted})."))]
    unsound = sum(bool(pull.fault) for pull in found.pulls)
    return [PullsJudged(len(found.pulls) - unsound, unsound, len(found.pulls) - len(left)), *results]


def _errands(club: WorkingCopy, now: datetime, pulls: list[Pull]) -> list[Result]:
    errands: list[Callable[[], Result | None]] = [
        partial(_publish_if_behind, club.github, str(club.main_tip)),
        lambda: TurnsAnnounced(announce(Club(club.home), club.github, now)),
        *(partial(mark, club.github, pull) for pull in pulls),
    ]
    results: list[Result] = []
    for errand in errands:
        try:
            results += filter(None, [errand()])
        except GitHubFailed as failure:
            results.append(Fault(Refusal(f"{failure.reason}. The next run will try again.")))
    return results


def _publish_if_behind(github: GitHub, commit: str) -> Publishing:
    runs = github.call("GET", f"actions/workflows/publish.yml/runs?head_sha={commit}")["workflow_runs"]
    behind = all(run["status"] == "completed" and run["conclusion"] != "success" for run in runs)
    if behind:
        github.dispatch("publish.yml")
    return Publishing(started=behind)

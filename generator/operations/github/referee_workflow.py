"""What the referee workflow does. Every run handles all that is outstanding."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from generator.club.club import Club
from generator.github.announcing import announce, tell_the_gm
from generator.github.api import GitHub, GitHubFailed
from generator.github.issues import answer
from generator.github.pulls import mark
from generator.github.soundness import Waiting, look_at_pulls, merge
from generator.github.workingcopy import WorkingCopy
from generator.keys.clubkey import club_key
from generator.operations.transaction import Transaction
from generator.operations.turns.resolve_turns import resolve
from generator.outcomes import Caution, Fault, Outcome
from generator.outcomes.github import ClubIdle, IssuesTaken, Publishing, PullsJudged, TurnsAnnounced
from generator.outcomes.turns import TurnOpen
from generator.refusal import Refusal

PUBLISH_TRIES = 3


def referee_run(tx: Transaction) -> list[Outcome]:
    club = tx.club
    if not isinstance(club, WorkingCopy):
        return [ClubIdle()]
    if not club.register.sealed:
        club.require_private()
    club_key(club)
    found = look_at_pulls(club, tx.now)
    may_accept = club.register.sealed and club.settings.accept_orders
    left = [pull for pull in found.pulls if not (may_accept and not pull.fault and merge(club, pull))]
    outcomes = resolve(tx, hold=Waiting(left, found.unlisted).hold)
    holding = {
        f"pull {number}": f"Pull request #{number} holds the turn of {turn.race} until you accept or close it."
        for turn in outcomes
        if isinstance(turn, TurnOpen) and turn.held
        for number in turn.held.pulls
    }
    tx.errands.append(partial(_errands, club, tx.now, found, holding))
    if found.unlisted:
        return [*outcomes, Fault(Refusal(f"no turn was looked at: pull requests cannot be listed ({found.unlisted})."))]
    unsound = sum(bool(pull.fault) for pull in found.pulls)
    issues = [IssuesTaken(sum(issue.taken for issue in found.issues))] if found.issues else []
    return [*issues, PullsJudged(len(found.pulls) - unsound, unsound, len(found.pulls) - len(left)), *outcomes]


def _errands(club: WorkingCopy, now: datetime, found: Waiting, for_the_gm: dict[str, str]) -> list[Outcome]:
    """Each is made good by the next run if it fails in this one."""
    errands: list[Callable[[], list[Outcome] | None]] = [
        partial(_publish_or_announce, club, now, for_the_gm),
        *(partial(answer, club.github, issue) for issue in found.issues),
        *(partial(mark, club.github, pull) for pull in found.pulls),
        partial(tell_the_gm, club.github, for_the_gm),
    ]
    outcomes: list[Outcome] = []
    for errand in errands:
        try:
            outcomes += errand() or []
        except GitHubFailed as failure:
            outcomes.append(Fault(Refusal(f"{failure.reason}. The next run will try again.")))
            if failure.is_rate_limit:
                break
    return outcomes


def _publish_or_announce(club: WorkingCopy, now: datetime, for_the_gm: dict[str, str]) -> list[Outcome]:
    """A turn is announced once the site shows it, and the schedule stays on until then."""
    github, pushed = club.github, Club(club.home)
    runs = github.runs("publish.yml", f"head_sha={club.main_tip}")
    shown = any(run["conclusion"] == "success" for run in runs)
    idle = all(run["status"] == "completed" for run in runs)
    given_up = not shown and idle and len(runs) >= PUBLISH_TRIES
    outcomes: list[Outcome] = [TurnsAnnounced(announce(pushed, github, now))] if shown else []
    if given_up:
        for_the_gm[f"publish {club.main_tip}"] = (
            "The site cannot be published. At the desk, check the set-up, and then publish."
        )
        outcomes.append(
            Caution(Refusal(f"publishing has failed {PUBLISH_TRIES} times, and now waits for you to publish."))
        )
    else:
        if idle and not shown:
            github.dispatch("publish.yml")
        outcomes.insert(0, Publishing(started=idle and not shown))
    _switch_schedule(github, on=any(pushed.running()) or not (shown or given_up))
    return outcomes


def _switch_schedule(github: GitHub, *, on: bool) -> None:
    """While it is off, only something that a person did can have started this run."""
    schedule = github.find("actions/workflows/schedule.yml")
    if schedule and (schedule["state"] == "active") != on:
        github.call("PUT", f"actions/workflows/schedule.yml/{'enable' if on else 'disable'}")

"""What the referee workflow does. Every run handles all that is outstanding, and its log is public."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from generator.club import disk
from generator.club.club import Club
from generator.github.announcing import announce
from generator.github.api import GitHub, GitHubFailed
from generator.github.pulls import Pull, mark
from generator.github.soundness import holding, look_at_pulls, merge
from generator.github.workingcopy import WorkingCopy, on_github
from generator.post.clubkey import club_key
from generator.referee.resolve import Outcome, Request, resolve
from generator.typed.refusal import Refusal, counted


def is_idle(club: Club) -> bool:
    return club.register.key_check is None or club.register.github is None


def referee_run(home: Club, now: datetime) -> Outcome:
    if is_idle(home):
        return Outcome(["This club has no key, or is not set up for GitHub, so there is nothing to do."])
    with disk.locked(home.root):
        club, pulls, outcome = on_github(home, "Referee", partial(_referee, now=now))
    errands: list[Callable[[], str | None]] = [
        lambda: _publish_if_behind(club.github, str(club.main_tip)),
        lambda: f"Made {counted(announce(Club(home.root), club.github, now), 'announcement')}.",
        *(partial(mark, club.github, pull) for pull in pulls),
    ]
    for errand in errands:
        try:
            outcome.lines += filter(None, [errand()])
        except GitHubFailed as failure:
            outcome.problems.append(Refusal(f"{failure.reason}. The next run will try again."))
    return outcome


def _referee(club: WorkingCopy, now: datetime) -> tuple[WorkingCopy, list[Pull], Outcome]:
    if not club.register.sealed:
        club.require_private()
    club_key(club)
    pulls, blind = look_at_pulls(club, now)
    may_accept = club.register.sealed and club.settings.accept_orders
    waiting = [pull for pull in pulls if not (may_accept and not pull.fault and merge(club, pull))]
    outcome = resolve(club, now, Request(blind=blind, discreet=True), None if blind else holding(waiting))
    unsound = sum(bool(pull.fault) for pull in pulls)
    counts = f"{len(pulls) - unsound} sound, {unsound} not, {len(pulls) - len(waiting)} accepted"
    if blind:
        outcome.problems.append(Refusal(f"no turn was looked at: {blind}."))
    else:
        outcome.lines.insert(0, f"Pull requests: {counts}.")
    return club, pulls, outcome


def _publish_if_behind(github: GitHub, commit: str) -> str:
    runs = github.call("GET", f"actions/workflows/publish.yml/runs?head_sha={commit}")["workflow_runs"]
    if any(run["status"] != "completed" or run["conclusion"] == "success" for run in runs):
        return "The site is up to date, or being published."
    github.dispatch("publish.yml")
    return "Started publishing the site."

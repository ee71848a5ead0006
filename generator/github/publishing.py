"""Having GitHub publish the site, and keeping its schedule on only while a race runs."""

from dataclasses import dataclass
from typing import Any

from generator.github.api import GitHub
from generator.github.readiness import Pages
from generator.github.runs import see_log
from generator.refusal import Refusal

TRIES = 3
_DEPLOY_JOB = "Deploy to Pages"


@dataclass(frozen=True)
class Site:
    in_words: str
    is_shown: bool = False
    is_on_its_way: bool = False
    fault: Refusal | None = None


def keep_site_up(github: GitHub, tip: str, pages: Pages, *, try_again: bool = False) -> Site:
    """Start publishing that commit, unless the site shows it, or soon will, or has failed too often."""
    if pages.address is None:
        return Site("The site is not published while Pages is off.")
    runs = github.runs("publish.yml", f"head_sha={tip}")
    if any(run["conclusion"] == "success" and _deployed(github, run) for run in runs):
        return Site("The site is up to date.", is_shown=True)
    if any(run["status"] != "completed" for run in runs):
        return Site("The site is being published.", is_on_its_way=True)
    failed = [run for run in runs if run["conclusion"] != "success"]
    if len(failed) >= TRIES and not try_again:
        reason = f'publishing has failed {TRIES} times. Its log says why. To try once more, tick "Check again".'
        return Site(reason, fault=Refusal(reason, remedy=see_log(github, failed[0])))
    github.dispatch("publish.yml")
    return Site("Started publishing the site.", is_on_its_way=True)


def _deployed(github: GitHub, run: Any) -> bool:
    """A run that found Pages off ends green, and has deployed nothing."""
    jobs = github.call("GET", f"actions/runs/{int(run['id'])}/jobs")["jobs"]
    return not any((job["name"], job["conclusion"]) == (_DEPLOY_JOB, "skipped") for job in jobs)


def switch_schedule(github: GitHub, *, on: bool) -> None:
    """While it is off, only something that a person did can have started this run."""
    schedule = github.find("actions/workflows/schedule.yml")
    if schedule and (schedule["state"] == "active") != on:
        github.call("PUT", f"actions/workflows/schedule.yml/{'enable' if on else 'disable'}")

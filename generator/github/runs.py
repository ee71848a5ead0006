"""Running a workflow on GitHub, and waiting for it to end."""

from collections.abc import Callable
from time import sleep
from typing import Any

from generator.english import quoted
from generator.github.api import GitHub, GitHubFailed
from generator.refusal import Refusal, Remedy

PAUSE_SECONDS = 5
PATIENCE_MINUTES = 25
"""The workflows give a job 20."""
_MISHAPS_IN_A_ROW = 3
_LIKELY_CAUSES = {
    "Install finishpost": "The version that the workflows pin may not be at a public address.",
    "Referee": "GitHub may have the wrong key, which mending the set-up puts right, or a record may be damaged.",
}


def see_log(github: GitHub, run: Any) -> Remedy:
    return Remedy("see log", value=f"{github.repository}/actions/runs/{int(run['id'])}")


def run_to_its_end(github: GitHub, workflow: str, waiting: Callable[[str], None]) -> None:
    """Any run that begins after this one is asked for will do, since a newer run replaces one that waits."""
    name, path = workflow.removesuffix(".yml"), f"actions/workflows/{workflow}/runs"
    last = max((run["id"] for run in github.call("GET", path)["workflow_runs"]), default=0)
    github.dispatch(workflow)
    begun, mishaps = False, 0
    for _ in range(PATIENCE_MINUTES * 60 // PAUSE_SECONDS):
        waiting("GitHub is running it" if begun else "waiting for GitHub to start it")
        sleep(PAUSE_SECONDS)
        try:
            runs, mishaps = [run for run in github.call("GET", path)["workflow_runs"] if run["id"] > last], 0
        except GitHubFailed as failure:
            if failure.remedy or (mishaps := mishaps + 1) == _MISHAPS_IN_A_ROW:
                raise
            continue
        if not runs:
            continue
        run = next((run for run in reversed(runs) if run["conclusion"] != "cancelled"), runs[0])
        if run["conclusion"] == "success":
            return
        if run["status"] == "completed":
            raise Refusal(f"the workflow {name} {_how_it_failed(github, run)}", remedy=see_log(github, run))
        begun = run["status"] == "in_progress"
    raise Refusal(
        f"GitHub has not {'finished' if begun else 'started'} the workflow {name} in {PATIENCE_MINUTES} minutes. "
        "It may be busy: try again later.",
        remedy=Remedy("see log", value=f"{github.repository}/actions/workflows/{workflow}"),
    )


def _how_it_failed(github: GitHub, run: Any) -> str:
    if run["conclusion"] == "cancelled":
        return "was cancelled, or ran out of time."
    for job in github.call("GET", f"actions/runs/{int(run['id'])}/jobs")["jobs"]:
        for step in job.get("steps", ()):
            if step["conclusion"] == "failure":
                return f"failed at {quoted(step['name'])}. {_LIKELY_CAUSES.get(step['name'], '')}".strip()
    return "failed before its first step. GitHub may be keeping this account from running workflows."

"""The clubs that each release left in mid-race, put back where their GM had them."""

import json
import os
import shutil
from contextlib import chdir
from pathlib import Path

from tests.github.hub import Hub
from tests.support import releases
from tests.support.gm import GM
from tests.support.installing import ROOT, git, source_repository

STORED = Path(__file__).parents[1] / "formats"
BY_NAME = ("places", "splits", "members", "orders", "press", "lanes", "points", "qualified", "runners", "farewells")


def stored(release, name):
    return json.loads((STORED / str(release) / name).read_bytes())


def sealed_club(release, folder, clock):
    return GM(shutil.copytree(STORED / str(release) / "sealed", folder / "club"), clock)


def github_club(release, folder, monkeypatch):
    """GitHub as it was: both branches, the settings, the announcements, and the pull requests that were open."""
    hub, known = Hub(folder / "hub", folder / "source", monkeypatch), stored(release, "github/known.json")
    releases.source(release)
    source_repository(folder / "source")
    git(folder / "source", "fetch", "--depth=1", ROOT, f"{releases.COMMITS[release]}:refs/tags/pinned")
    hub.git("init", "--bare", "--initial-branch=main")
    for branch in ("main", "orders"):
        env = os.environ | {"GIT_DIR": str(hub.bare), "GIT_WORK_TREE": ".", "GIT_INDEX_FILE": str(folder / branch)}
        git(STORED / str(release) / "github" / branch, "add", "--all", "--force", env=env)
        commit = hub.git("commit-tree", git(folder, "write-tree", env=env), "-m", f"As release {release} left it")
        hub.git("update-ref", f"refs/heads/{branch}", commit)
    hub.set(**{key: value for key, value in known["github"].items() if key not in ("logged_in", "workflow_state")})
    for pull in known["pulls"]:
        hub.propose(pull["files"], opened=pull["opened"])
    return hub


def at_home(release, gm):
    """Fetch the stored GitHub club onto this GM's computer."""
    gm("github clone gm/club", gm.root)
    gm("key restore", stored(release, "github/known.json")["key"])
    return gm


def on_disk(link, club):
    """A personal link, pointed at the site in that club's folder."""
    return f"{(club / 'site').as_uri()}/order/index.html#{link.partition('#')[2]}"


def under_todays_names(race):
    """Release 1 gave a standby the rows of the turns before they joined, and a sandbox file has one name a lane."""
    if "turns" not in race or "holders" not in race:
        return race
    turns = [
        {"rows": [[race["runners"][told["lanes"][name] - 1] for name in row] for row in turn["rows"]]}
        for turn, told in zip(race["turns"], race["history"], strict=True)
    ]
    return race | {"turns": turns}


def as_far_as(then, now):
    """Today's JSON, less any keys that have been added since. A table by name may gain none."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: now[key] if key in BY_NAME else as_far_as(then[key], now[key]) for key in then}
    if isinstance(then, list) and isinstance(now, list):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def outcome(race):
    """What happened in a race's JSON, less the words that tell it."""
    race = under_todays_names(race)
    facts = ("runners", "npcs", "finished", "places", "turns", "splits", "disqualified")
    history = [{key: turn[key] for key in ("name", "orders", "missed", "press")} for turn in race["history"]]
    return {key: race[key] for key in facts if key in race} | {"history": history}


def facts(race):
    """With what release 2 added to a race's JSON."""
    kept = ("edition", "rulings", "lanes", "pieces", "standing", "by_gm")
    turns = [{key: turn[key] for key in kept} for turn in race["history"]]
    return outcome(race), turns, [race[key] for key in ("title", "abandoned", "deadline", "holders", "statements")]


def play_to_the_finish(release, gm):
    """The sealed club's stored script, which names files in the club's folder."""
    with chdir(gm.root):
        for line in stored(release, "sealed/known.json")["script"]:
            gm(line)

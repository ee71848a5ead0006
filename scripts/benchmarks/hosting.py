"""The GM's wait on GitHub, with a repository on this computer in its place."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scripts.benchmarks.clubs import MEMBERS
from scripts.benchmarks.measure import Trial, seconds, verdict


def order_on_github(top: Path, clubs: dict[int, Path], runs: int) -> Iterator[str]:
    trials: list[Trial] = [
        (["finishpost", "order", "open", MEMBERS[0], "7", "--club", _hosted(top / f"hosted-{size}", clubs[size])], dict)
        for size in (10, 1000)
    ]
    small, large = seconds(trials, runs * 2)
    yield f"  order: {small * 1000:.0f} ms beside 10 races, {large * 1000:.0f} ms beside 1,000"
    yield verdict("1,000 races against 10", large / small, 1.5)


def _hosted(root: Path, club: Path) -> Path:
    shutil.copytree(club, root)
    run = partial(subprocess.run, cwd=root, check=True, capture_output=True, text=True)
    git = ["git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@invalid", "-c", "gc.auto=0"]
    run(["finishpost", "go-sealed"])
    run(["finishpost", "new", "open", "--game", "1500m", *(f"--player={name}" for name in MEMBERS[:3])])
    register = json.loads((root / "games/club.json").read_bytes())
    (root / "games/club.json").write_text(
        json.dumps(register | {"github": {"repository": "gm/club", "takes_orders": True}})
    )
    for line in (
        "init -b main",
        "add --all",
        "commit -m Club",
        f"init --bare {root}.git",
        f"remote add origin {root}.git",
        "gc",
    ):
        run([*git, *line.split()])
    orders = run([*git, "commit-tree", run([*git, "mktree"], input="").stdout.strip(), "-m", "Orders"]).stdout.strip()
    run([*git, "push", "origin", "main", f"{orders}:refs/heads/orders"])
    run(["finishpost", "order", "open", MEMBERS[1], "7"])  # The first command on a computer lays the whole copy out.
    return root

"""Records are compared as the engine's own values, so its classes can grow."""

import json
import os
import shutil
import subprocess
import sys

from tests.support.installing import ROOT

NEW_FIELDS = {
    "sprint_finish/events.py": ("    cards_left: int\n", "    winded: bool = False\n"),
    "hundred_metres/events.py": ("    place: int\n    time: Ticks\n", "    wind: int = 0\n"),
    "sprint_finish/state.py": ("    runners: tuple[RunnerView, ...]\n", "    lap: int = 0\n"),
}
RUN = "from engine.sprint_finish.events import Passed; Passed(1, 1).winded; from generator.cli.main import main; main()"


def test_release_1s_races_still_verify_once_an_event_has_gained_a_field(tmp_path):
    for name in ("engine", "generator", "site_templates"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name, (last_field, new_field) in NEW_FIELDS.items():
        path = tmp_path / "engine" / name
        text = path.read_text(encoding="utf-8")
        assert text.count(last_field) == 1
        path.write_text(text.replace(last_field, last_field + new_field), encoding="utf-8")
    club = ROOT / "tests/formats/1"
    env = os.environ | {"FINISHPOST_KEY": json.loads((club / "known.json").read_bytes())["key"]}
    done = subprocess.run(
        [sys.executable, "-c", RUN, "--club", club, "verify"], cwd=tmp_path, env=env, capture_output=True
    )
    assert (done.returncode, done.stdout.count(b": verified.")) == (0, 3), done.stderr

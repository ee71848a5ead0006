"""What the browser says of a race is read back, sentence by sentence, and held to the race's events."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.gm import GM
from tests.support.programs import program

RACES = 2000
SCRIPTS = ("dom.js", "rules.js", "practice.js", "what-if.js", "trying.js")
FAULTS = {
    "the last turn told backwards": (
        "[...passing(events.slice(0, at)), own, ...passing(events.slice(at))]",
        "[...passing(events), own]",
        "On the last turn",
    ),
    "a lead judged only as each turn ends": (
        ".map((event) => ({ front:",
        ".slice(-1).map((event) => ({ front:",
        "stayed there|gun to line|on the last turn",
    ),
    "a last turn that ends before the dip": ("if (finished) {", "if (false) {", "You (are|moved|dropped)"),
    "the finish given as 40 m": ('before.stage === "pu" ? "At40" : "Finished"', '"At40"', "at 40 m"),
    "hope for a runner boxed on the rail": ("rows.some((row) => row[0] === lane)", "false", "If you still are"),
    "moving last from the rail of a shared lead": ("rows[0].at(-1) === lane", "rows[0].includes(lane)", "move last"),
    "the field's pace under the leader's ruling": (
        'if (rulings.increase_pace === "field") return `Every',
        "return `Every",
        "Every Overtake",
    ),
    "a ruled turn credited to an order": ("if (run.script.turns[turn - 1].ruled)", "if (false)", "order that turn"),
    "an order from one who had no cards": (
        "if (!game.awaited(race).includes(lane)) return does",
        "if (false) does",
        "order",
    ),
    "a standby named for earlier orders": (
        "voice.addressing(rerun.castOf(run, replayed), index + 1)",
        "voice.addressing(run.cast)",
        "What if|now illegal",
    ),
    "a shared lead told as outright": ('alone ? "led" : "ran in the front row"', '"led"', "led from gun to line"),
    "a dead heat that names nobody": ("if (winners.length > 1) opening.push(", "if (false) opening.push(", "not named"),
    "a gain promised where there is none": ("places[lane] < (really", "places[lane] <= (really", "a better place"),
    "a figure from the sheet in a variant": ("hold_line_cost: held, pace_cost", "held = 1, pace_cost", "Strength"),
}


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    """As the site ships them."""
    gm = GM(tmp_path_factory.mktemp("sentences") / "club").init()
    gm("build")
    return "\n".join((gm.root / "site/assets" / name).read_text(encoding="utf-8") for name in SCRIPTS)


def checked(scripts, folder):
    (folder / "site.js").write_text(scripts, encoding="utf-8")
    command = [program("node"), Path(__file__).with_name("check.mjs"), str(RACES), folder / "site.js"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_every_sentence_about_a_random_race_is_true_and_every_kind_of_sentence_is_met(scripts, tmp_path):
    found = checked(scripts, tmp_path)
    assert "fault" not in found, found
    assert found["unmet"] == []


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_that_is_put_back_is_found(scripts, tmp_path, fault):
    right, wrong, sentence = FAULTS[fault]
    assert scripts.count(right) == 1
    found = checked(scripts.replace(right, wrong), tmp_path)
    assert re.match(f"Untrue.*({sentence})", found.get("fault", "")), found

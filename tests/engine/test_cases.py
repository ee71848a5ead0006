"""The acceptance cases, each named for its rule, through the sandbox."""

import json
from pathlib import Path

import pytest
import yaml

from tests.support.gm import FIVE, GM


def cases():
    for file, game in (("sprint-finish", "1500m"), ("hundred-metres", "100m"), ("plans", "1500m"), ("numbers", None)):
        for case in yaml.safe_load((Path(__file__).parent / "cases" / f"{file}.yaml").read_text(encoding="utf-8")):
            yield pytest.param(game, case, id=f"{file} {case['case']}")


@pytest.mark.parametrize(("game", "case"), list(cases()))
def test_rule(game, case, tmp_path):
    gm = GM(tmp_path / "nowhere")
    given = {key: case[key] for key in ("game", "runners", "rulings", "numbers", "tactics", "turns") if key in case}
    file = gm.script({"game": game, "runners": list(FIVE)} | given)
    if "refused" in case:
        said = gm.refused("sandbox", file)
        assert f"turn {case['refused']['turn']}, {case['refused']['runner']}:" in said
        assert "(rule " in said
        return
    result = json.loads(gm("sandbox --json", file))
    found = {
        "rows": lambda: result["turns"][-1]["rows"],
        "places": lambda: result["places"],
        "disqualified": lambda: result["disqualified"],
        "times": lambda: {
            mark: {runner: result["splits"][runner][str(mark)] for runner in times}
            for mark, times in case["times"].items()
        },
    }
    expected = {key: case[key] for key in found if key in case}
    assert expected
    assert {key: found[key]() for key in expected} == expected

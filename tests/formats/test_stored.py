"""What users stored with a release opens, whole, in every later one. Never regenerate these folders."""

import json
import shutil
from pathlib import Path

from tests.support.gm import GM
from tests.support.stored import as_far_as, under_todays_names


def test_format_1(tmp_path, clock):
    gm = GM(shutil.copytree(Path(__file__).with_name("1"), tmp_path / "club"), clock)
    known = json.loads((gm.root / "known.json").read_bytes())
    gm("key restore", known["key"])
    assert gm("verify").count(": verified.") == 3
    for race, report in known["reports"].items():
        today = under_todays_names(gm.data(race))
        assert as_far_as(report, today) == report
    assert gm.link("Ann") == known["link"]
    assert gm.attempt("build").stderr == ""  # It would warn if it took the stored orders for new ones.
    link = known["link"].replace("https://club.example", (gm.root / "site").as_uri())
    assert "The order that counts: Joker as Hold Line." in gm("seal --link", link)
    gm("receive", gm.root / "mail.txt")
    gm.play()
    assert (gm.orders()["Ann"], gm.orders()["Di"]) == ("Joker as Hold Line", "Overtake 1")
    assert gm.data()["history"][-1]["press"] == {"Ann": "Café"}
    gm.play()
    assert gm.orders()["Benjamin"] == "Dip"

"""A meeting under the referee on GitHub."""

import pytest

from tests.github.test_mishaps import referee
from tests.support.meetings import open_meeting

pytestmark = pytest.mark.posix
ONE, TWO = "m-100m-heat-1", "m-100m-heat-2"


def test_the_referee_starts_the_final_once_and_announces_it_only_when_the_heats_are_shown(hosted):
    gm, hub = hosted
    gm("set public_spoilers yes")
    open_meeting(gm, 10)
    gm(f"hold {TWO} 0")
    gm.finish(ONE)
    for turn in ("start", "pu"):
        gm(f"resolve {TWO} --close {turn}")
    gm("order", TWO, gm.data(TWO)["runners"][0], "Relax")
    gm(f"deadline {TWO} 1 January 2020")
    stale = hub.checkout()
    referee(hub)
    assert hub.referee(stale).exit_code == 0
    assert [path for path in hub.paths() if path.endswith("00.json") and "final" in path] == [
        "games/m-100m-final/turns/00.json"
    ]

    def announced():
        hub.site_is_shown()
        referee(hub)
        return "Race: m-100m-final" in [issue["title"] for issue in hub.state["issues"]]

    assert not announced()
    gm(f"release {TWO}")
    assert announced()
    assert "Meeting m:" in gm("verify")

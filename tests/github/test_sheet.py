"""The sheet, in a sealed club on GitHub."""

from tests.support.desk import sit_down
from tests.support.letters import sealed_code, sheet, take


def test_a_sealed_order_that_is_taken_back_on_the_sheet_is_gone_from_github_too(hosted):
    gm, hub = hosted
    code = sealed_code(gm, "Ann", "r", 5)
    gm("receive", stdin=f"From: Ann\n\n{code}\n\nHang on, no.")
    for name in ("Ben", "Cy"):
        gm("order r", name, 7)
    sit_down(gm.root).open("/github/accept").send()
    assert (gm.turns(), "Missing: Ann" in gm("status")) == (0, False)
    take(sheet(gm), ("picks", []))
    hub.referee()
    assert (hub.turns(), "Missing: Ann" in gm("status")) == (0, True)

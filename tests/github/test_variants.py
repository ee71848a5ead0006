"""Variants in a club on GitHub: what the GM does to their files in their own folder reaches it."""

import pytest

from tests.github.test_gms_folder import on_github
from tests.support.installing import git
from tests.support.variants import SMALL_HANDS, keep

pytestmark = pytest.mark.posix
FILE = "games/_variants/small.yaml"


def test_one_that_is_added_edited_or_deleted_here_is_so_there(hosted):
    gm, hub = hosted
    file = keep(gm, "small", SMALL_HANDS)
    gm.new("first", "--variant small")
    gm.edit(FILE, "most_cards: 5", "most_cards: 4")
    gm.new("second", "--variant small")
    assert "most_cards: 4" in hub.git("show", f"main:{FILE}")
    file.unlink()
    gm("pause r")
    assert (FILE in hub.paths(), file.exists(), git(gm.root, "status", "--porcelain")) == (False, False, "")
    assert [gm.data(race)["numbers"]["most_cards"] for race in ("first", "second")] == [5, 4]


@pytest.mark.parametrize("here", ["edited", "deleted"])
def test_one_that_was_changed_in_both_places_becomes_githubs_and_no_edit_is_lost(hosted, here):
    gm, hub = hosted
    file = keep(gm, "small", SMALL_HANDS)
    gm("pause r")
    on_github(hub, {FILE: SMALL_HANDS.replace("most_cards: 5", "most_cards: 3")})
    if here == "edited":
        gm.edit(FILE, "most_cards: 5", "most_cards: 4")
    else:
        file.unlink()
    assert "both here and on GitHub" in " ".join(gm.refused("resume r").split())
    kept = ["most_cards: 4" in copy.read_text(encoding="utf-8") for copy in file.parent.glob("small.mine-*")]
    assert kept == [True] * (here == "edited")
    gm.new("next", "--variant small")
    assert gm.data("next")["numbers"]["most_cards"] == 3

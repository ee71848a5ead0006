"""No race comes off the web unasked, and what is held back comes off whatever is lost."""

import shutil

import pytest

from generator.hosts.filelist import NAME
from tests.hosts.test_desk import ended
from tests.hosts.test_publishing import built, live
from tests.support.desk import sit_down
from tests.support.gm import FIVE, GM
from tests.support.meetings import open_meeting, run_heats
from tests.support.site import stray_copy

pytestmark = pytest.mark.posix
NEW_RACE = f"new dash --game 100m --player {' --player '.join(FIVE)}"


def pages(space, race):
    return {name: data for name, data in space.files().items() if name.startswith(f"races/{race}/")}


def older_copy(gm, since):
    older = GM(shutil.copytree(gm.root, gm.root.with_name("older")), gm.clock)
    gm(since)
    gm("publish")
    return older


@pytest.mark.parametrize("since", [NEW_RACE, "meeting new cup --event 100m", "resolve r --close 2", "hold r 0"])
def test_an_older_copy_of_the_club_changes_nothing_until_the_gm_agrees(neocities, publishing, since):
    older, before = older_copy(publishing(neocities), since), neocities.files()
    assert "--take-off" in older.refused("publish --take-over --all")
    assert neocities.files() == before
    older("publish --take-off")
    older("publish")
    assert live(neocities) == built(older)


@pytest.mark.parametrize("list_lost", [False, True])
def test_the_desk_asks_about_an_older_copy(space, publishing, list_lost):
    older = older_copy(publishing(space), NEW_RACE)
    if list_lost:
        (space.site / NAME).unlink()
    tab = ended(sit_down(older.root).open("/publish").press("Publish"))
    assert ("more of dash" in tab, bool(pages(space, "dash"))) == (True, True)
    tab = tab.press("Replace them") if list_lost else tab.press("Take those pages off").press("Take them off")
    assert ("is published" in ended(tab), pages(space, "dash")) == (True, {})


@pytest.mark.parametrize("mishap", ["damaged", "missing"])
def test_a_race_that_cannot_be_read_stays_up_while_another_is_held_back(neocities, publishing, mishap):
    gm = publishing(neocities)
    gm(NEW_RACE)
    gm("publish")
    before = pages(neocities, "dash")
    gm("hold r 0")
    shutil.rmtree(gm.root / "site")
    stray_copy(gm, "dash") if mishap == "damaged" else shutil.rmtree(gm.root / "games/dash")
    for _ in range(2):
        assert "--take-off" in gm.refused("publish")
        assert live(neocities) == built(gm) | before
    assert b"cagey" not in b"".join(neocities.files().values())
    if mishap == "missing":
        gm("forget dash")
    gm.attempt("publish" if mishap == "missing" else "publish --take-off")
    assert pages(neocities, "dash") == {}


def test_a_race_that_is_held_and_then_damaged_comes_off(neocities, publishing):
    gm = publishing(neocities)
    gm("publish")
    gm("hold r 0")
    stray_copy(gm, "r")
    gm.refused("publish")
    assert pages(neocities, "r") == {}


def test_a_final_stays_up_when_a_heat_is_damaged_and_comes_off_when_one_is_held(neocities, publishing):
    gm = publishing(neocities)
    open_meeting(gm, entrants=9)
    run_heats(gm)
    gm("publish")
    stray = stray_copy(gm, "m-100m-heat-2")
    gm.refused("publish")
    assert pages(neocities, "m-100m-final")
    assert "meetings/m/index.html" in neocities.files()
    stray.unlink()
    gm("hold m-100m-heat-1 1")
    stray_copy(gm, "m-100m-heat-2")
    gm.refused("publish")
    assert (pages(neocities, "m-100m-final"), live(neocities)) == ({}, built(gm))


def test_a_meeting_that_cannot_be_read_stays_up_until_the_gm_agrees(neocities, publishing):
    gm = publishing(neocities)
    gm("meeting new cup --event 100m")
    gm("publish")
    (gm.root / "games/_meetings/cup.json").write_text("{")
    for _ in range(2):
        assert "--take-off" in gm.refused("publish")
        assert "meetings/cup/meeting.json" in neocities.files()
    gm.attempt("publish --take-off")
    assert live(neocities) == built(gm)


def test_with_the_hosts_list_lost_what_is_held_or_gone_still_comes_off(space, publishing):
    gm = publishing(space)
    gm("meeting new gone --event 800m")
    gm("member Quentin")
    gm.finish()
    gm("publish")
    space.by_hand(own := {"races/1998/index.html": b"Mine", "members/committee/index.html": b"Mine"})
    (space.site / NAME).unlink()
    (gm.root / "games/_meetings/gone.json").unlink()
    gm("forget gone")
    gm.edit("games/club.yaml", "  quentin: Quentin\n", "")
    gm("hold r 0")
    gm("publish --take-over")
    assert live(space) == built(gm) | own

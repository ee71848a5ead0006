"""A sealed zine club with a web host, which release 3 left in mid-meeting and with its sheet half read.

`known.json` has what release 3 made of it, and `host.zip` what it had put on the host.
"""

import json
from datetime import datetime
from zipfile import ZipFile

import pytest

from generator.hosts.account import PASSWORD_VARIABLE
from tests.hosts.conftest import _authority, certificate, neocities  # noqa: F401
from tests.hosts.servers import SECRET
from tests.support.letters import sheet, tray
from tests.support.meetings import meeting_data
from tests.support.stored import STORED, as_far_as, facts, on_disk, play_to_the_finish, sealed_club, stored

KNOWN = stored(3, "sealed/known.json")


@pytest.fixture
def gm(tmp_path, clock):
    clock.now = datetime.fromisoformat(KNOWN["now"])
    return sealed_club(3, tmp_path, clock)


def assert_as_in_release_3(gm, when):
    for race, then in KNOWN[when].items():
        assert facts(gm.data(race)) == facts(then), race
    then = KNOWN[f"meetings {when}"]["cup"]
    assert as_far_as(then, meeting_data(gm, "cup")) == then


def turns_shown(site):
    return {path.parent.name: len(json.loads(path.read_bytes())["history"]) for path in site.glob("races/*/race.json")}


def test_it_opens_as_it_was_left(gm):
    gm("verify")
    gm("resolve")
    assert_as_in_release_3(gm, "before")
    assert gm("key show").strip() == KNOWN["key"]
    assert {member: gm.link(member) for member in KNOWN["links"]} == KNOWN["links"]


def test_its_races_its_meeting_and_the_consolation_race_finish_as_they_did_in_release_3(gm):
    play_to_the_finish(3, gm)
    assert_as_in_release_3(gm, "after")
    assert all(race["finished"] for race in KNOWN["after"].values())
    assert "cup-100m-plate" in gm.page("meetings/cup/index.html")
    gm("verify")
    (gm.root / ".finishpost-key").unlink()
    gm("verify")


def test_the_alias_keeps_the_address_off_the_site_and_the_old_id_still_orders(gm):
    gm("build")
    assert "races/half/" in (gm.root / "site/members/nora-quill/index.html").read_text(encoding="utf-8")
    assert [name for name, data in gm.files("site").items() if "nora-club" in name or b"nora-club" in data] == []
    gm.refused("seal cup-800m-final Pass --link", on_disk(KNOWN["revoked"], gm.root))
    sealed = gm("seal mile Hold Line --link", on_disk(KNOWN["links"]["Nora Quill"], gm.root))
    gm.post("nora.yaml", sealed, "mile")
    gm("close mile=3 --anyway")
    assert gm.orders("mile")["Nora Quill"] == "Hold Line"


def test_each_stored_bulletin_is_made_again_with_its_own_turns_and_the_next_repeats_nothing(gm):
    first, second, following = gm("bulletin --again 1"), gm("bulletin --again 2"), gm("bulletin")
    each = {"A happy new year to all.": first, "New Year Half": first, "A cagey first lap.": second}
    for words, bulletin in each.items():
        assert [one for one in (first, second, following) if words in one] == [bulletin], words
    assert ("41" in first.partition("New Year Half")[0], "42" in second[:200]) == (True, True)


def test_the_sheet_has_every_message_and_still_covers_the_race_that_the_gm_runs_in(gm):
    def held(messages):
        orders = ("race", "turn", "runner", "order")
        return {
            one["id"]: (one["sender"], one["text"], [[said[key] for key in orders] for said in one["suggestions"]])
            for one in messages
        }

    assert held(tray(gm)) == held(KNOWN["tray"])
    assert "gus@club.example" in gm("tray --find 'last issue'")
    assert "800 m final: Overtake 1 please" not in sheet(gm)


def test_publishing_goes_on_from_what_release_3_put_on_the_host(gm, neocities):  # noqa: F811
    with ZipFile(STORED / "3/host.zip") as left:
        neocities.by_hand({name: left.read(name) for name in left.namelist()} | {"mine.html": b"The GM's own."})
    gm("set address", neocities.address)
    gm("publish", env={PASSWORD_VARIABLE: SECRET})
    assert turns_shown(neocities.site) == KNOWN["shown"]

    play_to_the_finish(3, gm)
    gm("publish", env={PASSWORD_VARIABLE: SECRET})
    assert turns_shown(neocities.site) == {race: len(then["history"]) for race, then in KNOWN["after"].items()}
    built = {name.removeprefix("site/") for name in gm.files("site")}
    assert neocities.files().keys() - built == {"mine.html", "finishpost-files.json", "not_found.html"}

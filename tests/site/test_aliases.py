"""A club that has an e-mail address inside a member's name and id, as earlier versions allowed."""

import json

import pytest
from playwright.sync_api import expect

from generator.club import clubfile
from tests.support.browser import choose, downloaded, served
from tests.support.desk import sit_down
from tests.support.site import cold_site

NAME, ID = "Nora Quill nora@post.example", "nora-quill-nora-post-example"


def with_nora(gm, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(clubfile, "read_name", clubfile.read_stored_name)
        gm.new("old", players=[NAME, "Ben", "Cy"])
    gm("press old Hello --from", NAME)
    gm.finish("old")
    gm("meeting new m --event 800m")
    gm("meeting enter m Ben Cy", NAME)
    gm("meeting start m")
    gm("waiting standby", NAME)
    gm.new(players=[NAME, "Ben", "Cy"])
    gm("build")
    return gm


def showing_it(gm):
    gm("build")
    files = gm.files("site")
    return [name for name, data in files.items() if b"post.example" in data or ID in f"{name} {data}"]


def test_the_gm_is_told_and_a_rename_takes_it_off_the_whole_site(gm, monkeypatch):
    with_nora(gm, monkeypatch)
    assert len(showing_it(gm)) > 9
    assert "shows an e-mail address" in gm("status")
    done = sit_down(gm.root).press("Rename them").send(name="Nora Quill")
    assert ("git's history" in done, showing_it(gm), "shows an e-mail address" in gm("status")) == (True, [], False)
    assert "members/nora-quill/index.html" in gm.page("members/index.html")
    assert "races/old/" in gm.page("members/nora-quill/index.html")
    gm.play(**{"Nora Quill": 4})
    gm("verify")
    gm("member 'Nora-Quill' --enrol Nora-Quill")
    assert (showing_it(gm), "members/nora-quill-2/" in gm.page("members/index.html")) == ([], True)
    assert gm.files("site") == cold_site(gm)


def test_an_id_that_kept_the_address_after_an_earlier_rename_is_pointed_out_too(gm, monkeypatch):
    with_nora(gm, monkeypatch).edit("games/club.yaml", NAME, "Nora")
    sit_down(gm.root).press("Rename them").send()
    assert showing_it(gm) == []


@pytest.mark.parametrize("by_release_3", [False, True])
def test_the_register_keeps_no_address_and_an_order_in_the_old_name_still_counts(gm, monkeypatch, by_release_3):
    with_nora(gm, monkeypatch).post("nora.yaml", turn=1, runner=NAME, order=4)
    gm("rename", NAME, "Nora Quill")
    register = gm.root / "games/club.json"
    if by_release_3:
        kept = json.loads(register.read_text())
        kept["renames"][0]["was"] = NAME
        register.write_text(json.dumps(kept))
    gm.play()
    assert "nora@" not in register.read_text()
    assert "[address" not in gm.page("members/nora-quill/index.html")
    gm.finish()
    assert gm.data()["history"][0]["orders"]["Nora Quill"] == "4"


def test_names_that_only_look_like_addresses_get_no_alias(gm):
    gm.new(players=["Ann Organ", "Ben Net", "Cy"])
    gm("rename Cy Cyril")
    assert json.loads((gm.root / "games/club.json").read_text()).get("aliases") is None
    assert "shows an e-mail address" not in gm("status")


@pytest.mark.browser
def test_the_old_personal_link_still_orders(sealed_gm, monkeypatch, open_page):
    gm = with_nora(sealed_gm, monkeypatch)
    link = gm.link(NAME)
    gm("rename", NAME, "Nora Quill")
    assert showing_it(gm) == []
    with served(gm.root / "site") as address:
        link = link.replace("https://club.example/", address)
        gm.post("a.yaml", gm("seal m-800m-final 3 --link", link), folder="m-800m-final")
        page = open_page(link)
        expect(page.locator("#whose")).to_contain_text("Nora Quill's")
        gm.post("b.yaml", downloaded(choose(page, "r", ["Dip"])).read_bytes())
    for race, order in (("m-800m-final", "3"), ("r", "[Dip]")):
        gm.play(race)
        gm.finish(race)
        assert gm.data(race)["history"][0]["orders"]["Nora Quill"] == order

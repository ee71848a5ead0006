"""Neocities' own quirks, against the mock."""

import threading
from types import SimpleNamespace

import pytest
import trustme
from werkzeug import Response

from generator.hosts import neocities as client
from generator.hosts import network
from generator.hosts.filelist import NAME
from generator.operations.publishing import upload_site
from tests.hosts.servers import SECRET, hang_up, https


def test_a_new_sites_own_pages_are_asked_about_and_its_missing_page_becomes_ours(neocities, publishing):
    neocities.as_new()
    gm = publishing(neocities)
    assert "index.html and not_found.html" in gm.refused("publish")
    gm("publish --take-over")
    files = neocities.files()
    assert (files["not_found.html"], files["style.css"]) == (files["404.html"], b"Welcome!")


def test_a_site_with_no_domain_of_its_own_is_found_by_its_name(neocities):
    neocities.domain = None
    with client.connected(f" {SECRET}\n") as host:
        assert host.address == neocities.api_address.replace("//", "//fenharriers.") + "/"


def test_more_files_than_go_in_one_request(neocities):
    files = {f"pages/{number}.html": b"%d" % number for number in range(130)}
    with client.connected(SECRET) as host:
        host.put(files, lambda _: None)
        assert neocities.files() == files
        host.delete([*files, "pages/never-there.html"])
    assert list(neocities.site.iterdir()) == []


def test_success_is_not_believed_of_a_file_that_was_not_kept(neocities, publishing):
    gm = publishing(neocities)
    neocities.loses = {"races/r/index.html": 3}
    assert "races/r/index.html" in gm.refused("publish")
    assert "is published" in gm("publish")
    assert b"cagey" in neocities.files()["races/r/index.html"]


def test_a_calendar_that_it_does_not_take_stops_nothing_else(neocities, publishing):
    neocities.takes_any_text = False
    result = publishing(neocities).attempt("publish")
    assert (result.exit_code, "is published" in result.stdout, "deadlines.ics" in result.stderr) == (0, True, True)
    assert b"deadlines.ics" not in neocities.files()[NAME]


def test_a_page_that_was_changed_at_neocities_is_put_back(neocities, publishing):
    gm = publishing(neocities)
    gm("publish")
    before = neocities.files()
    neocities.by_hand({"races/r/index.html": b"Edited"})
    gm("publish")
    assert neocities.files() == before


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("confirmed", False, "confirm your e-mail"),
        ("most_bytes", 50_000, "is full"),
        ("most_files", 10, "is full"),
        ("name", "another", "for the site another"),
        ("mishap", lambda *_: Response("Internal Server Error", 500), "HTTP 500"),
        ("mishap", lambda *_: Response("<html>Just a moment", 200), "not working"),
        ("mishap", lambda request, carry_out: hang_up(request) if request.files else carry_out(), "cut off"),
    ],
)
def test_each_failure_has_its_cause_and_publishing_finishes_once_it_is_mended(
    neocities, publishing, setting, value, cause
):
    gm, sound = publishing(neocities), getattr(neocities, setting)
    setattr(neocities, setting, value)
    result = gm.attempt("publish")
    assert (result.exit_code, cause in result.stderr, result.stdout) == (1, True, "")
    setattr(neocities, setting, sound)
    assert "is published" in gm("publish")


def test_a_folder_in_a_pages_place_is_left_alone(neocities, publishing):
    neocities.by_hand({"feed.xml/mine.txt": b"Mine"})
    assert "folder on Neocities is in the way" in publishing(neocities).refused("publish --take-over")
    assert neocities.files()["feed.xml/mine.txt"] == b"Mine"


def test_a_stall_is_given_up_on(neocities, gm, monkeypatch):
    monkeypatch.setattr(network, "STALL_SECONDS", 0.3)
    ended = threading.Event()
    neocities.mishap = lambda _, carry_out: ended.wait() and carry_out()
    assert "stalled" in gm.refused(neocities.command, stdin=SECRET)
    ended.set()


def test_the_key_goes_neither_in_the_clear_nor_past_a_bad_certificate(neocities, gm):
    with https(neocities.api, trustme.CA().issue_cert("127.0.0.1")) as server:
        for scheme, cause in (("https", "certificate"), ("http", "not an https")):
            env = {client.ADDRESS_VARIABLE: f"{scheme}://{server}"}
            assert cause in gm.refused(neocities.command, stdin=SECRET, env=env)
    assert neocities.requests == 0


def test_a_second_update_waits_out_the_minute(neocities, publishing, monkeypatch):
    gm, slept = publishing(neocities), []
    monkeypatch.setattr(upload_site, "time", SimpleNamespace(time=lambda: 1000 + sum(slept), sleep=slept.append))
    monkeypatch.setattr(upload_site, "NEOCITIES_REST_SECONDS", 60)
    gm("publish")
    assert sum(slept) == 0
    gm.play()
    gm("publish")
    assert sum(slept) == 60


def test_a_plan_that_refuses_our_scripts_fails_its_trial_and_nothing_is_left_there(neocities, gm):
    neocities.takes_scripts = False
    assert "does not take" in gm.refused(neocities.command, stdin=SECRET)
    assert list(neocities.site.iterdir()) == []

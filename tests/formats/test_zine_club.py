"""A sealed zine club that release 2 left in mid-meeting. `known.json` has what release 2 made of it."""

import json
import re
import time
from datetime import UTC, datetime

import pytest

from tests.support.meetings import meeting_data
from tests.support.saving import saved_mail
from tests.support.servers import PASSWORD, dovecot
from tests.support.stored import as_far_as, facts, on_disk, play_to_the_finish, sealed_club, stored

KNOWN = stored(2, "sealed/known.json")
FINAL = "cup-100m-final"  # It has not begun, so its lanes are drawn afresh.


@pytest.fixture
def gm(tmp_path, clock):
    return sealed_club(2, tmp_path, clock)


def assert_as_in_release_2(gm, when):
    for race, then in KNOWN[when].items():
        if race != FINAL:
            assert facts(gm.data(race)) == facts(then), race
    for meeting, then in KNOWN[f"meetings {when}"].items():
        assert as_far_as(then, meeting_data(gm, meeting)) == then


def shown(gm):
    gm("build")
    files = gm.root.glob("site/races/*/race.json")
    return {path.parent.name: len(json.loads(path.read_bytes())["history"]) for path in files}


def tray(gm):
    return json.loads(gm("tray --json"))


def test_it_opens_as_it_was_left(gm):
    gm("verify")
    gm("resolve")
    assert_as_in_release_2(gm, "before")
    assert gm("key show").strip() == KNOWN["key"]
    assert {member: gm.link(member) for member in KNOWN["links"]} == KNOWN["links"]
    for member, addresses in KNOWN["addresses"].items():
        assert re.findall(r"[\w.]+@club\.example", gm("member", member)) == addresses
    assert re.findall(r"Gus|Hal|Flo", gm("waiting 1500m") + gm("waiting standby")) == ["Gus", "Hal", "Flo"]


def test_its_races_and_its_meeting_finish_as_they_did_in_release_2(gm):
    play_to_the_finish(2, gm)
    assert_as_in_release_2(gm, "after")
    then, now = KNOWN["after"][FINAL], gm.data(FINAL)
    assert (now["places"], now["splits"]) == (then["places"], then["splits"])
    assert shown(gm) == {race: len(then["history"]) for race, then in KNOWN["after"].items()}
    gm("verify")
    (gm.root / ".finishpost-key").unlink()
    gm("verify")


def test_the_site_waits_for_the_next_bulletin_which_repeats_nothing(gm):
    assert shown(gm) == KNOWN["shown"]
    last, following = gm("bulletin --last"), gm("bulletin --issued")
    assert ("Fen Cup: 100 m heat 1" in last, "Boxing Day Dash" in last + following) == (True, False)
    assert shown(gm) == KNOWN["shown"] | {"cup-800m-final": 2}


def test_the_recovery_code_brings_back_the_key_and_every_shelf_of_the_in_tray(gm):
    (gm.root / ".finishpost-key").unlink()
    gm.refused("verify mile")
    gm("key restore", KNOWN["key"])
    for then, now in zip(KNOWN["tray"], tray(gm), strict=True):
        assert as_far_as(then, now) == then | {"join": now["join"]}  # The wishes are sentences.
        assert len(now["join"]) == len(then["join"])
    assert "Happy new year!" in gm("tray --find 'new year'")


def test_each_personal_link_still_seals_an_order_that_counts_and_a_revoked_one_does_not(gm):
    gm("build")
    gm.refused("seal mile Pass --link", on_disk(KNOWN["revoked"], gm.root))
    gm("mailbox --off")
    gm("new all --game 100m --npc 0", *(f"--player={member}" for member in list(KNOWN["links"])[:5]))
    gm("new rest --game 100m --npc 0", *(f"--player={member}" for member in list(KNOWN["links"])[5:]))
    gm("tray dismiss", *(message["id"] for message in KNOWN["tray"]))
    gm("bulletin --issued")
    gm("build")
    for race in ("all", "rest"):
        members = gm.data(race)["runners"]
        for number, member in enumerate(members):
            gm.post(f"{number}.yaml", gm(f"seal {race} 4 --link", on_disk(KNOWN["links"][member], gm.root)), race)
        gm(f"close {race}=1")
        assert gm.orders(race) == dict.fromkeys(members, "4")


def test_a_note_that_release_2_sealed_tells_its_player_what_is_on_file(gm):
    gm("build")
    said = gm("seal --link", on_disk(KNOWN["links"]["Ann"], gm.root))
    assert re.search(r"counts: Overtake 2\b.*\n.*turn 8: Dip", said)  # The first is what her plan comes to.


@pytest.mark.posix
def test_fetching_goes_on_from_where_it_stopped(gm, monkeypatch):
    box = json.loads((gm.root / ".finishpost-tray/mailbox.json").read_bytes())
    age = (time.time() - datetime(2027, 1, 2, tzinfo=UTC).timestamp()) / 86400
    with dovecot() as imap:
        gm.edit(".finishpost-tray/mailbox.json", str(box["imap"][1]), str(imap.port))
        for path in sorted(gm.root.glob("fetched/*.eml")):
            # Were these fetched again, they would not be known for repeats.
            imap.deliver("gm", saved_mail(f"In the place of {path.name}"), age)
        imap.deliver("gm", saved_mail("Is it snowing?", sender="Gus", date="Mon, 4 Jan 2027 09:00:00 +0000"), age)
        (imap.top / "mail/gm/dovecot-uidlist").write_text(f"3 V{box['validity']} N1\n")
        (imap.top / "mail/gm/dovecot-uidlist").chmod(0o666)
        monkeypatch.setenv("SSL_CERT_FILE", str(imap.top / "authority.pem"))
        gm.refused("fetch", env={"FINISHPOST_MAIL_PASSWORD": PASSWORD})
    had = [message["id"] for message in KNOWN["tray"]]
    assert [message["text"].strip() for message in tray(gm) if message["id"] not in had] == ["Is it snowing?"]

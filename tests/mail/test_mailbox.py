"""Fetching and sending, against real servers."""

import json
import time
from email.utils import formatdate
from pathlib import Path

import pytest
from imapclient import IMAPClient

from generator.mail import fetching, mailbox
from tests.support.desk import sit_down
from tests.support.letters import sealed_code
from tests.support.saving import saved_mail
from tests.support.servers import PASSWORD, smtp_server

pytestmark = pytest.mark.posix


def mail(sender, words, ago=0):
    return saved_mail(words, sender=sender, date=formatdate(time.time() - ago))


def typed(name, order=7, race="r"):
    return f"race: {race}\nturn: 1\nrunner: {name}\norder: {order}\n"


@pytest.fixture
def gm(post):
    post.gm.new(options="--ruling hands=open")
    for name in ("Ann", "Ben", "Cy"):
        post.gm(f"member {name} --email {name.lower()}@club.example")
    return post.gm


def states(gm):
    return [one["state"] for one in json.loads(gm("tray --json"))]


def test_fetching_alters_nothing_takes_nothing_twice_and_leaves_old_mail_on_the_server(gm, post, imap, monkeypatch):
    for number in range(300):
        post.deliver(mail("Ben", f"An old letter {number}"), 30)
    post.deliver(mail("Ann", typed("Ann")))
    post.deliver(mail("Spam", "Buy my soap"))
    asked, fetch = [], IMAPClient.fetch
    monkeypatch.setattr(IMAPClient, "fetch", lambda *given: asked.append(given[1]) or fetch(*given))
    assert "Fetched 2 new" in gm("fetch")
    assert len(asked) == 4
    assert "Fetched 0 new" in gm("fetch")
    assert (len(asked), set(imap.flags(post.user)), states(gm)) == (4, {""}, ["unread"])
    assert "In: Ann" in gm("status")
    assert "soap" in gm("tray --find soap")


def test_an_order_from_an_address_that_is_not_its_runners_waits_until_the_gm_matches_it(gm, post):
    post.deliver(mail("Annie", typed("Ann", 5), ago=60))
    gm.refused("fetch")
    (waiting,) = json.loads(gm("tray --json"))
    gm("tray accept", waiting["id"], "--from", "Ann")
    post.deliver(mail("Annie", typed("Ann", 6)))
    assert "counts: 6 cards" in gm("fetch")
    gm("notes Ann --send")
    assert [to for to, _ in post.smtp.received] == [["ann@club.example"]]


def test_a_turn_closes_only_after_a_fetch_and_not_while_a_message_waits(gm, post):
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    post.deliver(mail("Ann", "Make mine 4 cards"))
    gm("resolve")
    gm.refused("close r=1")
    gm.refused("fetch")
    gm("resolve")
    gm.refused("close r=1")
    assert gm.turns() == 0
    gm("tray dismiss", json.loads(gm("tray --json"))[0]["id"])
    gm("resolve")
    assert gm.turns() == 1


def test_a_message_that_is_too_large_is_not_downloaded_and_waits_by_its_headers(gm, post, monkeypatch):
    monkeypatch.setattr(fetching, "SIZE_LIMIT", 1000)
    post.deliver(mail("Ann", typed("Ann") + "la " * 1000))
    assert "25 MB" in gm.refused("fetch")
    assert states(gm) == ["waiting"]


def test_a_bounce_and_strangers_mail_are_shown_but_hold_no_turn_and_change_no_exit_code(gm, post):
    gm("member Nora --email nora@post.example")
    post.deliver((Path(__file__).with_name("messages") / "bounce.eml").read_bytes())
    post.deliver(b"From: Shop <news@shop.example>\nSubject: Sale\n" + b"Content-Type: message/rfc822\n\n" * 50)
    post.deliver(mail("Zoe", "Is there room for one more?"))
    post.deliver(mail("Ann", typed("Ann")))
    said = gm("fetch")
    assert ("nora@post.example" in said, "too deeply" in said, states(gm)) == (True, True, ["waiting", "unread"])
    assert "Nora" in sit_down(gm.root)
    gm("close r=1")


def test_from_the_spam_folder_only_a_sealed_order_counts_and_the_sheet_sends_its_receipt(gm, post):
    gm("set address https://club.example/")
    gm("go-sealed")
    post.deliver(mail("Ann", sealed_code(gm, "Ann", "r", 5)), spam=True)
    post.deliver(mail("Ben", typed("Ben")), spam=True)
    gm.refused("fetch")
    assert (states(gm), "In: Ann\n" in gm("status")) == (["waiting"], True)
    sit_down(gm.root).open("/tray?show=1").send()
    assert (states(gm), [to for to, _ in post.smtp.received]) == (["waiting"], [["ann@club.example"]])


def test_a_dropped_connection_loses_nothing_and_repeats_nothing(gm, post, monkeypatch):
    for name in ("Ann", "Ben", "Cy"):
        post.deliver(mail(name, typed(name)))
    calls, fetch = [], IMAPClient.fetch

    def dropping(client, *given):
        calls.append(given)
        if len(calls) == 4:
            client.socket().shutdown(2)
        return fetch(client, *given)

    monkeypatch.setattr(IMAPClient, "fetch", dropping)
    assert "connection to 127.0.0.1 failed" in gm.refused("fetch")
    assert "In: Ann\n" in gm("status")
    assert "Fetched 2 new" in gm("fetch")
    assert len(gm.files("orders")) == 3


def test_a_wrong_password_or_certificate_is_named_and_changes_nothing(gm, post, monkeypatch):
    before = gm.written()
    assert "did not accept the user name and password" in gm.refused(post.line, stdin="wrong\n")
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "certificate" in gm.refused("fetch")
    assert "certificate" in gm.refused("notes --send")
    assert gm.written() == before
    assert not any(PASSWORD.encode() in data for data in gm.files().values())


def test_servers_that_start_in_the_clear_are_switched_to_tls(gm, post, imap, monkeypatch):
    with smtp_server(imap.certificate, starttls=True) as smtp:
        monkeypatch.setattr(mailbox, "STARTTLS_PORTS", {smtp.port, imap.plain})
        monkeypatch.setenv("FINISHPOST_MAIL_PASSWORD", PASSWORD)
        gm(f"mailbox gm@club.example --user {post.user} --imap 127.0.0.1:{imap.plain} --smtp 127.0.0.1:{smtp.port}")
        gm("notes --send")
        assert len(smtp.received) == 3


def test_the_gm_is_told_which_notes_went_and_sending_again_sends_only_the_rest(gm, post):
    post.smtp.refuses, post.smtp.drops_after = {"ann@club.example"}, 1
    said = gm.attempt("notes --send")
    assert said.exit_code == 1
    assert "Sent to Ben." in said.stdout
    assert "Not sent to Ann and Cy" in said.stdout
    post.smtp.refuses, post.smtp.drops_after = set(), None
    gm("notes --send")
    assert [to for (to,), _ in post.smtp.received] == ["ben@club.example", "ann@club.example", "cy@club.example"]


def test_a_name_cannot_add_a_header(gm, post):
    gm("rename Ann", "=?utf-8?q?=0ABcc=3A_x=40evil.example?=")
    gm("set name", '"A", <b@evil.example> =?utf-8?q?=0AX-Evil=3A_1?=')
    gm("notes ann --send")
    ((to, note),) = post.smtp.received
    assert (to, note["Bcc"], note["X-Evil"]) == (["ann@club.example"], None, None)
    assert [one.addr_spec for name in ("From", "To") for one in note[name].addresses] == ["gm@club.example", *to]


@pytest.mark.parametrize("kind", ["news", "reminder", "receipt", "welcome"])
def test_a_plain_reply_to_any_note_is_understood(gm, post, kind):
    gm.play()
    gm("notes Ann --send --kind", kind)
    note = post.smtp.received[0][1].get_content().replace("\r", "")
    post.deliver(mail("Ann", "Hold the line, please.\n\nOn Monday the GM wrote:\n> " + note.replace("\n", "\n> ")))
    gm.refused("fetch")
    (waiting,) = json.loads(gm("tray --json"))
    assert waiting["suggestions"] == [{"race": "r", "turn": "2", "runner": "Ann", "order": "Hold Line", "chosen": True}]

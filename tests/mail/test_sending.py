"""The GM's own words, replies, drafts and bounces."""

import errno
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from generator.cli import common
from generator.club import disk
from generator.club.club import Club
from generator.mail.message import read_mail
from generator.mail.tray import Kept
from generator.operations.mail.bounces import note_bounces
from generator.operations.mail.replies import reply
from generator.operations.mail.write_to_players import send_receipts
from generator.operations.perform import change
from generator.operations.turns.enter_order import enter_order
from generator.outcomes.messages import Draft
from tests.support.desk import served_desk, sit_down

BOUNCE = (Path(__file__).with_name("messages") / "bounce.eml").read_bytes().replace(b"nora@post", b"ann@club")
ID = f"<{'long' * 25}@work.example>"
ASKING = f"From: Ann <ann@work.example>\nSubject: Boxed?\nMessage-ID: {ID}\nReferences: <1@club.example>\n\nAm I?"


def with_a_race(gm):
    gm.new()
    for name in ("Ann", "Ben", "Cy"):
        gm(f"member {name} --email {name.lower()}@club.example")
    return gm


def do(gm, operation):
    return change(Club(gm.root), common.now, operation, "")


def answer(gm, member, headers=""):
    (mail,) = read_mail((headers + ASKING).encode(), "it")
    return do(gm, lambda tx: reply(tx, Kept(mail, tx.now, {}), "You are not.", member))


def bodies(post):
    return {to.partition("@")[0]: note.get_content() for (to,), note in post.smtp.received}


@pytest.mark.posix
@pytest.mark.parametrize(("member", "address"), [("ann", "ann@club.example"), (None, "ann@work.example")])
def test_a_reply_keeps_its_thread_and_a_members_goes_only_to_the_address_on_file(post, member, address):
    answer(with_a_race(post.gm), member, "Reply-To: other@work.example\n")
    ((to, sent),) = post.smtp.received
    assert (to, sent["Subject"], sent["Auto-Submitted"]) == ([address], "Re: Boxed?", None)
    raw = {name: value.split() for name, value in sent.raw_items()}
    assert (raw["In-Reply-To"], raw["References"]) == ([ID], ["<1@club.example>", ID])


@pytest.mark.posix
def test_a_reply_that_cannot_safely_go_comes_back_as_a_draft(post):
    gm, post.smtp.refuses = with_a_race(post.gm), {"ann@club.example"}
    gm("member Di --enrol Di")
    for member, headers in (("ann", ""), ("di", ""), (None, "List-Id: <orders.groups.example>\n")):
        assert [one.body for one in answer(gm, member, headers) if isinstance(one, Draft)] == ["You are not.\n"]
    assert post.smtp.received == []


@pytest.mark.posix
def test_an_address_that_is_refused_is_remembered_and_nothing_says_that_no_mail_went(post):
    gm, post.smtp.refuses = with_a_race(post.gm), {"ann@club.example"}
    said = gm.attempt("notes Ann --send").output
    assert ("Not sent to Ann" in said, "nobody" in said) == (True, False)
    assert "e-mail to Ann (ann@club.example)" in sit_down(gm.root)


def test_with_no_mailbox_a_reply_is_a_draft_in_its_thread(gm):
    (draft,) = answer(with_a_race(gm), "ann")
    link = urlsplit(draft.mailto)
    assert (link.path, parse_qs(link.query)["In-Reply-To"]) == ("ann@club.example", [ID])


@pytest.mark.posix
def test_a_receipt_tells_of_the_order_just_taken_even_if_the_same_went_earlier_today(post):
    gm = with_a_race(post.gm)
    for order in "565":
        do(gm, lambda tx, own=order: enter_order(tx, "r", "Ann", own, None, None, None) + send_receipts(tx, ["ann"]))
    on_file = [re.findall(r"On file for turn 1: \D*(\d)", note.get_content()) for _, note in post.smtp.received]
    assert on_file == [["5"], ["6"], ["5"]]


@pytest.mark.posix
def test_a_full_disk_is_named_and_sends_nothing_twice(post, monkeypatch):
    gm, write = with_a_race(post.gm), disk.write

    def filling(path, *more):
        if post.smtp.received and path.name == "out.json":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write(path, *more)

    monkeypatch.setattr(disk, "write", filling)
    for _ in range(3):
        assert "room on the disk" in gm.refused("notes --send")
    assert len(post.smtp.received) == 1


@pytest.mark.posix
def test_the_gms_paragraphs_go_to_those_they_are_for_with_no_message_uncovered_and_not_on_the_next_turn(post):
    gm = with_a_race(post.gm)
    tab = sit_down(gm.root).open("/messages")
    assert "Dear Ann" not in tab
    tab.send(**{"everyone": "Happy New Year.", "for-ben": "Your sub is due."})
    said = {name: ("New Year" in body, "Your sub" in body) for name, body in bodies(post).items()}
    assert said == {"ann": (True, False), "ben": (True, True), "cy": (True, False)}
    assert not any(b"Your sub" in data for data in gm.files().values())
    assert "Your sub is due" in tab.open("/messages").press("Show the messages")
    gm("fetch")
    gm.play()
    tab.open("/messages").send()
    assert (len(post.smtp.received), any("New Year" in body for body in bodies(post).values())) == (6, False)


def test_a_bounce_names_its_member_until_they_have_another_address_or_the_gm_has_dealt_with_it(gm):
    tab = sit_down(with_a_race(gm).root)
    ways = [
        lambda: tab.open("/").press("Deal with it").send(),
        lambda: gm("notes Ann --reached"),
        lambda: tab.open("/").press("Deal with it").send(address="ann@new.example"),
    ]
    for deal_with_it in ways:
        do(gm, lambda tx: note_bounces(tx, read_mail(BOUNCE, "it")))
        gm.clock.wait(days=200)
        gm.play()
        assert "e-mail to Ann (ann@club.example) came back" in tab.open("/")
        assert "came back" in gm("status")
        deal_with_it()
        assert "came back" not in tab.open("/")
    assert "<ann@new.example>" in gm("notes Ann")


@pytest.mark.browser
def test_a_draft_of_any_length_opens_and_stays_ticked_off_until_the_next_turn(gm, open_page):
    long = "A long story. " * 200
    with served_desk(with_a_race(gm).root) as address:
        no_mail_program = "addEventListener('click', e => e.target.href?.startsWith('mailto') && e.preventDefault())"
        page = open_page(address, before=no_mail_program, permissions=["clipboard-read", "clipboard-write"])
        page.get_by_role("link", name="Write to the players").click()
        page.get_by_text("A paragraph for one player").click()
        page.get_by_label("For Ben").fill(long)
        page.get_by_role("button", name="Show the messages").click()
        links = page.locator(".draft a")
        links.nth(2).wait_for()
        urls = [link.get_attribute("href") for link in links.all()]
        assert max(map(len, urls)) < 2048
        assert parse_qs(urlsplit(urls[0]).query)["body"][0].startswith("Dear Ann")
        for number in (0, 1):
            links.nth(number).click()
            page.locator(".draft.done").nth(number).wait_for()
        assert long.strip() in page.evaluate("navigator.clipboard.readText()")
        gm("order r Ann 5")
        with page.expect_navigation():
            page.get_by_role("button", name="Undo").last.click()
        assert page.locator(".draft.done bdi").all_inner_texts() == ["Ann"]
        gm.play()
        page.reload()
        assert (page.locator(".draft").count(), page.locator(".draft.done").count()) == (3, 0)

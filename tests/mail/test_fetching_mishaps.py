"""Bad messages, the spam folder, wrong clocks and passwords, against real servers."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import keyring
import pytest
from keyring.backends import fail

from generator.cli import common
from generator.club.club import Club
from generator.mail import fetching, mailbox
from generator.mail.message import read_mail
from generator.orders import codes
from tests.support.desk import sit_down
from tests.support.saving import saved_mail
from tests.support.servers import PASSWORD

pytestmark = pytest.mark.posix
MESSAGES = Path(__file__).with_name("messages")


def fetched(post, box=None):
    box = box or mailbox.the_mailbox(Club(post.gm.root))
    mails, box, failure = fetching.fetch(box, datetime.now(UTC), {"ann@club.example"})
    assert failure is None
    return mails, box


def test_every_mail_programs_layout_comes_through_the_server_as_it_does_from_a_file(post):
    samples = [path.read_bytes() for path in sorted(MESSAGES.rglob("*.eml"))]
    for data in samples:
        post.deliver(data)
    from_files = [mail.text for data in samples for mail in read_mail(data, "it")]
    assert [mail.text for mail in fetched(post)[0]] == from_files


def test_messages_that_cannot_be_read_are_each_named_and_stop_no_other(post):
    head = b"From: Shop <news@shop.example>\nSubject: Sale %d\nContent-Type: multipart/mixed; boundary=b\n\n"
    post.deliver(head % 1 + b"--b\n\nx\n" * 100_000)
    post.deliver(head % 2 + b"--b\n" + b"Content-Type: message/rfc822\n\n" * 50)
    post.deliver(saved_mail("Six cards"))
    assert [(mail.subject, mail.unreadable, mail.text) for mail in fetched(post)[0]] == [
        ("Sale 1", "has more than 200 parts", ""),
        ("Sale 2", "is nested too deeply", ""),
        ("", "", "Six cards"),
    ]


def test_the_spam_folder_gives_members_mail_and_codes_once_and_nothing_else(post):
    code = codes.code_for("race: r\nturn: 1\nrunner: Ben\norder: 7\n")
    for sender, words in (("Ann", "Six cards"), ("Shop", "Buy my soap"), ("Work", code)):
        post.deliver(saved_mail(words, sender=sender), spam=True)
    post.deliver(saved_mail("Last year's"), 30, spam=True)
    mails, box = fetched(post)
    assert [(mail.sender.split()[0], mail.spam) for mail in mails] == [("Ann", True), ("Work", True)]
    assert fetched(post, box)[0] == []


def test_a_mailbox_that_was_set_up_with_the_clock_a_month_fast_still_fetches(post, monkeypatch):
    (post.gm.root / ".finishpost-tray/mailbox.json").unlink()
    post.deliver(saved_mail("Six cards"))
    with monkeypatch.context() as fast:
        fast.setattr(common, "clock", lambda: datetime.now(UTC) + timedelta(days=30))
        post.gm(post.line, stdin=f"{PASSWORD}\n")
        post.gm("fetch")
    assert [mail.text for mail in fetched(post)[0]] == ["Six cards"]


def test_a_fetch_with_the_clock_a_day_fast_does_not_let_a_turn_close(post, monkeypatch):
    post.gm.new()
    with monkeypatch.context() as fast:
        fast.setattr(common, "clock", lambda: datetime.now(UTC) + timedelta(days=1))
        post.gm("fetch")
    post.gm.refused("close r=1")
    post.gm("fetch")
    post.gm("close r=1")


@pytest.mark.parametrize("space", [" ", "\xa0"])
def test_spaces_that_are_pasted_inside_an_app_password_are_dropped(post, space):
    keyring.get_keyring().kept.clear()
    post.gm(post.line, stdin=f"{PASSWORD[:4]}{space}{PASSWORD[4:]}\n")
    assert list(keyring.get_keyring().kept.values()) == [PASSWORD]


def test_with_no_keyring_the_form_works_once_the_variable_is_set(post, monkeypatch):
    monkeypatch.setattr(keyring.core, "_keyring_backend", fail.Keyring())
    form = sit_down(post.gm.root).open("/mailbox")
    assert "Put the password in the variable" in form.send(password=PASSWORD)
    monkeypatch.setenv(mailbox.PASSWORD_VARIABLE, PASSWORD)
    for typed in (PASSWORD, ""):
        assert "now uses the mailbox" in form.open("/mailbox").send(password=typed)

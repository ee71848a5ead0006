"""From bytes to a message, whatever the bytes."""

from pathlib import Path
from random import Random

import pytest

from generator.mail.message import read_mail, read_path
from generator.mail.tray import Mail
from generator.refusal import Unexpected
from tests.support.outlook import outlook_file

MESSAGES = Path(__file__).with_name("messages")
HEAD = b"From: Ann <ann@club.example>\nMIME-Version: 1.0\n"
TYPED = "turn: 1\nrunner: Ann\norder: 7"


def html(page):
    return HEAD + b"Content-Type: text/html\n\n" + page


def in_parts(count):
    return HEAD + b"Content-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nx\n" * count + b"--b--\n"


def one(data):
    (mail,) = read_mail(data, "it")
    return mail


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: in_parts(100_000), "200 parts"),
        (lambda: in_parts(200), "200 parts"),
        (lambda: html(b"word " * 4_000_000), "2 MB of HTML"),
        (lambda: html(b"<br>" * 20_001), "20,000 tags"),
        (lambda: HEAD + b"\n" * 600_000, "500,000 lines"),
        (lambda: HEAD + b"X: y\n" * 2000, "1,000 headers"),
    ],
)
def test_a_message_past_a_limit_is_named(data, cause):
    refusal = one(data())
    assert (refusal.file, cause in refusal.reason) == ("it", True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: in_parts(199), ["x"] * 199),
        (lambda: html(b'<p>Six<img src="data:image/png;base64,' + b"A" * 3_000_000 + b'">'), ["Six"]),
        (lambda: html(b"<p " + b" ".join(b"a%d" % number for number in range(100_000)) + b">Six"), ["Six"]),
        (lambda: html(b'<p>Six<p style="margin-top: 999999999em">cards'), ["Six", "cards"]),
        (lambda: html(b"<table><tr><td>Six<td>cards<tr><td><o:p>please&#1;</o:p>"), ["Six", "cards", "please"]),
        (lambda: (MESSAGES / "unclosed-comment.eml").read_bytes(), ["Sale"]),
        (lambda: b"From: " + b'"a" <' * 400 + b"\nMIME-Version: 1.0\n\nSix", ["Six"]),
        (lambda: b"From: <@\nSubject: =?x?b?=?=\nMIME-Version: 1.0\n\nSix", ["Six"]),
    ],
)
def test_an_awkward_message_within_the_limits_gives_its_words(data, words):
    assert one(data()).text.split() == words


@pytest.mark.parametrize(
    ("headers", "automatic", "listed"),
    [
        ("Auto-Submitted: no", False, False),
        ("Subject: Re: Automatic reply: away", False, False),
        ("Auto-Submitted: auto-replied; owner=x", True, False),
        ("X-Autoreply: yes", True, False),
        ("Precedence: auto_reply", True, False),
        ("Subject: Automatic reply: Frost Mile", True, False),
        ("Return-Path: <>", True, False),
        ("From: Bank <no-reply@bank.example>", True, False),
        ("List-Id: <news.shop.example>\nList-Unsubscribe: <https://shop.example/>", True, False),
        ("List-Id: <orders.groups.example>", False, True),
        ("Precedence: bulk\nList-Post: <mailto:o@groups.example>\nList-Unsubscribe: <mailto:u@g.example>", False, True),
    ],
)
def test_machines_and_lists_are_told_from_people(headers, automatic, listed):
    mail = one(f"{headers}\n".encode() + HEAD + b"\nHello")
    assert (mail.automatic, mail.listed) == (automatic, listed)


BOUNCE = (MESSAGES / "bounce.eml").read_bytes()
DAEMON = b"From: MAILER-DAEMON@relay.example\nMIME-Version: 1.0\n"


@pytest.mark.parametrize(
    ("data", "failed"),
    [
        (BOUNCE, True),
        (BOUNCE.replace(b"Action: failed", b"Action: delayed"), False),
        (DAEMON + b"X-Failed-Recipients: Nora@post.example\n\nAddress not found", True),
        (DAEMON + b"Subject: failure notice\n\nSorry.\n\n<nora@post.example>:\nNo such user", True),
        (DAEMON + b"Subject: Warning: message delayed\n\nStill trying:\n\n  nora@post.example\n", False),
    ],
)
def test_a_bounce_gives_the_address_and_not_our_own_message_as_new_mail(data, failed):
    mail = one(data)
    assert (mail.automatic, mail.bounced) == (True, ("nora@post.example",) if failed else ())


def test_a_message_that_is_deleted_but_still_in_its_mbox_is_left(tmp_path):
    marks = {"1": "X-Mozilla-Status: 0001", "2": "X-Mozilla-Status: 0009", "3": "X-Status: D", "4": "X-Status: A"}
    mbox = tmp_path / "Inbox"
    mbox.write_bytes(b"".join(b"From - x\n" + HEAD + f"{mark}\n\n{text}\n\n".encode() for text, mark in marks.items()))
    assert [mail.text for mail in read_path(mbox, "Inbox")] == ["1", "4"]


def test_an_e_mail_that_is_attached_to_an_outlook_message_is_read():
    inner = ("Ann", "ann@club.example", "Mine", TYPED)
    outer, enclosed = read_mail(outlook_file("Pete", "gm@club.example", "FW: Mine", "See this", attached=[inner]), "it")
    assert (outer.text, enclosed.text, enclosed.enclosed) == ("See this", TYPED, True)
    assert enclosed.sender == "Ann <ann@club.example>"


@pytest.mark.parametrize("pages", [(932, 932), (932, 50220), (932, 65001), None])
def test_an_outlook_message_in_japanese_is_read(pages):
    mail = one(outlook_file("山田", "y@club.example", "注文①", f"よろしく①\r\n{TYPED}", code_pages=pages))
    assert (mail.sender, mail.subject, mail.text) == ("山田 <y@club.example>", "注文①", f"よろしく①\n{TYPED}")


SPLINTERS = [
    *(b"\n", b"\r", b"\0", b"\xff", b'"', b"<", b">", b"(", b";", b"=", b"@", b",", b":", b"\\", b"--", b"=?utf-8?b?"),
    *(b"<!--", b"<![CDATA[", b"<?xml encoding='x'?>", b"&#0;", b"&#xD800;", b"<ol start=x><li value=y>", b"<td>"),
    *(b"<p style='margin-top:.em;padding-left:-1'>", b"<blockquote>", b"</html>", b"<pre>", b"<frameset>"),
    *(b"; charset=utf-16", b"; charset=hex", b"; charset*=a'b'%", b"; name*0=a; name*=b", b"; boundary*=x''%ff"),
    *(b"\nContent-Type: message/rfc822\n", b"\nContent-Type: multipart/report\n", b"\nContent-Type: text/html\n"),
    *(b"\nContent-Transfer-Encoding: base64\n", b"\nContent-Transfer-Encoding: x-uuencode\n"),
    *(b"\nDate: 1 Jan 99999999999 0:0 +9999\n", b"\nFrom: " + b"(" * 400 + b"\n", b"\nFrom: a:b:;;@[\n"),
]


def mangled(chance, data):
    for _ in range(chance.randint(1, 6)):
        ends = [at for at, byte in enumerate(data[:600]) if byte == ord("\n")]
        at = chance.choice(ends) if ends and chance.random() < 0.4 else chance.randint(0, len(data))
        piece = chance.choice([chance.choice(SPLINTERS)] * 3 + [chance.randbytes(2), data[at : at + 80] * 2, b""])
        data = data[:at] + piece + data[at + chance.choice([0, 0, len(piece), 30]) :]
    return data


def test_no_mangled_message_meets_an_unexpected_error():
    samples = [path.read_bytes() for path in sorted(MESSAGES.rglob("*.eml"))]
    samples += [outlook_file("Ann", "a@club.example", "Hi", TYPED, attached=[("Ben", "b@club.example", "Hi", "7")])] * 3
    chance, kinds = Random(1), set()
    for _ in range(3000):
        data = mangled(chance, chance.choice(samples))
        found = read_mail(data, "it", fetched=chance.random() < 0.5)
        assert found
        for mail in found:
            assert not isinstance(mail, Unexpected), (data, mail.trace)
            if isinstance(mail, Mail):
                f"{mail.text} {mail.sender} {mail.subject} {mail.left} {mail.date} {mail.reply_to}".encode()
            kinds.add(type(mail).__name__)
    assert kinds == {"Mail", "Refusal"}

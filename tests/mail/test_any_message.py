"""A new order and an old one, in messages of any structure."""

import re
import textwrap
from datetime import timedelta
from email.message import EmailMessage
from html import escape

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.club.club import Club
from generator.mail.message import read_mail
from generator.operations.mail.in_tray import list_tray
from generator.operations.mail.receive_mail import receive
from generator.operations.transaction import Transaction
from generator.outcomes.mail import TrayItem
from generator.referee.postbag import sort_post

OLD = "turn: 2\nrunner: Ann\norder: Overtake 1\npress: Stale words."
NEW = [
    "turn: 2\nrunner: Ann\norder: Overtake 2",
    "Turn: 2\nRunner: Ann\nOrder: O2\nPress: Public words.",
    "Overtake 2 please",
    "I'll play O2 this time.",
    "order: overtake two",
]
PRIVATE = ["Between ourselves, Ben is bluffing.", "Ring me on 01632 960001.", "Hello Pete,"]
SIGN_OFFS = [
    "",
    "Ann",
    "Cheers,\nAnn",
    "-- \nAnn Lee\n12 Acacia Avenue",
    "Sent from my phone",
    "______________\nFen Harriers",
]
QUOTINGS = [
    lambda old: "On Monday, Ann wrote:\n" + textwrap.indent(old, "> "),
    lambda old: textwrap.indent(old, "Ann> "),
    lambda old: textwrap.indent(old, "| "),
    lambda old: textwrap.indent(old, "    "),
    lambda old: f"-----Original Message-----\nFrom: Ann\nSent: 3 January 2027 09:00\n\n{old}",
    lambda old: (
        f"---------- Forwarded message ---------\nFrom: Ann <ann@x.example>\nDate: 3 January 2027 09:00\n\n{old}"
    ),
    lambda old: f"Forrige melding\n{old}",
    lambda old: old,
]


def as_html(text):
    """Quotation marks become a blockquote, as a mail program would have them."""
    lines = [
        f"<blockquote>{escape(line[2:])}</blockquote>" if line.startswith("> ") else f"\n  {escape(line)}<br>"
        for line in text.split("\n")
    ]
    return f"<html><body>{''.join(lines)}</body></html>"


@st.composite
def messages(draw):
    own = [draw(st.sampled_from(NEW)) + draw(st.sampled_from(["\n", "\n\n"])) + draw(st.sampled_from(SIGN_OFFS))]
    paragraphs = draw(
        st.permutations(
            [*own, draw(st.sampled_from(QUOTINGS))(OLD), *draw(st.sets(st.sampled_from(PRIVATE)).map(sorted))]
        )
    )
    text, structure = "\n\n".join(paragraphs), draw(st.sampled_from(["paste", "plain", "html", "both", "split"]))
    if structure == "paste":
        return text, text.encode()
    message, cte = EmailMessage(), draw(st.sampled_from(["base64", "quoted-printable"]))
    message["From"], message["Date"] = "Ann <ann@x.example>", "Mon, 4 Jan 2027 13:00:00 +0000"
    if structure == "split":
        message.set_content(paragraphs[0], cte=cte)
        message.add_attachment(b"\x89PNG", maintype="image", subtype="png", filename="dog.png")
        message.add_attachment("\n\n".join(paragraphs[1:]), disposition="inline")
    elif structure == "html":
        message.set_content(as_html(text), subtype="html", cte=cte)
    else:
        message.set_content(text, cte=cte)
    if structure == "both":
        message.add_alternative(as_html(text), subtype="html")
    if message.is_multipart():
        message.set_boundary("boundary")
    return text, message.as_bytes()


def words(text):
    return set(re.findall(r"[^\W_]+", text))


def test_the_old_order_never_counts_no_word_is_lost_and_none_is_published_unlabelled(gm):
    gm.new()
    gm.play()
    outcomes = set()

    @settings(max_examples=500)
    @given(messages())
    def check(message):
        text, data = message
        tx = Transaction(Club(gm.root), gm.clock.now + timedelta(hours=2))
        receive(tx, read_mail(data, "it"))
        play = sort_post(tx.look_at("r")).plays.get(1)
        assert play is None or (play.order, play.press) in (("Overtake 2", ""), ("Overtake 2", "Public words."))
        (item,) = (one for one in list_tray(tx) if isinstance(one, TrayItem))
        assert item.shelf == ("unread" if play else "waiting")
        assert words(text) <= words(item.text)
        outcomes.add(item.shelf)

    check()
    assert outcomes == {"unread", "waiting"}

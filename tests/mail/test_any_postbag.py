"""Any mix of typed orders, prose, quotations, senders and pastes, taken at the desk with nothing changed."""

import re
import shutil
import textwrap
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from generator.club.club import Club
from generator.mail.message import read_mail
from generator.operations.mail.receive_mail import receive
from generator.operations.perform import change
from generator.operations.transaction import Transaction
from generator.referee.postbag import sort_post
from tests.support.desk import sit_down
from tests.support.letters import MARSH, e_mail, marsh_harriers, typed

CARDS = dict(
    zip([*MARSH, "Zoe Park"], ["Overtake 1", "Overtake 2", "Overtake 3", "Hold Line", "Save Energy"], strict=True)
)
"""Each writer orders only their own card, so an order shows who wrote it. Tess and Wilf share an address."""
ADDRESSES = MARSH | {"Wilf Dunmore": "tess", "Zoe Park": "zoe"}
OLD = "Move Alongside"
QUOTINGS = [
    lambda head, old: f"On Monday, {head} wrote:\n{textwrap.indent(old, '> ')}",
    lambda head, old: f"-----Original Message-----\nFrom: {head}\nSent: 4 January 2027 12:10\n\n{old}",
    lambda _, old: f"Back: 3 Jan 2027 at 14:00\n{old}",
]
ASIDES = [
    "Hang on {}.",
    "Back: 3 Jan 2027 at 14:00 {}",
    "From: {}",
    "On reflection {} I wrote:",
    "-- \n{}",
    "press: Hi. P.S. {}",
]


@st.composite
def letters(draw, number):
    """Its writer, its bytes, whether it is fetched, and the words of its own that nothing explains."""
    writer, other = draw(st.sampled_from(list(CARDS))), draw(st.sampled_from(list(MARSH)))
    card, words = CARDS[writer], [f"word{number}{letter}" for letter in "abc"]
    sender = f"{writer} <{ADDRESSES[writer]}@post.example>"
    order = draw(st.sampled_from([typed(writer, card)] * 3 + [typed(other, card), f"{card} please.", ""]))
    quoted = draw(st.sampled_from([f"{other} <{ADDRESSES[other]}@post.example>", "Pat GM <gm@marsh.example>"]))
    pieces = [
        draw(st.sampled_from(ASIDES)).format(words[0]),
        draw(st.sampled_from(QUOTINGS))(quoted, draw(st.sampled_from([typed(other, OLD), f"{OLD} please."]))),
        words[1],
    ]
    text = "\n\n".join(["Hello.", order, *draw(st.permutations(pieces))[: draw(st.integers(0, 3))]])
    subject, way = (
        draw(st.sampled_from(["Orders", words[2]])),
        draw(st.sampled_from(["paste", "file", "fetch", "list"])),
    )
    if way == "paste":
        return writer, f"From: {sender}\nSent: 4 January 2027 12:3{number}\nSubject: {subject}\n\n{text}", None, False
    headers = {"List_Id": "<orders.groups.example>", "Reply_To": sender} if way == "list" else {}
    sender = f"\"'{writer}' via Marsh\" <orders@groups.example>" if way == "list" else sender
    return writer, text, {"sender": sender, "subject": subject, **headers}, way != "file"


def test_no_order_counts_for_another_player_and_no_turn_closes_on_words_unseen(gm, tmp_path):
    marsh_harriers(gm)
    gm("member 'Wilf Dunmore' --email tess@post.example")
    fresh, seen = shutil.copytree(gm.root, tmp_path / "fresh"), Counter()
    tab = sit_down(gm.root)

    def look():
        return Transaction(Club(gm.root), gm.clock.now)

    @settings(max_examples=60)
    @given(st.integers(1, 3).flatmap(lambda count: st.tuples(*map(letters, range(count)))), st.booleans())
    def check(postbag, opens_the_sheet):
        for folder in ("games", "orders", ".finishpost-tray"):
            shutil.rmtree(gm.root / folder, ignore_errors=True)
        shutil.copytree(fresh, gm.root, dirs_exist_ok=True)
        mails = []
        for _, text, headers, is_fetched in postbag:
            (mail,) = read_mail(e_mail(text=text, when=gm.clock.now, **headers) if headers else text.encode(), "")
            mails.append(structs.replace(mail, source="mailbox") if is_fetched else mail)
        change(Club(gm.root), lambda: gm.clock.now, lambda tx: receive(tx, mails), "Receive")
        counted = [mail for mail in mails if look().tray.open(mail.id).counted]
        shown = ""
        if opens_the_sheet and (sheet := tab.open("/tray?show=1")).page.xpath("//article"):
            shown = " ".join(sheet.page.xpath("//article//text()[not(ancestor::details)]"))
            sheet.send()
        sitting = look().look_at("mile")
        for letter in sort_post(sitting).waiting:
            assert sitting.planner(letter.lane).spell(letter.plan) == CARDS[sitting.race.names()[letter.lane]]
            seen["orders"] += 1
        tab.open("/close?anyway=1").send(turns=["mile=2"], anyway="yes")
        closed = len(look().club.race("mile").turns) == 2
        unexplained = {word for mail in counted for word in re.findall(r"word\d\w", f"{mail.subject} {mail.text}")}
        assert not closed or unexplained <= set(re.findall(r"word\d\w", shown))
        assert closed or not opens_the_sheet
        seen[closed, bool(unexplained)] += 1

    check()
    assert min(seen["orders"], seen[True, True], seen[False, True], seen[True, False]) >= 3, seen

"""Who sent a message, and when."""

from datetime import timedelta
from pathlib import Path

import pytest
from msgspec import structs

from generator.club.club import Club
from generator.mail.message import read_mail
from generator.operations.mail.receive_mail import receive
from generator.operations.perform import change
from tests.support.letters import answer, chosen, e_mail, marsh_harriers, played, sheet, take, tray, typed, write_in

MESSAGES = Path(__file__).with_name("messages")


@pytest.fixture
def marsh(gm):
    return marsh_harriers(gm)


def fetched(gm, *messages, **marks):
    """As if from a mailbox, with no server."""
    mails = [structs.replace(one, source="mailbox", **marks) for data in messages for one in read_mail(data, "")]
    return change(Club(gm.root), lambda: gm.clock.now, lambda tx: receive(tx, mails), "Fetch")


def dated_now(gm, name):
    return (MESSAGES / name).read_bytes().replace(b"26 December 2026 10:24", b"4 January 2027 12:30")


def test_a_pasted_reply_is_from_its_writer_and_not_from_the_gm_whom_it_quotes(marsh):
    wilfs = dated_now(marsh, "pasted-reply.txt")
    tess = wilfs.replace(b"Wilf Dunmore <wilf", b"Tess Okafor <tess").replace(b"Hold Line for", b"Overtake 1 for")
    for paste in (wilfs, tess):
        marsh.refused("receive", stdin=paste)
        take(sheet(marsh), ("reading", tray(marsh)[0]["suggestions"][0]["order"]))
    assert played(marsh)[0] == {"Tess": "Overtake 1", "Wilf": "Hold Line"}
    assert "gm@marsh.example" not in marsh("member")


def test_a_lists_address_is_nobodys_even_where_it_was_once_kept_as_a_members(marsh):
    marsh("member 'Nora Quill' --email nora@post.example --email orders@groups.example")
    fetched(marsh, *((MESSAGES / f"list-{number}.eml").read_bytes() for number in (1, 2)))
    assert [(one["state"], one["suggestions"][0]["runner"]) for one in tray(marsh)] == [
        ("waiting", "Nora Quill"),
        ("waiting", "Ivo Brandt"),
    ]
    marsh("member 'Nora Quill' --email nora@post.example")
    marsh("tray accept", tray(marsh)[0]["id"], "--from", "Nora Quill")
    assert "groups.example" not in marsh("member")


def test_a_shared_address_does_not_say_who_wrote(marsh):
    assert "Nora Quill and Ivo Brandt share" in marsh("member 'Ivo Brandt' --email nora@post.example")
    marsh.clock.wait(minutes=1)
    fetched(marsh, e_mail("Nora Quill", typed("Ivo Brandt", "Dip"), marsh.clock.now))
    fetched(marsh, e_mail("Nora Quill", "Overtake 1 for me. Ivo", marsh.clock.now))
    assert [chosen(one) for one in tray(marsh)] == [[], []]
    assert "Nora Quill and Ivo Brandt share nora@post.example" in sheet(marsh)
    sheet(marsh).send()
    assert (len(tray(marsh)), any("/mail-" in name for name in marsh.files("orders"))) == (2, False)
    take(take(sheet(marsh), ("who", "ivo-brandt", 1)).open("/tray?show=1"), ("reading", "Overtake 1", -1))
    assert played(marsh)[0] == {"Ivo": "Overtake 1"}


@pytest.mark.parametrize(
    ("keep", "addresses"),
    [("", "nora@post.example"), ("first", "nq@work.example, nora@post"), ("also", "nora@post.example, nq@work")],
)
def test_a_new_address_is_asked_about_and_kept_only_as_the_gm_says(marsh, keep, addresses):
    fetched(marsh, e_mail("Nora Quill <nq@work.example>", "Hold Line please", marsh.clock.now))
    assert (answer(sheet(marsh), "who"), answer(sheet(marsh), "address")) == ([""], [""])
    take(sheet(marsh), ("who", "nora-quill"), ("address", keep))
    listed = marsh("member").replace(" and ", ", ")
    assert (f"Nora Quill: {addresses}" in listed, "nq@" in listed) == (True, bool(keep))
    assert played(marsh)[0] == {"Nora": "Hold Line"}


def test_what_one_player_passes_on_from_another_counts_for_neither(marsh):
    head = "---------- Forwarded message ---------\nFrom: Ivo Brandt <ivo@post.example>\nDate: 4 Jan 2027 12:30\n\n"
    assert write_in(marsh, "Wilf Dunmore", f"Look at this!\n\n{head}{typed('Ivo Brandt', 'Dip')}") == 1
    sheet(marsh).send()
    assert played(marsh)[0] == {}


def test_a_typed_order_that_a_machine_sent_is_not_dropped(marsh):
    assert write_in(marsh, "Ivo Brandt", typed("Ivo Brandt", "Dip"), Auto_Submitted="auto-generated") == 1
    assert write_in(marsh, "Nora Quill", "Pass urgent matters to my deputy.", Auto_Submitted="auto-replied") == 0
    sheet(marsh).send()
    assert played(marsh)[0] == {"Ivo": "Dip"}


def test_an_order_from_the_spam_folder_waits_for_the_gm_to_say_who_sent_it(marsh):
    fetched(marsh, e_mail("Ivo Brandt", typed("Ivo Brandt", "Dip"), marsh.clock.now), spam=True)
    assert [(one["state"], chosen(one)) for one in tray(marsh)] == [("waiting", [])]
    take(sheet(marsh), ("who", "ivo-brandt"))
    assert played(marsh)[0] == {"Ivo": "Dip"}


def from_a_fast_clock(gm):
    first = e_mail("Nora Quill", typed("Nora Quill", "Dip"), gm.clock.now + timedelta(minutes=50))
    return first, e_mail("Nora Quill", typed("Nora Quill", "Hold Line"), gm.clock.now - timedelta(minutes=5))


def test_of_two_fetched_orders_the_second_counts_though_the_first_is_dated_ahead(marsh):
    fetched(marsh, *from_a_fast_clock(marsh))
    assert (tray(marsh), played(marsh)[0]) == ([], {"Nora": "Hold Line"})


def test_of_two_saved_orders_one_that_is_dated_ahead_waits_unchosen(marsh, tmp_path):
    for name, data in zip("ab", from_a_fast_clock(marsh), strict=True):
        (tmp_path / f"{name}.eml").write_bytes(data)
    marsh.refused("receive", tmp_path / "b.eml", tmp_path / "a.eml")
    sheet(marsh).send()
    assert played(marsh)[0] == {"Nora": "Hold Line"}


def test_a_strangers_mail_is_listed_and_holds_no_turn_and_they_can_be_enrolled(marsh):
    asks = e_mail("Zoe Park <zoe@else.example>", "Could you put me down for the next race?", marsh.clock.now, "Hello")
    advert = e_mail("Shop <news@shop.example>", "Big sale", marsh.clock.now, "Sale", Auto_Submitted="auto-generated")
    fetched(marsh, asks, advert)
    assert [(one["state"], one["subject"]) for one in tray(marsh)] == [("unread", "Hello")]
    marsh("close mile=2")
    take(sheet(marsh), ("who", "someone new"), ("wishes", "0"))
    assert ("Zoe Park: zoe@else.example" in marsh("member"), "Zoe Park" in marsh("waiting 800m")) == (True, True)
    assert tray(marsh) == []


def test_why_an_order_is_illegal_is_never_sent_to_an_address_that_only_claims_a_name(marsh):
    marsh.play("mile", Nora="Dip")
    marsh.clock.wait(hours=1)
    fetched(marsh, e_mail("Nora Quill <spy@else.example>", "Dip please", marsh.clock.now))
    for who in ("", "no member"):
        assert "mailto:" not in take(sheet(marsh), ("tell", "yes"), ("who", who)).source
    fetched(marsh, e_mail("Nora Quill <spy@else.example>", "I said Dip", marsh.clock.now))
    drafts = take(sheet(marsh), ("tell", "yes"), ("who", "nora-quill")).page.xpath(
        "//a/@href[starts-with(., 'mailto')]"
    )
    assert [link.partition("?")[0] for link in drafts] == ["mailto:nora@post.example"]

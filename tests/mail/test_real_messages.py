"""Messages as real mail programs lay them out. The people in them are invented."""

import json
from email.message import EmailMessage
from pathlib import Path

import pytest

from tests.support.letters import file_addresses
from tests.support.outlook import outlook_file
from tests.support.saving import saved_mail

MESSAGES = Path(__file__).with_name("messages")
TYPED = "turn: 3\nrunner: Orla\norder: Overtake 2\n"


@pytest.fixture
def fen(gm):
    gm.new("fen-1500", players=["Orla", "Piet", "Quin"])
    gm.play("fen-1500", Orla=10, Piet=10, Quin=10)
    gm.play("fen-1500")
    file_addresses(gm, "Orla", at="example.org")
    return gm


def tray(gm):
    return json.loads(gm("tray --json"))


def played(gm):
    gm.play("fen-1500")
    turn = gm.data("fen-1500")["history"][-1]
    return turn["orders"]["Orla"], turn["press"].get("Orla")


@pytest.mark.parametrize(
    ("name", "press"),
    [
        ("revised.mbox", None),
        ("private-html-indented-source.eml", "Coming through."),
        (
            "flowed-press-cut.eml",
            "A steady first lap, and nobody seems keen to take it on except Piet, who will pay for it later.",
        ),
        ("name-under-order.eml", None),
        ("html-indented-source.eml", None),
        ("html-order-below-quote.eml", None),
        ("html-pre.eml", None),
        ("order-after-picture.eml", None),
        ("empty-text-part.eml", None),
        ("supercite-code.eml", None),
        ("stray-txt-attachment.eml", None),
    ],
)
def test_overtake_2_counts_by_itself(fen, name, press):
    fen("receive", MESSAGES / name)
    if press:
        fen("tray accept", tray(fen)[0]["id"])
    assert played(fen) == ("Overtake 2", press)


@pytest.mark.parametrize(
    "name", ["html-words-below-quote", "words-below-underscores", "yahoo-forward", "prose-above-old-order"]
)
def test_a_correction_waits_with_both_readings(fen, name):
    fen.refused("receive", MESSAGES / f"{name}.eml")
    (waiting,) = tray(fen)
    orders = [one["order"] for one in waiting["suggestions"]]
    assert sorted(orders) == ["Overtake 1", "Overtake 2"]
    assert "Missing: Orla" in fen("status")
    fen.refused("tray accept", waiting["id"])
    fen("tray accept", waiting["id"], "--only", orders.index("Overtake 2") + 1)
    assert (played(fen), tray(fen)) == (("Overtake 2", None), [])


def test_a_forward_waits_and_has_the_inner_messages_date(fen):
    fen.refused("receive", MESSAGES / "outlook-forward.eml")
    (waiting,) = tray(fen)
    meant = {"race": "fen-1500", "turn": "3", "runner": "Orla", "order": "Overtake 2", "chosen": False}
    assert waiting["suggestions"] == [meant]
    fen("tray accept", waiting["id"])
    (filed,) = (data for name, data in fen.files("orders").items() if "/mail-" in name)
    assert b"2026-12-24T09:00:00" in filed
    fen.play("fen-1500")
    assert "(given by the GM)" not in fen("report fen-1500")


def test_an_attachment_that_cannot_be_used_is_named(fen):
    assert "order.docx" in fen.attempt("receive", MESSAGES / "docx-attachment.eml").stdout
    assert [(one["state"], one["attachments"]) for one in tray(fen)] == [("waiting", ["order.docx"])]


def test_a_whole_folder_goes_in_and_a_file_that_is_no_message_stops_only_itself(fen, tmp_path):
    (tmp_path / "mail").mkdir()
    (tmp_path / "mail/a.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "mail/b.msg").write_bytes(outlook_file("Orla", "orla@example.org", "Fen", TYPED))
    (tmp_path / "mail/c.eml").write_bytes(saved_mail("Buy my soap", sender="Spam"))
    (tmp_path / "mail/d.doc").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(2000))
    said = fen.refused("receive", tmp_path / "mail")
    assert (
        "a.pdf" in said,
        "d.doc" in said,
    ) == (True, True)
    assert [one["state"] for one in tray(fen)] == ["waiting", "waiting", "unread"]
    assert [one["text"] for one in json.loads(fen("tray --json --find soap"))] == ["Buy my soap"]
    assert played(fen) == ("Overtake 2", None)


@pytest.mark.parametrize("words", ["Overtake 1 for me this turn.", "Six for me please. Orla"])
def test_a_strangers_message_that_may_be_an_order_is_not_put_aside_and_is_shown_again_once_matched(
    fen, tmp_path, words
):
    (tmp_path / "mail").mkdir()
    (tmp_path / "mail/a.eml").write_bytes(saved_mail(words, sender="Work"))
    fen.refused("receive", tmp_path / "mail")
    fen.attempt("tray accept", tray(fen)[0]["id"], "--from", "Orla")
    assert len(tray(fen)) == 1
    assert "Missing: Orla" in fen("status")


def test_a_photograph_is_left_and_the_order_counts(fen):
    message = EmailMessage()
    message.set_content(TYPED)
    message.add_attachment(bytes(2_000_000), maintype="image", subtype="jpeg", filename="dog.jpg")
    assert "dog.jpg" in fen("receive", stdin=message.as_bytes())


def nested(depth):
    opening = "".join(f"Content-Type: multipart/mixed; boundary=b{level}\n\n--b{level}\n" for level in range(depth))
    return f"{opening}\n{TYPED}".encode()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"x" * 25_000_001, "25 MB"),
        (lambda: nested(5000), "too deeply"),
        (lambda: b"Content-Type: message/rfc822\n\n" * 5000, "too deeply"),
        (lambda: saved_mail("<div>" * 5000 + TYPED, html=True), "too deeply"),
        (lambda: b"word " * 300_000, "characters of text"),
    ],
)
def test_a_message_past_a_limit_is_refused_and_nothing_is_written(fen, data, cause):
    before = fen.written()
    assert cause in fen.refused("receive", stdin=data())
    assert fen.written() == before
    fen("receive", stdin=nested(8))


HEATS = {
    "heat-1": ["Ann Lee", "Ben Okoro", "Cy Dunn", "Ed Vane", "Flo Reid"],
    "heat-2": ["Hal Price", "Jo Kemp", "Liz Frost", "Mo Aziz", "Ned Quay"],
}
HOLIDAY = ["7", "Save Energy", "Overtake 3", "Hold Line", "Overtake 2", "Move Alongside", "Pass", "Overtake 1"]
PROSE = {
    "chatty": {("heat-1", "start", "8"), ("m800", "1", "6")},
    "bare-reply": {("heat-1", "start", "9")},
    "filled-in-quote": {("heat-1", "start", "9")},
    "list": {("heat-1", "start", "7"), ("m800", "1", "[Overtake 3, Overtake 2, Overtake 1, Save Energy, Dip, Joker]")},
    "holiday": {
        ("heat-2", "start", "9"),
        ("heat-2", "pu", "30"),
        ("heat-2", "tactic", "Burst at 60"),
        *(("m1500", str(turn), order) for turn, order in enumerate(HOLIDAY, 1)),
    },
    "no-runner": {("m1500", "1", "7")},
}


@pytest.fixture
def zine(gm):
    for number, (heat, players) in enumerate(HEATS.items(), 1):
        gm.new(heat, f"--title '100 m, heat {number}'", "100m", players)
    gm.new("m800", "--title '800 m' --ruling hands=open", "800m", HEATS["heat-1"])
    gm.new("m1500", "--title '1500 m' --ruling hands=open", "1500m", HEATS["heat-2"])
    file_addresses(gm, "Ed Vane", "Liz Frost", at="example.org")
    return gm


@pytest.mark.parametrize("name", PROSE)
def test_prose_waits_with_its_orders_suggested_and_one_step_accepts_them(zine, name):
    zine.refused("receive", MESSAGES / f"prose/{name}.eml")
    assert zine.files("orders") == {}
    (waiting,) = tray(zine)
    assert {(one["race"], one["turn"], one["order"]) for one in waiting["suggestions"]} == PROSE[name]
    zine("tray accept", waiting["id"])
    assert (len(zine.files("orders")), tray(zine)) == (len(PROSE[name]), [])


@pytest.mark.parametrize(
    ("name", "runner", "orders"),
    [
        ("first-name", "Ed Vane", {"heat-1": "8", "m800": "7"}),
        ("outlook-footer", "Liz Frost", {"heat-2": "6", "m1500": "10"}),
    ],
)
def test_explicit_orders_for_two_races_count(zine, name, runner, orders):
    zine("receive", MESSAGES / f"prose/{name}.eml")
    for race, order in orders.items():
        zine.play(race)
        assert zine.orders(race)[runner] == order


def test_labelled_press_is_published_signed_or_unsigned_once_it_is_accepted(zine):
    zine.refused("receive", MESSAGES / "prose/grey-press.eml", MESSAGES / "prose/chatty.eml")
    for waiting in tray(zine):
        zine("tray accept", waiting["id"])
    for race in ("heat-1", "heat-2", "m1500"):
        zine.play(race)
    assert zine.data("heat-1")["history"][0]["press"] == {"Ann Lee": "Mind the kerb, boys."}
    assert zine.data("heat-2")["history"][0]["pieces"] == [
        {"from": "Jo Kemp", "text": "Good luck all."},
        {"from": None, "text": "(Trackside) Mo's spikes are illegal."},
    ]
    assert (zine.orders("heat-2")["Jo Kemp"], zine.orders("m1500")["Jo Kemp"]) == ("8", "9")


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("8 in the 100, and six cards please", {("heat-1", "8"), ("m800", "6")}),
        ("Start: 7\n800: all ten cards", {("heat-1", "7"), ("m800", "10")}),
        ("Have a good one! See you on the 3rd.", set()),
        ("In the 800 I take no cards.", {("m800", "0")}),
        ("For the 100 metres, tactic: reserve till 70m", {("heat-1", "Reserve until 70")}),
        ("800 m turn 2 joker as hold the line, thanks", {("m800", "Joker as Hold Line")}),
        ("In the 100 m I'll go for a seven.", {("heat-1", "7")}),
        ("800m: O3, O2, O1, SE, Dip", {("m800", "[Overtake 3, Overtake 2, Overtake 1, Save Energy, Dip]")}),
        ("Overtake 2 in the 1500 please", set()),
        ("7", {("heat-1", "7"), ("m800", "7")}),
    ],
)
def test_everyday_sentences(zine, words, meant):
    zine.refused("receive", stdin=saved_mail(words, sender="Ann Lee"))
    (waiting,) = tray(zine)
    assert {(one["race"], one["order"]) for one in waiting["suggestions"]} == meant
    if words == "7":
        zine.refused("tray accept", waiting["id"])

"""Orders typed in an e-mail. An older one must never beat a newer, and a doubtful one goes to the GM."""

import email
import re
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from generator.orders.codes import code_for
from tests.support.gm import FIVE
from tests.support.letters import file_addresses, tray
from tests.support.saving import saved_mail

TYPED = "turn: 1\nrunner: Ann\norder: 3\n"
FORWARDED = "From: Ann <ann@club.example>\nDate: Fri, 1 Jan 2027 at 08:00\nTo: GM\n\n" + TYPED
LONG = "This is so long that a mail program has had to wrap it round"


@pytest.fixture
def gm(gm):
    file_addresses(gm, "Ann", "Ben")
    return gm


def forwarded(mail):
    message = EmailMessage()
    message.set_content("See below")
    message.add_attachment(email.message_from_bytes(mail))
    return message.as_bytes()


def test_a_typed_e_mail_is_dated_by_its_header_and_an_order_that_it_quotes_is_left(gm):
    gm.new(options="--ruling hands=open")
    gm("order r Ben 9")
    body = "turn: 1\nrunner: Ann\norder: 3\n\nOn Monday I wrote:\n> turn: 1\n> runner: Ann\n> order: 8\n"
    assert "From: Ann <ann@club.example>\nAnn's order for turn 1 of r counts: 3 cards" in gm(
        "receive", stdin=saved_mail(body)
    )
    assert "one written later counts" in gm(
        "receive", stdin=saved_mail("turn: 1\nrunner: Ben\norder: 2\n", sender="Ben")
    )


@pytest.mark.parametrize(
    ("mail", "said"),
    [
        (TYPED + "Thanks\nAnn", "counts: 3 cards (Overtake 3, Overtake 2 and Overtake 1).\nIt replaces: 9 cards"),
        ("Oops! I changed my mind, so ignore my last and use this instead:\n" + TYPED, "counts: 3 cards"),
        (TYPED + "\nWe went for a dip. Please pass on my regards.", "counts: 3 cards"),
        (TYPED + "\nIf you are not the intended recipient, please ignore this e-mail.", "counts: 3 cards"),
        (TYPED + "-- \nAnn Lee, Cancel Culture Quarterly", "counts: 3 cards"),
        ("*Turn:* 1\n**Runner**: Ann\n*Order:* 3", "counts: 3 cards"),
        ("Subject: Six, not three\n\n" + TYPED, "Subject: Six, not three\n"),
        (TYPED, "If it was really sent before Monday 4 January 2027, 12:00 GMT, the other order"),
        ("Can I have six?\n\n" + textwrap.indent(code_for(TYPED), "> "), "That order is from a quoted"),
        (f"FYI\n\n---------- Forwarded message ---------\n{FORWARDED}", "This one, of Friday 1 January 2027, 08:00"),
        ("Begin forwarded message:\n\n" + textwrap.indent(FORWARDED, "> ", bool), "This one, of Friday 1 January"),
        (
            saved_mail("<table>" + re.sub("(.*) (.*)", r"<tr><td>\1</td><td>\2</td></tr>", TYPED), html=True),
            "This one, of Thursday 1 January 2026, 12:00 GMT: 3 cards",
        ),
        (TYPED + "\nSorry this is late. Time for Overtake 3!", "counts: 3 cards"),
        (saved_mail(TYPED, date="Mon, 4 Jan 27 07:01 EST"), "counts: 3 cards"),
        (TYPED + "press: One.\n\nMore.", "was not read as an order or as press: More.\n"),
        (TYPED.replace("3", "Dip,\nJoker"), "counts: 2 cards (Dip and Joker)."),
        (TYPED + "\n-----Original Message-----\nFrom: Ann\n\n" + TYPED.replace("3", "4"), "counts: 3 cards"),
        (TYPED + "\nturn: 2\norder: Pass", "Ann's order for turn 2 of r waits for that turn: Pass."),
        ("From: Ann\nSent: Sunday, December 20, 2026 10:00 AM\n\n" + TYPED, "one written later counts"),
        ("On Monday the GM wrote:\n> Orders please\n\nOrders:\n" + TYPED, "counts: 3 cards"),
        ("Subject: finishpost 1500m\n\nFor finishpost 1500m\n" + TYPED, "counts: 3 cards"),
        (f"From: Ann\n{TYPED}\nFrom: Ben\n{TYPED.replace('Ann', 'Ben')}", "has an order too, which was not taken in"),
        (
            saved_mail("turn: 1<div>runner: Ben</div><div>order: 2</div>", html=True, sender="Ben"),
            "Ben's order for turn 1 of r counts: 2",
        ),
        (code_for(TYPED) + "\nIf you are not the intended recipient, delete this.", "counts: 3 cards"),
    ],
)
def test_a_typed_e_mail_is_read_and_the_gm_is_told_how(gm, mail, said):
    gm.new(options="--ruling hands=open")
    gm("order r Ann 9")
    assert said in gm("receive", stdin=mail)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Go me.\nAnn Lee\n12 Acacia Avenue", "Go me."),
        (f"{LONG} and\non.\nAnn Lee", f"{LONG} and"),
        (f"{LONG} and\n  on.\nAnn Lee", f"{LONG} and on."),
        (f"{LONG}\nann@club.example", LONG),
        ("|\n  One.\n\n  Two.\n", "One.\n\nTwo."),
        ("|\n  > Said he\n  From: the back", "> Said he\nFrom: the back"),
    ],
)
def test_press_is_its_own_line_and_those_that_are_indented(gm, typed, printed):
    gm.new()
    gm("receive", stdin=f"{TYPED}press: {typed}")
    gm("tray accept", tray(gm)[0]["id"])
    gm.play()
    assert gm.data()["history"][0]["press"] == {"Ann": printed}


@pytest.mark.parametrize(
    ("mail", "cause"),
    [
        ("Make that 5.\n\nOn Thursday Ann wrote:\n" + textwrap.indent(TYPED, "> "), "own words"),
        ("Make that 5.\n\n-----Original Message-----\n" + TYPED, "own words"),
        (TYPED + "\nunless Ben takes 3 too", 'it says "unless Ben takes 3 too"'),
        (TYPED + "press: Hello\nActually, make it 5", 'it says "Actually, make it 5"'),
        (saved_mail("Actually I want 5.", attach=TYPED), 'it says "Actually I want 5."'),
        (saved_mail(f"<blockquote>{TYPED.replace(chr(10), '<br>')}</blockquote>", html=True), "may be an old one"),
        ("MIME-Version: 1.0\nDate: 4 Jan 99999999999 14:30 +0000\n\n" + TYPED, "is not clear"),
        ("From: Ann\nSent: 03/04/2026\n\n" + TYPED, "is not clear"),
        (TYPED + "\nSorry, I mean:\n\n" + TYPED.replace("3", "4"), "two differing orders"),
        (TYPED + "\nForrige melding\n" + TYPED.replace("3", "4"), "two differing orders"),
        (saved_mail(TYPED, attach=TYPED.replace("3", "4")), "two differing orders"),
        (TYPED + "\nSorry, make that 5", 'it says "make that 5"'),
        ("If Ben is in front:\n" + TYPED, 'it says "If Ben is in front:"'),
        (TYPED + "\nOnly if Ben takes 3 too", 'it says "Only if'),
        (TYPED + "-- \nAnn\nPS make that 6", 'it says "make that 6"'),
        ("---------- Forwarded message ---------\nFrom: Ann\n\n" + TYPED, "passed on"),
        ("> turn: 1\n> runner: Ann\norder: 5", "waits in the in-tray"),
        (TYPED + "\nDip\nJoker", 'it says "Dip Joker"'),
        (TYPED + "press: Go me.\nTurn 2: Dip", 'it says "Dip"'),
        (saved_mail(TYPED, sender="Ben"), "seems to be from Ben"),
        (forwarded(saved_mail("Hello", attach=TYPED)), "passed on"),
        ("turn: 4\nrunner: Ann\norder: Overtak 2", "for turn 4: unknown card"),
    ],
)
def test_a_doubtful_e_mail_is_left_to_the_gm(gm, mail, cause):
    gm.new(options="--ruling hands=open")
    gm("order r Ann 9")
    assert cause in gm.refused("receive", stdin=mail)
    assert "as it stands: The first 9 cards." in gm("status --hand Ann")


def test_a_race_named_for_a_second_order_is_not_given_to_the_first(gm):
    gm.new(options="--ruling hands=open")
    gm.new("other")
    assert "this order names no race" in gm.refused("receive", stdin=f"{TYPED}\nrace: other\n{TYPED}")
    assert (len(gm.files("orders/other")), gm.files("orders/r")) == (1, {})


MAIL_PARTS = [
    TYPED,
    FORWARDED,
    code_for(TYPED),
    f"press: {LONG}",
    "Begin forwarded message:",
    "MIME-Version: 1.0",
    "> ",
    "-- ",
]
QUOTE_MARKS = [
    "    On Friday, 25 December 2026 at 08:00:00 GMT, Ann <ann@club.example> wrote:  \n \n",
    "-------- Original message --------From: Ann Date: 25/12/2026  08:00  (GMT+00:00) Subject: orders\n",
    "*From:* Ann\n*Sent:* Friday\n\n",
    "Från: Ann <ann@club.example>\nÄmne: orders\n\n",
    "Lähettäjä: Ann\nLähetetty: 25. joulukuuta 2026 8:00\n\n",
    "Il giorno 25 dic 2026, alle ore 08:00, Ann ha scritto:\n\n",
]


@pytest.mark.parametrize("mark", QUOTE_MARKS)
def test_an_order_under_any_programs_quote_mark_is_an_old_one(gm, mark):
    gm.new(options="--ruling hands=open")
    old = mark + TYPED.replace("3", "4")
    assert "has an order too, which was not taken in" in gm("receive", stdin=f"{TYPED}\n{old}")
    assert "may be an old one" in gm.refused("receive", stdin=f"Thanks!\n\n{old}")
    gm.play()
    assert gm.orders()["Ann"] == "3"


def test_the_line_that_introduces_a_quotation_is_no_part_of_the_order(gm):
    gm.new(options="--ruling hands=open")
    assert "counts: 3 cards" in gm("receive", stdin=f"{TYPED}{QUOTE_MARKS[0]}> Orders, please")


@pytest.mark.parametrize("mail", [TYPED, saved_mail(TYPED, date="Tue, 5 Jan 2027 12:00:00 +0000")])
def test_an_e_mail_taken_in_again_does_not_undo_a_later_order(gm, mail):
    gm.new(options="--ruling hands=open")
    gm("receive", stdin=mail)
    gm("order r Ann 9")
    gm.clock.wait(days=2)
    assert "was taken in before, and changes nothing" in gm("receive", stdin=mail)
    gm.play()
    assert gm.orders()["Ann"] == "9"


def test_the_same_words_sent_again_after_a_reopening_are_a_new_order(gm):
    gm.new(options="--ruling hands=open")
    gm.play()
    ahead = "turn: 2\nrunner: Ann\norder: Hold Line\n"
    gm("receive", stdin=ahead)
    gm("reopen r 1 --reason Slip")
    gm.play()
    assert "counts: Hold Line." in gm("receive", stdin=ahead)


def test_when_an_e_mail_loses_to_an_order_that_the_gm_typed_both_are_shown(gm):
    gm.new(options="--ruling hands=open")
    gm("order r Ann Dip, Joker")
    said = gm("receive", stdin=saved_mail(TYPED))
    assert "This one, of Thursday 1 January 2026, 12:00 GMT: 3 cards" in said
    assert "That one, of Monday 4 January 2027, 12:00 GMT: 2 cards (Dip and Joker)" in said


@pytest.mark.parametrize("mail", [TYPED + "\nDip", "From: Ann\nSent: 03/04/2026\n\n" + TYPED, "From: Ben\n\n" + TYPED])
def test_the_gm_can_overrule_a_doubt(gm, mail):
    gm.new(options="--ruling hands=open")
    gm("order r Ann 9")
    gm.refused("receive", stdin=mail)
    assert "counts: 3 cards" in gm("receive --anyway", stdin=mail)


def test_any_e_mail_is_taken_in_or_refused_with_no_unexpected_error(gm):
    gm.new()
    codes = set()

    @settings(max_examples=120)
    @example([TYPED])
    @given(st.lists(st.sampled_from([*QUOTE_MARKS, *MAIL_PARTS]) | st.text(max_size=20), max_size=12))
    def check(parts):
        codes.add(gm.attempt("receive", stdin="\n".join(parts).encode()).exit_code)

    check()
    assert codes == {0, 1}
    assert gm("tray")


def test_an_unclear_date_does_not_matter_to_a_first_order_and_a_late_one_is_pointed_out(gm):
    gm.new(options="--deadline 2027-01-05")
    assert "after the deadline" not in gm("receive", stdin="From: Ann\nSent: 03/04/2026\n\n" + TYPED)
    gm.clock.wait(days=2)
    assert "It is dated after the deadline" in gm("receive", stdin=TYPED.replace("3", "4"))


def test_a_race_may_be_named_by_its_title_and_a_late_start_is_told_of_the_recall(gm):
    gm.new("dash", "--title 'Boxing Day Dash'", game="100m", players=FIVE)
    gm.play("dash", Ann=10)
    mail = "race: boxing day dash\nturn: start\nrunner: Ann\norder: 4"
    assert "Orders are now being taken for start 2." in gm.refused("receive", stdin=mail)
    assert "of dash counts: 4." in gm("receive", stdin=mail.replace("start", "start 2"))


def test_the_gm_is_told_when_an_undated_file_replaces_a_dated_order(gm):
    gm.new()
    gm("receive", stdin=saved_mail(TYPED))
    gm.post("ann.yaml", turn=1, runner="Ann", order=5)
    for command in ("status", "resolve"):
        assert re.search(r"(?s)Ann's has no date.*orders/r/ann.yaml", gm(command))

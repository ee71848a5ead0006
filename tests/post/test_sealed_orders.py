"""Seals, notes, personal links and e-mail, with `seal` standing in for the order page."""

import json
import re
import textwrap
from email.message import EmailMessage

import pytest

from generator.post.mailtext import code_for
from tests.support.gm import FIVE


@pytest.fixture
def club(sealed_gm):
    sealed_gm.new(options="--mode manual")
    return sealed_gm


def link(gm, member):
    gm("build")
    return gm.link(member).replace("https://club.example", (gm.root / "site").as_uri())


def seal(gm, member, order, *options, race="r"):
    return gm("seal --link", link(gm, member), race, order, *options)


def stands(gm, member):
    return re.search(r"(?ms)^r, as .*?The order that counts: (.*?)\.$", gm("seal --link", link(gm, member)))[1]


def test_a_sealed_order_shows_four_fields_counts_and_is_receipted(club):
    sealed = seal(club, "Ann", "dip and joker", "--press", "Café")
    assert [line.split(":")[0] for line in sealed.splitlines()] == ["race", "turn", "runner", "sealed"]
    club.post("a.yaml", sealed)
    assert stands(club, "Ann") == "none yet"
    club("resolve")
    assert stands(club, "Ann") == "[Dip, Joker]"
    club.play()
    assert "Your hand: Dip and Joker." in club("seal --link", link(club, "Ann"))
    assert "Overtake 1 is not legal for Ann" in club.refused("seal r O1 --link", link(club, "Ann"))
    assert club.data()["history"][0]["press"] == {"Ann": "Café"}


def test_seals_and_notes_have_one_length(club):
    assert len(seal(club, "Ann", "0")) == len(
        seal(club, "Ann", "O3, O2, Save, Hold, Increase Pace, Alongside, Refresh, Dip")
    )
    lengths = set()
    for orders in ({"Ann": 0, "Ben": 10}, {"Ben": "O3"}, {"Ben": "O2"}, {"Ben": "O1"}):
        club.play(**orders)
        lengths |= set(map(len, json.loads((club.root / "games/r/status.json").read_bytes())["notes"].values()))
    assert len(lengths) == 1


def test_all_notes_are_resealed_together_and_only_when_one_changes(club):
    def notes():
        return set(json.loads((club.root / "games/r/status.json").read_bytes())["notes"].values())

    first = notes()
    club("resolve")
    assert notes() == first
    club("order r Ann 3")
    assert not notes() & first


def altered(sealed):
    return sealed[:-20] + ("A" if sealed[-20] != "A" else "B") + sealed[-19:]


@pytest.mark.parametrize(
    "misuse",
    [
        lambda gm: altered(seal(gm, "Ann", "1")),
        lambda gm: seal(gm, "Ben", "1").replace("runner: ben", "runner: ann"),
        lambda gm: seal(gm, "Ann", "1").replace("turn: 1", "turn: 2"),
        lambda gm: seal(gm, "Ann", "1", race="other").replace("race: other", "race: r"),
    ],
    ids=["altered", "another member's key", "another turn", "another race"],
)
def test_a_seal_opens_only_as_it_was_made(club, misuse):
    club.new("other")
    club.post("good.yaml", seal(club, "Ann", "5"))
    club.post("bad.yaml", misuse(club))
    assert "bad.yaml, line 4: the seal does not open" in club("resolve r")
    assert stands(club, "Ann") == "5"
    assert "set aside" not in club("seal --link", link(club, "Ann"))


def test_an_old_seal_sent_again_does_not_undo_a_revision(club):
    first = seal(club, "Ann", "1")
    club.post("a.yaml", first)
    club.post("b.yaml", seal(club, "Ann", "2"))
    club("resolve")
    club.post("z.yaml", first)
    club.post("zz.yaml", first + "written: 2099-01-01\n")
    assert "has its `written` inside the seal" in club("resolve")
    assert stands(club, "Ann") == "2"


def test_a_plain_order_is_refused_and_the_reason_goes_to_the_note(club):
    club.post("a.yaml", turn=1, runner="Ann", order=3)
    assert "takes only sealed orders" in club("resolve")
    assert "Your latest order was set aside: this club takes only sealed" in club("seal --link", link(club, "Ann"))


def test_a_seal_made_before_a_reopening_lapses(club):
    club.play()
    sealed = seal(club, "Ann", "Overtake 1")
    club("reopen r 1 --reason Oops")
    club.play()
    club.post("late.yaml", sealed)
    assert "lapsed when turn 1 was reopened" in club("status")


def test_revoking_a_link_voids_and_lists_its_seals_and_no_others(club):
    old = link(club, "Ann")
    club.post("ann.yaml", seal(club, "Ann", "1"))
    club.post("ben.yaml", seal(club, "Ben", "2"))
    club("order r Ann Pass --turn 2")
    assert re.findall("Void: .*", club("revoke Ann")) == ["Void: orders/r/ann.yaml (turn 1)"]
    said = club("status")
    assert "In: Ben\n" in said
    assert "Sent ahead: Ann (turn 2)" in said
    assert "a link that has been revoked" in said
    assert link(club, "Ann") != old
    assert "does not open your note" in club.refused("seal r 3 --link", old)


def test_going_sealed_loses_no_waiting_order(gm):
    gm.new(game="100m", players=FIVE)
    gm("order r Ann 3")
    gm("order r Ann 5 --press Kept")
    gm.post("ben.yaml", turn="pu", runner="Ben", order="P.U. 31")
    gm.post("cy.yaml", turn=1, runner="Cy", order=99)
    assert "no personal links" in gm.refused("links")
    assert "Left as it was: orders/r/cy.yaml" in gm("go-sealed")
    assert [name for name, data in gm.files("orders/r").items() if b"sealed: " not in data] == ["orders/r/cy.yaml"]
    gm.play()
    gm.play()
    first, second = gm.data()["history"]
    assert (first["orders"]["Ann"], first["press"], second["orders"]["Ben"]) == ("5", {"Ann": "Kept"}, "31")


def saved_mail(body, *, html=False, cte="quoted-printable", attach=None):
    message = EmailMessage()
    message["From"], message["Date"] = "Ann <ann@club.example>", "Thu, 1 Jan 2026 12:00:00 +0000"
    message.set_content(body, subtype="html" if html else "plain", cte=cte)
    if attach:
        message.add_attachment(attach.encode(), maintype="application", subtype="yaml", filename="order.yaml")
    return message.as_bytes()


MAILS = {
    "pasted": lambda code, _: f"Here you are\n{code}\nThanks, Ann".encode(),
    "quoted twice and rewrapped": lambda code, _: textwrap.indent(textwrap.fill(code, 23), "> AB> ").encode(),
    "on one line, in lower case": lambda code, _: code.replace("\n", " ").lower().encode(),
    "saved by Outlook": lambda code, _: f"From:\tAnn\r\nSent:\tFriday\r\n\r\n{code}".encode("utf-16"),
    "quoted-printable": lambda code, _: saved_mail(f"Café {code.replace(chr(10), '')}"),
    "base64": lambda code, _: saved_mail(code, cte="base64"),
    "html only": lambda code, _: saved_mail(f"<div>&gt;&nbsp;{code.replace(chr(10), '<br>&gt; ')}</div>", html=True),
    "attached": lambda _, file: saved_mail("See attached", attach=file),
    "the file itself": lambda _, file: file.encode(),
}


@pytest.mark.parametrize("mail", MAILS)
def test_an_e_mailed_order_is_taken_in(club, tmp_path, mail):
    sealed = seal(club, "Ann", "4")
    (tmp_path / "mail.eml").write_bytes(MAILS[mail](code_for(sealed), sealed))
    for _ in range(2):
        assert "Ann's order for turn 1 of r counts." in club("receive", tmp_path / "mail.eml")
    assert (stands(club, "Ann"), len(club.files("orders"))) == ("4", 1)


def test_a_faulty_e_mail_is_refused_and_not_filed(club):
    code = seal(club, "Ann", "4", "--email").splitlines()
    assert "damaged or cut short" in club.refused("receive", stdin="\n".join(code[:2] + code[3:]))
    assert "holds no order" in club.refused("receive", stdin="Seven cards, please")
    assert "does not open" in club.refused("receive", stdin=altered(seal(club, "Ann", "4")))
    assert club.files("orders") == {}


def test_a_typed_e_mail_is_dated_by_its_header_and_an_order_that_it_quotes_is_left(gm):
    gm.new()
    gm("order r Ben 9")
    body = "turn: 1\nrunner: Ann\norder: 3\n\nOn Monday I wrote:\n> turn: 1\n> runner: Ann\n> order: 8\n"
    assert "From: Ann <ann@club.example>\nAnn's order for turn 1 of r counts: 3." in gm(
        "receive", stdin=saved_mail(body)
    )
    assert "one written later counts" in gm("receive", stdin=saved_mail("turn: 1\nrunner: Ben\norder: 2\n"))


TYPED = "turn: 1\nrunner: Ann\norder: 3\n"


@pytest.mark.parametrize(
    ("mail", "said"),
    [
        (TYPED + "Thanks\nAnn", "counts: 3.\nIt replaces: 9.\n"),
        (TYPED + "press: Go me.\nTurn 2: Dip\nAnn Lee\n12 Acacia Avenue", "counts: 3.\nPress: Go me.\nIt replaces"),
        (TYPED + "press: One.\n\nTwo.", "was not read as an order or as press: Two.\n"),
        (TYPED + "press: |\n  One.\n\n  Two.\n", "Press: One.\n\nTwo.\n"),
        (TYPED.replace("3", "Dip,\nJoker"), "counts: [Dip, Joker]."),
        (TYPED + "\n-----Original Message-----\nFrom: Ann\n\n" + TYPED.replace("3", "4"), "counts: 3."),
        (TYPED + "\nturn: 2\norder: Pass", "Ann's order for turn 2 of r waits for that turn: Pass."),
        ("From: Ann\nSent: Sunday, December 20, 2026 10:00 AM\n\n" + TYPED, "one written later counts"),
        (TYPED + "\nSorry, I mean:\n\n" + TYPED.replace("3", "4"), "counts: 4.\nIt replaces: 3."),
        ("On Monday the GM wrote:\n> Orders please\n\nOrders:\n" + TYPED, "counts: 3."),
        ("Subject: finishpost 1500m\n\nFor finishpost 1500m\n" + TYPED, "counts: 3."),
        (f"From: Ann\n{TYPED}\nFrom: Ben\n{TYPED.replace('Ann', 'Ben')}", "has an order too, which was not taken in"),
        (TYPED + "press: |\n  > Said he\n  From: the back", "Press: > Said he\nFrom: the back\n"),
        (
            saved_mail("turn: 1<div>runner: Ben</div><div>order: 2</div>", html=True),
            "Ben's order for turn 1 of r counts: 2",
        ),
        (code_for(TYPED) + "\nIf you are not the intended recipient, delete this.", "counts: 3."),
        ("From: Ann\nSent: 03/04/2026\n\n" + TYPED, "is not clear"),
    ],
)
def test_a_typed_e_mail_is_read_and_the_gm_is_told_how(gm, mail, said):
    gm.new()
    gm("order r Ann 9")
    assert said in gm("receive", stdin=mail)


@pytest.mark.parametrize(
    ("mail", "cause"),
    [
        ("Make that 5.\n\nOn Thursday Ann wrote:\n" + textwrap.indent(TYPED, "> "), "may be an old one"),
        ("Make that 5.\n\n-----Original Message-----\n" + TYPED, "may be an old one"),
        (TYPED + "\nunless Ben takes 3 too", 'this says "unless Ben takes 3 too"'),
        (TYPED + "press: Hello\nActually, make it 5", 'this says "Actually, make it 5"'),
        (saved_mail("Actually I want 5.", attach=TYPED), 'this says "Actually I want 5."'),
        (saved_mail(f"<blockquote>{TYPED.replace(chr(10), '<br>')}</blockquote>", html=True), "may be an old one"),
        ("MIME-Version: 1.0\nDate: 4 Jan 99999999999 14:30 +0000\n\n" + TYPED, "cannot be read as an e-mail"),
        ("turn: 4\nrunner: Ann\norder: Overtak 2", "for turn 4: unknown card"),
    ],
)
def test_a_doubtful_e_mail_is_left_to_the_gm(gm, mail, cause):
    gm.new()
    gm("order r Ann 9")
    assert cause in gm.refused("receive", stdin=mail)
    assert "as it stands: 9." in gm("status --hand Ann")


def test_a_race_named_for_a_second_order_is_not_given_to_the_first(gm):
    gm.new()
    gm.new("other")
    assert "order 1, line 2: this order names no race" in gm.refused("receive", stdin=f"{TYPED}\nrace: other\n{TYPED}")
    assert (len(gm.files("orders/other")), gm.files("orders/r")) == (1, {})


def test_going_sealed_does_not_settle_a_tie_unasked(gm):
    gm.new()
    for order in (1, 2):
        gm.post(f"{order}.yaml", turn=1, runner="Ann", order=order)
    assert "has a tie to settle first" in gm.refused("go-sealed")

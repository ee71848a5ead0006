"""Seals, notes, personal links and e-mail, with `seal` standing in for the order page."""

import json
import re
import socket
import textwrap

import pytest

from generator.orders.codes import code_for
from tests.support.browser import served
from tests.support.gm import FIVE
from tests.support.saving import saved_mail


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


def test_the_order_page_is_fetched_from_the_web_or_the_failure_is_named(club):
    club("build")
    with served(club.root / "site") as top:
        mine = club.link("Ann").replace("https://club.example/", top)
        assert "r, as Ann." in club("seal --link", mine)
        assert "has no order page" in club.refused("seal --link", mine.replace("/order/", "/elsewhere/order/"))
    with socket.socket() as deaf:  # A port that was merely closed could be taken by another test.
        deaf.bind(("127.0.0.1", 0))
        nowhere = mine.replace(top, f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        assert "refused the connection" in club.refused("seal --link", nowhere)


def test_a_sealed_order_shows_four_fields_counts_and_is_receipted(club):
    sealed = seal(club, "Ann", "dip and joker", "--press", "Café")
    assert [line.split(":")[0] for line in sealed.splitlines()] == ["race", "turn", "runner", "sealed"]
    club.post("a.yaml", sealed)
    assert stands(club, "Ann") == "none yet"
    club("resolve")
    assert stands(club, "Ann") == "Dip, Joker"
    club.play()
    assert "Your hand: Dip and Joker." in club("seal --link", link(club, "Ann"))
    assert "Overtake 1 is not legal for you" in club.refused("seal r O1 --link", link(club, "Ann"))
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
    assert stands(club, "Ann") == "The first 5 cards"
    assert "set aside" not in club("seal --link", link(club, "Ann"))


def test_an_old_seal_sent_again_does_not_undo_a_revision(club):
    first = seal(club, "Ann", "1")
    club.post("a.yaml", first)
    club.post("b.yaml", seal(club, "Ann", "2"))
    club("resolve")
    club.post("z.yaml", first)
    club.post("zz.yaml", first + "written: 2099-01-01\n")
    assert "has its `written` inside the seal" in club("resolve")
    assert stands(club, "Ann") == "The first 2 cards"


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
    assert re.findall("Void.*", club("revoke Ann")) == ["Void, for turn 1: orders/r/ann.yaml"]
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
    assert "Set aside: orders/r/cy.yaml" in gm("go-sealed")
    assert [name for name, data in gm.files("orders/r").items() if b"sealed: " not in data] == ["orders/r/cy.yaml"]
    gm.play()
    gm.play()
    first, second = gm.data()["history"]
    assert (first["orders"]["Ann"], first["press"], second["orders"]["Ben"]) == ("5", {"Ann": "Kept"}, "31")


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
    assert (stands(club, "Ann"), len(club.files("orders"))) == ("The first 4 cards", 1)


def test_while_the_site_is_held_a_link_still_takes_an_order(club):
    club("hold r")
    club.play()
    club.post("a.yaml", seal(club, "Ann", "Hold Line if leading, otherwise Pass"))
    club.post("b.yaml", seal(club, "Ben", "Save Energy", "--turn", "any"))
    club.play()
    assert (club.orders()["Ann"], club.orders()["Ben"]) == ("Hold Line", "Save Energy")


def test_build_warns_that_receipts_are_behind_the_inbox(club):
    club.post("a.yaml", seal(club, "Ann", "4"))
    assert "does not yet show the newest orders for r" in club.attempt("build").stderr
    club("resolve")
    assert club.attempt("build").stderr == ""
    club.post("b.yaml", seal(club, "Ben", "4"))
    (club.root / ".finishpost-key").unlink()
    assert "Built" in club("build")


def test_a_quoted_code_is_taken_in_unless_its_sender_takes_it_back(club):
    quoted = textwrap.indent(seal(club, "Ann", "4", "--email"), "> ")
    assert 'it says "Scrap that' in club.refused("receive", stdin=f"Scrap that, I want five.\n\n{quoted}")
    assert stands(club, "Ann") == "none yet"
    assert "of r counts." in club("receive", stdin=f"Here it is again.\n\n{quoted}")


def test_a_faulty_e_mail_is_refused_and_not_filed(club):
    code = seal(club, "Ann", "4", "--email").splitlines()
    assert "damaged or cut short" in club.refused("receive", stdin="\n".join(code[:2] + code[3:]))
    assert "waits in the in-tray" in club.refused("receive", stdin="Seven cards, please")
    assert "does not open" in club.refused("receive", stdin=altered(seal(club, "Ann", "4")))
    assert club.files("orders") == {}


def test_going_sealed_does_not_settle_a_tie_unasked(gm):
    gm.new()
    for order in (1, 2):
        gm.post(f"{order}.yaml", turn=1, runner="Ann", order=order)
    assert "has a tie to settle first" in gm.refused("go-sealed")

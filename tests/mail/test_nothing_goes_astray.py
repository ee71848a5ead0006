"""Mail that is easily missed or mistaken: a stranger's, two pasted as one, a file that cannot be read, a bounce."""

import io
from datetime import UTC, datetime, timedelta

import pytest

from generator.orders.codes import code_for
from tests.support.desk import sit_down
from tests.support.letters import chosen, e_mail, marsh_harriers, played, sheet, take, tray, typed, write_in


@pytest.fixture
def marsh(gm):
    return marsh_harriers(gm)


@pytest.mark.parametrize("made", [str, code_for])
@pytest.mark.parametrize("sender", ["zed@else.example", "Nora Quill <nq@else.example>"])
def test_an_order_from_an_address_that_is_not_on_file_waits_and_the_gm_can_file_it(marsh, made, sender):
    write_in(marsh, "Nora Quill", typed("Nora Quill", "Dip"))
    assert write_in(marsh, sender, made(typed("Nora Quill", "Hold Line"))) == 1
    sheet(marsh).send()
    assert "as it stands: Dip" in marsh("status --hand 'Nora Quill'")
    take(sheet(marsh), ("who", "nora-quill"), ("address", "also"), ("reading", "Hold Line"))
    assert played(marsh)[0] == {"Nora": "Hold Line"}
    assert write_in(marsh, sender, made(typed("Nora Quill", "Dip", turn=3))) == 0


@pytest.mark.parametrize(
    ("head", "code"), [("", 0), ("From: Nora Quill\n\n", 0), ("From: Zed\n\n", 1), ("From: <z@else.example>\n\n", 1)]
)
def test_pasted_text_counts_unless_it_names_another_sender(marsh, head, code):
    assert marsh.attempt("receive", stdin=head + typed("Nora Quill", "Dip")).exit_code == code


@pytest.mark.parametrize("fast_comes_first", [False, True])
def test_with_no_known_time_of_arrival_a_fast_clock_never_wins_in_silence(marsh, fast_comes_first):
    marsh("resolve")
    fast = e_mail("Nora Quill", typed("Nora Quill", "Dip"), marsh.clock.now + timedelta(days=1))
    true = e_mail("Nora Quill", typed("Nora Quill", "Hold Line"), marsh.clock.now + timedelta(minutes=5))
    marsh.clock.wait(hours=1)
    for mail in (fast, true) if fast_comes_first else (true, fast):
        marsh.attempt("receive", stdin=mail)
    for name in ("Ivo", "Tess", "Wilf"):
        marsh("order mile", name, "Pass")
    marsh("resolve")
    assert marsh.turns("mile") == 1


def pasted(name, time, text):
    sender = f"{name} <{name.split()[0].lower()}@post.example>"
    return f"From: {sender}\nSent: 4 January 2027 {time}\nSubject: RE: Orders\n\n{text}\n"


@pytest.mark.parametrize("text", [typed("Ivo Brandt", "Hold Line"), "Hold Line please"])
def test_the_second_of_two_e_mails_pasted_together_is_a_message_of_its_own(marsh, text):
    quotation = "\nFrom: Pat <gm@marsh.example>\nSent: 4 January 2027 12:01\nSubject: Orders\n\nOrders, please.\n"
    both = pasted("Nora Quill", "12:30", typed("Nora Quill", "Dip") + quotation) + pasted("Ivo Brandt", "12:20", text)
    marsh.refused("receive", stdin=both)
    assert [(one["sender"].split()[0], one["state"]) for one in tray(marsh)] == [("Ivo", "waiting"), ("Nora", "unread")]
    assert chosen(tray(marsh)[0]) == []
    take(sheet(marsh), ("reading", "Hold Line"))
    assert played(marsh)[0] == {"Nora": "Dip", "Ivo": "Hold Line"}


def test_a_file_that_cannot_be_read_holds_the_turn_until_the_gm_has_dealt_with_it(marsh):
    def drop():
        return sit_down(marsh.root).open("/tray/add").send(files=(io.BytesIO(b"%PDF-1.4\0"), "orders.pdf"))

    drop()
    assert "in-tray" in marsh.refused("close mile=2")
    assert "orders.pdf" in sheet(marsh)
    sheet(marsh).send()
    drop()
    marsh("close mile=2")


@pytest.mark.parametrize(
    "text",
    [
        "From: Mail Delivery Subsystem <mailer-daemon@relay.example>\nSubject: Delivery failure\n\n"
        "Your message wasn't delivered to nora@post.example because the address couldn't be found.",
        "From: Mail Delivery System\nSent: 4 January 2027 12:30\n\nThese addresses failed:\n\n  nora@post.example\n",
        "Reporting-MTA: dns; relay.example\n\nFinal-Recipient: rfc822; nora@post.example\nAction: failed\n",
    ],
)
def test_a_pasted_bounce_names_its_member(marsh, text):
    marsh("receive", stdin=text)
    assert (tray(marsh), "Nora Quill (nora@post.example)" in marsh("status")) == ([], True)


def test_a_pasted_warning_of_delay_is_no_bounce(marsh):
    marsh.attempt("receive", stdin="From: MAILER-DAEMON\nSubject: Delayed mail\n\nStill trying nora@post.example.")
    assert "nora@post.example" not in marsh("status")


@pytest.mark.posix
def test_the_first_fetch_asks_whether_the_gm_runs_before_it_opens_the_sheet(post):
    post.gm.new()
    post.deliver(e_mail("Ann", "Six cards, tray-secret", datetime.now(UTC)))
    asked = sit_down(post.gm.root).press("Fetch the mail")
    assert ("tray-secret" in asked, "tray-secret" in asked.send()) == (False, True)
    assert "tray-secret" in asked.open("/tray/fetch").send()

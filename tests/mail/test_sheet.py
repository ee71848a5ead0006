"""The sheet: mending orders and press, keeping and answering messages, and closing with none unseen."""

import pytest

from generator.operations.mail import sheet as drawing
from generator.orders.codes import code_for
from tests.support.desk import every_page, sit_down
from tests.support.letters import (
    MARSH,
    answer,
    file_addresses,
    marsh_harriers,
    played,
    sheet,
    start,
    take,
    tray,
    typed,
    write_in,
)


@pytest.fixture
def marsh(gm):
    return marsh_harriers(gm)


def test_one_button_takes_every_message_by_player_and_in_the_order_sent(marsh):
    write_in(marsh, "Wilf Dunmore", "Overtake 1 please")
    write_in(marsh, "Nora Quill", "Dip or Overtake 2? You choose.")
    write_in(marsh, "Wilf Dunmore", "On second thoughts, Hold Line.")
    page = sheet(marsh)
    assert page.page.xpath("//*[@class='sheet']/h2//text()") == ["Nora Quill", "Wilf Dunmore"]
    assert [answer(page, "order", letter) for letter in range(3)] == [[""], ["Overtake 1"], [""]]
    assert page.page.xpath("//*[@class='readings']//span/text()") == [
        "Dip",
        "Overtake 2",
        "No order",
        "Hold Line",
        "No order",
    ]
    assert "On second thoughts, Hold Line." in page.page.xpath("//*[@class='readings']//small/text()")
    assert "Yet to order, with no message here: Ivo Brandt and Tess Okafor." in page
    take(page, ("reading", "Overtake 2"), ("reading", "Hold Line", 2))
    assert (tray(marsh), played(marsh)) == ([], ({"Nora": "Overtake 2", "Wilf": "Hold Line"}, []))


def test_a_message_is_not_taken_until_the_gm_has_decided_and_no_order_is_a_decision(marsh):
    marsh("order mile 'Nora Quill' Dip")
    write_in(marsh, "Nora Quill", "Lovely issue. That Overtake 3 of Flo's was a surprise.\n\nPress: Hello.")
    write_in(marsh, "Wilf Dunmore", "Overtake 1 please")
    assert "from Nora Quill was not taken" in sheet(marsh).send()
    assert [one["sender"].split()[0] for one in tray(marsh)] == ["Nora"]
    marsh.refused("close mile=2")
    take(sheet(marsh), ("reading", "-"))
    assert (tray(marsh), played(marsh)) == ([], ({"Nora": "Dip", "Wilf": "Overtake 1"}, ["Hello."]))


def test_a_hand_is_mended_with_tick_boxes(gm):
    gm.new("mile", "--ruling hands=open", players=MARSH)
    file_addresses(gm, "Nora Quill", at="post.example")
    write_in(gm, "Nora Quill", "O3, HL and Dip\n\nAnd the wild one")
    page = sheet(gm)
    assert answer(page, "picks") == ["Overtake 3", "Hold Line", "Dip"]
    take(page, ("picks", [*answer(page, "picks"), "Joker"]))
    assert played(gm)[0] == {"Nora": "[Overtake 3, Hold Line, Dip, Joker]"}


def test_a_plan_and_later_turns_are_mended_in_place_and_a_slip_loses_nothing(marsh):
    write_in(marsh, "Nora Quill", "T3 Dip. Meanwhile hang on if I lead.")
    mends = [("typed", "HL if leading, otherwise Pass"), ("order", "Overtake 1", 0, 1)]
    before = marsh.written()
    again = take(sheet(marsh), *mends, ("ahead", "4: Overtake 9\nany: Pass"))
    assert ("no such card" in again, marsh.written()) == (True, before)
    take(again, ("ahead", "T4: Overtake 2\nany: Pass"))
    assert [played(marsh)[0] for _ in range(4)] == [
        {"Nora": one} for one in ("Hold Line", "Overtake 1", "Overtake 2", "Pass")
    ]


def test_what_is_late_or_illegal_is_said_and_the_player_can_be_told(marsh):
    for _ in range(4):
        marsh.play("mile")
    marsh("deadline mile '5 January 2027 12:00'")
    marsh.clock.wait(days=2)
    write_in(marsh, "Nora Quill", "Overtake 3 please")
    page = sheet(marsh)
    assert ("Late:" in page, "It is not legal" in page, "Missing:" in page) == (True, True, True)
    assert answer(page, "order") == [""]
    assert "Overtake 3" not in page.page.xpath("//option/@value")
    draft = take(page, ("tell", "yes"))
    (link,) = draft.page.xpath("//a[starts-with(@href, 'mailto:')]/@href")
    assert (link.startswith("mailto:nora@post.example"), "Overtake%203" in link) == (True, True)


@pytest.mark.parametrize(("order", "orders"), [("", {}), ("Hold Line", {"Nora": "Hold Line"})])
def test_an_order_that_counted_can_be_taken_back_or_mended(marsh, order, orders):
    text = typed("Nora Quill", "Overtake 3") + "press: Eat my dust.\n\nHang on, no. Leave that one out."
    assert write_in(marsh, "Nora Quill", text) == 0
    assert len(sheet(marsh).page.xpath("//article[contains(@class, 'look')]")) == 1
    take(sheet(marsh), ("order", order))
    assert played(marsh) == (orders, ["Eat my dust."] if order else [])


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize("correction", ["Make that Hold Line.", typed("Nora Quill", "Hold Line")])
def test_a_correction_keeps_the_press_of_the_first_order(marsh, correction, sealed):
    if sealed:
        marsh("go-sealed")
    write_in(marsh, "Nora Quill", typed("Nora Quill", "Dip") + "press: Here I come!")
    write_in(marsh, "Nora Quill", correction)
    page = sheet(marsh)
    take(page, *([("reading", "Hold Line", 1)] if "No order" in page.page.xpath("//span/text()") else []))
    assert played(marsh) == ({"Nora": "Hold Line"}, ["Here I come!"])


def test_press_outlives_an_order_that_a_later_one_beat_before_it_was_taken(marsh):
    write_in(marsh, "Nora Quill", "Overtake 1 please.\n\nPress: Here I come!")
    write_in(marsh, "Nora Quill", typed("Nora Quill", "Hold Line"))
    sheet(marsh).send()
    assert played(marsh) == ({"Nora": "Hold Line"}, ["Here I come!"])


def test_the_earlier_press_goes_if_the_player_or_the_gm_says_so(marsh):
    for name in ("Nora Quill", "Tess Okafor"):
        write_in(marsh, name, typed(name, "Dip") + "press: Here I come!")
    write_in(marsh, "Tess Okafor", typed("Tess Okafor", "Dip") + "press: none")
    write_in(marsh, "Nora Quill", "Hold Line, and forget that boast.")
    take(sheet(marsh), ("reading", "Hold Line", 1), ("where", ""))
    assert played(marsh) == ({"Nora": "Hold Line", "Tess": "Dip"}, [])


@pytest.mark.parametrize("seen", [False, True])
def test_an_order_counts_while_its_press_with_a_postscript_waits(marsh, seen):
    text = typed("Nora Quill", "Dip") + "press: Here I *come*! P.S. Private: my new phone is 555 0101"
    assert write_in(marsh, "Nora Quill", text) == 0
    if seen:
        page = sheet(marsh)
        assert page.page.xpath("//*[@class='said']//em/text()") == ["come"]
        page.send()
    else:
        assert "waits for the next turn" in marsh("close mile=2")
        assert marsh.data("mile")["history"][-1]["pieces"] == []
        sheet(marsh).send()
    assert played(marsh) == ({"Nora": "Dip"} if seen else {}, ["Here I *come*!"])


@pytest.mark.parametrize("order", ["Dip.\n\n", typed("Nora Quill", "Dip")])
@pytest.mark.parametrize(
    ("where", "press"), [("", "Roses are red,"), ("mile signed", "Roses are red, and Ivo is slow.")]
)
def test_the_lines_below_press_are_offered_and_printed_only_if_chosen(marsh, order, where, press):
    write_in(marsh, "Nora Quill", f"{order}Press: Roses are red,\nand Ivo is slow.\nCheers,\nNora Quill")
    assert answer(sheet(marsh), "where", 0, 1) == [""]
    take(sheet(marsh), ("where", where, 0, 1))
    assert played(marsh) == ({"Nora": "Dip"}, [press])


@pytest.mark.parametrize(
    "text",
    [
        "Frost Mile: Dip\nPress: One.\n\nTwo Laps: Hold Line\nPress: Two.",
        "Dip in the mile, and HL in the 800.\n\nPress for the 800: Two.\nMile press: One.",
    ],
)
def test_press_for_two_races_goes_to_each(marsh, text):
    start(marsh, "laps", "Two Laps", "800m", MARSH, turn=2)
    write_in(marsh, "Nora Quill", text)
    sheet(marsh).send()
    assert [played(marsh, race) for race in ("mile", "laps")] == [
        ({"Nora": "Dip"}, ["One."]),
        ({"Nora": "Hold Line"}, ["Two."]),
    ]


def test_words_that_the_gm_marks_as_press_are_printed_and_a_second_paragraph_only_if_chosen(marsh):
    write_in(marsh, "Ivo Brandt", "Overtake 1. Nora runs like a duck.")
    for name in ("Nora Quill", "Tess Okafor"):
        write_in(marsh, name, typed(name, "Pass") + f"press: Go me.\n\nAnd more from {name}.")
    done = take(
        sheet(marsh), ("reading", "Overtake 1"), ("press", "Nora runs like a duck."), ("where", "mile signed", 1, 1)
    )
    assert "4 pieces of press" in done
    assert sorted(played(marsh)[1]) == ["Go me.", "Go me.\n\nAnd more from Nora Quill.", "Nora runs like a duck."]


def test_a_stale_sheet_takes_only_what_was_on_it_and_is_still_as_it_was(marsh):
    start(marsh, "laps", "Two Laps", "800m", ["Una", "Vic", "Xan"], turn=2)
    file_addresses(marsh, "Una", at="post.example")
    write_in(marsh, "Nora Quill", "Dip please")
    write_in(marsh, "Una", "Hold Line please")
    stale, twin = sheet(marsh), sheet(marsh)
    write_in(marsh, "Ivo Brandt", "Overtake 1 please")
    marsh.play("laps")
    assert "1 message had changed" in stale.send()
    assert sorted(one["sender"].split()[0] for one in tray(marsh)) == ["Ivo", "Una"]
    take(twin, ("order", "Overtake 3"))
    assert (played(marsh)[0], played(marsh, "laps")[0]) == ({"Nora": "Dip"}, {})


def test_a_message_left_for_later_still_holds_its_turn_and_a_question_stays_until_answered(marsh):
    write_in(marsh, "Ivo Brandt", "Overtake 1 please")
    write_in(marsh, "Nora Quill", "Dip please.\n\nWhen is the next meeting?")
    take(sheet(marsh), ("later", "yes"), ("stay", "yes", 1))
    assert [one["state"] for one in tray(marsh)] == ["waiting", "unread"]
    marsh.refused("close mile=2")
    marsh("tray dismiss")
    sheet(marsh).send()
    assert played(marsh)[0] == {"Ivo": "Overtake 1", "Nora": "Dip"}
    assert [one["state"] for one in tray(marsh)] == ["unread"]
    assert "In March." in take(sheet(marsh), ("reply", "In March.")).source
    assert len(tray(marsh)) == 1  # With no mailbox, nothing says that the draft has gone.
    take(sheet(marsh), ("stay", []))
    assert tray(marsh) == []


@pytest.mark.parametrize("anyway", ["", "--anyway"])
def test_typed_press_that_is_unseen_at_the_close_waits_for_the_next_turn(marsh, anyway):
    press = "Watch me, for this line is so long that a mail program might wrap it"
    text = typed("Nora Quill", "Dip") + f"press: {press}\nDon't print this but my wife is ill"
    marsh(f"receive {anyway}", stdin=text)
    marsh("tray dismiss")
    assert played(marsh) == ({"Nora": "Dip"}, [])
    sheet(marsh).send()
    assert played(marsh) == ({}, [press])


def test_unseen_press_holds_no_turn_and_is_still_there_once_the_race_is_over(marsh):
    for _ in range(6):
        marsh.play("mile")
    write_in(marsh, "Nora Quill", typed("Nora Quill", "Dip", turn=8) + "press: Farewell, all.")
    sit_down(marsh.root).open("/close").send(turns=["mile=8"])
    assert (marsh.data("mile")["finished"], "Farewell" in marsh("report mile")) == (True, False)
    take(sheet(marsh), ("where", "mile statement"))
    assert "Farewell, all." in marsh("report mile")


def test_press_in_an_order_pages_code_needs_no_look(marsh):
    write_in(marsh, "Nora Quill", code_for(typed("Nora Quill", "Dip") + "press: Here I come!"))
    assert (tray(marsh), played(marsh)) == ([], ({"Nora": "Dip"}, ["Here I come!"]))


def test_an_order_for_a_reopened_turn_stays_until_the_gm_has_entered_it(marsh):
    marsh.play("mile")
    marsh("reopen mile 2 --reason Slip")
    write_in(marsh, "Nora Quill", "Hold Line please\n\nPress: Again!")
    sheet(marsh).send()
    marsh.refused("close mile=2")
    sheet(marsh).press("Enter it").send(words="Hold Line")
    take(sheet(marsh), ("later", []))
    assert (tray(marsh), played(marsh)) == ([], ({"Nora": "Hold Line"}, ["Again!"]))


def test_only_what_is_certainly_old_is_folded(marsh):
    ours = marsh("notes 'Nora Quill'").partition("\n\n")[2]
    write_in(
        marsh, "Nora Quill", f"Dip.\n\n> Marked words\n\n-----Original Message-----\nFrom: Pat\n\n{ours}\nHold Line"
    )
    page = sheet(marsh).page
    folded, shown = ("".join(page.xpath(f"//{path}/pre//text()")) for path in ("details", "div"))
    assert ("Marked words" in folded, "Your hand" in folded, "Your hand" in shown) == (True, True, False)
    assert shown.endswith("Hold Line")


def test_a_message_is_text_and_stays_covered_until_the_sheet_is_opened(marsh):
    write_in(
        marsh, "Nora Quill", '<img src="https://evil.example/x"><script>x</script> Dip tray-secret\nPress: <img src=x>'
    )
    assert not any("tray-secret" in page.source for page in every_page(sit_down(marsh.root)))
    page = sheet(marsh)
    assert "<script>x</script> Dip tray-secret" in page
    assert page.page.xpath("//article//img | //article//script") == []


def test_a_long_sheet_comes_in_pages_with_a_players_messages_together(marsh, monkeypatch):
    monkeypatch.setattr(drawing, "ON_A_PAGE", 2)
    for name, order in (("Nora Quill", "Dip"), ("Ivo Brandt", "Dip"), ("Nora Quill", "HL"), ("Ivo Brandt", "O1")):
        write_in(marsh, name, f"{order} please")
    assert sheet(marsh).press("The next page").page.xpath("//*[@class='sheet']/h2//text()") == ["Nora Quill"]
    take(take(sheet(marsh), ("reading", "Overtake 1", 1)), ("reading", "Hold Line", 1))
    assert played(marsh)[0] == {"Ivo": "Overtake 1", "Nora": "Hold Line"}


def test_a_handover_starts_from_a_message(marsh):
    write_in(marsh, "Nora Quill", "I must drop out, sorry.")
    assert sheet(marsh).press("Hand their runner over").values()["runner"] == ["Nora Quill"]
    write_in(marsh, "Zoe Park", "I could stand in.")
    assert sheet(marsh).press("Let them take over").values()["standby"] == ["Zoe Park"]

"""The bulletin that has gone out is the one that was downloaded."""

import json
import re
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.desk import sit_down
from tests.support.gm import FIVE, GM
from tests.support.meetings import open_meeting


@pytest.fixture
def zine(tmp_path, clock):
    gm = GM(tmp_path / "club", clock).init("--zine")
    gm.new()
    gm.play()
    return gm


def page(gm):
    """The desk has been closed since the GM was last at it."""
    return sit_down(gm.root).open("/bulletin")


def on_the_site(gm, race="r"):
    return json.loads(gm.page(f"races/{race}/race.json"))["history"]


def turns_in(text):
    return re.findall(r"(?m)^Turn (\d):", text)


def test_news_since_the_download_waits_for_the_next_bulletin_on_the_site_too(zine):
    printed = page(zine).press("Plain text").text
    zine.clock.wait(days=9)
    zine.play()
    days_later = page(zine)
    assert "news since you downloaded" in days_later
    days_later.send()
    assert (turns_in(printed), turns_in(zine("bulletin")), len(on_the_site(zine))) == (["1"], ["2"], 1)
    assert zine("bulletin --last") == printed


def test_a_tab_left_open_since_the_download_asks_before_it_records_anything(zine):
    (tab := page(zine)).press("Word")
    zine.play()
    asked = tab.send()
    assert ("news since you downloaded" in asked, on_the_site(zine)) == (True, [])
    asked.send(which=asked.page.xpath("//input[@name='which']/@value"))
    assert len(on_the_site(zine)) == 1


def test_downloading_again_from_the_page_that_offers_the_old_one_records_neither_unasked(zine):
    page(zine).press("Word")
    zine.play()
    (tab := page(zine)).press("Word")
    asked = tab.send()
    assert (len(asked.page.xpath("//input[@name='which']")), asked.values()["which"], on_the_site(zine)) == (2, [], [])


@pytest.mark.parametrize("which", [0, 1])
def test_of_several_downloads_the_gm_says_which_went_out(zine, which):
    page(zine).press("Word")
    page(zine).press("HTML")
    zine.play()
    page(zine).press("Word")
    tab = page(zine).send()
    assert tab.fault_beside("which")
    taken = tab.page.xpath("//input[@name='which']/@value")
    tab.send(which=taken[which])
    assert (len(taken), len(on_the_site(zine))) == (2, which + 1)


def test_any_that_went_out_can_be_had_again_with_its_issue_and_opening(zine):
    open_meeting(zine, entrants=5, start=False)
    (tab := page(zine)).page.get_element_by_id("field-issue").set("value", "142")
    tab.page.get_element_by_id("field-opening").text = "A *cagey* month."
    first = tab.press("Plain text").text
    tab.send()
    zine("meeting start m")
    zine.play()
    second = zine("bulletin --issued")
    zine("reopen r 1 --reason Oops")
    assert ("issue 142" in first, "A *cagey* month." in first, "Entered so far" in first) == (True, True, True)
    assert [zine(f"bulletin --again {number}") for number in (1, 2)] == [first, second]
    links = sit_down(zine.root).open("/bulletins").page.xpath("//a[text()='Plain text']/@href")
    assert [tab.client.get(link).text for link in links] == [second, first]
    zine.refused("bulletin --again 3")


STEPS = ("download", "gone out", "gone out", "turn", "turn", "press", "correct", "pause", "new race")


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 5)), min_size=8, max_size=16))
def test_each_piece_of_news_is_in_one_bulletin_that_went_out_and_the_site_waits_for_it(tmp_path, clock, steps):
    gm = GM(tmp_path / mkdtemp(dir=tmp_path), clock).init("--zine")
    gm.new(game="100m", players=FIVE)
    desk, taken, went_out, said, races = sit_down(gm.root), {}, [], [], ["r"]

    def download():
        if (tab := desk.open("/bulletin")).page.xpath("//*[@formaction]"):
            clock.wait(days=1)
            taken[clock.now.isoformat()] = tab.press("Plain text").text

    def gone_out(pick):
        tab = desk.open("/bulletin")
        choices = tab.page.xpath("//input[@name='which']/@value")
        which = choices[pick % len(choices)] if choices else max(taken)
        tab.send(**{"which": which} if choices else {})
        went_out.append(taken[which.split()[-1]])
        taken.clear()

    for number, (step, pick) in enumerate(steps):
        race, word = races[pick % len(races)], f"Word{number}x"
        data = gm.data(race)
        if step == "download":
            download()
        elif step == "gone out" and taken:
            gone_out(pick)
        elif step == "turn" and not data["finished"]:
            gm.play(race)
        elif step == "press":
            gm(f"press {race} {word} --from Ann")
            said.append(word)
        elif step == "correct" and data["history"]:
            gm(f"reopen {race} {len(data['history'])} --reason {word}")
            said.append(word)
            if pick % 2:
                download()
            gm.play(race)
        elif step == "pause" and not data["finished"]:
            gm(f"pause {race} --reason {word}")
            gm(f"resume {race}")
            said.append(word)
        elif step == "new race":
            races.append(f"r{number}")
            gm.new(races[-1], game="100m", players=FIVE)
        if step in ("gone out", "turn", "correct"):
            printed = " ".join(
                part
                for one in went_out
                for part in re.split(r"(?m)^(?=R\d* \()", one)
                if part.startswith(f"{race.upper()} (")
            )
            assert {str(turn["turn"]) for turn in on_the_site(gm, race)} <= set(turns_in(printed))
    for race in races:
        gm.finish(race)
    download()
    if taken:
        gone_out(-1)
    # Press for a turn that is played again is printed again with it, and so is left out of the count.
    again = {f"Word{n}x" for n, (step, _) in enumerate(steps) if step == "press" and "correct" in dict(steps[n:])}
    counts = {word: sum(word in one for one in went_out) for word in said}
    assert all(count == 1 or (count > 1 and word in again) for word, count in counts.items()), counts
    assert [gm(f"bulletin --again {number}") for number in range(1, len(went_out) + 1)] == went_out
    for race in races:
        assert len(on_the_site(gm, race)) == gm.turns(race)


@pytest.mark.parametrize(
    "news",
    [
        "comment r Unprinted",
        "deadline r 1 March 2027 --reason Unprinted",
        "pause r --reason Unprinted",
        "handover r Ann --npc --reason Unprinted",
        "reopen r 1 --reason Unprinted",
        "abandon r --reason Unprinted",
    ],
)
def test_what_the_gm_adds_after_the_download_is_not_on_the_site_until_it_is_printed(zine, news):
    def is_shown():
        zine("build")
        return any(b"Unprinted" in data for data in zine.files("site").values())

    page(zine).press("Word")
    zine(news)
    page(zine).send()
    assert not is_shown()
    assert ("1 March 2027" in zine.page("order/desk.json")) == news.startswith("deadline")
    assert "abandoned" not in zine.page("index.html") + zine.page("races/r/record.js")
    assert "Unprinted" in zine("bulletin --issued")
    assert is_shown()


def test_commentary_that_is_taken_away_does_not_wait_for_the_bulletin(zine):
    zine("comment r Regrettable")
    zine("bulletin --issued")
    zine("comment r ''")
    assert "Regrettable" not in zine.page()


def test_an_issue_number_that_is_changed_after_the_download_is_recorded_and_the_gm_is_told(zine):
    page(zine).client.get("/bulletin/text?issue=41")
    assert "you downloaded" in page(zine).send(issue="42")
    assert "issue 42" in zine("bulletin --last")


@pytest.mark.parametrize("by_release_3", [False, True])
def test_a_race_that_lost_its_key_is_printed_before_the_site_shows_its_end(zine, by_release_3):
    zine("bulletin --issued")
    zine.play()
    (zine.root / ".finishpost-key").unlink()
    zine("key lost --abandon")
    if by_release_3:
        status = zine.root / "games/r/status.json"
        status.write_text(json.dumps({"format": json.loads(status.read_text())["format"], "over": True}))
    assert len(on_the_site(zine)) == 1
    assert (turns_in(zine("bulletin --issued")), len(on_the_site(zine))) == (["2"], 2)

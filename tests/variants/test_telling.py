"""What the site, the bulletin and the mail say of a variant."""

import re

from tests.support.desk import sit_down
from tests.support.gm import FIVE

CHEAP = "--number slow_start=0.015"
LINE = "0.015, in place of 0.025."


def test_a_race_says_how_it_differs_and_links_only_to_its_own_rules(gm):
    gm.new(options=f"{CHEAP} --ruling burst=steady", game="100m", players=FIVE)
    top, rest = gm.page().partition("<main")[2].partition("</main>")[0].split("</header>", 1)
    assert LINE in top
    assert set(re.findall(r'href="([^"]*rules[^"]*)"', top + rest)) == {"rules.html"}
    rules = (gm.root / "site/races/r/rules.html").read_text(encoding="utf-8")
    assert "you lose <mark>0.015</mark> s" in rules
    assert "These are not John Walker's rules" in rules
    assert "then holds that pace" in rules.partition("1. The race")[0]
    assert "How to run it" not in rules
    assert "you lose 0.025 s" in (gm.root / "site/rules/hundred-metres/index.html").read_text(encoding="utf-8")


def test_the_report_each_bulletin_and_the_first_message_say_so_too(gm):
    gm.new(options=CHEAP, game="100m", players=FIVE)
    said = [gm("notes"), gm("bulletin")]
    gm.play()
    said += [gm("bulletin"), gm("report r")]
    gm("handover r Ann --to Flo")
    said.append(gm("notes Flo"))
    assert [LINE in " ".join(one.split()) for one in said] == [True] * 5
    assert "m, a game by John Walker" not in gm("report r")


def test_the_gm_sees_it_at_the_desk(gm):
    gm.new(options=CHEAP, game="100m", players=FIVE)
    assert LINE in sit_down(gm.root).open("/races/r").text


def test_a_variants_times_are_kept_apart_from_the_clubs_records(gm):
    for race, options in (("sheet", ""), ("quick", "--number base_pace=0.8")):
        gm.new(race, options, "100m", FIVE)
        gm.finish(race)
    records, apart = gm.page("records/index.html").split("Times kept apart")
    assert ("10.048" in records, "9.348" in records, "9.348" in apart) == (True, False, True)
    assert "0.8, in place of 0.9" in apart
    assert "0.8, in place of 0.9" in gm.page("members/ann/index.html")


def test_the_bulletin_names_the_cards_in_open_hands_and_never_in_secret_ones(gm):
    for race, options in (("open", "--first-game"), ("secret", "")):
        gm.new(race, options)
        gm.play(race, Ann=3, Ben=1, Cy=0)
        gm.play(race, Ann="Overtake 2")
    shown, hidden = " ".join(gm("bulletin").split()).split("Secret (", 1)
    assert all(hand in shown for hand in ("Ann: Overtake 3, Overtake 1.", "Ben: Overtake 3.", "Cy: no cards."))
    assert "Overtake 3" not in hidden


def test_a_disqualification_is_put_down_to_the_races_own_count_of_false_starts(gm):
    gm.new(options="--number false_starts_out=1", game="100m", players=FIVE)
    gm.play(Ann=10)
    gm.finish()
    page = gm.page().lower()
    assert (page.count("one false start<"), page.count("two false starts")) == (2, 0)


def test_wherever_a_variants_race_is_listed_it_is_marked_as_one(gm):
    gm.new(options=CHEAP, game="100m", players=FIVE)
    gm.finish()
    for address in ("index.html", "archive/index.html", "members/ann/index.html", "records/index.html"):
        assert re.search(r'races/r/index.html">[^<]*</a> <span class="tag">Variant<', gm.page(address)), address

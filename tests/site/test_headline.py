"""The one sentence that tells a finished race, and a running race's field on the home page."""

import re
from random import Random

import feedparser
import lxml.html
import pytest

from tests.support.gm import FIVE
from tests.support.site import tree

LEVEL, STRUNG_OUT = dict.fromkeys(FIVE[:3], 10), {"Ann": 8, "Ben": 9, "Cy": 10}
PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"]


def story(gm, race="r"):
    gm("build")
    return tree(gm, race).find_class("standfirst")[0].text_content()


def run(gm, turns):
    gm.new(game="800m")
    for turn in range(1, 9):
        gm.play(**turns.get(turn, {}))


@pytest.mark.parametrize(
    ("turns", "told"),
    [
        ({1: STRUNG_OUT}, "Ann wins, leading at every mark."),
        ({1: LEVEL}, "Ann, Ben and Cy dead-heat for the win."),
        ({1: LEVEL, 8: {"Ben": "Dip"}}, "Ben wins on the dip, leading or level at every mark."),
        ({1: STRUNG_OUT, 3: {"Cy": "Overtake 3"}}, "Cy wins, from third at 200 m."),
        (
            {1: STRUNG_OUT, 2: {"Cy": "Overtake 1"}, 3: {"Cy": "Dip"}, 8: {"Cy": "Move Alongside"}},
            "Cy wins on the dip, from second at 700 m.",
        ),
        ({1: STRUNG_OUT, 3: {"Ben": "Overtake 1"}}, "Ben wins, leading from 300 m."),
        ({1: {"Ann": 8, "Ben": 9, "Cy": 9}, 8: {"Cy": "Overtake 1"}}, "Cy wins, from equal second at 700 m."),
    ],
)
def test_a_race_of_cards(gm, turns, told):
    run(gm, turns)
    assert story(gm) == told
    assert told in feedparser.parse(gm.page("feed.xml")).entries[0].summary
    assert told in gm.page("index.html")
    bulletin = " ".join(gm("bulletin").split())
    assert told in bulletin
    assert " wins." not in bulletin


def test_a_standby_is_not_credited_with_what_came_before(gm):
    gm.new(game="800m")
    gm.play(**STRUNG_OUT)
    gm.play(Cy="Overtake 3")
    gm("handover r Cy --to Di")
    gm.finish()
    assert story(gm) == "Di wins, having taken over from Cy on turn 3."


def test_a_finish_that_is_ruled_on_held_back_or_reopened(gm):
    run(gm, {1: STRUNG_OUT})
    gm("reopen r 8 --reason Photo")
    assert "Ann wins" not in gm.page("index.html") + gm.page("feed.xml")
    gm("hold r")
    gm("rows r 8 'Cy / Ann / Ben' --reason Photo")
    gm("resolve r --close 8")
    gm("build")
    assert not any(b"Cy wins" in page or b"Cy</b> wins" in page for page in gm.files("site").values())
    gm("release r")
    assert story(gm) == "Cy wins, from third at 700 m, in a finish that the GM ruled on."


def test_a_dead_heat_after_a_disqualification(gm):
    gm.new(game="100m", players=FIVE)
    for _ in range(2):
        gm.play(Ann=10)
    gm.finish()
    time = gm.data()["splits"]["Ben"]["100"]
    assert story(gm) == f"Ben, Cy, Di and Ed dead-heat for the win in {time:.3f} s, with Ann disqualified."


@pytest.mark.parametrize("game", ["100m", "1500m"])
def test_whatever_it_says_of_a_mark_is_in_the_report(gm, game):
    random, claims = Random(game), 0
    for race in (f"r{number}" for number in range(4)):
        gm(f"new {race} --game {game} --npc 5 --player Ann --player Ben --player Cy")
        gm.play(race, Ann=random.randint(3, 6))
        gm.finish(race)
        data, told = gm.data(race), story(gm, race)
        winners = [name for name, place in data["places"].items() if place == 1]
        assert {name for name in data["runners"] if name in re.split(" wins| dead-heat", told)[0]} == set(winners)
        if claim := re.search(r"from (equal )?(\w+) at (\d+) m", told):
            if game == "100m":
                behind = {name: marks[claim[3]] for name, marks in data["splits"].items()}
            else:
                rows = data["turns"][int(claim[3]) // 200]["rows"]
                behind = {name: index for index, row in enumerate(rows) for name in row}
            own = behind.pop(winners[0])
            assert claim[2] == PLACES[sum(other < own for other in behind.values())]
            assert bool(claim[1]) == (own in behind.values())
            claims += 1
    assert claims


def test_the_home_page_shows_each_field_as_far_as_the_site_may(gm):
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    gm.play(**STRUNG_OUT)
    gm("hold r")
    gm.play(Cy="Overtake 3")

    def field(title):
        (card,) = lxml.html.fromstring(gm.page("index.html")).xpath("//article[h3/a = $title]", title=title)
        return [name.strip() for name in card.xpath(".//bdi/text()")], card.xpath(".//use[@x]/@href")

    assert field("R") == (["Ann", "Ben", "Cy"], ["#b1", "#b2", "#b3"])
    assert field("Dash") == (list(FIVE), [f"#b{lane}" for lane in range(1, 6)])
    gm("release r")
    assert field("R") == (["Cy", "Ann", "Ben"], ["#b3", "#b1", "#b2"])

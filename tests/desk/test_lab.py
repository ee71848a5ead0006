"""The lab at the desk."""

import json
import threading
from urllib.parse import unquote

import pytest

from generator.desk import trials
from generator.lab import workers
from tests.support.desk import ended, sit_down
from tests.support.gm import FIVE

KICK = {"tactic": "Kick", "by": "Ann", "at-80": "-0.1"}


@pytest.fixture
def desk(gm, monkeypatch):
    monkeypatch.setattr(trials, "cores", lambda: 1)
    return sit_down(gm.root)


def tried(desk, page="/lab/100m", **typed):
    return ended(desk.open(page).send(races="1000", **typed))


@pytest.fixture
def briefly(monkeypatch):
    """For a test that does not look at the figures."""
    monkeypatch.setattr(trials, "simulate", lambda arms, _, *rest: workers.simulate(arms, 40, *rest))


def save(gm, name, text):
    (gm.root / "games/_variants").mkdir(exist_ok=True)
    (gm.root / f"games/_variants/{name}.yaml").write_text(text, encoding="utf-8")


def sentences(tab):
    return tab.page.xpath("//div[@class='told']/p/text()")


def test_the_figures_are_the_simulators_own_and_are_headed_by_what_moved(desk, gm):
    result = tried(desk, slow_start="0")
    printed = gm("simulate 100m --races 1000 --processes 1 --against slow_start=0")
    rows = result.page.xpath("//section[h2='Wins by strategy']//tbody/tr")
    figures = {row.findtext("th/bdi"): row.xpath("td/b/text()") for row in rows}
    assert len(figures) == 4
    for name, cells in figures.items():
        assert " ".join([name, *cells]) in " ".join(printed.split())
    (strategies,) = (line for line in sentences(result) if line.startswith("Wins by strategy"))
    assert "closer and random now win more; flier" in strategies
    assert "largest clear change is for flier, from {} to {}.".format(*figures["flier"]) in strategies
    assert "wins by lane" in sentences(result)[-1]
    assert result.page.xpath("//svg//rect[@class='arm1']")


def test_a_tactic_is_put_on_trial_beside_each_standard_one(desk):
    result = tried(desk, **KICK | {"at-40": "-0.1", "at-60": "-0.1"})
    assert any(
        line.startswith("Kick against the standard tactics. It wins more than Relax") for line in sentences(result)
    )
    assert result.press("Change it again").values()["at-80"] == ["-0.1"]


@pytest.mark.parametrize(
    ("typed", "beside", "message"),
    [
        ({"slow_start": "15"}, "slow_start", "Did you mean 0.015?"),
        ({"slow_start": "0.0155"}, "slow_start", "in steps of 0.001"),
        ({"highest_start": "21"}, "highest_start", "from 1 to 20"),
        ({"lowest_pu": "40"}, None, "The highest P.U. must be 1 to 20 above the lowest P.U., and they are 35 and 40"),
        ({"at-80": "-0.1"}, None, "needs its name"),
        (KICK | {"at-80": "-5"}, "at-80", "from -0.1 to 0.1"),
    ],
)
def test_bad_input_starts_nothing_and_loses_nothing_typed(desk, typed, beside, message):
    refused = desk.open("/lab/100m").send(**typed)
    assert message in (refused.fault_beside(beside) if beside else refused)
    assert all(refused.values()[name] == [value] for name, value in typed.items())
    assert not desk.client.application.extensions["desk"].trials


def test_a_stopped_trial_gives_the_figures_so_far(desk, monkeypatch):
    pressed, run = threading.Event(), workers.tally_races
    monkeypatch.setattr(workers, "tally_races", lambda *given: pressed.wait() and run(*given))
    running = desk.open("/lab/800m").send(most_cards="5")
    assert running.page.xpath("//progress")
    stopping = running.press("Stop")
    pressed.set()
    assert "100 races of 8 runners" in (result := ended(stopping))
    assert "Stopped early: 4,000 were asked for." in result


def test_a_trial_is_saved_whole_and_the_play_page_gets_it_unsaved(desk, gm, briefly):
    result = tried(desk, slow_start="15 thousandths", **{"ruling-relax": "every-block"}, **KICK)
    link = result.page.xpath("//a[.='Race it yourself']/@href")[0]
    carried = json.loads(unquote(link.partition("#variant=")[2]))
    assert (carried["numbers"], carried["rulings"]) == ({"slow_start": 0.015}, {"relax": "every-block"})
    assert carried["tactics"][0]["changes"] == {"80": -100}

    form = result.send(title="Cheap <b>starts</b>", pressed="race")
    assert "This is the variant Cheap <b>starts</b>" in form
    form.send(title="Dash", players="\n".join(FIVE))
    race = gm.data("dash")
    assert (race["numbers"], race["rulings"]["relax"]) == ({"slow_start": 0.015}, "every-block")
    assert "Kick" in desk.open("/races/dash/tactics")
    assert "verified" in gm("verify")


def test_a_saved_variant_is_not_written_over(desk, gm, briefly):
    save(gm, "mine", text := "title: Mine\ngame: 100m\nnumbers: {slow_start: 0.02}\n")
    form = desk.open("/lab").press("Mine")
    assert form.values()["slow_start"] == ["0.02"]
    refused = ended(form.send(slow_start="0.03")).send(title="Mine", pressed="save")
    assert "already has a variant" in refused.fault_beside("title")
    assert (gm.root / "games/_variants/mine.yaml").read_text(encoding="utf-8") == text


def test_removing_a_variant_changes_no_race(desk, gm):
    save(gm, "six", "title: Six\ngame: 800m\nnumbers: {most_cards: 6}\n")
    desk.open("/new/800m?variant=six").send(title="Half", players="Ann\nBen\nCy")
    asked = desk.open("/lab").press("Six").press("Remove")
    assert (gm.root / "games/_variants/six.yaml").exists()
    assert "The club's variants" not in asked.send()
    assert gm.data("half")["numbers"] == {"most_cards": 6}


def test_a_race_has_the_rulings_that_its_form_showed(desk, gm):
    save(gm, "open", "title: Open\ngame: 800m\nnumbers: {most_cards: 6}\nrulings: {hands: open, refresh: all}\n")
    save(gm, "broken", "title: Broken\ngame: 800m\nnumbers: {most_cards: 11}\n")
    menu = desk.open("/new")
    assert "broken.yaml, line 3" in menu
    form = menu.press("Open (1500 m)")
    assert form.values()["ruling-hands"] == ["open"]
    form.send(title="Mile", players="Ann\nBen\nCy", **{"ruling-refresh": "one"})
    race = gm.data("mile")
    assert (race["game"], race["numbers"]) == ("1500m", {"most_cards": 6})
    assert (race["rulings"]["hands"], race["rulings"]["refresh"]) == ("open", "one")


@pytest.mark.parametrize(
    ("page", "typed"),
    [
        ("/new/800m?variant=six", {"players": "Ann\nBen\nCy"}),
        ("/new-meeting", {"events": ["800m"], "sprint-finishvariant": "six"}),
    ],
)
def test_a_variant_that_was_edited_since_the_form_was_drawn_starts_nothing(desk, gm, page, typed):
    save(gm, "six", "title: Six\ngame: 800m\nnumbers: {most_cards: 6}\n")
    form = desk.open(page)
    save(gm, "six", "title: Six\ngame: 800m\nnumbers: {most_cards: 5}\n")
    assert "Nothing was done" in form.send(title="Half", **typed)


def test_a_meeting_takes_a_variant_for_each_game(desk, gm):
    save(gm, "six", "title: Six\ngame: 800m\nnumbers: {most_cards: 6}\n")
    save(gm, "cheap", "title: Cheap\ngame: 100m\nnumbers: {slow_start: 0.015}\n")
    desk.open("/new-meeting").send(title="Games", events=["1500m", "100m"], **{"sprint-finishvariant": "six"})
    events = desk.client.application.extensions["desk"].club.meeting("games").events
    assert {event.game: event.numbers for event in events} == {"1500m": {"most_cards": 6}, "100m": {}}

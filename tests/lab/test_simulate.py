import csv
import re
from pathlib import Path

import pytest

from engine.hundred_metres.state import SECOND
from generator.lab.conditions import read_conditions
from generator.lab.field import Field
from generator.lab.tally import tally_races


def figures(run, command):
    """The CSV's lines, by measure, row and arm."""
    result = run(f"simulate {command} --processes 1 --replace --csv out.csv")
    assert result.exit_code == 0, result.output
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(line["measure"], line["row"], line["arm"]): line for line in csv.DictReader(file)}


def column(found, measure, arm="A", name="value"):
    return {row: float(line[name]) for (title, row, under), line in found.items() if (title, under) == (measure, arm)}


def replayed(game, races, runners=8):
    field = Field(read_conditions(game, [], None, ["random"], runners, 1))
    return [field.run(race, field.line_up(race)) for race in range(races)]


def happened(played, kind):
    return [event for step in played.steps for event in step.events if type(event).__name__ == kind]


@pytest.mark.parametrize(
    ("game", "measures"),
    [("800m", ["lane", "strategy", "hand size"]), ("100m", ["lane", "strategy", "start number", "P.U.", "tactic"])],
)
def test_each_race_has_one_win_however_the_runners_are_divided(run, game, measures):
    found = figures(run, f"{game} --races 120")
    for measure in measures:
        shares, runners = column(found, f"Wins by {measure}"), column(found, f"Wins by {measure}", name="out_of")
        assert sum(shares[row] * runners[row] for row in shares) == pytest.approx(120, abs=0.01)
    assert all(float(line["low"]) <= float(line["value"]) <= float(line["high"]) for line in found.values())


def test_sprint_finish_figures_are_those_of_the_races_run(run):
    found, races = figures(run, "1500m --races 110 --field random"), replayed("1500m", 110)
    boxed = sum(len({event.lane for event in happened(played, "Boxed")}) for played in races)
    ties = sum(any(event.how == "dead-heat" for event in happened(played, "Finished")) for played in races)
    jokers = sum("joker" in order.cards for played in races for order in played.steps[0].orders.values())
    assert column(found, "Boxing and dips")["Runners boxed at least once"] == pytest.approx(boxed / 880, abs=1e-6)
    assert column(found, "Dead heats")["A dead heat for any place"] == pytest.approx(ties / 110, abs=1e-6)
    assert column(found, "Wins by card", name="out_of")["Joker"] == jokers
    assert list(column(found, "Wins by hand size")) == ["7", "8", "9", "10"]


def test_100_m_figures_are_those_of_the_races_run(run):
    found, races = figures(run, "100m --races 300 --field random --runners 5"), replayed("100m", 300, 5)
    recalls = sum(len(happened(played, "FalseStart")) for played in races)
    disqualifying = sum(bool(happened(played, "Disqualified")) for played in races)
    times = [happened(played, "Finished")[0].time for played in races]
    rates, spread = column(found, "Recalls"), column(found, "The spread of winning times")
    assert rates["Starts recalled"] == pytest.approx(recalls / (300 + recalls), abs=1e-6)
    assert rates["Races with a disqualification"] == pytest.approx(disqualifying / 300, abs=1e-6) != 0
    assert column(found, "The winning time")["Winning time"] == pytest.approx(sum(times) / 300 / SECOND, abs=1e-6)
    assert spread["9.90 to 9.95"] == pytest.approx(sum(29700 <= time < 29850 for time in times) / 300, abs=1e-6)
    assert sum(spread.values()) == pytest.approx(1, abs=1e-4)


def test_a_report_names_its_field_rulings_and_seed_and_progress_stays_on_stderr(run):
    result = run("simulate 1500 --races 200 --processes 1 --seed 7 --field Kicker,random,kicker --ruling boxed=rail")
    words = " ".join(result.stdout.split())
    assert "200 races of 8 runners, from seed 7. The field: kicker and random." in words
    assert "kicker (2 in 3)" in words
    assert "boxed=rail: Only a runner on the rail is boxed" in words
    assert result.stderr.startswith("Ran 200 of 200 races")
    assert max(map(len, result.stdout.splitlines())) <= 72


def test_another_seed_gives_other_figures(run):
    one, other = (column(figures(run, f"100m --races 50 --seed {seed}"), "Wins by lane") for seed in (1, 2))
    assert one != other


def test_each_arm_of_a_comparison_is_what_it_would_be_alone(run):
    both = figures(run, "100m --races 150 --ruling relax=every-block --against burst=steady")
    alone = {
        "A": figures(run, "100m --races 150 --ruling relax=every-block"),
        "B": figures(run, "100m --races 150 --ruling relax=every-block --ruling burst=steady"),
    }
    for arm, found in alone.items():
        for (measure, row, _), line in found.items():
            assert {**both[measure, row, arm], "arm": "A"} == line
    assert column(both, "The winning time", "B less A", "low")["Winning time"] > 0


def test_a_comparison_uses_the_same_draws(run):
    found = figures(run, "800m --races 100 --field random --against level_finish=inside")
    changed, level = column(found, "Races that the rulings change", "A and B"), column(found, "Dead heats")
    assert changed["Any place different"] == level["A dead heat for any place"] > 0
    assert changed["A different winner"] == level["A dead heat for first"]
    assert set(column(found, "Dead heats", "B").values()) == {0}
    assert column(found, "Boxing and dips") == column(found, "Boxing and dips", "B")


def test_a_proposed_copy_of_relax_gains_nothing_on_it(run, propose):
    propose("Amble", "{40: -0.01}", before="title: A race\ngame: 100m\nplayers: [Seb]\n")
    found = figures(run, "100m --races 60 --tactic tactic.yaml")
    trial, gains = column(found, "Tactics on trial"), column(found, "Amble against the standard tactics")
    assert gains["Relax"] == 0
    assert len(gains) == 13
    assert gains == pytest.approx({tactic: trial["Amble"] - trial[tactic] for tactic in gains}, abs=1e-5)


def test_a_tactic_that_is_too_strong_beats_every_standard_one(run, propose):
    propose("Rocket", "{40: -0.1}")
    found = figures(run, "100m --races 60 --tactic tactic.yaml --field random")
    assert min(column(found, "Rocket against the standard tactics", name="low").values()) > 0


def test_a_tactics_name_stays_text_in_the_csv_and_on_the_page(run, propose):
    propose("=1+1 <b>&")
    result = run("simulate 100m --races 35 --tactic tactic.yaml --against reserve=drop --csv out/a.csv --html page")
    data, page = Path("out/a.csv").read_bytes(), Path("page/index.html").read_text(encoding="utf-8")
    assert "=1+1 <b>& against the standard tactics" in result.stdout
    assert data.startswith(b"\xef\xbb\xbfmeasure,row,")
    assert data.count(b"\n") == data.count(b"\r\n")
    assert data.count(b"'=1+1") == data.count(b"=1+1") > 0
    assert b"'-0." not in data
    assert "=1+1 &lt;b&gt;&amp;" in page
    assert "<b>&" not in page


@pytest.mark.parametrize("command", ["1500m --races 40", "100m --races 1 --against burst=steady"])
def test_the_page_gives_each_chart_a_table_and_needs_nothing_from_outside(run, command):
    assert run(f"simulate {command} --html page").exit_code == 0
    page = Path("page/index.html").read_text(encoding="utf-8")
    charted = [section for section in page.split("<section>") if "<svg" in section]
    assert len(charted) >= 6
    assert all("<table" in section for section in charted)
    assert not re.search(r"style=|<style|<script(?! defer src)", page)
    assert all(0 <= float(across) <= 100 for across in re.findall(r'"(-?[\d.]+)%"', page))
    assert all(Path("page", link).is_file() for link in re.findall(r'(?:href|src)="([^#?"]+)["?]', page))


def test_a_tally_holds_a_total_for_each_row_and_nothing_for_each_race():
    arms = [read_conditions("800m", [], None, ["random"], 8, 1)]
    few, more = tally_races(arms, range(20)), tally_races(arms, range(200))
    assert few.sums.keys() == more.sums.keys()
    assert {len(sums.totals) for sums in more.sums.values()} == {2}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("simulate 200m", 'unknown game "200m". Choose from 800m, 1500m or 100m.'),
        ("simulate 800m --field kiker", "Did you mean kicker?"),
        ("simulate 100m --runners 4", "100m is for 5 to 8 runners, not 4."),
        ("play 800m --runners 9", "800m is for 3 to 8 runners, not 9."),
        ("simulate 800m --ruling boxed", "write a ruling as NAME=VALUE"),
        ("simulate 800m --ruling refresh=one --ruling refresh=all", "one ruling is given two values."),
        ("simulate 800m --against refresh=one", "the comparison changes no ruling or number."),
        ("simulate 800m --tactic tactic.yaml", "Sprint Finish has no proposed tactics."),
        ("simulate 100m --tactic tactic.yaml", "tactic.yaml, line 4: a change is whole thousandths"),
        ("simulate 100m --tactic missing.yaml", "missing.yaml: cannot be read"),
        ("simulate 100m --tactic other.yaml", "other.yaml: no tactic is listed."),
        ("simulate 100m --races 999999 --html .", "so it is left alone"),
    ],
)
def test_bad_input_is_refused_before_any_race(run, propose, command, message):
    propose(changes="{40: 5}")
    Path("other.yaml").write_text("game: 100m\n", encoding="utf-8")
    result = run(command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_report_states_its_finding_and_claims_no_more_than_the_intervals_allow(run, tmp_path):
    def words(line):
        return " ".join(run(f"simulate {line} --processes 1").stdout.split())

    assert "highest for charger, at 29.8%. It is clear of all" in words("1500m --races 400")
    assert "do not tell it apart from" in words("1500m --races 5")
    compared = words("100m --races 300 --against relax=every-block --html page")
    assert compared.startswith("100 m: the effect of relax=every-block")
    finding = "largest clear change is for flier, from 21.1% under A to 28.3% under B."
    assert finding in compared
    assert finding in (tmp_path / "page/index.html").read_text(encoding="utf-8")

"""Starting a race or a meeting under changed numbers, or under a variant that the club has saved."""

import json
from datetime import UTC, datetime

import pytest

from generator.club.club import Club
from generator.club.records import Tactic
from generator.disciplines.variants import Variant, saved_variant
from generator.operations import perform
from generator.operations.club.save_variant import save_variant
from generator.refusal import Refusal
from tests.support.gm import FIVE
from tests.support.meetings import NAMES, meeting_data
from tests.support.stored import on_disk
from tests.support.variants import CHEAP_STARTS, SMALL_HANDS, keep


def start_of(gm, race="r"):
    return json.loads((gm.root / "games" / race / "turns/00.json").read_bytes())


def test_races_under_different_numbers_run_side_by_side_and_verify(gm):
    gm.new("sheet", "--number slow_start=0.025", "100m", FIVE)
    assert "0.015, in place of 0.025" in gm.new("cheap", "--number 'slow_start=15 thousandths'", "100m", FIVE)
    for race in ("sheet", "cheap"):
        gm.play(race, Ann=5)
        gm.play(race)
    assert [gm.data(race)["splits"]["Ben"]["30"] for race in ("sheet", "cheap")] == [3.315, 3.305]
    assert [gm.data(race)["numbers"] for race in ("sheet", "cheap")] == [{}, {"slow_start": 0.015}]
    assert [start_of(gm, race)["format"] for race in ("sheet", "cheap")] == [1, 2]
    gm("verify")


def test_a_race_copies_a_variant_so_the_file_can_change_or_go(gm):
    file = keep(gm, "small", SMALL_HANDS)
    gm.new(options="--variant Small --number energy_saved=1 --number pace_cost=2 --ruling hands=secret", game="1500m")
    file.unlink()
    assert gm.data()["numbers"] == {"most_cards": 5, "pace_cost": 2}
    assert gm.data()["rulings"].items() >= {"hands": "secret", "refresh": "all"}.items()
    assert "at most 5 cards" in gm.refused("order r Ann 6")
    gm.finish()
    gm("verify")


def test_an_order_that_is_sealed_in_a_terminal_is_held_to_the_races_numbers(sealed_gm):
    sealed_gm.new(options="--number most_cards=2")
    sealed_gm("build")
    link = on_disk(sealed_gm.link("Ann"), sealed_gm.root)
    assert "at most 2" in sealed_gm.refused("seal r Dip, Joker, Refresh --link", link)
    sealed_gm("seal r Dip, Joker --link", link)


def test_a_variants_file_may_be_anywhere_and_brings_its_tactics(gm, tmp_path):
    (tmp_path / "mine.yaml").write_text(CHEAP_STARTS, encoding="utf-8")
    gm.new(options=f"--variant '{tmp_path / 'mine.yaml'}'", game="100m", players=FIVE)
    gm.play()
    gm.play()
    gm.play(Ann="Late Kick")
    assert gm.data()["places"]["Ann"] == 1
    gm("verify")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--number most_cards=11", "from 1 to 10"),
        ("--number most_cards", "NAME=VALUE"),
        ("--number slow_start=0.01", "unknown Sprint Finish number"),
        ("--number most_cards=5 --number most_cards=6", "two values"),
        ("--variant cheap", "variant of 100 m"),
        ("--variant cheep", "Did you mean cheap?"),
        ("--variant broken", "games/_variants/broken.yaml, line 5: most_cards is a whole number from 1 to 10"),
        ("--variant nowhere.yaml", "nowhere.yaml"),
    ],
)
def test_bad_input_starts_nothing(gm, options, said):
    keep(gm, "cheap", CHEAP_STARTS)
    keep(gm, "broken", SMALL_HANDS.replace("most_cards: 5", "most_cards: 15"))
    before = gm.files()
    assert said in " ".join(gm.refused(f"new r --game 800m --player A --player B --player C {options}").split())
    assert gm.files() == before


def test_a_broken_file_stops_only_itself_and_verify_names_it(gm):
    keep(gm, "small", SMALL_HANDS)
    keep(gm, "broken", "title: [")
    keep(gm, "notes", SMALL_HANDS).rename(gm.root / "games/_variants/notes.yaml.txt")
    gm.new(options="--variant small")
    gm("build")
    said = gm.attempt("verify").output
    assert "games/_variants/broken.yaml" in said
    assert "games/_variants/notes.yaml.txt" in said
    assert "small.yaml" not in said


def test_a_saved_variants_name_is_never_a_path(gm):
    keep(gm, "small", SMALL_HANDS).rename(gm.root / "games/outside.yaml")
    for name in ("../outside", "../outside.yaml", str(gm.root / "games/outside.yaml")):
        with pytest.raises(Refusal, match="unknown variant"):
            saved_variant(Club(gm.root), name)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("most_cards: 5", "most_cards: 6"),
        ("numbers:\n", "numbers:\n  pace_cost: 2\n"),
        ("numbers:\n  most_cards: 5", ""),
    ],
)
def test_a_started_races_numbers_cannot_be_edited(gm, old, new):
    gm.new(options="--number most_cards=5")
    text = (gm.root / "games/r/race.yaml").read_text(encoding="utf-8")
    gm.edit("games/r/race.yaml", old, new)
    assert "keeps the numbers that it began with" in " ".join(gm.refused("resolve r --close 1").split())
    (gm.root / "games/r/race.yaml").write_text(text, encoding="utf-8")
    assert "keeps the numbers" in " ".join(gm.refused("rule r most_cards=6").split())
    gm.play()


@pytest.mark.parametrize("wrong", ['"most_cards": 6', '"most_cards": 60', '"most_card": 5'])
def test_verify_finds_a_start_record_whose_numbers_were_changed(gm, wrong):
    gm.new(options="--number most_cards=5")
    gm.play()
    gm.edit("games/r/turns/00.json", '"most_cards": 5', wrong)
    assert "games/r/" in gm.refused("verify")


def test_a_variant_survives_a_reopening_an_export_and_an_import(gm, tmp_path):
    gm.new(options="--number hold_line_cost=2 --ruling hands=open")
    gm.play(Ann=6, Ben=7, Cy=8)
    gm.play()
    gm("reopen r 2 --reason Late")
    gm.play(Ben="Hold Line", Cy="Overtake 2")
    assert gm.rows() == [["Ann"], ["Ben", "Cy"]]
    (tmp_path / "r.yaml").write_text(gm("export r"), encoding="utf-8")
    gm("import again", tmp_path / "r.yaml")
    assert (gm.data("again")["numbers"], gm.rows("again")) == ({"hold_line_cost": 2}, gm.rows())
    gm("verify")


def test_a_meeting_keeps_its_variants_for_every_round(gm):
    files = keep(gm, "small", SMALL_HANDS), keep(gm, "cheap", CHEAP_STARTS)
    gm.refused("meeting new m --event 800m --variant cheap")
    gm("meeting new m --event 100m --event 1500m --variant small --variant cheap --number 'Relax gain=0.02'")
    for file in files:
        file.unlink()
    gm("meeting enter m", *NAMES[:9], *(f"--enrol={one}" for one in NAMES[:9]))
    gm("meeting start m")
    for heat in meeting_data(gm)["events"]["100m"]["heats"]:
        gm.finish(heat)
    sprint, mile = meeting_data(gm)["events"].values()
    assert gm.data(sprint["final"])["numbers"] == sprint["numbers"] == {"slow_start": 0.015, "relax_gain": 0.02}
    assert start_of(gm, sprint["final"])["tactics"][0]["name"] == "Late Kick"
    assert gm.data(mile["heats"][0])["numbers"] == {"most_cards": 5, "energy_saved": 2}
    assert "0.015, in place of 0.025" in gm.page("meetings/m/index.html")
    gm("verify")


def test_what_is_saved_is_read_back_and_no_other_is_written_over(gm):
    def save(variant):
        perform.change(Club(gm.root), lambda: datetime.now(UTC), lambda tx: save_variant(tx, variant), "save")

    kick = Tactic("Kick: #1", "Ann", {80: -90}, 5)
    variant = Variant("100m", 'Zoë\'s "no": 1', "#1, at last", {"slow_start": 0.015}, {"burst": "steady"}, (kick,))
    save(variant)
    save(variant)
    assert saved_variant(Club(gm.root), "zoes-no-1") == variant
    before = gm.files()
    for other in (
        Variant("100m", "Zoes no 1", numbers={"slow_start": 0}),
        Variant("100m", "Plain"),
        Variant("100m", "?"),
    ):
        with pytest.raises(Refusal):
            save(other)
    assert gm.files() == before

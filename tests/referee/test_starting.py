import os
import stat

import pytest

from tests.support.gm import FIVE, GM


def test_new_enrols_players_fills_the_field_and_draws_lanes(gm):
    said = gm("new winter-1500 --game 1500m --player Ann --player Ben --player Cy")
    assert "Ann is enrolled as a new member." in said
    assert sorted(gm.data("winter-1500")["runners"]) == ["Ann", "Ben", "Cy", *(f"NPC {letter}" for letter in "ABCDE")]
    assert "The lanes were drawn at random." in gm.page("races/winter-1500/index.html")
    assert "enrolled" not in gm.new(players=["cy", "ANN", "Ben"])
    assert gm.data()["runners"] == ["Cy", "Ann", "Ben"]
    assert "The lanes were given by the GM." in gm.page()


def test_race_yaml_spells_out_every_ruling(gm):
    gm.new(options="--ruling Boxed=Rail")
    text = (gm.root / "games/r/race.yaml").read_text(encoding="utf-8")
    assert "  boxed: rail\n" in text
    assert text.split("rulings:\n")[1].count("\n") == 9


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x --game 800m --player A --player B", "3 to 8 players, not 2"),
        ("x --game 800m --player A --player B --player C --npc 6", "give --npc 5"),
        ("x --game 100m --player A --player B --player C", "give --npc 2"),
        ("x --game 800m --player A --player B --player a", "listed twice"),
        ("x --game 800m --player A --player B --player ' '", "from 1 to 40 characters"),
        ("x --game 800m --player A --player B --player C --ruling relax=once", "unknown Sprint Finish ruling"),
        ("x --game 800m --player A --player B --player C --ruling boxed", "NAME=VALUE"),
        ("x --game 800m --player A --player B --player C --deadline 03/04/2027", "March or April"),
        ("x --game 800m --player Sebb --player B --player C", "Did you mean Seb?"),
        ("x --game 800m --player Sbe --player B --player C", "Did you mean Seb?"),
        ("'Winter Cup' --game 800m --player A --player B --player C", "such as winter-cup"),
        ("../up --game 800m --player A --player B --player C", "cannot name a race"),
        ("CON --game 800m --player A --player B --player C", "cannot name a race"),
        ("R --game 800m --player A --player B --player C", "never reused"),
    ],
)
def test_a_refused_race_writes_nothing(gm, line, cause):
    gm.new(players=["Seb", "Ann", "Cy"])
    before = gm.written()
    assert cause in gm.refused(f"new {line}")
    assert gm.written() == before


def test_a_near_miss_can_be_someone_new(gm):
    gm.new(players=["Seb", "Ann", "Cy"])
    assert "Sebb is enrolled" in gm.new("second", "--enrol Sebb", players=["Seb", "Sebb", "Cy"])


def test_names_that_would_share_a_file_name_get_pages_of_their_own(gm):
    names = ["Zoë", "Zoe", "李娜", "王芳", "Con", "!!!"]
    gm.new(players=names)
    gm.post("a.yaml", turn=1, runner="zoe", order=3)
    gm.play(李娜=2)
    assert gm.rows() == [["李娜"], ["Zoe"], ["Zoë", "王芳", "Con", "!!!"]]
    for member, name in zip(["zoe", "zoe-2", "member", "member-2", "con-2", "member-3"], names, strict=True):
        assert f"<h1>{name}</h1>" in gm.page(f"members/{member}/index.html")


def test_a_deleted_races_name_is_not_reused(gm):
    gm.new()
    (gm.root / "games/r").rename(gm.root.parent / "gone")
    assert "never reused" in gm.refused("new r --game 100m", *(f"--player={name}" for name in FIVE))


def test_init_keeps_what_is_in_the_folder_and_never_replaces_a_club(tmp_path):
    (tmp_path / ".gitignore").write_text("mine\n")
    gm = GM(tmp_path).init()
    assert (tmp_path / ".gitignore").read_text().startswith("mine\n/.finishpost-key*\n")
    assert os.name == "nt" or stat.S_IMODE((tmp_path / ".finishpost-key").stat().st_mode) == 0o600
    before = gm.written()
    assert "is a club already" in gm.refused("init", tmp_path)
    assert gm.written() == before

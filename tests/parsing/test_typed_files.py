"""club.yaml, race.yaml and sandbox files as people type and save them."""

import json
import tracemalloc

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from generator.club.clubfile import read_settings, with_setting
from generator.parsing.text import clean
from generator.parsing.yamlfile import parse_typed, scalar
from generator.refusal import Refusal
from tests.support.saving import SAVED

SANDBOX = """title: Final: heat #2
game: 1500m
rulings:
  boxed: rail
runners: [Zoë, No, Cy]
turns:
  - {Zoë: 010, No: 6, Cy: 7}
  - Zoë: Joker: Overtake 3
    No: Hold Line
"""


@pytest.mark.parametrize("saved", SAVED)
def test_a_sandbox_file_gives_the_same_race_however_it_is_saved(gm, tmp_path, saved):
    (tmp_path / "race.yaml").write_bytes(SAVED[saved](SANDBOX))
    race = json.loads(gm("sandbox --json", tmp_path / "race.yaml"))
    assert (race["title"], race["rulings"]["boxed"]) == ("Final: heat #2", "rail")
    assert [turn["rows"] for turn in race["turns"]] == [[["No"], ["Cy"], ["Zoë"]], [["Zoë"], ["No"], ["Cy"]]]


@pytest.mark.parametrize("saved", SAVED)
def test_the_club_runs_on_however_its_files_are_saved(gm, saved):
    gm("set deadlines every Friday 18:00")
    gm.new(options="--mode manual --ruling boxed=rail", players=["Zoë", "No", "Cy"])
    for name in ("games/club.yaml", "games/r/race.yaml"):
        path = gm.root / name
        path.write_bytes(SAVED[saved](path.read_text(encoding="utf-8")))
    assert "Deadline: Friday 8 January 2027, 18:00 GMT. It waits for you" in gm.play(Zoë=3, No=2)
    gm.new("second", players=["Zoë", "Di", "Ed"])
    gm("rename Cy Cyril")
    gm("set email gm@club.example")
    assert gm.rows() == [["No"], ["Zoë"], ["Cyril"]]
    assert gm.data("second")["runners"] == ["Zoë", "Di", "Ed"]


@pytest.mark.parametrize(
    ("typed", "press"),
    [
        (
            '"Home for tea, which is\n      at 18:30 sharp, and my diary is\n      at https://example.org/diary."',
            "Home for tea, which is at 18:30 sharp, and my diary is at https://example.org/diary.",
        ),
        ("'Well now\n\n      ...\n\n      that went badly.'", "Well now\n...\nthat went badly."),
        ("Tea is\n      at 18:30\n      ---\n      – sharp", "Tea is at 18:30 --- – sharp"),
        ("\n      https://example.org/diary", "https://example.org/diary"),
        ("I am #1 # from the zine", "I am #1"),
        ("null", None),
        ("'null'", "null"),
    ],
)
def test_press_in_a_sandbox_file_is_read_whole(gm, tmp_path, typed, press):
    text = f"game: 1500m\nrunners: [Orla, Piet]\nturns:\n  - {{Orla: 7, Piet: 8}}\npress:\n  1:\n    Orla: {typed}\n"
    (tmp_path / "race.yaml").write_text(text, encoding="utf-8")
    assert json.loads(gm("sandbox --json", tmp_path / "race.yaml"))["history"][0]["press"].get("Orla") == press


def test_a_runners_name_may_hold_a_colon_and_be_wrapped():
    race = parse_typed("runners:\n- Little\n  R2:D2\n- Bo\nturns:\n- Little R2:D2: 7\n  Bo:8\n", "file").keyed(str)
    assert {name: node.text() for name, node in race["turns"].items()[0].keyed(str).items()} == {
        "Little R2:D2": "7",
        "Bo": "8",
    }


def test_null_is_no_setting_but_may_be_a_name(gm, tmp_path):
    settings = read_settings("name: Null\naddress: null\nemail: ~\ndeadlines: NULL\nmembers:\n  null: Null\n")
    assert (settings.name, settings.address, settings.email, settings.habit) == ("Null", None, None, None)
    assert settings.members == {"null": "Null"}
    text = "game: 800m\nrunners:\n- Null\n- Bo\nnpcs: Null\nturns:\n- Null: 3\n- null\npress: null\n"
    (tmp_path / "race.yaml").write_text(text, encoding="utf-8")
    race = json.loads(gm("sandbox --json", tmp_path / "race.yaml"))
    assert (race["runners"], race["npcs"], len(race["history"])) == (["Null", "Bo"], ["Null"], 2)


@pytest.mark.parametrize("gap", [" every 6 weeks\n  from", "\n  every 6 weeks from", " >\n  every 6 weeks\n  from"])
def test_a_habit_may_be_wrapped(gap):
    habit = read_settings(f"name: Fen\ndeadlines:{gap} 9 January 2027 18:00\naccept_orders: no\n").habit
    assert (habit.weeks, f"{habit.first:%F %R}") == (6, "2027-01-09 18:00")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Fen Cup #ask Piet first", "Fen Cup"),
        ("Heat #2", "Heat #2"),
        ("Heat #2 #ask Piet first", "Heat #2"),
        ("C# Club", "C# Club"),
        ('"Team #fen"', "Team #fen"),
        ("“Team #fen” # ours", "Team #fen"),
    ],
)
def test_a_hash_after_a_space_starts_a_comment_unless_a_digit_follows(typed, name):
    settings = read_settings(f"name: {typed}\nmembers:\n  ann: {typed}\n")
    assert settings.name == settings.members["ann"] == name


@pytest.mark.parametrize("style", [{}, {"default_flow_style": True}, {"canonical": True}, {"default_style": ">"}])
def test_the_club_runs_on_after_a_yaml_tool_rewrites_its_file(gm, style):
    path = gm.root / "games/club.yaml"

    def rewrite():
        values = yaml.safe_load(path.read_bytes())
        path.write_text(yaml.safe_dump(values, width=12, sort_keys=False, **style), encoding="utf-8")

    rewrite()
    gm("set deadlines every 6 weeks from 9 January 2027 18:00")
    rewrite()
    gm.new(players=["Annabel van der Lee", "Null", "Cy"])
    rewrite()
    gm("rename", "Annabel van der Lee", "Ann")
    rewrite()
    gm("set deadlines none")
    settings = read_settings(path.read_text(encoding="utf-8"))
    assert (set(settings.members.values()), settings.habit) == ({"Ann", "Null", "Cy"}, None)


def test_an_edit_that_would_lose_comments_is_refused():
    with pytest.raises(Refusal, match=r"club\.yaml: `email` cannot be changed without losing this file's comments"):
        with_setting("# Ours\n{name: Fen, email: null}\n", "email", "gm@club.example")


def test_commands_keep_the_gms_comments_and_layout(gm):
    gm.new()
    gm.edit("games/club.yaml", "  ben: Ben\n", "  # Pays by cheque\n  ben: Ben  # not Benjamin\n")
    before = (gm.root / "games/club.yaml").read_text(encoding="utf-8")
    gm.new("second", players=["Ann", "Ben", "Yes"])
    assert (gm.root / "games/club.yaml").read_text(encoding="utf-8") == before + '  yes: "Yes"\n'


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("game:", "gmae:", 'line 2: unknown key "gmae". Did you mean game?'),
        ("runners:", "game: 800m\nrunners:", 'line 5: "game" is given twice, on lines 2 and 5'),
        ("boxed: rail", "boxd: rail", 'line 4: unknown Sprint Finish ruling "boxd". Did you mean boxed?'),
        ("boxed: rail", "boxed: rial", "line 4: unknown value for boxed"),
        ("1500m", "400m", 'line 2: unknown game "400m". Choose from 800m, 1500m or 100m'),
        ("Cy: 7", "Cyy: 7", 'line 7: turn 1: unknown runner "Cyy". Did you mean Cy?'),
        ("Cy: 7", "NO: 7", 'line 7: turn 1: "NO" is given twice'),
        ("No, Cy]", "No, no]", "line 5: no is listed twice"),
        ("Cy: 7}", "Cy: 7", "cannot be read as YAML"),
        ("Hold Line", "", "line 9: turn 2, No: the order is empty"),
        ("Hold Line", "Hold Line\n" + "  - {}\n" * 7, "turn 9 comes after the finish"),
        ("rail", "&a rail", "line 4: YAML's aliases and tags are not read"),
        ("rail", "!!python/name:os.system", "line 4: YAML's aliases and tags are not read"),
        ("title", "format: 2\nwind: 3\ntitle", "line 1: this is format 2"),
        ("turns:", "dates: {1: 03/04/2027}\nturns:", 'line 6: "03/04/2027" could be in March or April'),
        ("turns:", "dates: {3: 1 May 2027}\nturns:", "`dates` names turn 3, but `turns` has 2"),
        ("turns:", "dates: [1 May 2026, 1 June 2025]\nturns:", "turn 2 is dated before an earlier turn"),
        (SANDBOX, "", "line 1: `game` is missing"),
        (SANDBOX, "{\\rtf1 game: 800m}", "a word processor's"),
    ],
)
def test_a_faulty_file_is_refused_by_line_and_cause(gm, tmp_path, old, new, cause):
    (tmp_path / "race.yaml").write_text(SANDBOX.replace(old, new), encoding="utf-8")
    said = gm.refused("sandbox", tmp_path / "race.yaml")
    assert "race.yaml" in said
    assert cause in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"[" * 65536, "nested more than 20 deep"),
        (lambda: b"[" + b"1," * 500_000, "more than 50,000 values"),
        (lambda: b"a: &a [1]\nb: [" + b"*a, " * 1000 + b"]", "aliases"),
        (lambda: b"#" * 30_000_000, "larger than the limit of 1,024 KiB"),
    ],
    ids=["deep", "wide", "aliases", "large"],
)
def test_input_past_a_limit_is_refused_in_little_memory(gm, tmp_path, content, cause):
    (tmp_path / "race.yaml").write_bytes(content())
    gm("rulings")  # Imports are not the file's doing.
    tracemalloc.start()
    said = gm.refused("sandbox", tmp_path / "race.yaml")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cause in said
    assert peak < 20_000_000


def test_a_huge_field_and_a_long_gap_are_read_to_the_end(gm, tmp_path):
    gap, runners = " " * 20_000, ", ".join(f"R{number}" for number in range(8000))
    (tmp_path / "race.yaml").write_text(f"game{gap}: 800m{gap}\nrunners: [{runners}]\n", encoding="utf-8")
    assert "line 2: a race has 1 to 8 runners, not 8000" in gm.refused("sandbox", tmp_path / "race.yaml")


@given(st.text().map(clean).filter(lambda text: "\xa0" not in text and "\u3000" not in text))
def test_any_text_that_we_write_reads_back(text):
    line = f"title: {scalar(text)}"
    assert parse_typed(line, "file").pairs()[0][1].text() == text == str(yaml.safe_load(line)["title"])


@given(st.text("ab1 \n\t:-[]{},#'\"|>&*!?“”–").map(clean))
def test_any_typing_gives_a_document_or_a_refusal(text):
    try:
        assert parse_typed(text, "file").line >= 1
    except Refusal as refusal:
        assert refusal.file == "file"

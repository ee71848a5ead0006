"""Whatever PyYAML writes, in any of its styles and widths, is read back with the same values."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from generator.club import clubfile, racefile
from generator.club.habit import Diary
from generator.disciplines import GAMES
from generator.orders.orderfile import read_fields
from generator.parsing import yamlfile
from generator.parsing.text import fold, one_line
from generator.sandbox.script import read_script

STYLES = st.fixed_dictionaries(
    {
        "Dumper": st.sampled_from([yaml.SafeDumper, getattr(yaml, "CSafeDumper", yaml.SafeDumper)]),
        "default_style": st.sampled_from([None, None, None, '"', "'", "|", ">"]),
        "default_flow_style": st.sampled_from([False, False, None, True]),
        "canonical": st.sampled_from([False, False, False, True]),
        "width": st.sampled_from([10, 20, 40, 80, 1000]),
        "indent": st.sampled_from([2, 4]),
        "version": st.sampled_from([None, (1, 1)]),
        "line_break": st.sampled_from(["\n", "\r\n"]),
        **{name: st.booleans() for name in ("allow_unicode", "explicit_start", "explicit_end", "sort_keys")},
    }
)
WORDS = [
    "Søren",
    "李娜",
    "🏃",
    "null",
    "Null",
    "No",
    "18:30",
    "https://example.org/a",
    "turn:3",
    "order:",
    "R2:D2",
    "C#",
]
MARKS = ["...", "---", "```", "#2", "#ask", "!!str", "it's", "? ", "- ", "– x", "• x", *"[]{},'\"\\|>*&!%@~:：\t"]
PIECES = st.sampled_from([*WORDS, *MARKS]) | st.sampled_from([" ", " ", " and ", " ran on ", "\n", "\n\n", "\n  "])
PRESS = st.lists(PIECES, max_size=20).map("".join).map(str.strip)
NAMES = st.lists(PIECES, min_size=1, max_size=4).map("".join).map(one_line).filter(lambda name: 0 < len(name) <= 40)
# At the start of a line, these are taken for slips: a word processor's bullet, and a key with no space after it.
NAMES = NAMES.filter(lambda name: name[0] not in "–•" and not re.search(r" (turn|order):\S", name))
SETTLED = settings(max_examples=150, derandomize=True, deadline=None)
WHEN = datetime(2027, 1, 9, 18, 30, tzinfo=UTC)


def dumped(values, style):
    text = yaml.dump(values, **style)
    assume(yaml.safe_load(text) == values)  # At narrow widths PyYAML can write what it does not read back itself.
    return text


@SETTLED
@given(STYLES, NAMES, st.none() | PRESS, st.sampled_from([7, "Refresh: O2", ["Dip", "Hold Line"]]))
def test_an_order(style, runner, press, order):
    text = dumped({"turn": 3, "runner": runner, "order": order, "press": press, "race": None}, style)
    assert {key: node.text() for key, node in read_fields(text.encode(), "order.yaml").items()} == {
        "turn": "3",
        "runner": runner,
        "order": "[Dip, Hold Line]" if isinstance(order, list) else str(order),
        **({"press": press} if press else {}),
    }


@SETTLED
@given(STYLES, NAMES, st.lists(NAMES, max_size=3, unique_by=fold), st.sampled_from([None, {}]))
def test_a_clubs_settings(style, name, names, nobody):
    members = dict(zip(["ann", "null", "7"], names, strict=False))
    club = {"format": 1, "name": name, "address": None, "deadlines": [WHEN], "accept_orders": True}
    text = dumped(club | {"members": members or nobody}, style).replace("\r", "")
    wanted = clubfile.Settings(
        name, "", None, None, ZoneInfo("UTC"), Diary((WHEN,)), False, "early", True, False, False, members
    )
    assert clubfile.read_settings(text) == wanted


@SETTLED
@given(STYLES, NAMES, NAMES)
def test_a_races_settings(tmp_path_factory, style, title, proposer):
    tactic = {"name": "Late Kick", "proposed_by": proposer, "ratified_by": None, "changes": {40: 0.02, 80: -0.09}}
    path = tmp_path_factory.getbasetemp() / "styled-race.yaml"
    path.write_bytes(dumped({"title": title, "example": True, "mode": None, "tactics": [tactic]}, style).encode())
    race = racefile.read_settings(path, "race.yaml")
    (read,) = GAMES["100m"].read_tactics(race.typed["tactics"])
    assert race == racefile.RaceSettings(title, "early", True)
    assert (read.proposed_by, read.ratified_by, read.changes) == (proposer, None, {40: 20, 80: -90})


@SETTLED
@given(STYLES, st.lists(st.tuples(NAMES, st.none() | PRESS), min_size=1, max_size=3, unique_by=lambda a: fold(a[0])))
def test_a_sandbox_file(tmp_path_factory, style, said):
    names = [name for name, _ in said]
    race = {"game": "800m", "runners": names, "turns": [dict.fromkeys(names, 7)], "dates": {1: WHEN}, "title": None}
    path = tmp_path_factory.getbasetemp() / "styled-sandbox.yaml"
    path.write_bytes(dumped(race | {"press": {1: dict(said)}, "npcs": names[:1]}, style).encode())
    script = read_script(yamlfile.read(path, str(path)), ZoneInfo("UTC"))
    assert [holder.name for holder in script.start.runners] == names
    assert {lane: node.text() for lane, node in script.orders[0].items()} == dict.fromkeys(range(1, len(said) + 1), "7")
    assert script.press[1] == {lane: press for lane, (_, press) in enumerate(said, 1) if press}
    assert (script.title, script.dates) == (None, {1: WHEN})


@SETTLED
@given(STYLES, NAMES, st.lists(NAMES, max_size=2, unique_by=fold), st.sampled_from([None, {}]))
def test_a_rewritten_club_file_can_still_be_edited(style, name, names, nobody):
    members = dict(zip(["ann", "null"], names, strict=False))
    club = {"name": name, "deadlines": "every 6 weeks from 9 January 2027 18:00", "email": None}
    text = dumped(club | {"members": members or nobody}, style).replace("\r", "")
    assume(not re.search(r"#(?!\d)", text))
    for key, value in (("deadlines", "none"), ("email", "gm@club.example"), ("accept_orders", "yes")):
        text = clubfile.with_setting(text, key, value)
    text = clubfile.with_members(clubfile.with_members(text, {"ann": "Ann"}), {"ann": "Ann Lee", "bo": "Bo"})
    members |= {"ann": "Ann Lee", "bo": "Bo"}
    wanted = clubfile.Settings(
        name, "", None, "gm@club.example", ZoneInfo("UTC"), None, False, "early", True, False, False, members
    )
    assert clubfile.read_settings(text) == wanted

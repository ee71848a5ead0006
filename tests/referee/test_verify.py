import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings

from generator.club.club import Club
from generator.club.racefile import RaceSettings, settings_text
from generator.club.racefolder import RaceFolder
from generator.club.records import Holder, RecordedPlay
from generator.referee import turn
from tests.support.gm import GM
from tests.support.races import races

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("finished") / "club").init()
    gm("new r --game 1500m --player Ann --player Ben --player Cy")
    gm.finish()
    return gm.root


def npc_play(record):
    return next(play for play in record["plays"] if play["by"] == "npc" and play["order"] != "Pass")


@pytest.mark.parametrize(
    ("number", "tamper", "cause"),
    [
        (0, lambda record: record["runners"].reverse(), "00.json: the lanes are not the ones that were drawn"),
        (0, lambda record: record["secret"].update(hash="0" * 64), "not the one whose hash was published"),
        (1, lambda record: record.update(sealed=record["sealed"][::-1]), "01.json: turn 1 does not replay"),
        (2, lambda record: npc_play(record).update(order="Pass"), "02.json: turn 2 does not replay: the play in lane"),
        (2, lambda record: npc_play(record).update(kept=True), "02.json: turn 2 does not replay: the play in lane"),
        (3, lambda record: record["plays"].pop(), "03.json: turn 3 does not replay: it does not have one play"),
        (4, lambda record: record["events"].pop(), "04.json: turn 4 does not replay: it differs in its events"),
        (
            5,
            lambda record: record["position"]["rows"].append([]),
            "05.json: turn 5 does not replay: it differs in its position",
        ),
        (6, lambda record: record.update(ruled=record["position"]["rows"]), "it differs in its ruled"),
        (
            8,
            lambda record: record["places"].update({"1": 9}),
            "08.json: is damaged (it does not have one place for each",
        ),
        (8, lambda record: record["reveal"]["plays"][0].update(order="0"), "it differs in its reveal"),
    ],
)
def test_verify_names_the_first_record_that_differs(finished, tmp_path, number, tamper, cause):
    gm = GM(shutil.copytree(finished, tmp_path / "club"))
    path = gm.root / f"games/r/turns/{number:02}.json"
    record = json.loads(path.read_bytes())
    tamper(record)
    path.write_text(json.dumps(record))
    assert cause in gm.refused("verify r")


def test_a_missing_record_is_named(finished, tmp_path):
    gm = GM(shutil.copytree(finished, tmp_path / "club"))
    (gm.root / "games/r/turns/04.json").unlink()
    assert "games/r/turns/04.json: is missing" in gm.refused("verify")


def test_the_referee_goes_on_only_from_what_was_published(gm):
    gm.new()
    gm.play(Ann=3)
    gm.edit("games/r/turns/01.json", '"rows": [[1], [2, 3]]', '"rows": [[2, 3], [1]]')
    assert "finishpost reopen r 1" in gm.refused("resolve r --close 2")
    gm("reopen r 1 --reason 'A damaged record'")
    gm.play()
    assert gm.rows() == [["Ann"], ["Ben", "Cy"]]


def test_a_crlf_checkout_verifies_and_is_not_rewritten(gm):
    gm.new()
    gm.play(Ann=3)
    gm("order r Ben O1")
    for name, data in gm.files().items():
        (gm.root / name).write_bytes(data.replace(b"\n", b"\r\n"))
    before = gm.written()
    assert "verified" in gm("verify")
    assert "Waiting for Ann and Cy." in gm("resolve")
    assert gm.written() == before


@settings(max_examples=25)
@given(races())
def test_records_read_back_unchanged(tmp_path_factory, played):
    folder = RaceFolder(tmp_path_factory.mktemp("race"), "r")
    runners = [Holder(f"Zoë {lane}", f"m{lane}") for lane in range(1, played.runners + 1)]
    start = turn.opening(played.game_id, runners, played.rulings, played.tactics, played.numbers)
    folder.write_start(start, settings_text(RaceSettings("R"), start.game, [], start.rulings, []))
    race = folder.read({})
    for step in played.steps:
        spelled = {lane: played.discipline.notation.spell(order) for lane, order in step.orders.items()}
        given = {
            lane: RecordedPlay(lane, runners[lane - 1], "player", order, '"Hi"\n李娜')
            for lane, order in spelled.items()
        }
        plays = turn.completed(race, step.before, given, None)
        race = folder.write_turn(race, turn.play_turn(race, step.before, plays, at=None, closed="gm")[0])
    assert (race.start, folder.read({})) == (start, race)


@pytest.mark.skipif(bool(Club(ROOT).register.key_check), reason="This copy has become someone's own club.")
def test_whatever_examples_this_repository_has_verify_without_a_key():
    assert GM(ROOT)("verify").count(": verified") == len(Club(ROOT).race_names())


def test_other_lanes_cannot_be_passed_off_as_drawn_by_reordering_the_entrants(gm):
    gm("new r --game 800m --player Cy --player Ann --player Ben --npc 0")
    assert "drawn from its secret" in gm("verify")
    path = gm.root / "games/r/turns/00.json"
    start = json.loads(path.read_bytes())
    one, other = start["entered"][:2]
    for key in ("entered", "runners"):
        start[key] = [other if holder == one else one if holder == other else holder for holder in start[key]]
    path.write_text(json.dumps(start))
    assert "00.json: the lanes are not" in gm.refused("verify")
    del start["sorted_draw"]  # As release 1 stores a draw.
    path.write_text(json.dumps(start))
    assert "drawn from its secret" not in gm("verify")
    assert "cannot be checked" in gm.page()


def test_the_page_gives_the_hash_of_each_secret_that_it_may_tell_of(gm):
    gm.new(options="--npc 1")
    gm.play()
    gm("reopen r 1 --reason Oops")
    gm.play()
    gm("hold r")
    gm.play()
    gm.play()
    gm("reopen r 3 --reason Hidden")
    stored = [json.loads(data) for data in gm.files("games/r/turns", "games/r/notices").values()]
    hashes = [file["secret"]["hash"] for file in sorted(stored, key=lambda file: file["at"]) if "secret" in file]
    assert [secret in gm.page() for secret in hashes] == [True, True, False]
    gm("release r")
    assert [secret in gm.page() for secret in hashes] == [True, True, True]
    assert "one secret" not in gm.page()

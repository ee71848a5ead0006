"""Whatever the GM does, the page, the CSV and the JSON tell one story, and a rebuild is a cold build.

Whatever is damaged, killed or lost meanwhile, neither the site's folder nor its host shows what is held back.
"""

import json
import os
import shutil
from collections import Counter
from contextlib import contextmanager

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from generator.disciplines import GAMES
from generator.hosts.filelist import NAME
from tests.hosts.conftest import _authority, certificate, neocities  # noqa: F401  (fixtures)
from tests.hosts.servers import SECRET
from tests.support.gm import FIVE, GM, Clock
from tests.support.meetings import NAMES, open_meeting, run_heats
from tests.support.site import cold_site, download, killed_build, spreadsheet, stray_copy, tree

ORDERS = {"800m": ["6", "Overtake 1", "Hold Line"], "100m": ["4", "10", "29", "Respond"]}
INTERVENTIONS = [
    "reopen r {turn} --reason x",
    "rows r {turn} '{rows}' --reason x",
    "rule r {ruling}",
    "handover r {runner} --to {newcomer} --enrol {newcomer}",
    "handover r {runner} --npc",
    "rename {runner} {newcomer}",
    "hold r {turn}",
    "release r",
]
ELSEWHERE = [
    "rename {member} {newcomer}",
    "set name {newcomer}",
    "set address https://{newcomer}.example/",
    "set time_zone {zone}",
    "set zine {yes}",
    "bulletin --issued",
    "edit {finished} --title {newcomer}",
    "comment {finished} {newcomer}",
    "press {finished} --unsigned {newcomer}",
    "hold {finished} 1",
    "release {finished}",
    "reopen {finished} 2 --reason x",
    "meeting new n --event 800m",
    "abandon m-100m-final --reason x",
    "resolve m-100m-final --close 1",
]
"""What may touch a race that is over: `old`, or a heat of the meeting `m`."""
FINISHED = ["old", "m-100m-heat-1", "m-100m-heat-2"]
RACES = ["r", *FINISHED, "m-100m-final"]
RULINGS = {"800m": ["boxed=rail", "hands=open"], "100m": ["relax=every-block", "relax=once"]}
NEWCOMERS = ["Florence", "Gustav", "Hildegard", "Ignatius", "Josephine"]


def check_one_story(gm):
    data, rows, page = download(gm), {int(row["lane"]): row for row in spreadsheet(gm)}, tree(gm)
    notation = GAMES[data["game"]].notation
    assert len(page.xpath("//article[@id]")) == len(data["history"])
    for turn in data["history"]:
        number, on_page = turn["turn"], {}
        for who in page.xpath(f"//*[@id='turn-{number}']//dt"):
            on_page[int(who.findtext(".//b"))] = who.findtext(".//bdi").strip(), who.getnext().text
        assert on_page.keys() == {turn["lanes"][name] for name in turn["orders"]}
        for name, order in turn["orders"].items():
            lane, missed = turn["lanes"][name], name in turn["missed"]
            told = [rows[lane][f"{column} on turn {number}"] for column in ("runner", "order", "missed")]
            assert told == [name, order or "", "yes" if missed else ""]
            shown, _, remark = on_page[lane][1].partition(" (")
            assert (on_page[lane][0], remark == "no move received)") == (name, missed)
            spelled = notation.for_readers(turn["name"], order) if order else "secret until the finish"
            assert shown == spelled
            held = [
                one for one in data["holders"] if one["lane"] == lane and one["from"] <= number <= (one["to"] or 99)
            ]
            assert [one["name"] for one in held] == [name]
        if "turns" in data:
            assert sorted(sum(data["turns"][number - 1]["rows"], [])) == sorted(turn["lanes"])  # noqa: RUF017
    assert {row["runner"]: int(row["place"]) for row in rows.values() if row["place"]} == data["places"]


def damage(gm, chance):
    """A file of the site's or of the cache's is lost, cut short, or changed with its size and date kept."""
    path = gm.root / chance.choice(sorted(gm.files(chance.choice(["site", "site/races", ".finishpost-cache"]))))
    data, was = path.read_bytes(), path.stat()
    at = chance.randrange(len(data))
    path.write_bytes(chance.choice([data[:at], data[:at] + b"?" + data[at + 1 :]]))
    os.utime(path, ns=(was.st_atime_ns, was.st_mtime_ns))
    if chance.random() < 0.3:
        path.unlink()


@contextmanager
def damaged_race(gm, race, chance):
    """It has a stray copy of a turn, or one of its turns or notices is cut short. It is mended afterwards."""
    path = gm.root / chance.choice(sorted(gm.files(f"games/{race}/turns", f"games/{race}/notices")))
    data, stray = path.read_bytes(), stray_copy(gm, race) if chance.random() < 0.5 else None
    path.write_bytes(data if stray else data[:20])
    yield f"site/races/{race}/"
    stray.unlink() if stray else path.write_bytes(data)


def check_nothing_held_back_is_shown(files, allowed):
    """`allowed` is the site of the club as it would be with no damage."""
    assert files.keys() <= allowed.keys()
    for name in (name for name in files if name.endswith("race.json")):
        shown, may_show = ([turn["resolved"] for turn in json.loads(one[name])["history"]] for one in (files, allowed))
        assert shown == may_show[: len(shown)]


def publish(gm, host, chance):
    """Returns what the host then has, if finishpost says that the site is published."""
    if list_lost := chance.random() < 0.5:
        (host.site / NAME).unlink(missing_ok=True)
    if "is published" not in gm.attempt("publish --take-over" if list_lost else "publish").stdout:
        return None
    return {f"site/{name}": data for name, data in host.files().items() if name not in (NAME, "not_found.html")}


@pytest.mark.parametrize("game", ORDERS)
def test_after_any_intervention_all_tell_one_story(tmp_path_factory, monkeypatch, neocities, game):  # noqa: F811
    done, first = Counter(), GM(tmp_path_factory.mktemp("first") / "club", Clock(monkeypatch)).init()
    first("import old", first.script({"game": "100m", "runners": FIVE, "turns": [{}] * 3, "dates": ["1 May 2024"] * 3}))
    open_meeting(first, entrants=9)
    run_heats(first)
    first.new(game=game, players=FIVE, options="--mode manual")
    first(neocities.command, stdin=SECRET)
    first("publish")
    first_published = neocities.files()

    @settings(max_examples=5, phases=[Phase.generate])  # A seed has no simpler form to look for.
    @given(st.randoms(use_true_random=True))
    def season(chance):
        gm = GM(shutil.copytree(first.root, tmp_path_factory.mktemp("any") / "club"), first.clock)
        shutil.rmtree(neocities.site)
        neocities.by_hand(first_published)

        def with_damage(race, on_the_host):
            allowed = cold_site(gm)
            with damaged_race(gm, race, chance) as its_own:
                gm.refused("build")
                live = publish(gm, neocities, chance) if on_the_host else None
                files, afresh = gm.files("site"), cold_site(gm, damaged=True)
            check_nothing_held_back_is_shown(files, allowed)
            check_nothing_held_back_is_shown(live or {}, allowed)
            others = [name for name in files if not name.startswith((its_own, "site/."))]
            assert [name for name in others if files[name] != afresh[name]] == []

        def mishap(line):
            done[kind := chance.choice(["killed", "damaged", "published", "published damaged"])] += 1
            if "published" in kind:
                gm("set address", neocities.address)  # The one that a step has set leads nowhere.
            if kind == "killed":
                killed_build(gm, chance.choice([None, chance.randrange(90)]))
            elif kind == "published":
                assert publish(gm, neocities, chance) == {
                    name: data for name, data in cold_site(gm).items() if not name.startswith("site/.")
                }
            else:
                race = next((word for word in line.split() if word in RACES and chance.random() < 0.7), None)
                with_damage(race or chance.choice(RACES), "published" in kind)

        def rebuild():
            if chance.random() < 0.4:
                damage(gm, chance)
            gm("build")
            assert gm.files("site") == cold_site(gm)
            check_one_story(gm)

        def step(line):
            if gm.attempt(line).exit_code == 0:
                done[line.split()[0]] += 1
                takes_back = line.startswith(("hold", "reopen"))
                mishap(line) if chance.random() < (0.6 if takes_back else 0.15) else rebuild()

        for elsewhere in chance.sample(ELSEWHERE, 12):
            step(
                elsewhere.format(
                    member=chance.choice(NAMES[:9]),
                    newcomer=chance.choice(NEWCOMERS),
                    zone=chance.choice(["Asia/Tokyo", "Pacific/Honolulu"]),
                    yes=chance.choice(["yes", "yes", "no"]),
                    finished=chance.choice(FINISHED),
                )
            )
            data = gm.data()
            runners, turn = data["runners"], len(data["history"])
            if chance.random() < 0.5:
                for order in ORDERS[game]:
                    gm.attempt("order r", chance.choice(runners), order)
                gm.attempt(f"resolve r --close {turn + 1}")
            step(
                chance.choice(INTERVENTIONS).format(
                    turn=chance.randint(max(1, turn - 1), max(1, turn)),
                    rows=" / ".join(chance.sample(runners, len(runners))),
                    ruling=chance.choice(RULINGS[game]),
                    runner=repr(chance.choice(runners)),
                    newcomer=chance.choice(NEWCOMERS),
                )
            )
        step("abandon r --reason x")
        step("release r")
        gm.edit("games/_meetings/m.json", '"title": "M"', '"title": "Spring Games"')
        rebuild()

    season()
    assert done.keys() >= {"reopen", "rule", "handover", "rename", "hold", "abandon", "set", "edit", "meeting"}
    assert done.keys() >= {"killed", "damaged", "published", "published damaged"}
    assert game == "100m" or done["rows"]

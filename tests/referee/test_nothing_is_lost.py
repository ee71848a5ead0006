"""Each writing command is stopped at every one of its writes, by a kill and by a full disk."""

import errno
import json
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from generator.club import disk
from tests.support.gm import FIVE, GM, SHEET

COMMAND = [sys.executable, "-c", "from generator.cli.main import main; main()"]
ORDER = "turn: 3\nrunner: Cy\norder: Save Energy\n"
PLAYERS = "--player Ann --player Flo --player Gus --lanes given --npc 0"
LINES = [
    f"new s --game 800m {PLAYERS}",
    "import s ../sheet.yaml",
    "order r Ben Overtake 2 --press Hello",
    "receive ../mail.txt",
    "resolve r --close 3",
    "resolve dash --close tactic",
    "reopen r 1 --reason Oops",
    "reopen done 7 --reason Oops",
    "rows r 1 'Cy / Ben / Ann' --reason Zine",
    "rule r boxed=rail",
    "ratify dash Late Kick --by Someone",
    "comment r Close",
    "remove-press r 2 Ann",
    "handover r Ben --to Hal",
    "handover r Ben --npc",
    "rename Ann Annie",
    "abandon r --reason Folded",
    "deadline r 9 January 2037",
    "pause r",
    "resume dash --deadline '9 January 2037'",
    "hold r 1",
    "release done",
    "set deadlines every Friday",
    "go-sealed",
    "build",
]


@pytest.fixture(scope="module")
def mid_season(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("season") / "club").init()
    gm.script(SHEET, "sheet.yaml")
    (gm.root.parent / "mail.txt").write_text(ORDER + "race: r\nwritten: 2024-01-01 12:00\n")
    gm.new("done")
    gm.finish("done")
    gm("hold done")
    gm.new("dash", game="100m", players=FIVE)
    gm.play("dash")
    gm.play("dash")
    gm("pause dash")
    with (gm.root / "games/dash/race.yaml").open("a") as file:
        file.write("tactics: [{name: Late Kick, proposed_by: Ann, changes: {80: -0.09}}]\n")
    gm.new()
    gm.play(Ann=5)
    gm("order r Ann Hold Line --press Rude")
    gm.play()
    gm("order r Ann Overtake 1")
    gm.post("ahead.yaml", turn=4, runner="Ben", order="Overtake 3")
    return gm.root.parent


def meaning(gm):
    """All that a GM or a reader could notice, less the times and the random."""
    said = [gm("verify"), (gm.root / "games/club.yaml").read_text(encoding="utf-8")]
    said.append([line for line in gm("status").splitlines() if "Set aside" not in line])
    register = json.loads((gm.root / "games/club.json").read_bytes())
    said.append([register.get("sealed"), register.get("races"), len(register.get("renames", ()))])
    for folder in sorted(
        path for path in (gm.root / "games").iterdir() if not path.name.startswith(".") and path.is_dir()
    ):
        status = json.loads((folder / "status.json").read_bytes())
        said += [gm("report", folder.name), status | {"notes": sorted(status.get("notes", ()))}]
        said.append(sorted(str(path.relative_to(folder)) for path in folder.rglob("[0-9]*.json")))
    return said, b"Rude" in b"".join(gm.files("games").values()), sorted(gm.files("site"))


def stop_at_write(patch, number, stop):
    """Every change that a command makes is a rename or an unlink. Returns the count of those reached."""
    reached = count(1)

    def interrupted(real):
        def change(path, *arguments, **options):
            if (real is not os_unlink or not str(path).endswith((".tmp", "-lock"))) and next(reached) >= number:
                stop()
            return real(path, *arguments, **options)

        return change

    os_unlink = Path.unlink
    patch.setattr(Path, "replace", interrupted(Path.replace))
    patch.setattr(Path, "unlink", interrupted(Path.unlink))


def killed(gm, line, number):
    """In a child that dies on the spot, so that no `finally` tidies up. False if it finished first."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
    try:
        stop_at_write(pytest.MonkeyPatch(), number, lambda: os._exit(9))
        gm.attempt(line)
    finally:
        os._exit(0)


def disk_full(gm, line, number):
    def no_room():
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        stop_at_write(patch, number, no_room)
        result = gm.attempt(line)
    assert result.exit_code == 0 or "No space left on device. Check that there is room" in result.stderr
    return result.exit_code == 1


def survives(source, tmp_path, monkeypatch, line, stopped, before=lambda gm: None, summary=meaning):
    def copy(name):
        gm = GM(shutil.copytree(source, tmp_path / str(name)) / "club")
        monkeypatch.chdir(gm.root)
        before(gm)
        return gm

    whole = copy("whole")
    whole(line)
    expected = summary(whole)
    for number in count(1):
        gm = copy(number)
        if not stopped(gm, line, number):
            break
        if summary is meaning:
            gm("verify")
        gm(line)
        assert summary(gm) == expected, f"stopped at write {number}"
    assert number > 1


STOPS = [pytest.param(killed, marks=pytest.mark.posix), disk_full]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("stopped", STOPS)
@pytest.mark.parametrize("line", LINES)
def test_the_club_still_verifies_and_running_it_again_finishes_the_job(
    mid_season, tmp_path, monkeypatch, line, stopped
):
    survives(mid_season, tmp_path, monkeypatch, line, stopped)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("stopped", STOPS)
@pytest.mark.parametrize("line", ["init ../fresh", "key lost --abandon", "key restore", "revoke Ann"])
def test_so_do_the_commands_that_write_keys(mid_season, tmp_path, monkeypatch, line, stopped):
    code = GM(mid_season / "club")("key show").strip()

    def before(gm):
        if line.startswith("key"):
            (gm.root / ".finishpost-key").unlink()
        if line.startswith("revoke"):
            gm("go-sealed")
            gm("set address https://club.example/")

    def summary(gm):
        gm = GM(gm.root.parent / "fresh") if line.startswith("init") else gm
        return meaning(gm), len(gm("key show"))

    survives(mid_season, tmp_path, monkeypatch, line + f" {code}" * line.endswith("restore"), stopped, before, summary)


@pytest.mark.posix
def test_a_write_that_runs_out_of_room_half_way_leaves_no_part_of_a_record(gm):
    import resource

    gm.new(options="--npc 5")
    before = gm.files("games/r/turns")
    done = subprocess.run(
        [*COMMAND, "--club", gm.root, "resolve", "--close", "1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Check that there is room on the disk" in done.stderr) == (1, True)
    assert gm.files("games/r/turns") == before
    assert "resolved turn 1" in gm.play()


def test_commands_run_at_once_lose_nothing_and_resolve_nothing_twice(tmp_path):
    gm = GM(tmp_path / "club").init()
    gm.new(options="--npc 5")

    def at_once(*lines):
        running = [
            subprocess.Popen([*COMMAND, "--club", gm.root, *line.split()], stdout=subprocess.PIPE) for line in lines
        ]
        said = b"".join(process.communicate()[0] for process in running)
        assert [process.returncode for process in running] == [0] * len(lines)
        return said

    at_once("order r Ann 1", "order r Ben 2", "order r Cy 3", "comment r One", "deadline r 2037-01-09")
    assert at_once("resolve", "resolve", "resolve r --close 1").count(b"resolved turn 1") == 1
    assert gm.rows()[:3] == [["Ann"], ["Ben"], ["Cy"]]
    assert len(gm.files("games/r/notices")) == 2
    assert "verified" in gm("verify")


def test_a_file_that_windows_holds_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    real, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 2

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    disk.write(tmp_path / "status.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("status.json", "new")]

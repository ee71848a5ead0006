"""The command line as a whole, and finishpost installed elsewhere."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from generator.cli.main import COMMANDS, finishpost
from tests.support.gm import GM
from tests.support.installing import ROOT, fresh_python, source_repository

NAMES = [name for section in COMMANDS.values() for name in section]
RUN = "from generator.cli.main import main; main()"


@pytest.mark.parametrize("name", NAMES)
def test_every_command_explains_itself_and_is_in_the_docs(gm, name):
    assert finishpost.get_command(click.Context(finishpost), name).help
    assert f"finishpost {name} [OPTIONS]" in gm(f"{name} --help")
    assert any(f"finishpost {name}" in page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))


def test_help_shows_a_dozen_commands_and_leads_to_the_rest(gm):
    def shown(said):
        return [line.split()[0] for line in said.splitlines() if line.startswith("  ") and line.split()[0] in NAMES]

    assert len(shown(gm("--help"))) == 12
    assert shown(gm(gm("--help").split()[-1])) == NAMES


def test_wrong_usage_is_exit_2_and_a_refusal_exit_1(gm, tmp_path):
    for line in ("reslove", "new r", "handover r Ann", "reopen r 1", "report r --format pdf"):
        assert gm.attempt(line).exit_code == 2
    assert "Did you mean resolve?" in gm.attempt("reslove").stderr
    assert "there is no club in" in GM(tmp_path / "nowhere").refused("status")
    assert "cannot be read" in gm.refused("sandbox", tmp_path / "missing.yaml")


def test_the_club_is_found_above_the_current_folder_and_any_console_will_do(gm):
    gm.new(players=["李娜", "Zoë", "Cy"])
    old_console = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-c", RUN, "status"], cwd=gm.root / "games/r", env=old_console, capture_output=True
    )
    assert "Missing: 李娜, Zoë and Cy" in done.stdout.decode()


@pytest.mark.parametrize("line", ["report r --out", "export r --out", "simulate 100m --races 1 --csv"])
def test_no_file_is_replaced_unasked_and_none_of_the_clubs_at_all(gm, line):
    gm.new()
    (gm.root / "notes.txt").write_text("mine")
    before = gm.written()
    assert "add --replace" in gm.refused(line, gm.root / "notes.txt")
    for name in (".finishpost-key", "games/club.yaml", "games/r/new.yaml"):
        assert "the club's own files" in gm.refused(line, gm.root / name, "--replace")
    assert gm.written() == before
    gm(line, gm.root / "notes.txt", "--replace")
    assert (gm.root / "notes.txt").read_bytes() != b"mine"


def test_help_imports_no_more_than_click():
    code = f"import sys, atexit; atexit.register(lambda: print(*sys.modules)); {RUN}"
    loaded = subprocess.run(
        [sys.executable, "-c", code, "--help"], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "click" in loaded
    assert not {"yaml", "jinja2", "msgspec", "cryptography", "engine"} & set(loaded)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_plays_the_demo(tmp_path, source):
    repository = source_repository(tmp_path / "source")
    programs, env = fresh_python(tmp_path / "python")

    def run(program, *arguments):
        done = subprocess.run(
            [programs / program, *arguments], cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    if source == "wheel":
        run("python", "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "dist", repository)
    run("python", "-m", "pip", "install", next(tmp_path.glob("dist/*.whl"), f"git+{repository.as_uri()}"))
    assert Path(run("python", "-c", "import generator; print(generator.__file__)").strip()).is_relative_to(tmp_path)
    said = run("finishpost", "demo", "club")
    assert "10 races, all verified" in said
    assert len(said.splitlines()) <= 4
    *_, home, play = said.splitlines()
    assert Path(home.rpartition("Open ")[2]).samefile(tmp_path / "club/site/index.html")
    assert Path(play.rpartition("open ")[2]).samefile(tmp_path / "club/site/play/index.html")
    assert 'data-rows="3/1/246/5/87"' in (tmp_path / "club/site/races/example-1500/index.html").read_text(
        encoding="utf-8"
    )
    assert "is in use" in GM(tmp_path).refused("demo", tmp_path / "club")

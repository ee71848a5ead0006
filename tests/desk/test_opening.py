"""Which club the desk opens on."""

import re
import shutil
import subprocess
import sys
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest


@pytest.fixture
def opened(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))

    def club_opened(folder, *more):
        command = [sys.executable, "-m", "generator.cli", "desk", "--no-browser", *map(str, more)]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as desk:
            try:
                address = desk.stdout.readline().split()[-1]
                browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
                browser.open(address).read()
                page = browser.open(address.partition("?")[0] + "club").read().decode()
            finally:
                desk.kill()
        found = re.search(r"is kept in (.*?)\. Copy", page)
        return found and found[1]

    return club_opened


def test_away_from_any_club_it_is_the_last_used_unless_the_folder_is_empty_or_that_club_is_gone(gm, tmp_path, opened):
    (empty := tmp_path / "empty").mkdir()
    assert [opened(folder) for folder in (gm.root, tmp_path, empty)] == [str(gm.root), str(gm.root), None]
    shutil.rmtree(gm.root)
    assert opened(tmp_path) is None


def test_the_linux_launcher_in_a_copied_club_opens_the_copy(gm, tmp_path, opened):
    launcher = shutil.copytree(gm.root, tmp_path / "my copy") / "Open the desk.desktop"
    for place in (launcher, launcher.as_uri()) if sys.platform == "linux" else (launcher,):
        assert opened(tmp_path, "--club", gm.root, place) == str(launcher.parent)

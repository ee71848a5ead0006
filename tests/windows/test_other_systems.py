"""What differs on Windows and on a Mac."""

import mimetypes
import re
import tomllib
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

from generator.club import disk
from generator.desk.launcher import launcher
from generator.site.serve import serve_site
from tests.support.desk import sit_down
from tests.support.installing import ROOT

TYPES = {".js": "javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


@pytest.fixture
def _a_registry_that_calls_everything_text(monkeypatch):
    mimetypes.init()
    for ending in TYPES:
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")


@pytest.mark.usefixtures("_a_registry_that_calls_everything_text")
def test_the_desk_and_its_preview_give_each_file_its_true_type(gm):
    client = sit_down(gm.root).client
    for address in ("/static/desk/desk.js", "/static/desk/desk.css", "/static/icon.svg", "/preview/index.html"):
        assert TYPES[re.search(r"\.\w+$", address)[0]] in client.get(address).content_type


@pytest.mark.usefixtures("_a_registry_that_calls_everything_text")
def test_serve_gives_each_file_its_true_type(gm):
    site, served = gm.root / "site", {}

    def read(address):
        for ending in TYPES:
            with urlopen(address + next(site.rglob(f"*{ending}")).relative_to(site).as_posix()) as answer:
                served[ending] = answer.headers["Content-Type"]
        raise KeyboardInterrupt

    serve_site(gm.root, site, 0, lambda: gm("build"), read)
    assert all(kind in served[ending] for ending, kind in TYPES.items())


def test_the_lock_file_stays_for_those_who_only_look(tmp_path):
    with disk.locked(tmp_path):
        pass
    assert (tmp_path / disk.LOCK).exists()


@pytest.mark.parametrize(
    ("python", "start"),
    [
        (
            r"C:\Users\Zoë\AppData\Local\Programs\finishpost\python.exe",
            r"%LOCALAPPDATA%\Programs\finishpost\python.exe",
        ),
        (r"C:\Users\Zoë\AppData\Roaming\uv\100%\python.exe", r"%APPDATA%\uv\100%%\python.exe"),
        (r"C:\Users\Zoë\AppData\LocalLow\python.exe", r"C:\Users\Zoë\AppData\LocalLow\python.exe"),
    ],
)
def test_a_launcher_on_windows_leaves_out_the_users_name(monkeypatch, tmp_path, python, start):
    monkeypatch.setenv("LOCALAPPDATA", r"C:\Users\Zoë\AppData\Local")
    monkeypatch.setenv("APPDATA", r"C:\Users\Zoë\AppData\Roaming")
    assert f'\n"{start}" -P' in launcher("win32", python, tmp_path)[1]


@pytest.mark.parametrize(("machine", "versions"), [("x86_64", ["48.0.1"]), ("arm64", ["48.0.1", "49.0.0"])])
def test_an_intel_mac_is_given_a_cryptography_that_has_a_wheel(machine, versions):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    mac, allowed = {"sys_platform": "darwin", "platform_machine": machine}, ["48.0.1", "49.0.0"]
    for needed in map(Requirement, project["dependencies"]):
        if needed.name == "cryptography" and (not needed.marker or needed.marker.evaluate(mac)):
            allowed = list(needed.specifier.filter(allowed))
    assert allowed == versions

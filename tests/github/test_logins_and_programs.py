"""A login that has expired, and a computer that lacks git or gh."""

import shutil
import sys
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from werkzeug import Response
from werkzeug.serving import make_server

from generator.github import programs
from tests.github.hub import SOURCE_URL
from tests.support.desk import sit_down
from tests.support.installing import git

pytestmark = pytest.mark.posix
AGAIN = "Log in to GitHub again"


def offered(tab):
    return [link.text_content() for link in tab.page.xpath("//main//*[contains(@class, 'saying')]//a")]


def test_an_expired_login_is_a_button_wherever_it_is_met(hosted):
    gm, hub = hosted
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    hub.log_in(True, token="expired")
    desk = sit_down(gm.root)
    for page in ("check", "setup", "pulls", "accept", "pin"):
        assert AGAIN in offered(desk.open(f"/github/{page}").send()), page
    assert "gh auth login" in gm("resolve")
    assert "gh auth login" in gm.refused("github prove")
    login = desk.open("/close").send(turns="r=1").press(AGAIN)
    assert "does not accept that token" in login.send(token="good-tok").fault_beside("token")
    login.send(token="good-token")
    desk.open("/close").send(turns="r=1")
    assert hub.turns() == 1


def test_so_is_one_that_git_meets(hosted, monkeypatch):
    gm, _ = hosted
    server = make_server("127.0.0.1", 0, Response("Invalid username or token", 401, {"WWW-Authenticate": "Basic"}))
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "http")
    git(gm.root, "remote", "set-url", "origin", f"http://gm:expired@127.0.0.1:{server.port}/club.git")
    try:
        desk = sit_down(gm.root)
        assert AGAIN in offered(desk.open("/races/r/order/1").send(words="7"))
        assert AGAIN in offered(desk.open("/github/check").send())
    finally:
        server.shutdown()


def test_missing_programs_are_linked_to_and_found_once_they_are_installed(gm, hub, tmp_path, monkeypatch):
    def install(name):
        (folder := tmp_path / "Program Files" / name).mkdir(parents=True)
        (folder / name).symlink_to(real[name])
        folders.append(str(folder))

    real, folders = {name: shutil.which(name) for name in ("git", "gh")}, []
    monkeypatch.setattr(programs, "_newer_folders", lambda: folders)
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    desk = sit_down(gm.root)
    for page in ("/github", "/github/login", "/github/setup", "/start/clone"):
        assert offered(desk.open(page)) == ["Get git", "Get gh"]
    install("gh")
    form = {"repository": "gm/club", "visibility": "public", "url": SOURCE_URL}
    refused = desk.open("/github/setup").send(**form)
    assert (set(offered(refused)), hub.state["repository"]) == ({"Get git"}, None)
    install("git")
    found = refused.press("Look again")
    assert offered(found) == []
    found.send(**form)
    assert hub.state["pages"]


def test_on_windows_the_registry_has_the_newer_path(monkeypatch):
    paths = {"machine": r"%ProgramFiles%\GitHub CLI", "user": r"C:\Git\cmd"}
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE="machine",
        HKEY_CURRENT_USER="user",
        OpenKey=lambda root, _: nullcontext(root),
        QueryValueEx=lambda key, _: (paths[key], 2),
        ExpandEnvironmentStrings=lambda text: text.replace("%ProgramFiles%", r"C:\Programs"),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(programs, "sys", SimpleNamespace(platform="win32"))
    assert programs._newer_folders() == [r"C:\Programs\GitHub CLI", r"C:\Git\cmd"]

"""The installer's trial under Wine, which `./scripts/installer --try` runs. It is no part of the suite."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.desk.test_in_a_browser import go, press
from tests.support.gm import GM

USER = "Zoë Ash"
LISTING = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\finishpost"
PATIENCE_SECONDS = 300


class Windows:
    def __init__(self, folder):
        self.folder, self.c, self.opened = folder, folder / "wine" / "drive_c", folder / "opened"
        self.user = self.c / "users" / USER
        self.program = self.user / "AppData/Local/Programs/finishpost"
        self.libraries = self.program / "python/Lib/site-packages"
        self.env = {name: os.environ[name] for name in ("PATH", "DISPLAY", "XAUTHORITY")} | {
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(self.c.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox,winemenubuilder.exe=",
        }

    def run(self, *command):
        pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        ended = subprocess.run(["wine", *command], env=self.env, timeout=PATIENCE_SECONDS, **pipes)
        return ended.returncode, ended.stdout.decode(errors="replace").strip()

    def must(self, *command):
        code, said = self.run(*command)
        assert code == 0, said
        return said

    def set(self, key, name, value):
        self.must("reg", "add", key, "/v", name, "/d", value, "/f")

    def switch_on(self):
        """Apart from any command, whose pipes Wine's services would hold open."""
        self.c.parent.mkdir(exist_ok=True)
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, env=self.env, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def set_up(self):
        self.switch_on()
        self.must("winecfg", "-v", "win10")
        # Wine 8 lacks this library, which whatever is written in Rust needs for its random numbers.
        exports = self.folder / "exports.def"
        exports.write_text("LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        stand_in = self.c / "windows/system32/bcryptprimitives.dll"
        subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "--entry=0", exports, "-o", stand_in], check=True)
        browser = self.folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" > "{self.opened}.new" && mv "{self.opened}.new" "{self.opened}"\n')
        browser.chmod(0o755)
        self.set(r"HKCU\Software\Wine\WineBrowser", "Browsers", str(browser))
        for folder in (self.user / "Documents", self.user / "Desktop"):  # Wine links these to the home folder.
            folder.unlink()
            folder.mkdir()
            (folder / "desktop.ini").touch()

    def install(self):
        self.must(os.environ["INSTALLER"], "/S")
        # Wine 8 has no CopyFile2.
        (self.libraries / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")

    @contextmanager
    def desk(self, file):
        """Double-clicks it, and gives the address that the browser is sent to."""
        self.opened.unlink(missing_ok=True)
        with subprocess.Popen(["wine", "start", "/wait", "/unix", file], env=self.env, cwd=self.c):
            try:
                wait_until(self.opened.exists, f"{file.name} opened no browser")
                yield self.opened.read_text().strip()
            finally:
                self.switch_off()
        self.switch_on()

    def switch_off(self):
        """Whatever runs in this Wine, and in no other."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.env)


def wait_until(is_so, failure):
    end = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        assert time.monotonic() < end, failure
        time.sleep(0.2)


@pytest.fixture
def windows(tmp_path):
    windows = Windows(tmp_path)
    try:
        windows.set_up()
        yield windows
    finally:
        windows.switch_off()
        shutil.rmtree(windows.c.parent)


def test_a_gm_installs_it_plays_a_turn_upgrades_it_and_removes_it(windows, open_page, monkeypatch):
    def browse(address):
        page = open_page(address, width=1200, timezone_id="Europe/London")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        return page

    windows.set(r"HKCR\.js", "Content Type", "text/plain")
    windows.env["PYTHONHOME"] = r"C:\another-python"
    windows.install()
    shortcuts, club = sorted(windows.user.rglob("finishpost.lnk")), windows.user / "Documents" / "fen-harriers"
    assert [shortcut.parent.name for shortcut in shortcuts] == ["Programs", "Desktop"]
    assert "uninstall.exe" in windows.must("reg", "query", LISTING)
    asked = "from generator.github.pin import installed; print(installed()[1])"
    assert windows.must(windows.program / "python/python.exe", "-c", asked) == os.environ["COMMIT"]
    every_library_loads(windows)
    print("\nIt is installed, and knows its commit.")

    with windows.desk(shortcuts[0]) as address:
        play_a_turn(page := browse(address))
        install_gh(windows, page)
        assert windows.run(os.environ["INSTALLER"], "/S")[0] != 0
        go(page, "/preview/races/mile/index.html")
        expect(page.locator("main")).to_contain_text("Mind the kerb")
    assert (club / ".finishpost-lock").exists()
    monkeypatch.chdir(club)
    assert "verified" in windows.must("cmd", "/c", r"..\..\AppData\Local\Programs\finishpost\finishpost.cmd", "verify")
    print("The shortcut opened the desk, and a turn was played. The installer left the open desk alone.")

    older = windows.libraries / "finishpost-0.9.dist-info"
    older.mkdir()
    windows.install()
    assert not older.exists()
    for file in (shortcuts[1], club / "Open the desk.cmd"):
        with windows.desk(file) as address:
            expect(browse(address).locator("main")).to_contain_text("Mile")
    print("Installing again replaced the program, and the other shortcut and the club's launcher open the club.")

    before = GM(club).files()
    windows.must(windows.program / "uninstall.exe", "/S")
    wait_until(lambda: windows.run("reg", "query", LISTING)[0], "it is still listed as installed")
    assert not any(path.exists() for path in (windows.program, *shortcuts))
    assert GM(club).files() == before
    assert GM(club).turns("mile") == 1
    print("It is removed, and the club is as it was.")


def install_gh(windows, page):
    """As its installer does, while the desk is open."""
    go(page, "/github")
    expect(page.get_by_text("Get gh")).to_be_visible()
    (windows.c / "GitHub CLI").mkdir()
    (windows.c / "GitHub CLI" / "gh.exe").touch()
    windows.set(r"HKCU\Environment", "Path", r"%SystemDrive%\GitHub CLI")
    press(page, "Look again")
    assert page.locator(".saying a").all_inner_texts() == ["Get git"]


def every_library_loads(windows):
    """With those that only mail, Word files and web hosts need, which one turn does not."""
    script = (
        "import importlib, pkgutil, generator, sqlite3, bz2, lzma, decimal, pyexpat, docx, oxmsg, inscriptis, keyring;"
        "[importlib.import_module(one.name) for one in pkgutil.walk_packages(generator.__path__, 'generator.')];"
        "generator.keys.logins.tls_context(); print(keyring.get_keyring())"
    )
    assert "WinVaultKeyring" in windows.must(windows.program / "python/python.exe", "-c", script)


def play_a_turn(page):
    press(page, "Make a club")
    page.get_by_label("The club's name").fill("Fen Harriers")
    page.get_by_label("As fast as orders come").check()
    press(page, "Make the club")
    page.get_by_label("I have saved").check()
    press(page, "Go on")
    go(page, "/new")
    press(page, "1500 m")
    page.get_by_label("The race's title").fill("Mile")
    page.locator("[name=players]").fill("Ann\nBen\nZoë")
    press(page, "Start the race")
    for _ in range(3):
        with page.expect_navigation():
            page.locator(".missing").first.click()
        page.get_by_label("Or type it").fill("7")
        page.get_by_label("Press", exact=True).fill("Mind the kerb")
        press(page, "Enter the order")
    go(page, "/close")
    with page.expect_navigation():
        page.locator("button.primary").first.click()
    expect(page.locator(".told.done")).to_be_visible()

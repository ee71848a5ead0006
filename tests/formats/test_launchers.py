"""The files that each release left in a club's folder, to open the desk with a double click."""

import os
import re
import shlex
import subprocess
import sys
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.support.stored import STORED, sealed_club

LAUNCHERS = sorted(path.relative_to(STORED).as_posix() for path in STORED.glob("*/*/Open the desk.*"))


@pytest.mark.posix
@pytest.mark.parametrize("name", LAUNCHERS)
def test_each_launcher_still_opens_the_desk(tmp_path, clock, name):
    club, text = sealed_club(int(name[0]), tmp_path, clock).root, (STORED / name).read_text(encoding="utf-8")
    (arguments,) = re.findall(r'python(?:\.exe)?"? (.*) --club ', text)
    own_place = [club / "Open the desk.desktop"] if "%k" in text else []
    command = [sys.executable, *shlex.split(arguments), "--club", club, *own_place]
    env = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env, text=True) as desk:
        try:
            (address,) = re.findall(r"http://127\.0\.0\.1:\S+", desk.stdout.readline())
            with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(address, timeout=60) as page:
                assert "Winter Mile" in page.read().decode()
        finally:
            desk.terminate()

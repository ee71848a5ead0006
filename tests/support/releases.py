"""Each real release, taken from git's history and run in a process of its own."""

import atexit
import io
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.support.gm import GM
from tests.support.installing import ROOT

COMMITS = {
    1: "1af4da12e9de561c5bd2b2f5d36df8ec8e43c7fd",
    2: "b81dc170901d93c735801942c59a47870dd46930",
    3: "54ec5aba62b8d8705ab2cf21a64cc2d030b9dde0",
}
_SET_CLOCK = """\
import datetime, generator.cli.common
generator.cli.common.clock = lambda moment=datetime.datetime.fromisoformat({!r}): moment
"""


@cache
def source(release):
    """The folder that holds that release's packages."""
    archive = ["git", "archive", "--format=zip", COMMITS[release], "engine", "generator", "site_templates"]
    done = subprocess.run(archive, cwd=ROOT, capture_output=True) if shutil.which("git") else None
    if not done or done.returncode:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"git cannot find release {release}. Use a full clone, or run `git fetch --unshallow`.")
    folder = Path(tempfile.mkdtemp(prefix=f"release-{release}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    ZipFile(io.BytesIO(done.stdout)).extractall(folder)
    return folder


def python(release, snippet, *arguments, now=None, stdin=None, env=None):
    """Run a snippet that imports that release. The result reads like click's. In `env`, None unsets a variable."""
    code = (_SET_CLOCK.format(now.isoformat()) if now else "") + snippet
    ours = {"PYTHONPATH": str(source(release)), "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": None}
    env = os.environ | (env or {}) | ours
    done = subprocess.run(
        [sys.executable, "-P", "-c", code, *map(str, arguments)],  # Without -P, today's code in this folder would win.
        input=stdin or "",
        env={name: value for name, value in env.items() if value is not None},
        capture_output=True,
        encoding="utf-8",
    )
    return SimpleNamespace(
        exit_code=done.returncode, stdout=done.stdout, stderr=done.stderr, output=done.stdout + done.stderr
    )


class Release1(GM):
    """A GM, or a workflow, that still has release 1. With no clock it is on the real one."""

    release = 1

    def attempt(self, line, *more, stdin=None, env=None):
        if self.clock:
            self.clock.wait(seconds=1)
        arguments = ["--club", self.root, *shlex.split(line), *more]
        now = self.clock.now if self.clock else None
        snippet = "from generator.cli.main import main; main()"
        return python(self.release, snippet, *arguments, now=now, stdin=stdin, env=env)


class Release2(Release1):
    release = 2


class Release3(Release1):
    release = 3

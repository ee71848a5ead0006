"""Installing this checkout somewhere else, with no network."""

import os
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).parents[2]
WHO = ["-c", "user.name=Test", "-c", "user.email=test@invalid", "-c", "commit.gpgsign=false"]


def git(folder, *arguments, data=None, env=None):
    done = subprocess.run(["git", *WHO, *map(str, arguments)], cwd=folder, input=data, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode(errors="replace").strip()


def source_repository(folder):
    """The source as git would have it, .gitignore and all."""
    for name in ("engine", "finishpost", "generator", "site_templates"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "-m", "The source")
    return folder


def fresh_python(folder):
    """A Python that has our libraries and pip, but not finishpost: a .pth file is not followed a second time."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # pip reads a false value for this one as "do not isolate".
    return Path(paths["scripts"]), env | {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}

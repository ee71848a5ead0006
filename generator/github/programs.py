"""Finding git and gh, which may be installed while the desk is open."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from generator.refusal import Remedy

GET = {"git": Remedy("get git"), "gh": Remedy("get gh")}


def find_program(name: str) -> str | None:
    """One that is found off the PATH is put on it, since git and gh each run the other."""
    if not shutil.which(name) and (found := shutil.which(name, path=os.pathsep.join(_newer_folders()))):
        os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", os.defpath), str(Path(found).parent)])
    return shutil.which(name)


def _newer_folders() -> list[str]:
    """Where a newly opened terminal would look. A running program keeps the PATH that it started with."""
    folders = ["/opt/homebrew/bin", "/usr/local/bin"] if sys.platform == "darwin" else []
    if sys.platform == "win32":
        import winreg

        for root, place in (
            (winreg.HKEY_LOCAL_MACHINE, r"SYSTEM\CurrentControlSet\Control\Session Manager\Environment"),
            (winreg.HKEY_CURRENT_USER, "Environment"),
        ):
            with suppress(OSError), winreg.OpenKey(root, place) as key:
                folders.append(winreg.ExpandEnvironmentStrings(winreg.QueryValueEx(key, "Path")[0]))
    return folders

"""A file in the club's folder that opens the desk with a double click."""

import os
import re
import shlex
import sys
from pathlib import Path

from generator.club import disk
from generator.outcomes import Outcome, said

_ARGUMENTS = "-P -m generator.cli desk"


def launcher(platform: str, python: str, root: Path) -> tuple[str, str]:
    """Gives the launcher's file name and its text."""
    if platform == "win32":
        start = f'"{_cmd_path(python)}" {_ARGUMENTS} --club "%~dp0."'
        return "Open the desk.cmd", f"@echo off\r\nchcp 65001 >nul\r\n{start}\r\nif errorlevel 1 pause\r\n"
    if platform == "darwin":
        return "Open the desk.command", f'#!/bin/sh\nexec {shlex.quote(python)} {_ARGUMENTS} --club "$(dirname "$0")"\n'
    # %k is the launcher's own place, so that a copy of the folder opens the copy. Not every desktop gives it.
    start = f"{_desktop_argument(python)} {_ARGUMENTS} --club {_desktop_argument(str(root))} %k"
    return (
        "Open the desk.desktop",
        f"[Desktop Entry]\nType=Application\nName=Open the desk\nTerminal=true\nExec={start}\n",
    )


def _cmd_path(path: str) -> str:
    """Without the user's name, so that it needs no code page and holds in a copy on another computer."""
    for name in ("LOCALAPPDATA", "APPDATA"):
        if (folder := os.environ.get(name)) and path.startswith(f"{folder}\\"):
            return f"%{name}%" + path.removeprefix(folder).replace("%", "%%")
    return path.replace("%", "%%")


def _desktop_argument(text: str) -> str:
    """A desktop entry escapes an argument twice: as part of a command, and as a value."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", text).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'


def leave_launcher(root: Path) -> Outcome:
    name, text = launcher(sys.platform, sys.executable, root)
    disk.write(root / name, text, mode=0o777)
    return said(f'The club is in {root}. To come back to it, double-click "{name}" there.')

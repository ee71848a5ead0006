"""Opening the desk."""

import os
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import click

from generator.cli.common import club_option, find_club, given_folder, now
from generator.cli.output import require_private_terminal, say
from generator.club import disk
from generator.club.club import Club
from generator.refusal import Refusal, Remedy


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.argument("launcher", required=False, metavar="")
@club_option
def desk(port: int, no_browser: bool, launcher: str | None) -> None:
    """Run the club from a browser. Stop with Ctrl-C.

    Away from any club it opens the one that was last used. In an empty folder it offers to make one.
    """
    from generator.desk.server import serve_desk

    def ready(address: str) -> None:
        say([f"The desk is at {address}", "Keep this window open while you work. To stop, close it or press Ctrl-C."])
        if not no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    if launcher and not launcher.endswith(".desktop"):
        raise click.UsageError(f"Got unexpected extra argument ({launcher})")
    require_private_terminal()
    folder, memory = (given_folder() or Path.cwd()).resolve(), Path(click.get_app_dir("finishpost"), "last-club")
    root = _club_in(Path(_as_path(launcher)).parent) if launcher else None
    try:
        root = root or find_club().root
    except Refusal as refusal:
        if refusal.remedy != Remedy("find club"):
            raise
        if memory.is_file() and not given_folder() and any(folder.iterdir()):
            root = _club_in(Path(os.fsdecode(memory.read_bytes())))

    def remember(opened: Path) -> None:
        with suppress(OSError):
            disk.write(memory, os.fsencode(opened), durably=False)

    serve_desk(folder, root, port, now, ready, remember)


def _as_path(place: str) -> str:
    return unquote(urlsplit(place).path) if place.startswith("file:") else place


def _club_in(folder: Path) -> Path | None:
    with suppress(Refusal, OSError):
        return Club.find(folder).root
    return None

"""Opening the desk."""

import webbrowser
from pathlib import Path
from threading import Thread

import click

from generator.cli.common import club_option, find_club, given_folder, now
from generator.cli.output import require_private_terminal, say
from generator.refusal import Refusal, Remedy


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@club_option
def desk(port: int, no_browser: bool) -> None:
    """Run the club from a browser. Where there is no club, it offers to make one. Stop with Ctrl-C."""
    from generator.desk.server import serve_desk

    def ready(address: str) -> None:
        say([f"The desk is at {address}", "Keep this window open while you work. To stop, close it or press Ctrl-C."])
        if not no_browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    require_private_terminal()
    try:
        root = find_club().root
    except Refusal as refusal:
        if refusal.remedy != Remedy("find club"):
            raise
        root = None
    serve_desk((given_folder() or Path.cwd()).resolve(), root, port, now, ready)

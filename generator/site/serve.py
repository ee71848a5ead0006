"""Showing the site on this computer, and rebuilding it when the club changes."""

import mimetypes
import os
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain
from pathlib import Path
from typing import Any

from generator.refusal import Refusal
from generator.site import output

LOOK_EVERY_SECONDS = 0.5


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def translate_path(self, path: str) -> str:
        """The 404 page looks for its styles under the folder that the site is published in."""
        return super().translate_path(re.sub(r"^.*(?=/assets/)", "", path))

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            super().send_error(code, message, explain)
            return
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(page.read_bytes())

    def log_message(self, format: str, *args: Any) -> None:
        pass


def use_standard_types() -> None:
    """Python prefers Windows' registry, where a script or a style sheet may be `text/plain`, which browsers refuse."""
    for ending, kind in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(kind, ending)


def serve_site(root: Path, folder: Path, port: int, rebuild: Callable[[], None], ready: Callable[[str], None]) -> None:
    use_standard_types()
    output.claim(folder, "site")
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except OSError as error:
        raise Refusal(f"port {port} cannot be used ({error.strerror}). Give another port.") from None
    with server, suppress(KeyboardInterrupt):
        built = fingerprint(root)
        rebuild()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        ready(f"http://localhost:{server.server_port}/")
        while True:
            time.sleep(LOOK_EVERY_SECONDS)
            if (now := fingerprint(root)) != built:
                built = now
                rebuild()


def fingerprint(root: Path) -> set[tuple[str, int, int]]:
    found = set()
    for folder, _, names in chain(os.walk(root / "games"), os.walk(root / "orders")):
        for name in names:
            with suppress(OSError):  # A command may be replacing it just now.
                about = Path(folder, name).stat()
                found.add((f"{folder}/{name}", about.st_mtime_ns, about.st_size))
    return found

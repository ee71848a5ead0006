"""The desk's web server, on this computer only."""

import logging
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

from flask import Flask, request
from jinja2 import StrictUndefined
from markupsafe import Markup
from waitress.server import create_server
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from generator.desk import pages
from generator.desk.guard import guard
from generator.desk.parts import Buttons, Item, Link, Page, ToCopy
from generator.desk.screens import screens
from generator.desk.showing import rendered
from generator.desk.state import Desk
from generator.outcomes import Fault
from generator.refusal import Refusal, as_refusal
from generator.reports.press import press_html
from generator.reports.templates import TEMPLATES
from generator.site.serve import use_standard_types

LARGEST_POST = 200 * 1024 * 1024


def make_app(desk: Desk, port: int) -> Flask:
    use_standard_types()
    app = Flask(__name__, template_folder=TEMPLATES, static_folder=TEMPLATES, static_url_path="/static")
    app.secret_key, app.extensions["desk"] = secrets.token_bytes(32), desk
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_POST, MAX_FORM_MEMORY_SIZE=LARGEST_POST, MAX_FORM_PARTS=20_000)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.add_template_filter(lambda text: Markup(press_html(text)), "press")
    guard(app, port)
    for subject in iter_modules(pages.__path__):
        import_module(f"{pages.__name__}.{subject.name}")
    app.register_blueprint(screens)
    app.register_error_handler(Exception, _stopped)
    return app


def _stopped(error: Exception) -> tuple[str, int]:
    """A form that can no longer be drawn still gives back what was typed in it."""
    status, parts = 200, list[Item]()
    if isinstance(error, RequestEntityTooLarge):
        parts.append(Fault(Refusal(f"that is more than {LARGEST_POST // 2**20} MB. Send less at a time.")))
    elif isinstance(error, HTTPException):
        status = error.code or 404
        parts.append("The desk has no such page.")
    else:
        parts.append(Fault(as_refusal(error)))
        if typed := [request.form[name] for name in request.form.getlist("prose") if request.form.get(name)]:
            parts.append(ToCopy("What you had typed", "\n\n".join(typed)))
    return rendered(Page("That cannot be done", [*parts, Buttons([Link("Go to the front page", "/")])])), status


def serve_desk(
    folder: Path,
    root: Path | None,
    port: int,
    clock: Callable[[], datetime],
    ready: Callable[[str], None],
    remember: Callable[[Path], None],
) -> None:
    try:
        listening = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise Refusal(f"port {port} cannot be used ({error.strerror}). Give another port.") from None
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A browser's burst of requests is no news.
    with listening, TemporaryDirectory(prefix="finishpost-", ignore_cleanup_errors=True) as scratch:
        desk, port = Desk(folder, root, Path(scratch).resolve(), clock), listening.getsockname()[1]
        app, remember_once = make_app(desk, port), lru_cache(maxsize=1)(remember)
        app.teardown_request(lambda _: remember_once(desk.root) if desk.root and not desk.in_example else None)
        server = create_server(app, sockets=[listening], max_request_body_size=LARGEST_POST * 2)
        ready(f"http://127.0.0.1:{port}/?token={desk.token}")
        with suppress(KeyboardInterrupt):
            server.run()

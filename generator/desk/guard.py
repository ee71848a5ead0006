"""Only the GM's own browser may use the desk. Anything else gets 403, and learns nothing."""

import hmac

from flask import Flask, redirect, request, session
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug import Response

from generator.desk.state import the_desk

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, port: int) -> None:
    # Browsers share cookies between ports, so two desks need two names.
    app.config.update(SESSION_COOKIE_NAME=f"desk-{port}", SESSION_COOKIE_SAMESITE="Strict", WTF_CSRF_TIME_LIMIT=None)
    app.before_request(lambda: _admit(f"127.0.0.1:{port}"))
    CSRFProtect(app)
    app.register_error_handler(CSRFError, lambda _: _turned_away())
    app.after_request(_with_headers)


def _admit(host: str) -> Response | None:
    if request.host != host or request.origin not in (None, f"http://{host}"):
        return _turned_away()
    if request.path == "/" and hmac.compare_digest(request.args.get("token", "").encode(), the_desk().token.encode()):
        session["admitted"] = True
        return redirect("/", 303)
    return None if session.get("admitted") else _turned_away()


def _turned_away() -> Response:
    return Response("This page is not open to you. If you are the GM, open the desk again.\n", 403)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response

"""Downloads, and the site's preview."""

from io import BytesIO

from flask import abort, send_file, send_from_directory
from werkzeug import Response

from generator.desk.screens import screens
from generator.desk.state import the_desk
from generator.keys.clubkey import club_key
from generator.operations.publishing import build_site
from generator.operations.publishing.publish_site import ZIP
from generator.operations.publishing.race_reports import export, report
from generator.outcomes import Outcome
from generator.outcomes.publishing import Document, WordDocument
from generator.parsing.text import slug
from generator.site.serve import fingerprint

ENDINGS = {"docx": "docx", "text": "txt", "markdown": "md", "html": "html"}


def download(outcomes: list[Outcome], name: str) -> Response:
    (document,) = (outcome for outcome in outcomes if isinstance(outcome, Document | WordDocument))
    data = document.data if isinstance(document, WordDocument) else document.text.encode()
    return send_file(BytesIO(data), as_attachment=True, download_name=name)


@screens.get("/races/<name>/report/<any(text, markdown, html):kind>")
def report_file(name: str, kind: str) -> Response:
    return download(report(the_desk().look(), name, None, kind), f"{slug(name)}.{ENDINGS[kind]}")


@screens.get("/races/<name>/export")
def export_file(name: str) -> Response:
    return download(export(the_desk().look(), name), f"{slug(name)}.yaml")


@screens.get("/key/code")
def code_file() -> Response:
    club = the_desk().club
    text = f"The finishpost recovery code of {club.settings.name}:\n{club_key(club).code}\n"
    return download([Document(text)], "recovery-code.txt")


@screens.get("/site.zip")
def zip_file() -> Response:
    return send_from_directory(the_desk().club.home, ZIP, as_attachment=True)


@screens.get("/preview/<path:address>")
def preview(address: str) -> Response:
    """Built outside the club, so that looking changes nothing."""
    desk = the_desk()
    if desk.root is None:
        abort(404)
    with desk.building:
        if address.endswith(".html") and (now := fingerprint(desk.root)) != desk.previewed:
            build_site.preview(desk.look(), desk.scratch / "preview", cache_in=desk.scratch)
            desk.previewed = now
    return send_from_directory(desk.scratch / "preview", address)

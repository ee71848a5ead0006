"""Carrying out a form: once, on the state that it was drawn from, and with nothing typed lost if it is refused."""

import hashlib
import json
from collections.abc import Callable

from flask import g, redirect, request
from werkzeug import Response
from werkzeug.datastructures import ImmutableMultiDict

from generator.club.memberlist import SIZE_LIMIT
from generator.desk.parts import Action, Answers, Field, Page, Upload
from generator.desk.showing import Reply, rendered
from generator.desk.state import Done, the_desk
from generator.github.setup import move_pin
from generator.operations.perform import change, look, rehearse
from generator.operations.transaction import Transaction
from generator.outcomes import Fault, Outcome, Problem, nothing_done
from generator.parsing.text import clean, one_line
from generator.parsing.textfile import decode
from generator.refusal import Refusal, Unexpected, as_refusal

Draw = Callable[[Transaction], Page]
_MOST_DONE = 200
_COMMIT = "A change at the desk"


def submitted(draw: Draw) -> str | Response:
    desk = the_desk()
    with desk.sending:
        uploads = {
            name: [Upload(file.filename, file.read()) for file in files if file.filename]
            for name, files in request.files.lists()
        }
        sent = _digest(uploads, "csrf_token")
        if sent in desk.done:
            return _to_what_was_done(sent, "&again=1")
        if request.form.get("club") != str(desk.root):
            raise Refusal("that page was for another club than the one that is open now. Nothing was done.")
        page = draw(desk.look())
        _fill_from_files(page, uploads)
        reply = Reply(request.form.to_dict(flat=False), insisting=request.form.getlist("insist"))
        outcomes = _attempt(page, draw, uploads, reply) if page.action and "redraw" not in request.form else None
        if outcomes is None or page.action is None:
            return _sent_back(draw(desk.look()), reply)
        then = page.action.then
        desk.done[sent] = Done(outcomes, then if isinstance(then, str) else then(outcomes))
        if len(desk.done) > _MOST_DONE:
            del desk.done[next(iter(desk.done))]
        return _to_what_was_done(sent)


def _fill_from_files(page: Page, uploads: dict[str, list[Upload]]) -> None:
    for field in page.fields:
        if field.fills and (files := uploads.pop(field.name, [])):
            if len(files) > 1 or len(files[0].data) > SIZE_LIMIT:
                raise Refusal(f"give one file at a time, of {SIZE_LIMIT // 1024} KiB at most.")
            typed = request.form.copy()
            typed[field.fills] = decode(files[0].data, one_line(files[0].name))
            request.form = ImmutableMultiDict(typed)


def _to_what_was_done(sent: str, more: str = "") -> Response:
    then = the_desk().done[sent].then
    return redirect(f"{then}{'&' if '?' in then else '?'}done={sent}{more}", 303)


def _digest(uploads: dict[str, list[Upload]], *without: str) -> str:
    typed = sorted((name, [*map(clean, values)]) for name, values in request.form.lists() if name not in without)
    files = [hashlib.sha256(upload.data).hexdigest() for files in uploads.values() for upload in files]
    return hashlib.sha256(repr((the_desk().token, request.path, typed, files)).encode()).hexdigest()[:24]


def _attempt(page: Page, draw: Draw, uploads: dict[str, list[Upload]], reply: Reply) -> list[Outcome] | None:
    """None if it was not carried out, and then `reply` says why."""
    assert page.action
    desk, action, answers = the_desk(), page.action, Answers()
    answers.insisting, answers.pressed = reply.insisting, request.form.get("pressed", "")
    if _changes(page):
        return None
    for field in page.fields:
        try:
            answers[field.name] = _read(field, uploads.get(field.name, []))
        except Refusal as refusal:
            reply.beside[field.name] = refusal
    if reply.beside:
        return None
    asked = _digest(uploads, "csrf_token", "nonce", "confirming")
    rehearsing = action.rehearse and request.form.get("confirming") != asked
    try:
        if rehearsing:
            outcomes: list[Outcome] | None = rehearse(tx := desk.look(), lambda tx: action.run(tx, answers))
            g.titles = {name: tx.look_at(name).race.settings.title for name in tx.touched}
        else:
            outcomes = _run(action, draw, answers)
    except Exception as error:
        outcomes = [Fault(as_refusal(error))]
    if outcomes is None:
        return None
    if nothing_done(outcomes):
        (first, *others) = outcomes
        if action.blame and not others and isinstance(first, Problem) and not isinstance(first.refusal, Unexpected):
            reply.beside[action.blame] = first.refusal
        else:
            reply.refused = outcomes
        return None
    if rehearsing:
        reply.rehearsed, reply.confirming = outcomes, asked
        return None
    return outcomes


def _run(action: Action, draw: Draw, answers: Answers) -> list[Outcome] | None:
    """None if the club has moved on. The transaction still ends, so that this computer catches up with GitHub."""
    desk, stale = the_desk(), [False]
    if action.how == "alone":
        return action.run(desk.look(), answers)
    if action.how == "look":
        return look(desk.club, desk.clock, lambda tx: action.run(tx, answers))

    def on_fresh_state(tx: Transaction) -> list[Outcome]:
        try:
            page = draw(tx)
        except Refusal:
            page = Page("", [])
        stale[0] = page.action is None or bool(_changes(page))
        return [] if stale[0] or page.action is None else page.action.run(tx, answers)

    pinned = []
    if answers.insisted("move pin"):
        pinned = change(desk.club, desk.clock, lambda tx: move_pin(tx.club, None, None), _COMMIT)
    outcomes = change(desk.club, desk.clock, on_fresh_state, _COMMIT)
    return None if stale[0] else pinned + outcomes


def _drawn_from() -> dict[str, str]:
    return dict(json.loads(request.form.get("facts", "{}")))


def _changes(page: Page) -> list[str]:
    then, now = _drawn_from(), page.facts
    return [
        f"{what} was {then[what]}, and is now {now.get(what, 'gone')}." if what in then else f"{what} is {now[what]}."
        for what in then | now
        if then.get(what) != now.get(what)
    ]


def _sent_back(page: Page, reply: Reply) -> str:
    """A field that the GM left alone shows the club's new value, so that sending it again undoes nothing."""
    reply.changed = _changes(page) or ([] if page.action else ["There is nothing left to do here."])
    then, typed = _drawn_from(), {field.name: request.form.getlist(field.name) for field in page.fields}
    for field in page.fields:
        text = clean("".join(typed[field.name])).strip()
        untouched = field.stored and then.get(field.label) == (f'"{text}"' if text else "blank")
        if untouched or field.kind == "password":  # No page holds a password.
            del typed[field.name]
    reply.typed = typed
    return rendered(page, reply)


def _read(field: Field, uploads: list[Upload]) -> object:
    given = [text for text in (clean(value).strip() for value in request.form.getlist(field.name)) if text]
    if field.required and not (given or uploads):
        wanted = {"checkbox": "tick this to go on.", "radio": "choose one.", "select": "choose one."}
        raise Refusal(wanted.get(field.kind, "fill this in."))
    if field.kind in ("file", "folder"):
        return uploads
    if field.options and not set(given) <= {option.value for option in field.options}:
        raise Refusal("that is no longer one of the choices. Choose again.")
    if field.kind == "checkbox":
        return given
    return field.read(given[0]) if given else None

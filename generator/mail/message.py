"""Turning a saved, pasted or fetched e-mail into text. No word of it is dropped, and nothing in it is loaded."""

import codecs
import email
import hashlib
import mailbox
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from email.message import Message
from email.policy import Compat32
from itertools import count
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from generator.mail import bodies, headers, outlook
from generator.mail.tray import Mail
from generator.orders import orderfile
from generator.orders.inbox import ENDINGS, is_ignored
from generator.parsing import textfile
from generator.parsing.text import clean, one_line
from generator.refusal import Refusal, Unexpected

SIZE_LIMIT = 25_000_000
TEXT_LIMIT = 1_000_000
LINE_LIMIT = 500_000
PART_LIMIT = 200
DEPTH_LIMIT = 20
TOO_LARGE = "is larger than the limit of 25 MB. Paste just its text."
_TOO_LONG = f"has more than {TEXT_LIMIT:,} characters of text. Paste just the part that matters."
_MOST_TEXT_BYTES = 4 * TEXT_LIMIT
_MOST_HEADERS = 1000
_NO_CHARSETS = ("punycode", "idna", "unicode-escape", "raw-unicode-escape")
"""Python has codecs by these names, and some take the square of the text's length."""
_DELETED = re.compile(rb"(?im)^(X-Mozilla-Status: *[0-9a-f]{3}[89a-f]|X-Status: *[a-z]*D[a-z]*)\s*$")


class Unreadable(Refusal):
    """A file that the GM gave as a message, and so may hold an order. `mail` stands for it in the in-tray."""

    def __init__(self, refusal: Refusal, data: bytes) -> None:
        super().__init__(refusal.reason, refusal.file)
        head, why = _head(data), refusal.reason.partition(". ")[0]
        mail = by_its_headers(head if _has_headers(head) else b"", hashlib.sha256(data).hexdigest()[:12])
        self.mail = structs.replace(mail, unreadable=why, left=(f"{refusal.file}, which {why}",))


def by_its_headers(head: bytes, name: str) -> Mail:
    mail = read_mail(b"Content-Type: text/plain\r\n" + head, "", fetched=True)[0]
    return structs.replace(mail, id=name, parts=()) if isinstance(mail, Mail) else Mail(id=name, parts=())


def read_path(path: Path, label: str) -> Iterator[Mail | Refusal]:
    """A file, an mbox or a folder of them. What cannot be read stops only itself."""
    if path.is_dir():
        for inner in sorted(path.iterdir()):
            if not (is_ignored(inner.name) or inner.is_symlink()):
                yield from map(_in_a_heap, read_path(inner, f"{label}/{one_line(inner.name)}"))
        return
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        yield Refusal(f"cannot be read ({error.strerror}). Check its name and place.", label)
        return
    if path.is_file() and re.match(rb"From .*\n[\w-]+:", data):
        yield from _from_mbox(path, label)
    else:
        yield from _from_file(data, label)


def _from_file(data: bytes, label: str) -> list[Mail | Refusal]:
    return [one if isinstance(one, Mail) else Unreadable(one, data) for one in read_mail(data, label)]


def _from_mbox(path: Path, label: str) -> Iterator[Mail | Refusal]:
    """A mail program only marks a message as deleted, and removes it later."""
    with closing(mailbox.mbox(path, create=False)) as box:
        deleted = 0
        for key in box.iterkeys():
            data = box.get_file(key).read(SIZE_LIMIT + 1)
            if _DELETED.search(_head(data)):
                deleted += 1
                continue
            found = _from_file(data, f"{label}, message {int(key) + 1}")
            yield from map(_in_a_heap, found) if len(box) > 1 else found
        if deleted == len(box):
            yield Refusal("has only messages that were deleted in your mail program.", label)


def _in_a_heap(mail: Mail | Refusal) -> Mail | Refusal:
    return structs.replace(mail, source="heap") if isinstance(mail, Mail) else mail


def read_mail(data: bytes, label: str, *, fetched: bool = False) -> list[Mail | Refusal]:
    """The message, and then any that are attached to it. Only what is not `fetched` may be plain text, or a .msg."""
    try:
        if len(data) > SIZE_LIMIT:
            raise Refusal(TOO_LARGE)
        if not fetched and data.startswith(outlook.SIGNATURE):
            return _from_message(outlook.as_mime(data, PART_LIMIT, DEPTH_LIMIT))
        if not fetched and (b"\0" in _head(data) or not _has_headers(data)):
            if len(data) > _MOST_TEXT_BYTES:
                raise Refusal(_TOO_LONG)
            text = textfile.decode(data, label)
            if not _has_headers(data := text.encode()):
                return [pasted(text)]
        return _from_message(_parsed(data))
    except Refusal as refusal:
        return [Refusal(refusal.reason, label)]
    except Exception as error:  # Whatever a stranger sends must stop only itself.
        unexpected = Unexpected.of(error, label)
        unexpected.reason = f"cannot be read as an e-mail. Paste just its text. Also, {unexpected.reason}"
        return [unexpected]


def pasted(text: str) -> Mail:
    bounced = headers.pasted_bounce(clean(text).strip())
    return _mail([text], bounced=bounced, automatic=bool(bounced))


def _head(data: bytes) -> bytes:
    return re.split(rb"\r?\n\r?\n", data[:200_000], maxsplit=1)[0]


def _has_headers(data: bytes) -> bool:
    head, marks = _head(data), rb"(?im)^(mime-version|content-type|received|message-id):"
    return bool(re.match(rb"From |[\w-]+: ", head) and re.search(marks, head))


class _ShortHeaders(Compat32):
    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[: headers.LONGEST]


class _Part(Message):
    """The parser builds the message from these, so it stops as soon as a limit is passed."""

    depth = 0

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > DEPTH_LIMIT:
            raise Refusal(bodies.TOO_DEEP)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(self) >= _MOST_HEADERS:
            raise Refusal(f"has more than {_MOST_HEADERS:,} headers. Paste just its text.")
        super().set_raw(name, value)


def _parsed(data: bytes) -> Message:
    if max(data.count(b"\n"), data.count(b"\r")) > LINE_LIMIT:
        raise Refusal(f"has more than {LINE_LIMIT:,} lines. Paste just its text.")
    made = count()

    def new_part(policy: Compat32) -> Message:
        if next(made) > PART_LIMIT:
            raise Refusal(f"has more than {PART_LIMIT} parts. Paste just its text.")
        return _Part(policy)

    return email.message_from_bytes(data, cast(Callable[[], Message], new_part), policy=_ShortHeaders())


def _from_message(message: Message) -> list[Mail | Refusal]:
    """The limits on text are for the whole, with all that is attached to it."""
    texts = [part for part in message.walk() if _is_text(part)]
    pages = [part for part in texts if part.get_content_subtype() == "html"]
    bodies.check_html([bodies.without_pictures(_payload(part).decode("latin-1")) for part in pages])
    if sum(len(_payload(part)) for part in texts if part not in pages) > _MOST_TEXT_BYTES:
        raise Refusal(_TOO_LONG)
    return list(_from_mime(message))


def _mail(texts: list[str], files: Sequence[str] = (), **about: Any) -> Mail:
    if sum(map(len, [*texts, *files])) > TEXT_LIMIT:
        raise Refusal(_TOO_LONG)
    body = tuple(text for text in (clean(text).replace("\xa0", " ").strip("\n") for text in texts) if text.strip())
    parts = body + tuple(files)
    mail = Mail(id="", parts=parts, files=tuple(range(len(body), len(parts))), **about)
    same = repr((mail.sender, mail.subject, mail.date, " ".join(mail.text.split()), mail.left))
    return structs.replace(mail, id=hashlib.sha256(same.encode()).hexdigest()[:12])


def _from_mime(message: Message, *, enclosed: bool = False) -> Iterator[Mail]:
    texts, files, left, inner = list[str](), list[str](), list[str](), list[Message]()
    is_report = headers.is_report(message)
    for part in _leaves(message):
        if isinstance(part, str):
            texts.append(part)
        elif part.get_content_type() == "message/rfc822" and part.is_multipart() and not is_report:
            inner += cast(list[Message], part.get_payload())
            left.append("an e-mail, which is listed by itself")
        else:
            _attach(_file_name(part) or f"a part of the type {part.get_content_type()}", _payload(part), files, left)
    about = headers.about(message)
    bounced = headers.failed_addresses(message, "\n".join(texts)) if is_report else ()
    if not (files or "".join(texts).strip()):
        texts = [about["subject"]]  # Some people put it all there.
    yield _mail(texts, files, left=tuple(left), enclosed=enclosed, bounced=bounced, **about)
    for one in inner:
        yield from _from_mime(one, enclosed=True)


def _file_name(part: Message) -> str:
    try:
        return headers.decoded("Subject", part.get_filename() or "")
    except (ValueError, TypeError):  # From a name in pieces that do not fit.
        return "a file"


def _is_text(part: Message) -> bool:
    """A multipart with no parts has lost its boundary, and is read as it stands."""
    return part.get_content_maintype() in ("text", "multipart") and not (part.is_multipart() or _file_name(part))


def _leaves(part: Message) -> Iterator[Message | str]:
    """Text as text, and anything else as it is."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inner = [list(_leaves(cast(Message, one))) for one in part.get_payload()]
        for leaves in _fullest(inner) if part.get_content_subtype() == "alternative" else inner:
            yield from leaves
    else:
        yield _text(part) if _is_text(part) else part


def _fullest(versions: list[list[Message | str]]) -> list[list[Message | str]]:
    """Alternatives should say the same. A later one's text is kept only if it has words of its own."""
    seen: set[str] = set()
    for leaves in versions:
        words = set(re.findall(r"[^\W_]+", " ".join(leaf for leaf in leaves if isinstance(leaf, str)).casefold()))
        if words <= seen:
            leaves[:] = [leaf for leaf in leaves if not isinstance(leaf, str)]
        seen |= words
    return versions


def _attach(name: str, data: bytes, files: list[str], left: list[str]) -> None:
    if sum(map(len, files)) > TEXT_LIMIT:
        raise Refusal(_TOO_LONG)
    with suppress(Refusal):
        if name.lower().endswith(ENDINGS) and len(data) <= orderfile.SIZE_LIMIT:
            files += filter(None, [textfile.decode(data, name).strip("\n")])
            return
    left.append(one_line(name)[:100])


def _payload(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: Message) -> str:
    try:
        charset = codecs.lookup(part.get_content_charset() or "utf-8").name
        text = _payload(part).decode("utf-8" if charset in _NO_CHARSETS else charset)
    except (LookupError, ValueError):
        text = textfile.decode(_payload(part), "")
    if part.get_content_subtype() == "html":
        return bodies.from_html(clean(bodies.without_pictures(text)))
    if str(part.get_param("format")).lower() == "flowed":
        return bodies.unflowed(clean(text), "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return text

"""Turning a saved, pasted or fetched e-mail into text. No word of it is dropped, and nothing in it is loaded."""

import email
import email.policy
import hashlib
import mailbox
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC
from email.message import Message
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, cast

from msgspec import structs

from generator.mail.tray import Mail
from generator.orders import orderfile
from generator.orders.inbox import ENDINGS, is_ignored
from generator.parsing import textfile
from generator.parsing.text import clean, one_line
from generator.refusal import Refusal

SIZE_LIMIT = 25_000_000
TEXT_LIMIT = 1_000_000
DEPTH_LIMIT = 20
TOO_LARGE = "is larger than the limit of 25 MB. Paste just its text."
_TOO_DEEP = "is nested too deeply. Paste just its text."
_OUTLOOK = b"\xd0\xcf\x11\xe0"
_NESTING = re.compile(rb"(?im)^(?:(content-type:\s{0,9}(?:multipart|message)/)|--\S.{0,70}--[ \t\r]*$)")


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
    if not (path.is_file() and re.match(rb"From .*\n[\w-]+:", data)):
        yield from read_mail(data, label)
        return
    with closing(mailbox.mbox(path, create=False)) as box:
        for key in box.iterkeys():
            found = read_mail(box.get_file(key).read(SIZE_LIMIT + 1), f"{label}, message {int(key) + 1}")
            yield from map(_in_a_heap, found) if len(box) > 1 else found


def _in_a_heap(mail: Mail | Refusal) -> Mail | Refusal:
    return structs.replace(mail, source="heap") if isinstance(mail, Mail) else mail


def read_mail(data: bytes, label: str) -> list[Mail | Refusal]:
    """The message, and then any that are attached to it."""
    try:
        if len(data) > SIZE_LIMIT:
            raise Refusal(TOO_LARGE)
        if data.startswith(_OUTLOOK):
            return [_from_outlook(data)]
        if b"\0" in data or not _has_headers(data):
            text = textfile.decode(data, label)
            if not _has_headers(data := text.encode()):
                return [_mail([text])]
        _check_depth(data)
        return list(_from_mime(email.message_from_bytes(data, policy=email.policy.default)))
    except Refusal as refusal:
        return [Refusal(refusal.reason, label)]
    except (ValueError, LookupError, AttributeError, OverflowError, RecursionError, OSError):  # From malformed parts.
        return [Refusal("cannot be read as an e-mail. Paste just its text.", label)]


def _has_headers(data: bytes) -> bool:
    head = re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0]
    marks = rb"(?im)^(mime-version|content-type|received|message-id):"
    return bool(re.match(rb"From |[\w-]+: ", head) and re.search(marks, head))


def _check_depth(data: bytes) -> None:
    """Before parsing, which takes longer for each level."""
    depth = 0
    for mark in _NESTING.finditer(data):
        depth = depth + 1 if mark[1] else max(depth - 2, 0)
        if depth > DEPTH_LIMIT:
            raise Refusal(_TOO_DEEP)


def _mail(texts: list[str], files: Sequence[str] = (), **about: Any) -> Mail:
    body = tuple(text for text in (clean(text).replace("\xa0", " ").strip("\n") for text in texts) if text.strip())
    parts = body + tuple(files)
    if sum(map(len, parts)) > TEXT_LIMIT:
        raise Refusal(f"has more than {TEXT_LIMIT:,} characters of text. Paste just the part that matters.")
    mail = Mail(id="", parts=parts, files=tuple(range(len(body), len(parts))), **about)
    same = repr((mail.sender, mail.subject, mail.date, " ".join(mail.text.split()), mail.left))
    return structs.replace(mail, id=hashlib.sha256(same.encode()).hexdigest()[:12])


def _from_mime(message: Message, *, enclosed: bool = False) -> Iterator[Mail]:
    texts, files, left, inner = list[str](), list[str](), list[str](), list[Message]()
    for part in _leaves(message):
        if isinstance(part, str):
            texts.append(part)
        elif part.get_content_type() == "message/rfc822":
            inner += cast(list[Message], part.get_payload())
            left.append("an e-mail, which is listed by itself")
        else:
            _attach(part.get_filename() or f"a part of the type {part.get_content_type()}", _payload(part), files, left)
    sender, subject = (one_line(str(message[name] or "")) for name in ("From", "Subject"))
    automatic = str(message["Auto-Submitted"] or "no").lower() != "no"
    about = {"sender": sender, "subject": subject, "date": _date(message), "automatic": automatic}
    if not (files or "".join(texts).strip()):
        texts = [subject]  # Some people put it all there.
    yield _mail(texts, files, left=tuple(left), enclosed=enclosed, **about)
    for one in inner:
        yield from _from_mime(one, enclosed=True)


def _leaves(part: Message) -> Iterator[Message | str]:
    """Text as text, and anything else as it is."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        inner = [list(_leaves(cast(Message, one))) for one in part.get_payload()]
        for leaves in _fullest(inner) if part.get_content_subtype() == "alternative" else inner:
            yield from leaves
    elif part.get_content_maintype() in ("text", "multipart") and not part.get_filename():
        yield _text(part)
    else:
        yield part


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
        text = clean(_payload(part).decode(part.get_content_charset() or "utf-8"))
    except (LookupError, UnicodeError):
        text = textfile.decode(_payload(part), "")
    if part.get_content_subtype() == "html":
        return _from_html(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(text, "" if str(part.get_param("delsp")).lower() == "yes" else " ")
    return text


def _unflowed(text: str, joint: str) -> str:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    lines: list[list[str]] = []
    flowing = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        marks, words = line[: len(line) - len(words)], words.removeprefix(" ")
        if marks != flowing or words == "-- ":
            lines.append([f"{marks} " if marks else ""])
        flowing = marks if words.endswith(" ") and words != "-- " else None
        lines[-1].append(words if flowing is None else words[:-1] + joint)
    return "\n".join(map("".join, lines))


def _from_html(html: str) -> str:
    """What is quoted gets the marks that it would have in plain text."""
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.html_engine import Inscriptis
    from inscriptis.model.config import ParserConfig
    from lxml.html import HTMLParser, document_fromstring

    # A browser shows what follows the closing tags, and lxml would drop it.
    page = re.sub(r"(?i)</(body|html)\s*>", "", html) + "<p>"
    tree = document_fromstring(page.encode(), HTMLParser(encoding="utf-8", huge_tree=True))
    if tree.xpath("/*" * DEPTH_LIMIT * 10):
        raise Refusal(_TOO_DEEP)
    laid_out = Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"], annotation_rules={"blockquote": ["quote"]}))
    text, pieces, done = laid_out.get_text(), [], 0
    for quote in sorted(laid_out.get_annotations(), key=lambda quote: (quote.start, -quote.end)):
        if quote.start >= done:
            pieces += [text[done : quote.start], re.sub("(?m)^", "> ", text[quote.start : quote.end])]
            done = quote.end
    return re.sub(r"(?m)^ +\* ", "  - ", "".join(pieces) + text[done:])


def _date(message: Message) -> str:
    """From the raw header, since Python's versions differ on what asking for a bad date does."""
    raw = next((one_line(value) for name, value in message.raw_items() if name.lower() == "date"), "")
    try:
        moment = parsedate_to_datetime(raw)
    except (ValueError, OverflowError):
        return raw
    return moment.replace(tzinfo=moment.tzinfo or UTC).isoformat()


def _from_outlook(data: bytes) -> Mail:
    import oxmsg

    try:
        message, files, left = oxmsg.Message.load(data), list[str](), list[str]()
        for attachment in message.attachments:
            _attach(attachment.file_name or "an attachment", attachment.file_bytes or b"", files, left)
        text = message.body if (message.body or "").strip() else _from_html(message.html_body or "")
        sender, subject, sent = one_line(message.sender or ""), one_line(message.subject), message.sent_date
    except Refusal:
        raise
    except Exception:  # Its reader fails in many ways on an old Word file, which starts like a message.
        raise Refusal("is not an Outlook message that can be read. Paste just its text.") from None
    return _mail(
        [text or ""], files, left=tuple(left), sender=sender, subject=subject, date=sent.isoformat() if sent else ""
    )

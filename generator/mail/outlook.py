"""An Outlook .msg file, as the message that it would be in an .eml file."""

from email.message import Message
from email.parser import HeaderParser
from email.utils import format_datetime
from io import BytesIO
from typing import Any

from generator.mail.bodies import TOO_DEEP
from generator.parsing import textfile
from generator.refusal import Refusal

SIGNATURE = b"\xd0\xcf\x11\xe0"
_ENCLOSED = "__substg1.0_3701000D"
_SUBJECT, _SENDER, _ADDRESS, _SMTP_ADDRESS, _HEADERS = 0x0037, 0x0C1A, 0x0C1F, 0x5D01, 0x007D
_BODY, _HTML, _MESSAGE_ID, _FILE_NAME, _FILE, _SENT = 0x1000, 0x1013, 0x1035, 0x3707, 0x3701, 0x0039
_CODE_PAGES = (0x3FFD, 0x3FDE)
"""Of its own texts, and of the e-mail that it was made from."""


def as_mime(data: bytes, most_parts: int, deepest: int) -> Message:
    from olefile import OleFileIO
    from oxmsg.storage import Storage

    try:
        with OleFileIO(BytesIO(data)) as file:
            streams = [one for one in file.direntries if one and one is not file.root]
            if sum(one.size for one in streams) > len(data) or len(streams) > 20 * most_parts:
                raise Refusal(f"has more than {most_parts} parts. Paste just its text.")
            return _message(Storage.from_ole(file), 32, deepest)
    except Refusal:
        raise
    except Exception:  # Its reader fails in many ways on an old Word file, which starts like a message.
        raise Refusal("is not an Outlook message that can be read. Paste just its text.") from None


def _message(storage: Any, header_bytes: int, deepest: int) -> Message:
    """[MS-OXMSG] gives a message's properties a header of 32 bytes, or of 24 if it is attached to another."""
    from oxmsg.domain.encodings import encoding_from_codepage
    from oxmsg.properties import Properties

    if deepest < 0:
        raise Refusal(TOO_DEEP)
    properties = Properties(storage, header_bytes)
    pages = [encoding_from_codepage(page) for tag in _CODE_PAGES if (page := properties.int_prop_value(tag))]

    def text(tag: int, within: Any = storage, encodings: list[str] = pages) -> str:
        return _text({stream.name: stream.bytes_ for stream in within.streams}, tag, encodings)

    message = HeaderParser().parsestr(text(_HEADERS)[:100_000])
    for name in ("Content-Type", "Content-Transfer-Encoding", "Content-Disposition", "Subject"):
        del message[name]
    name, address, sent = (
        text(_SENDER).strip(),
        text(_SMTP_ADDRESS) or text(_ADDRESS),
        properties.date_prop_value(_SENT),
    )
    if sent:
        message["Date"] = message["Date"] or format_datetime(sent)
    message["From"] = f'"{name}" <{address}>' if name and address else address or name  # The first of two is read.
    message["Subject"], message["Message-ID"] = text(_SUBJECT), text(_MESSAGE_ID)
    message["Content-Type"] = "multipart/mixed"
    if (body := text(_BODY)).strip():
        message.set_payload([_part("text/plain", body.encode())])
    else:
        message.set_payload([_part("text/html", text(_HTML, storage, pages[::-1]).encode())])
    for attachment in storage.iter_attachment_storages():
        if inner := next((one for one in attachment.storages if one.name == _ENCLOSED and _is_message(one)), None):
            part = Message()
            part["Content-Type"] = "message/rfc822"
            part.attach(_message(inner, 24, deepest - 1))
        else:
            part = _part("application/octet-stream", Properties(attachment, 8).binary_prop_value(_FILE) or b"")
            part.add_header("Content-Disposition", "attachment", filename=text(_FILE_NAME, attachment) or "a file")
        message.attach(part)
    return message


def _is_message(storage: Any) -> bool:
    return any(stream.name == "__properties_version1.0" for stream in storage.streams)


def _text(streams: dict[str, bytes], tag: int, encodings: list[str]) -> str:
    """oxmsg reads a body in the code page that it travelled in, which need not be the one that it is stored in."""
    if wide := streams.get(f"__substg1.0_{tag:04X}001F"):
        return wide.decode("utf-16-le", "replace").rstrip("\0")
    narrow = (streams.get(f"__substg1.0_{tag:04X}001E") or streams.get(f"__substg1.0_{tag:04X}0102", b"")).rstrip(b"\0")
    if not (narrow and encodings):
        return textfile.decode(narrow, "")
    return narrow.decode(encodings[0].replace("shift_jis", "cp932"), "replace")


def _part(kind: str, data: bytes) -> Message:
    part = Message()
    part["Content-Type"] = kind
    part.set_payload(data)
    return part

"""Parting e-mails that were pasted together."""

import re
from itertools import pairwise

from msgspec import structs

from generator.mail.message import pasted
from generator.mail.quoting import headers_at
from generator.mail.senders import AddressBook
from generator.mail.tray import Mail

_MOST_MESSAGES = 200
_INTRODUCES = re.compile(r"(?i)(original|forwarded) message|^_{5,}$")


def parted(mail: Mail, addresses: AddressBook) -> list[Mail]:
    """Cuts above each further block of headers, unless the club wrote it or a line says that it is quoted."""
    lines = mail.text.split("\n")
    if mail.sender or mail.source == "mailbox" or mail.bounced or "sender" not in headers_at(lines, 0):
        return [mail]
    cuts, above = [0], ""
    for at, line in enumerate(lines):
        about = headers_at(lines, at) if at and line[:4].lower() == "from" else {}
        if (
            at > cuts[-1] + 2
            and len(about) == 3
            and not (_INTRODUCES.search(above) or addresses.is_the_clubs(about["sender"]))
        ):
            cuts.append(at)
        above = line.strip() or above
    if len(cuts) == 1:
        return [mail]
    texts = ["\n".join(lines[start:end]) for start, end in pairwise([*cuts[:_MOST_MESSAGES], len(lines)])]
    return [structs.replace(pasted(text), source=mail.source, pasted_below=at > 0) for at, text in enumerate(texts)]

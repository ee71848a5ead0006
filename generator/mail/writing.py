"""A draft as the e-mail that is sent."""

from datetime import datetime
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid

from generator.outcomes.messages import Draft
from generator.parsing.text import one_line

# With shorter lines Python would encode a long Message-ID, and the thread would be lost.
_POLICY = SMTP.clone(max_line_length=998)


def as_email(draft: Draft, club: str, address: str, now: datetime) -> EmailMessage:
    message = EmailMessage()
    message["From"] = Address(_as_text(club), addr_spec=address)
    message["To"] = Address(_as_text(draft.name), addr_spec=draft.address)
    message["Subject"], message["Date"] = _as_text(draft.subject), format_datetime(now)
    message["Message-ID"] = make_msgid(domain=address.rpartition("@")[2])
    if thread := [name for name in draft.thread if "=?" not in name]:
        message["In-Reply-To"], message["References"] = thread[-1], " ".join(thread)
    if draft.purpose != "reply":
        message["Auto-Submitted"] = "auto-generated"
    message.set_content(draft.body, cte="quoted-printable")
    message.policy = _POLICY
    return message


def _as_text(text: str) -> str:
    """The email package would decode `=?...?=`, and a line end hidden in it would start a new header."""
    return one_line(text).replace("=?", "= ?")

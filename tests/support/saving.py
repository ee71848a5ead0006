"""The same file, as Windows, phones and word processors save it."""

import re
from email.message import EmailMessage

SAVED = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final line end": lambda text: text.rstrip().encode(),
    "decomposed accents": lambda text: text.replace("ë", "e\u0308").encode(),
    "tab after colon": lambda text: text.replace(": ", ":\t").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "no space after colon": lambda text: re.sub(r"(?m)^([ -]*\w+): ", r"\1:", text).encode(),
    "space before colon": lambda text: re.sub(r"(?m)^([ -]*\w+): ", r"\1 : ", text).encode(),
    "capital keys": lambda text: re.sub(r"(?m)^\w+:", lambda key: key[0].upper(), text).encode(),
    "curly quotes": lambda text: re.sub(r"(?m)^(\w+): ([^\[{\"\n].*)$", r"\1: “\2”", text).encode(),
    "document marks": lambda text: f"---\n{text}---\n".encode(),
    "code fence": lambda text: f"```yaml\n{text}```\n".encode(),
    "all indented": lambda text: re.sub(r"(?m)^(?=.)", "    ", text).encode(),
    "tab indents": lambda text: text.replace("\n  ", "\n\t").encode(),
    "dashes autocorrected": lambda text: re.sub(r"(?m)^( *)- ", r"\1– ", text).encode(),
    "double spaced": lambda text: text.replace("\n", " \n\n").encode(),
}


def saved_mail(
    body, *, html=False, cte="quoted-printable", attach=None, sender="Ann", date="Thu, 1 Jan 2026 12:00:00 +0000"
):
    message = EmailMessage()
    message["From"], message["Date"] = f"{sender} <{sender.lower().split()[0]}@club.example>", date
    message.set_content(body, subtype="html" if html else "plain", cte=cte)
    if attach:
        message.add_attachment(attach.encode(), maintype="application", subtype="yaml", filename="order.yaml")
    return message.as_bytes()

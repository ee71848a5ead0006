"""An order file as a code that survives e-mail. `post.js` makes the same."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator

BEGINS, ENDS = "FINISHPOST1", "9END"
PREAMBLE = re.compile(
    r"(?:An order|Orders) from .{1,60}? Please send (?:it|this) as it is\.|# Attach this file, as it is, to .{1,300}"
)
"""What the order page writes above its orders."""


def code_for(order_file: str) -> str:
    """Letters and digits only, so that no wrapping, quoting or autocorrection can change it."""
    data = order_file.encode()
    letters = base64.b32encode(zlib.adler32(data).to_bytes(4) + data).decode().rstrip("=")
    return "\n".join([BEGINS, *re.findall(".{1,60}", letters), ENDS])


def _spread(mark: str) -> str:
    return r"[\s>|]*".join(mark)


_CODE = re.compile(rf"(?is){_spread(BEGINS)}(.*?)(?:({_spread(ENDS)})|(?={_spread(BEGINS)})|\Z)")


def codes_in(text: str) -> Iterator[tuple[int, int, bytes | None]]:
    """Where each starts and ends, and its file. None is for one that is damaged or cut short."""
    for match in _CODE.finditer(text):
        letters = re.sub("[^A-Z0-9]", "", match[1].upper())
        try:
            data = base64.b32decode(letters + "=" * (-len(letters) % 8))
        except binascii.Error:
            data = b""
        if match[2] and zlib.adler32(data[4:]).to_bytes(4) == data[:4]:
            yield match.start(), match.end(), data[4:]
        elif match[0].upper().startswith(BEGINS):  # With a space in it, "finishpost 1500m" is no mark.
            yield match.start(), match.end() if match[2] else match.start() + len(BEGINS), None

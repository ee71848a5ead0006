"""Personal links: the order page, with a member's id and key after the `#`, which browsers send to no server."""

import re
from dataclasses import dataclass, field

from generator.refusal import Refusal


@dataclass(frozen=True)
class Link:
    site: str
    member: str
    key: bytes = field(repr=False)

    @classmethod
    def read(cls, text: str) -> "Link":
        pattern = r"((?:https?|file)://[^#]*/)order/(?:index\.html)?#([a-z0-9-]+)\.([0-9a-f]{64})"
        match = re.fullmatch(pattern, "".join(text.split()).strip("<>\"'."))
        if not match:
            raise Refusal("that is not a whole personal link. Copy all of it from the GM's message, in quotes.")
        return cls(match[1], match[2], bytes.fromhex(match[3]))

    @property
    def url(self) -> str:
        return f"{self.site}order/index.html#{self.member}.{self.key.hex()}"

"""Members' old names. One that had an e-mail address in it is kept with a short digest in the address's place."""

import re
from hashlib import sha256

from msgspec import structs

from generator.club.club import Club, Rename
from generator.club.clubfile import ADDRESS

_MASK = re.compile(r"\[address [0-9a-f]{6}\]")


def masked(club: Club, text: str) -> str:
    """The digest only tells one member's old name from another's, so that orders in it still count."""

    def mask(found: re.Match[str]) -> str:
        return f"[address {sha256(f'{club.register.id} {found[0].lower()}'.encode()).hexdigest()[:6]}]"

    return ADDRESS.sub(mask, text)


def with_masks(club: Club, rename: Rename) -> Rename:
    return structs.replace(rename, was=masked(club, rename.was), to=masked(club, rename.to))


def had_an_address(rename: Rename) -> bool:
    return any(pattern.search(name) for pattern in (ADDRESS, _MASK) for name in (rename.was, rename.to))

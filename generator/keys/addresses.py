"""Members' e-mail addresses. They travel with the club, sealed under its key."""

from functools import partial

import msgspec

from generator.club import jsonfile
from generator.club.club import Club
from generator.club.jsonfile import PUT_BACK, Stored
from generator.format_numbers import FORMATS
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.refusal import Refusal

LABEL = "games/addresses.json"
Addresses = dict[str, tuple[str, ...]]
"""For each member's id, the address that we write to, and then any others that they write from."""

_STEP_BYTES = 2048


class _AddressBook(Stored, frozen=True, kw_only=True):
    format: int = FORMATS["addresses"]
    key_check: str
    sealed: str


def read_addresses(club: Club) -> Addresses:
    """Those that were sealed under a key since lost are gone with it."""
    if LABEL in club.lists:
        return club.lists[LABEL]
    if not (club.root / LABEL).exists():
        return {}
    book, key = jsonfile.load(club.root / LABEL, LABEL, "addresses", _AddressBook), club_key(club)
    if book.key_check != key.check:
        return {}
    plain = seals.unseal(key.addresses_key, book.sealed, club.register.id)
    if plain is None:
        raise Refusal(f"is damaged (its seal does not open). {PUT_BACK} Or delete it, and give them again.", LABEL)
    return msgspec.json.decode(plain, type=Addresses)


def keep_addresses(club: Club, addresses: Addresses) -> None:
    key, plain = club_key(club), seals.padded(msgspec.json.encode(addresses), _STEP_BYTES)
    book = _AddressBook(key_check=key.check, sealed=seals.seal(key.addresses_key, plain, club.register.id))
    club.lists[LABEL] = addresses
    club.writes.append(partial(jsonfile.save, club.root / LABEL, book))

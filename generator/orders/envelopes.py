"""What goes inside a seal: an order on its way in, or a private note on its way out."""

from dataclasses import dataclass

import msgspec

from generator.keys import seals
from generator.orders.orderfile import checked_press
from generator.parsing.text import clean
from generator.refusal import Refusal

ORDER_BYTES = 256
NOTE_BYTES = 6144


@dataclass(frozen=True)
class Address:
    """What a seal is bound to. It opens for no other race, edition, turn or member."""

    race_id: str
    edition: int
    turn: str
    member: str

    @property
    def about(self) -> tuple[object, ...]:
        return self.race_id, self.edition, self.turn, self.member


class _Order(msgspec.Struct):
    order: str
    written: str


class OnFile(msgspec.Struct, frozen=True, omit_defaults=True):
    turn: str
    plan: str
    """In shorthand."""
    written: str
    has_press: bool = False
    warning: str | None = None
    stated: str | None = None
    """The date that a fast clock gave it, by which the order page knows its own order."""


class Note(msgspec.Struct, frozen=True):
    hand: list[str] | None
    legal: list[str] | None
    """None where every order that the public facts allow is legal."""
    counts: str | None
    written: str | None
    refused: str | None
    """Why the member's latest order does not count."""
    on_file: tuple[OnFile, ...] = ()
    picked: tuple[str, ...] = ()
    press: str | None = None
    """Of the order that counts, unless it is too long to fit."""
    never: tuple[str, ...] = ()
    """What the public facts allow on a later turn, and this member's hand does not."""
    missed: bool = False
    """They missed the last turn, which was a secret one."""
    standing: str | None = None
    """What their standing order would play on the open turn, if they sent nothing else."""


def seal_order(key: bytes, address: Address, order: str, written: str, press: str) -> str:
    head = msgspec.json.encode(_Order(order, written))
    if len(head) > ORDER_BYTES:
        raise Refusal("the order is too long to seal. Write it more briefly.")
    return seals.seal(seals.derive(key, "order"), seals.padded(head, ORDER_BYTES) + press.encode(), *address.about)


def open_order(key: bytes, address: Address, sealed: str) -> tuple[str, str, str] | None:
    """The order, when it was written, and its press. None if this key and address do not open it."""
    plain = seals.unseal(seals.derive(key, "order"), sealed, *address.about)
    if plain is None:
        return None
    try:
        head = msgspec.json.decode(plain[:ORDER_BYTES], type=_Order)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("the seal opens, but holds no order. Make it again on the order page.") from None
    return clean(head.order), head.written, checked_press(plain[ORDER_BYTES:].decode(errors="replace"))


def seal_note(key: bytes, address: Address, note: Note) -> str:
    return seals.seal(seals.derive(key, "note"), seals.padded(msgspec.json.encode(note), NOTE_BYTES), *address.about)


def open_note(key: bytes, address: Address, sealed: str) -> Note | None:
    plain = seals.unseal(seals.derive(key, "note"), sealed, *address.about)
    return msgspec.json.decode(plain, type=Note) if plain else None

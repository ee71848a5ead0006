"""The GM's own paragraphs for the players' messages. They last until any race moves on, so none goes out stale."""

from contextlib import suppress
from functools import partial

import msgspec
from msgspec import Struct, structs

from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.mail.outtray import out_tray, save_out_tray
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.messages import Message, Purpose
from generator.parsing.text import clean
from generator.refusal import Refusal

_LONGEST = 10_000


class Paragraphs(Struct, frozen=True):
    for_all: str = ""
    for_one: dict[str, str] = {}
    """By member."""

    def added_to(self, message: Message) -> Message:
        own = (read_paragraph(text) for text in (self.for_one.get(message.member, ""), self.for_all))
        return structs.replace(message, paragraphs=tuple(filter(None, own)))


def read_paragraph(text: str) -> str:
    if len(text) > _LONGEST:
        raise Refusal(f"that is more than {_LONGEST:,} characters. Make it shorter.")
    return clean(text).strip()


def kept_paragraphs(tx: Transaction, purpose: Purpose) -> Paragraphs:
    sealed = out_tray(tx.club).paragraphs.get(purpose)
    plain = sealed and seals.unseal(club_key(tx.club).tray_key, sealed, purpose, occasion(tx))
    return msgspec.json.decode(plain, type=Paragraphs) if plain else Paragraphs()


def keep_paragraphs(tx: Transaction, purpose: Purpose, paragraphs: Paragraphs) -> list[Outcome]:
    if paragraphs != kept_paragraphs(tx, purpose):
        sealed = seals.seal(club_key(tx.club).tray_key, msgspec.json.encode(paragraphs), purpose, occasion(tx))
        out = out_tray(tx.club)
        out = structs.replace(out, paragraphs=out.paragraphs | {purpose: sealed})
        tx.club.writes.append(partial(save_out_tray, tx.club, out, tx.now))
    return []


def occasion(tx: Transaction) -> str:
    """It changes whenever a race starts, ends, is played or is reopened."""
    turns = []
    for name in tx.club.running():
        with suppress(Refusal):
            race = tx.club.race(name)
            turns.append((name, race.edition, race.open_turn))
    return repr((len(tx.club.race_names()), turns))

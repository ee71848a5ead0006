"""A race's secrets: one for each edition, hiding the secret turns until the finish."""

from dataclasses import dataclass, field

import msgspec
from msgspec import structs

from engine.game import Draw
from generator.club.club import Club
from generator.club.race import Race
from generator.club.records import Hidden, RecordedPlay, Reveal, Turn
from generator.keys import seals
from generator.keys.clubkey import club_key
from generator.refusal import Refusal

_HIDDEN_BYTES = 2048


@dataclass(frozen=True)
class Secrets:
    race_id: str
    editions: tuple[bytes, ...] = field(repr=False)

    @classmethod
    def of(cls, club: Club, race: Race) -> "Secrets":
        """From what the race has revealed, and only for the rest from the club's key."""
        revealed = [bytes.fromhex(secret) for secret in race.reveal.secrets] if race.reveal else []
        editions = []
        for edition, kept in enumerate([race.start.secret, *(reopened.secret for reopened in race.reopenings)], 1):
            secret = revealed[edition - 1] if edition <= len(revealed) else None
            if kept and not secret:
                secret = club_key(club).open(kept, race.start.id, edition)
            if not (kept and secret and seals.fingerprint(secret) == kept.hash):
                raise Refusal(
                    f"{race.settings.title}: the secret of edition {edition} is not the one whose hash was published."
                )
            editions.append(secret)
        return cls(race.start.id, tuple(editions))

    def draw(self, edition: int) -> Draw:
        return seals.draws(self.editions[edition - 1])

    def concealed(self, record: Turn) -> Turn:
        hidden = [Hidden(record.turn, record.edition, play.lane, play.by, str(play.order)) for play in record.plays]
        plain = seals.padded(msgspec.json.encode(hidden), _HIDDEN_BYTES)
        plays = [
            structs.replace(play, order=None, by="secret", kept=False)
            if play.holder.member
            else structs.replace(play, order=None)
            for play in record.plays
        ]
        sealed = seals.seal(self._key(record), plain, self.race_id, record.turn)
        return structs.replace(record, plays=tuple(plays), sealed=sealed)

    def hidden(self, record: Turn) -> list[Hidden]:
        if not record.sealed:
            return []
        plain = seals.unseal(self._key(record), record.sealed, self.race_id, record.turn)
        if plain is None:
            raise Refusal(f"the secret orders of turn {record.turn} are damaged. Put the record back from a copy.")
        return msgspec.json.decode(plain, type=list[Hidden])

    def plays(self, record: Turn) -> tuple[RecordedPlay, ...]:
        return record.plays_with(self.hidden(record))

    def reveal(self, race: Race) -> Reveal:
        hidden = tuple(play for record in race.records for play in self.hidden(record))
        return Reveal(tuple(secret.hex() for secret in self.editions), hidden)

    def publishable(self, race: Race, record: Turn, *, secret: bool) -> Turn:
        """A new record as the public may have it: concealed if secret, and revealing all if it is the last."""
        if secret:
            record = self.concealed(record)
        return record if record.next else structs.replace(record, reveal=self.reveal(race.with_turn(record)))

    def _key(self, record: Turn) -> bytes:
        return seals.derive(self.editions[record.edition - 1], "secret turn")

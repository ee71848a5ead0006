"""How much of each race the zine's bulletins have printed. The register keeps it."""

from generator.club.jsonfile import Moment
from generator.club.records import Part


class Mark(Part, frozen=True, array_like=True, order=True):
    """How many of each a race had at some moment. They are only ever added to."""

    records: int = 0
    notices: int = 0
    pieces: int = 0


class Bulletins(Part, frozen=True):
    issued: int = 0
    at: Moment | None = None
    printed: dict[str, Mark] = {}  # noqa: RUF012  (msgspec copies it)
    before: dict[str, Mark | None] = {}  # noqa: RUF012
    """Where the last bulletin took up each race that it printed, so that it can be made again."""
    shown: dict[str, Mark] | None = None
    """What the site showed when it began to wait for the bulletin. None while it does not wait."""

    def site_mark(self, race: str) -> Mark | None:
        return None if self.shown is None else max(self.printed.get(race, Mark()), self.shown.get(race, Mark()))

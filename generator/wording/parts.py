"""What every subject's wording uses."""

from collections.abc import Iterator
from datetime import UTC, datetime

from generator.parsing.dates import in_full
from generator.refusal import Refusal, Remedy

Words = Iterator[str | Remedy]


def when(moment: datetime) -> str:
    return in_full(moment, moment.tzinfo or UTC)


def refused(refusal: Refusal, lead: str = "") -> Words:
    yield f"{lead}{refusal}"
    if refusal.remedy:
        yield refusal.remedy

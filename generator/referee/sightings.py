"""Knowing an order again, by keyed digests that tell nothing of it."""

from generator.keys import seals
from generator.orders.inbox import Arrival
from generator.refusal import Refusal


def digests(key: bytes, race_id: str, arrival: Arrival) -> tuple[str, str]:
    """One for which order this is, and one for what it says."""
    fields, known_by = arrival.content, arrival.label
    if isinstance(fields, Refusal):
        says = fields.reason
    elif "sealed" in fields:
        # A seal is the same seal under any name or spelling, so sending it again cannot make it newer.
        known_by = says = seals.encode(seals.decode(fields["sealed"].text()))
    else:
        says = repr(sorted((name, node.text()) for name, node in fields.items()))
    return seals.digest(key, f"{race_id} {known_by}"), seals.digest(key, f"{race_id} says {says}")

"""Taking files that were set aside out of the inbox."""

from collections.abc import Sequence
from contextlib import suppress

from generator.english import quoted
from generator.operations.transaction import Transaction
from generator.orders import inbox
from generator.outcomes import Outcome, said
from generator.referee.postbag import sort_post
from generator.refusal import Refusal, Remedy


def put_away(tx: Transaction, files: Sequence[str]) -> list[Outcome]:
    """Only files that were set aside, so that no order which counts can be lost this way."""
    left = dict.fromkeys(files)
    for name in tx.club.running():
        with suppress(Refusal), tx.race(name) as sitting:
            for aside in [] if sitting.race.over else sort_post(sitting).aside:
                if (file := str(aside.refusal.file)) in left and file in sitting.arrivals and not inbox.is_a_part(file):
                    sitting.withdraw(file)
                    del left[file]
    if left:
        reason = f"no running race has set aside a file called {quoted(next(iter(left)))}."
        raise Refusal(reason, remedy=Remedy("see status"))
    kept = "A copy is kept in orders/.plain, on this computer only."
    return [said(f"{file} is out of the inbox. {kept}") for file in files]

"""Changing the club's settings."""

from datetime import datetime

from generator.club import clubfile
from generator.club.habit import Diary
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said, when
from generator.parsing.text import one_line
from generator.refusal import Refusal, Remedy


def change_setting(tx: Transaction, key: str, value: str) -> list[Outcome]:
    club, key = tx.club, clubfile.read_setting(key)
    if key == "accept_orders" and club.register.github:
        from generator.github.soundness import look_on_github

        look_on_github(club, tx.now)  # Orders that have come by issue must not be left behind.
    text = clubfile.with_setting(club.settings_text, key, one_line(value))
    try:
        club.write_settings(text)
    except Refusal as refusal:
        is_ours = text.split("\n")[(refusal.line or 1) - 1].lstrip().startswith(f"{key}:")
        raise Refusal(refusal.reason) if is_ours else refusal from None
    if key in ("zine", "public_spoilers") and club.register.github:
        from generator.github.api import GitHub
        from generator.github.spoilers import refuse_a_zine_in_public

        refuse_a_zine_in_public(club, GitHub(club.register.github.repository))
    habit, zone = club.settings.habit, club.settings.zone
    changed = said(f"{key}: {one_line(value)}", public=True)
    if not (habit and key in ("deadlines", "time_zone")):
        return [changed]
    if key == "deadlines" and isinstance(habit, Diary) and habit.slots[-1] <= tx.now:
        raise Refusal("all those dates have gone by, so no turn would get a deadline. Check the years.")
    deadlines: list[datetime] = []
    while len(deadlines) < 3 and (due := habit.deadline(deadlines[-1] if deadlines else tx.now)):
        deadlines.append(due)
    labels = ("A turn that opens now is due", "The one after it", "And the next")
    coming = (f"{label}: {when(due.astimezone(zone))}" for label, due in zip(labels, deadlines, strict=False))
    return [
        changed,
        said(*coming, "Turns that are open already keep their deadlines.", Remedy("move deadline"), public=True),
    ]

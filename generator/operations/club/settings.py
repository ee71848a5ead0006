"""Changing the club's settings."""

from datetime import datetime

from generator.club import clubfile
from generator.club.habit import Diary
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome
from generator.outcomes.club import SettingChanged
from generator.parsing.text import one_line
from generator.refusal import Refusal


def change_setting(tx: Transaction, key: str, value: str) -> list[Outcome]:
    club, key = tx.club, clubfile.read_setting(key)
    if key == "accept_orders" and club.register.github:
        from generator.github.soundness import look_at_pulls

        look_at_pulls(club, tx.now)  # Orders that have come by issue must not be left behind.
    text = clubfile.with_setting(club.settings_text, key, one_line(value))
    try:
        club.write_settings(text)
    except Refusal as refusal:
        is_ours = text.split("\n")[(refusal.line or 1) - 1].lstrip().startswith(f"{key}:")
        raise Refusal(refusal.reason) if is_ours else refusal from None
    habit, zone = club.settings.habit, club.settings.zone
    if not (habit and key in ("deadlines", "time_zone")):
        return [SettingChanged(key, one_line(value), None)]
    if key == "deadlines" and isinstance(habit, Diary) and habit.slots[-1] <= tx.now:
        raise Refusal("all those dates have gone by, so no turn would get a deadline. Check the years.")
    deadlines: list[datetime] = []
    while len(deadlines) < 3 and (due := habit.deadline(deadlines[-1] if deadlines else tx.now)):
        deadlines.append(due)
    return [SettingChanged(key, one_line(value), tuple(due.astimezone(zone) for due in deadlines))]

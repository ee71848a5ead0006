"""Making a club of a copy of finishpost's own repository, on GitHub and with nothing installed."""

import secrets
import shutil
from functools import partial

from generator.club import clubfile
from generator.club.club import Register
from generator.github import readiness
from generator.github.workingcopy import WorkingCopy
from generator.keys.clubkey import ClubKey, stored_key
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome, said
from generator.parsing.dates import read_zone
from generator.parsing.text import fold
from generator.parsing.yamlfile import short_text
from generator.refusal import Refusal, Remedy


def start_club(tx: Transaction, name: str, zone: str, check: str) -> list[Outcome]:
    club = tx.club
    assert isinstance(club, WorkingCopy) and club.branch
    if club.register.key_check:
        raise Refusal("this club has started already, and starting again would lose it. Close this issue.")
    settings = {"name": short_text("a club's name", 100)(name), "time_zone": read_zone(zone).key}
    pages, key = readiness.pages_of(club.github), _the_key(club, check)
    if fault := pages.fault or readiness.environment_fault(club.github):
        raise fault
    races, unread = club.readable(club.race_names())
    if unread:
        raise unread[0].refusal
    examples = [race for race in races if race.settings.example]
    kept = [race for race in races if race not in examples]
    leaving = {one for race in examples for one in race.everyone} - {one for race in kept for one in race.everyone}
    text = clubfile.without_members(club.settings_text, leaving)
    for setting, value in (settings | {"address": str(pages.address)}).items():
        text = clubfile.with_setting(text, setting, value)
    club.writes += [partial(shutil.rmtree, club.games / race.name) for race in examples]
    club.write_settings(text)
    club.begin_afresh(
        Register(
            id=secrets.token_hex(16),
            at=tx.now,
            sealed=True,
            key_check=key.check,
            links=dict.fromkeys(club.settings.members, 0),
            races=tuple(race.name for race in kept),
            github=club.remote,
        )
    )
    if club.branch.tip is None:
        club.branch.begin_from(str(club.main_tip), club.scratch / "first-index")
    return [said(f"{club.settings.name} has started, and the examples are gone.", Remedy("start race"), public=True)]


def _the_key(club: WorkingCopy, check: str) -> ClubKey:
    if fault := readiness.key_fault(club.github, None):
        raise fault
    key = stored_key(club)
    if key is None or key.check != fold(check):
        raise Refusal(
            "the key that the referee was given is not the one that this task was made with. Paste the saved key into "
            "the secret again, or give it to the key page and send the task from there.",
            remedy=readiness.settings_page(club.github, "environments"),
        )
    return key

"""Ways out of a refusal, and next steps, as values. Each front shows one in its own way: the terminal, as a command."""

from typing import Literal

from msgspec import Struct

Step = Literal[
    # Clubs and races
    "find club",
    "start race",
    "set npcs",
    "enrol",
    "set address",
    "forget race",
    "keep published rows",
    "list rulings",
    # Meetings
    "change entries",
    "settle final",
    "start from list",
    "name newcomer",
    # Orders and turns
    "enter order",
    "receive mail",
    "name race",
    "resolve",
    "close turn",
    "close anyway",
    "see status",
    "see hand",
    # Mail
    "see tray",
    "see message",
    "accept mail",
    "choose reading",
    "dismiss mail",
    "find mail",
    "fetch mail",
    "set up mailbox",
    # Interventions
    "reopen",
    "set rows",
    "change ruling",
    "hand over",
    "name standby",
    "move deadline",
    "resume",
    "release",
    "list press",
    "verify",
    # The key
    "show key",
    "make key",
    "restore key",
    "abandon and replace key",
    "go sealed",
    "send links",
    # GitHub
    "log in",
    "allow workflows",
    "set up github",
    "choose visibility",
    "give source",
    "check github",
    "move pin",
    "clone",
    "accept",
    # finishpost itself
    "upgrade",
    "report fault",
]


class Remedy(Struct, frozen=True):
    step: Step
    race: str = ""
    turn: int | None = None
    value: str = ""
    """The runner, member, ruling or address that the step is about."""

"""What one run of the desk remembers: which club is open, and what became of each form that was sent."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import cast

from flask import current_app

from generator.club.club import Club
from generator.desk.jobs import Job
from generator.desk.trials import Trial
from generator.operations.transaction import Transaction
from generator.outcomes import Outcome


@dataclass(frozen=True)
class Done:
    outcomes: list[Outcome]
    then: str


@dataclass
class Desk:
    folder: Path
    """Where it was started."""
    root: Path | None
    """The club that is open."""
    scratch: Path
    clock: Callable[[], datetime]
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    done: dict[str, Done] = field(default_factory=dict)
    """By a digest of what was sent, so that sending it again only shows the same outcome."""
    uploads: dict[Path, Job] = field(default_factory=dict)
    """Each club's latest, to its web host."""
    proofs: dict[Path, Job] = field(default_factory=dict)
    """Each club's latest, of its set-up on GitHub."""
    trials: dict[str, Trial] = field(default_factory=dict)
    """The lab's latest, by the key in each one's address."""
    sending: threading.Lock = field(default_factory=threading.Lock)
    building: threading.Lock = field(default_factory=threading.Lock)
    previewed: object = None
    trace: str = ""
    """Of the last unexpected error."""

    @property
    def club(self) -> Club:
        return Club(self.root or self.folder)

    @property
    def in_example(self) -> bool:
        return self.root is not None and self.root.is_relative_to(self.scratch)

    def look(self) -> Transaction:
        """This computer's copy, which needs no network. Nothing that is done in it is kept."""
        return Transaction(self.club, self.clock())


def the_desk() -> Desk:
    return cast(Desk, current_app.extensions["desk"])

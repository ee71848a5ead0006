"""One race in the referee's hands, for the length of one command."""

from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

from engine.game import AnyGame, Lane
from generator.club.club import Club
from generator.club.notices import AnyNotice, TacticListed
from generator.club.racefolder import UntouchedFolder
from generator.club.records import Turn
from generator.disciplines import discipline_of, game_of
from generator.post import inbox
from generator.post.clubkey import ClubKey, club_key
from generator.post.envelopes import Address
from generator.referee.race_edits import new_tactics
from generator.referee.race_secrets import Secrets
from generator.referee.turn import State
from generator.referee.verify import replayed_state
from generator.typed.refusal import Refusal
from generator.typed.remedies import Remedy


class Sitting:
    def __init__(self, club: Club, name: str, now: datetime, *, dry: bool = False) -> None:
        self.club, self.now = club, now
        self.race = club.race(name)
        self.folder = club.folder(self.race.name)
        if dry:
            self.folder = UntouchedFolder(self.folder.path, self.folder.name)
        self.discipline = discipline_of(self.race)
        self.waiting_for_gm: bool | None = None
        """None until pull requests have been looked at, so that the last answer stands."""
        for tactic in new_tactics(self.race) if not self.race.over else ():
            self.announce(TacticListed, tactic=tactic)

    @cached_property
    def key(self) -> ClubKey:
        return club_key(self.club)

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets.of(self.club, self.race)

    @cached_property
    def state(self) -> State:
        return replayed_state(self.club, self.race, self.secrets)

    @property
    def game(self) -> AnyGame:
        return game_of(self.race)

    def address(self, turn: str, runner: str, edition: int | None = None) -> Address:
        return Address(self.race.start.id, edition or self.race.edition, turn, runner)

    def link_key(self, member: str) -> bytes:
        return self.key.link_key(member, self.club.register.links.get(member, 0))

    def names(self, lanes: Iterable[Lane]) -> tuple[str, ...]:
        return tuple(self.race.names()[lane] for lane in lanes)

    @property
    def deadline(self) -> datetime | None:
        """In the club's time zone."""
        return self.race.deadline and self.race.deadline.astimezone(self.club.settings.zone)

    def next_deadline(self) -> datetime | None:
        habit = self.club.settings.habit
        return habit.deadline(self.now) if habit else None

    def require_running(self) -> None:
        if self.race.abandoned:
            raise Refusal(f"{self.race.name} was abandoned.", remedy=Remedy("start race"))
        if self.race.finished:
            raise Refusal(f"{self.race.name} is finished.", remedy=Remedy("reopen", self.race.name))

    def announce(self, kind: type[AnyNotice], **details: Any) -> None:
        notice = kind(at=self.now, turn=details.pop("turn", self.race.open_turn), **details)
        edition = self.race.edition
        self.race = self.folder.write_notice(self.race, notice)
        if self.race.edition != edition:
            vars(self).pop("secrets", None)
            vars(self).pop("state", None)

    def file(self, name: str, text: str, *, replace: bool = True) -> str:
        """Put an order in the inbox, and return its label."""
        return inbox.put(self.club, self.race.name, name, text, replace=replace)

    def publish(self, record: Turn, state: State) -> None:
        self.race, self.state = self.folder.write_turn(self.race, record), state

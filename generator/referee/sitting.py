"""One race in the referee's hands, for the length of one operation."""

import dataclasses
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from msgspec import structs

from engine.game import AnyGame, Lane
from generator.club import disk
from generator.club.club import Club, Write
from generator.club.notices import AnyNotice, Reopened
from generator.club.press import Piece
from generator.club.race import Race
from generator.club.records import Sighting, Status, Turn
from generator.disciplines import discipline_of, game_of, planner_of
from generator.disciplines.plans import Planner
from generator.keys.clubkey import ClubKey, club_key
from generator.orders import inbox
from generator.orders.envelopes import Address
from generator.orders.inbox import Arrival
from generator.outcomes import Outcome
from generator.parsing.text import fold
from generator.referee.race_secrets import Secrets
from generator.referee.sightings import digests
from generator.referee.turn import State
from generator.referee.verify import replayed_state
from generator.refusal import Refusal, Remedy


class Sitting:
    """It touches no file. What is done to it shows at once in its attributes, and waits in `writes` to be saved.

    Attributes are replaced and never altered, so a shallow copy can be worked on and dropped.
    """

    def __init__(self, club: Club, race: Race, now: datetime) -> None:
        self.club, self.race, self.now = club, race, now
        self.folder, self.discipline = club.folder(race.name), discipline_of(race)
        self.writes: list[Write] = []
        self.edits: tuple[Outcome, ...] = ()
        """What this sitting found new in `race.yaml`, and gave notice of."""
        self.waiting_for_gm: bool | None = None
        """None until pull requests have been looked at, so that the last answer stands."""

    @cached_property
    def key(self) -> ClubKey:
        return club_key(self.club)

    @cached_property
    def secrets(self) -> Secrets:
        return Secrets.of(self.club, self.race)

    @cached_property
    def state(self) -> State:
        return replayed_state(self.race, self.secrets)

    @cached_property
    def status(self) -> Status | None:
        return self.folder.status()

    @cached_property
    def mail_waits(self) -> bool:
        """A message in the GM's in-tray may be an order in this race. Only their computer can know afresh."""
        return self.status is not None and self.status.mail_waits

    @cached_property
    def sightings(self) -> dict[str, Sighting]:
        return self.folder.sightings()

    @cached_property
    def arrivals(self) -> dict[str, Arrival]:
        """The race's inbox, by label."""
        return {arrival.label: arrival for arrival in inbox.arrivals(self.club, self.race.name)}

    @property
    def game(self) -> AnyGame:
        return game_of(self.race)

    @property
    def deadline(self) -> datetime | None:
        """In the club's time zone."""
        return self.race.deadline and self.race.deadline.astimezone(self.club.settings.zone)

    def planner(self, lane: Lane, turn: int | None = None) -> Planner:
        """A name means the lane of whoever had it on that turn, or failing that on any."""
        race, lanes = self.race, dict[str, Lane]()
        turns = [*range(1, race.open_turn + 1), turn or race.open_turn] if race.notices else [race.open_turn]
        for number in turns:
            for one, holder in race.holders(number).items():
                former = [old.was for old in self.club.register.renames if old.member == holder.member]
                lanes |= dict.fromkeys(map(fold, (*former, race.name_of(holder))), one)
        return planner_of(race, lane, lanes)

    def names(self, lanes: Iterable[Lane]) -> tuple[str, ...]:
        return tuple(self.race.names()[lane] for lane in lanes)

    def address(self, turn: str, runner: str, edition: int | None = None) -> Address:
        return Address(self.race.start.id, edition or self.race.edition, turn, runner)

    def link_key(self, member: str) -> bytes:
        return self.key.link_key(member, self.club.register.links.get(member, 0))

    def next_deadline(self) -> datetime | None:
        habit = self.club.settings.habit
        return habit.deadline(self.now) if habit else None

    def deadline_after_this_turn(self) -> datetime | None:
        """With a zine, a turn that is closed early is still printed only after its own deadline."""
        settings, race = self.club.settings, self.race
        if race.reopened and race.reopened.whole:
            return race.as_edition(race.edition - 1).deadline_unpaused
        old = race.first_played
        promised = old.next.deadline if old and old.next else None
        if not (settings.zine and settings.habit):
            return self.next_deadline()
        if promised and promised > self.now:
            return promised
        return settings.habit.deadline(max(self.now, race.deadline_unpaused or self.now))

    def require_running(self) -> None:
        if self.race.abandoned:
            raise Refusal(f"{self.race.settings.title} was abandoned.", remedy=Remedy("start race"))
        if self.race.finished:
            raise Refusal(f"{self.race.settings.title} is finished.", remedy=Remedy("reopen", self.race.name))

    def sight(self, came: Mapping[str, datetime] | None = None) -> list[tuple[Arrival, Sighting]]:
        """Returns all that is in the inbox, each with when it came.

        Anything new came now, unless `came` has a time for its label. An earlier time there corrects the one on record.
        """
        race, key, seen, found = self.race, self.key.sightings_key, dict(self.sightings), []
        for arrival in self.arrivals.values():
            name, digest = digests(key, race.start.id, arrival)
            known = came.get(inbox.file_of(arrival.label)) if came else None
            if name not in seen or seen[name].digest != digest:
                seen[name] = Sighting(digest, known or self._came(arrival), race.edition, race.open_turn)
            elif known and known < seen[name].at:
                seen[name] = structs.replace(seen[name], at=known)
            found.append((arrival, seen[name]))
        if seen != self.sightings:
            self.sightings = seen
            self.writes.append(partial(self.folder.write_sightings, seen))
        return found

    def _came(self, arrival: Arrival) -> datetime:
        return min(self.club.came_at(arrival.label) or self.now, self.now)

    def file(self, name: str, text: str, at: datetime) -> str:
        """Put an order in the inbox, as first seen `at`, and return its label."""
        label, path = f"orders/{self.race.name}/{name}", inbox.place_for(self.club, self.race.name, name)
        self.sight()
        self.arrivals = self.arrivals | {label: inbox.arrival(label, text.encode())}
        self.sight({label: at})
        self.writes.append(partial(disk.write, path, text))
        return label

    def file_new(self, orders: Mapping[str, tuple[str, datetime]]) -> None:
        """Put those orders in the inbox that are not there already. Each has a name, a text and when it came."""
        came = {}
        for name, (text, at) in orders.items():
            came[label := f"orders/{self.race.name}/{name}"] = at
            if label not in self.arrivals:
                self.arrivals = self.arrivals | {label: inbox.arrival(label, text.encode())}
                self.writes.append(partial(disk.write, inbox.place_for(self.club, self.race.name, name), text))
        self.sight(came)

    def withdraw(self, label: str) -> None:
        """Take a file out of the inbox. A copy stays hidden in the GM's own folder, so nothing is destroyed."""
        self.arrivals = {other: arrival for other, arrival in self.arrivals.items() if other != label}
        self.writes.append(partial(inbox.put_away, self.club, label))

    def announce(self, kind: type[AnyNotice], **details: Any) -> None:
        notice = kind(at=self.now, turn=details.pop("turn", self.race.open_turn), **details)
        if isinstance(notice, Reopened):
            self.sight()  # What is in the inbox now belongs to the edition that is ending.
            self.writes.append(self.folder.forget_status)
            self.status = None
            vars(self).pop("secrets", None)
            vars(self).pop("state", None)
        self.writes.append(partial(self.folder.write_notice, self.race, notice))
        self.race = self.race.with_notice(notice)

    def keep_pieces(self, pieces: Iterable[Piece]) -> None:
        if (kept := tuple(pieces)) != self.race.pieces:
            self.race = dataclasses.replace(self.race, pieces=kept)
            self.writes.append(partial(self.folder.write_pieces, kept))

    def publish(self, record: Turn, state: State) -> None:
        self.writes.append(partial(self.folder.write_turn, self.race, record))
        self.race, self.state = self.race.with_turn(record), state

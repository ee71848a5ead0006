"""A race as its records and notices tell it. Nothing here plays a turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from msgspec import structs

from engine.game import Lane, Rows
from generator.club import notices as n
from generator.club.bulletins import Mark
from generator.club.press import Piece
from generator.club.racefile import RaceSettings
from generator.club.records import Holder, RecordedPlay, Reveal, Start, Tactic, Turn, Upcoming

N = TypeVar("N", bound=n.Notice)


@dataclass(frozen=True)
class Stint:
    """The turns for which one member or NPC held a runner."""

    lane: Lane
    holder: Holder
    first: int
    last: int | None = None
    """None unless someone else has taken over."""


@dataclass(frozen=True)
class Race:
    name: str
    settings: RaceSettings
    start: Start
    records: tuple[Turn, ...]
    """Of every edition, oldest first."""
    notices: tuple[n.AnyNotice, ...]
    members: Mapping[str, str]
    """Today's name for each member's id."""
    pieces: tuple[Piece, ...] = ()
    printed: Mark | None = None
    """In a club whose site waits for the bulletin, how much of the race that has printed."""
    told: int | None = None
    """Set by `for_site`: how many of the notices may be shown. The later ones have their effect, and are not told."""

    def noticed(self, kind: type[N]) -> list[N]:
        return [notice for notice in self.notices if isinstance(notice, kind)]

    @cached_property
    def reopenings(self) -> list[n.Reopened]:
        return self.noticed(n.Reopened)

    @property
    def edition(self) -> int:
        return len(self.reopenings) + 1

    def is_superseded(self, record: Turn) -> bool:
        later = self.reopenings[record.edition - 1 :]
        return bool(later) and any(reopened.turn <= record.turn for reopened in later)

    def undoing(self, record: Turn) -> n.Reopened:
        """What superseded this record."""
        return next(reopened for reopened in self.reopenings[record.edition - 1 :] if reopened.turn <= record.turn)

    def was_shown(self, record: Turn) -> bool:
        """Whether the site had shown a superseded record. If not, its orders are still secret."""
        reopened = self.undoing(record)
        held = self.as_edition(self.reopenings.index(reopened) + 1).held_at
        return all(last is None or record.turn <= last for last in (reopened.shown, held))

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(record for record in self.records if not self.is_superseded(record))

    @property
    def open_turn(self) -> int:
        return len(self.turns) + 1

    @property
    def latest(self) -> Start | Turn:
        return self.turns[-1] if self.turns else self.start

    @property
    def history(self) -> list[Start | Turn]:
        return [self.start, *self.turns]

    @property
    def position(self) -> dict[str, Any]:
        return self.latest.position

    @property
    def places(self) -> dict[Lane, int]:
        return self.turns[-1].places if self.turns else {}

    @property
    def finished(self) -> bool:
        return self.latest.next is None

    @cached_property
    def abandoned(self) -> n.Abandoned | None:
        return next(iter(self.noticed(n.Abandoned)), None)

    @property
    def upcoming(self) -> Upcoming | None:
        return None if self.abandoned else self.latest.next

    @property
    def over(self) -> bool:
        return self.upcoming is None

    @property
    def reopened(self) -> n.Reopened | None:
        """Set while the open turn is one that was reopened, or is being replayed."""
        last = self.reopenings[-1] if self.reopenings else None
        return last if last and last.turn <= self.open_turn <= last.last_turn and not self.over else None

    @property
    def first_played(self) -> Turn | None:
        """The record whose plays a reopened turn keeps. A replay goes by name, since a recall moves the numbers."""
        if not (self.reopened and self.upcoming):
            return None
        if self.reopened.turn == self.open_turn:
            return next((old for old in reversed(self.records) if old.turn == self.open_turn), None)
        return next((old for old in self.as_edition(self.edition - 1).turns if old.name == self.upcoming.name), None)

    @property
    def lapsed_at(self) -> n.Reopened | None:
        """The last reopening that made waiting orders lapse."""
        return next((reopened for reopened in reversed(self.reopenings) if not reopened.whole), None)

    @property
    def oldest_live_edition(self) -> int:
        return self.reopenings.index(self.lapsed_at) + 2 if self.lapsed_at else 1

    @property
    def paused(self) -> bool:
        changes = [notice for notice in self.notices if isinstance(notice, n.Paused | n.Resumed)]
        return bool(changes) and isinstance(changes[-1], n.Paused) and not self.over

    @property
    def field_in_doubt(self) -> bool:
        return self.paused and self.noticed(n.Paused)[-1].for_meeting

    @property
    def deadline(self) -> datetime | None:
        return None if self.paused else self.deadline_unpaused

    @property
    def deadline_unpaused(self) -> datetime | None:
        if self.upcoming is None or self.reopened:
            return None
        moved = self._deadline_notices()
        return moved[-1].deadline if moved else self.upcoming.deadline

    @property
    def deadline_withheld(self) -> datetime | None:
        """What a final's deadline was, before it was taken away for a heat that is held back."""
        moved = self._deadline_notices()
        if not (self.upcoming and moved and isinstance(moved[-1], n.DeadlineMoved) and moved[-1].for_meeting):
            return None
        return moved[-2].deadline if moved[:-1] else self.upcoming.deadline

    def _deadline_notices(self) -> list[n.DeadlineMoved | n.Resumed]:
        return [notice for notice in self._open_turn_notices() if isinstance(notice, n.DeadlineMoved | n.Resumed)]

    @property
    def ruled_rows(self) -> Rows | None:
        ruled = [notice for notice in self._open_turn_notices() if isinstance(notice, n.RowsRuled)]
        return ruled[-1].rows if ruled else None

    def _open_turn_notices(self) -> list[n.AnyNotice]:
        since = self.notices.index(self.reopenings[-1]) if self.reopenings else 0
        return [notice for notice in self.notices[since:] if notice.turn == self.open_turn]

    @property
    def held_at(self) -> int | None:
        """The last turn that the site may show."""
        last = None
        for notice in self.notices:
            if isinstance(notice, n.SiteHeld | n.SiteReleased):
                last = notice.turn if isinstance(notice, n.SiteHeld) else None
            elif isinstance(notice, n.Reopened) and last is not None:
                last = min(last, notice.turn - 1)  # The zine has not printed the turns that are played again.
        return last

    def holders(self, turn: int | None = None) -> dict[Lane, Holder]:
        """Who holds each lane on a turn: by default the open one, or the last of a finished race."""
        turn = turn or self.open_turn - self.finished
        holders = dict(enumerate(self.start.runners, 1))
        for handover in self.noticed(n.HandedOver):
            if self.takes_effect(handover) <= turn:
                holders[handover.lane] = handover.to
        return holders

    @cached_property
    def stints(self) -> list[Stint]:
        """By lane, and then in turn."""
        found = {lane: [Stint(lane, holder, 1)] for lane, holder in self.holders(1).items()}
        for turn in range(2, self.open_turn - self.finished + 1) if self.noticed(n.HandedOver) else ():
            for lane, holder in self.holders(turn).items():
                if holder != (before := found[lane][-1]).holder:
                    found[lane][-1:] = [replace(before, last=turn - 1), Stint(lane, holder, turn)]
        return [stint for stints in found.values() for stint in stints]

    def takes_effect(self, handover: n.HandedOver) -> int:
        """Turns played again after a reopening cannot go back to a player who has since left."""
        later = self.notices[self.notices.index(handover) :]
        return min([handover.turn, *(notice.last_turn + 1 for notice in later if isinstance(notice, n.Reopened))])

    @property
    def everyone(self) -> list[str]:
        """The members who have had any part in the race."""
        standbys = (handover.to for handover in self.noticed(n.HandedOver))
        holders = (*self.start.runners, *standbys, *(piece.holder for piece in self.pieces))
        return [holder.member for holder in holders if holder and holder.member]

    def name_of(self, holder: Holder) -> str:
        return self.members.get(holder.member, holder.name) if holder.member else holder.name

    def names(self, turn: int | None = None) -> dict[Lane, str]:
        return self._names(turn) if self.notices else self._starting_names

    def _names(self, turn: int | None) -> dict[Lane, str]:
        return {lane: self.name_of(holder) for lane, holder in self.holders(turn).items()}

    @cached_property
    def _starting_names(self) -> dict[Lane, str]:
        return self._names(1)

    def rulings(self, turn: int | None = None) -> dict[str, str]:
        turn = turn or self.open_turn - self.finished
        changes = self.noticed(n.RulingChanged)
        return self.start.rulings | {change.ruling: change.value for change in changes if change.turn <= turn}

    @property
    def tactics(self) -> tuple[Tactic, ...]:
        """They are only ever added or ratified, so today's serve for every turn."""
        every = (*self.start.tactics, *(listed.tactic for listed in self.noticed(n.TacticListed)))
        return tuple({tactic.name: tactic for tactic in every}.values())

    @cached_property
    def reveal(self) -> Reveal | None:
        """All that a finish or an abandonment has made public, even if the race was reopened afterwards."""
        reveals = [record.reveal for record in self.records] + [end.reveal for end in self.noticed(n.Abandoned)]
        return next((reveal for reveal in reversed(reveals) if reveal), None)

    def plays(self, record: Turn) -> tuple[RecordedPlay, ...]:
        """A turn's plays with what has since been revealed, and without press that the GM removed."""
        shown = self.without_removed_press(record)
        return shown.plays_with(self.reveal.plays) if record.sealed and self.reveal else shown.plays

    def without_removed_press(self, record: Turn) -> Turn:
        if not (removed := self.removed_press(record)):
            return record
        plays = [structs.replace(play, press="") if play.lane in removed else play for play in record.plays]
        return structs.replace(record, plays=tuple(plays))

    def removed_press(self, record: Turn) -> set[Lane]:
        lanes, edition = set(), 1
        for notice in self.notices:
            edition += isinstance(notice, n.Reopened)
            if isinstance(notice, n.PressRemoved) and notice.turn == record.turn and record.edition <= edition:
                lanes.add(notice.lane)
        return lanes

    def press(self, record: Turn) -> list[tuple[Holder | None, str]]:
        """All of a turn's, each with its author or None: what came with orders, and then the rest."""
        said: list[tuple[Holder | None, str]] = [(play.holder, play.press) for play in self.plays(record) if play.press]
        loose = (piece for piece in self.pieces if piece.turn == record.turn and piece.text and not piece.statement)
        return said + [(piece.holder, piece.text) for piece in loose]

    def statements(self, since: int = 0) -> list[tuple[Holder | None, str]]:
        made = self.pieces[since:] if self.over else ()
        return [(piece.holder, piece.text) for piece in made if piece.statement and piece.text]

    def commentary(self, turn: int) -> str:
        return self._commentaries.get(turn, "")

    @cached_property
    def _commentaries(self) -> dict[int, str]:
        """What was said of a turn stays with it when it is undone."""
        said: dict[int, str] = {}
        for notice in self.notices:
            if isinstance(notice, n.Commentary):
                said[notice.turn] = notice.text
            elif isinstance(notice, n.Reopened):
                said = {turn: text for turn, text in said.items() if turn < notice.turn}
        return said

    def old_commentary(self, record: Turn) -> str:
        """On a record that was superseded."""
        return self.as_edition(self.reopenings.index(self.undoing(record)) + 1).commentary(record.turn)

    def with_turn(self, record: Turn) -> "Race":
        return replace(self, records=(*self.records, record))

    def with_notice(self, notice: n.AnyNotice) -> "Race":
        return replace(self, notices=(*self.notices, notice))

    def as_edition(self, edition: int) -> "Race":
        """The race as it stood when that edition ended."""
        if edition >= self.edition:
            return self
        notices = self.notices[: self.notices.index(self.reopenings[edition - 1])]
        return replace(self, records=tuple(old for old in self.records if old.edition <= edition), notices=notices)

    @property
    def mark(self) -> Mark:
        return Mark(len(self.records), len(self.notices), len(self.pieces))

    def as_marked(self, mark: Mark) -> "Race":
        records, notices, pieces = (
            self.records[: mark.records],
            self.notices[: mark.notices],
            self.pieces[: mark.pieces],
        )
        # What has been removed since must stay removed.
        removals = tuple(one for one in self.notices[mark.notices :] if isinstance(one, n.PressRemoved))
        return replace(self, records=records, notices=notices + removals, pieces=pieces)

    def turns_since(self, mark: Mark) -> list[Turn]:
        return [record for record in self.records[mark.records :] if not self.is_superseded(record)]

    @property
    def shown_up_to(self) -> int | None:
        """The last turn that the site may show, by the GM's hold or by what the bulletin has yet to print."""
        if self.printed is None or (self.printed.records >= len(self.records) and not self._abandoned_unprinted):
            return self.held_at
        printed = len(self.turns) - len(self.turns_since(self.printed))
        return printed if self.held_at is None else min(printed, self.held_at)

    @property
    def held_back(self) -> bool:
        """Whether the site must show an earlier state of the race than the true one."""
        behind = self.shown_up_to is not None and self.shown_up_to < len(self.turns) + bool(self.reopened)
        return behind or self._abandoned_unprinted

    @property
    def _abandoned_unprinted(self) -> bool:
        return bool(self.printed and self.abandoned and self.notices.index(self.abandoned) >= self.printed.notices)

    def for_site(self) -> "Race":
        race, last = self, self.shown_up_to
        if self.printed and self.statements(self.printed.pieces):
            race = replace(race, pieces=self.pieces[: self.printed.pieces])
        if last is not None:
            # Even with no turn to hold back, a superseded one may never have been shown.
            race = race.up_to(last) if self.held_back else race._without_records_after(last)
        if self.printed is None or self.printed.notices >= len(self.notices):
            return race
        printed = replace(self, notices=self.notices[: self.printed.notices])
        told = len((printed.up_to(last) if last is not None and self.held_back else printed).notices)
        # Commentary that is taken away goes at once, but new words wait.
        later = (one for one in race.notices[told:] if not (isinstance(one, n.Commentary) and one.text))
        return replace(race, notices=(*race.notices[:told], *later), told=told)

    def up_to(self, last: int) -> "Race":
        """Without the later turns, or the notices that would give them away."""
        # Reopenings stay, because they number the editions, but a later one loses its reason.
        notices = tuple(
            _as_far_as(notice, last) if isinstance(notice, n.Reopened) else notice
            for notice in self.notices
            if notice.turn <= last or isinstance(notice, n.Reopened)
        )
        return replace(self._without_records_after(last), notices=notices)

    def _without_records_after(self, last: int) -> "Race":
        return replace(self, records=tuple(record for record in self.records if record.turn <= last))


def _as_far_as(reopened: n.Reopened, last: int) -> n.Reopened:
    reason = reopened.reason if reopened.turn <= last else ""
    return structs.replace(reopened, reason=reason, through=min(reopened.through, last))

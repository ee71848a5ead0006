"""Whether a race's files make sense in its game. This needs no key, and names the first that does not."""

from collections.abc import Iterable, Iterator

import msgspec

from generator.club import notices
from generator.club.jsonfile import PUT_BACK
from generator.club.race import Race
from generator.club.racefolder import notice_label, record_label
from generator.club.records import Start, Turn
from generator.disciplines import discipline_of
from generator.disciplines.discipline import Discipline, events_of
from generator.disciplines.numbers import Values
from generator.english import quoted
from generator.refusal import Refusal


def checked(race: Race, *, with_events: bool = True) -> Race:
    """Decoding events and positions is the slow part, and a build does it anyway."""
    discipline, lanes = discipline_of(race), set(range(1, len(race.start.runners) + 1))
    records: list[Start | Turn] = [race.start, *race.records]
    for record in records:
        if flaw := next(_record_flaws(discipline, lanes, record, with_events), None):
            raise Refusal(f"is damaged ({flaw}). {PUT_BACK}", record_label(race, record))
    for number, notice in enumerate(race.notices, 1):
        if flaw := next(_notice_flaws(discipline, lanes, notice), None):
            raise Refusal(f"is damaged ({flaw}). {PUT_BACK}", notice_label(race.name, number))
    return race


def _record_flaws(discipline: Discipline, lanes: set[int], record: Start | Turn, with_events: bool) -> Iterator[str]:
    if record.next and not lanes.issuperset((*record.next.to_move, *record.next.awaited)):
        yield "its next turn has a lane that is not in the race"
    if isinstance(record, Start):
        yield from _ruling_flaws(discipline, record.rulings.items())
        yield from _number_flaws(discipline, record.numbers)
    else:
        moved = {play.lane for play in record.plays}
        if not moved <= lanes:
            yield "it has a play in a lane that is not in the race"
        if record.places.keys() != (set() if record.next else moved) or not lanes.issuperset(record.places.values()):
            yield "it does not have one place for each runner who finished"
        if record.places and 1 not in record.places.values():
            yield "it has no winner"
    if with_events:
        try:
            discipline.view(record.position)
            if isinstance(record, Turn):
                events_of(record, discipline.events_module)
        except (KeyError, TypeError, msgspec.ValidationError):
            yield "its events or position are not this game's"


def _notice_flaws(discipline: Discipline, lanes: set[int], notice: notices.AnyNotice) -> Iterator[str]:
    match notice:
        case notices.RulingChanged(ruling=ruling, value=value):
            yield from _ruling_flaws(discipline, [(ruling, value)])
        case notices.HandedOver(lane=lane) | notices.PressRemoved(lane=lane) if lane not in lanes:
            yield f"the race has no lane {lane}"
        case notices.RowsRuled(rows=rows) if sorted(lane for row in rows for lane in row) != sorted(lanes):
            yield "its rows do not have each runner once"


def _number_flaws(discipline: Discipline, numbers: Values) -> Iterator[str]:
    try:
        if discipline.sheet.read_typed([f"{name}={value}" for name, value in numbers.items()]) != numbers:
            yield "its numbers are not as finishpost writes them"
    except Refusal as refusal:
        yield refusal.reason.split(". ")[0]


def _ruling_flaws(discipline: Discipline, rulings: Iterable[tuple[str, str]]) -> Iterator[str]:
    for name, value in rulings:
        if value not in discipline.rulings.get(name, ()):
            yield f"there is no ruling {quoted(f'{name}={value}')}"

"""A turn as it bears on one runner. All of it is public."""

from engine.game import Lane
from generator.club.notices import HandedOver
from generator.club.race import Race
from generator.club.records import Turn
from generator.disciplines import discipline_of
from generator.disciplines.display import Names
from generator.english import ordinal
from generator.reports.story import order_text

_MARK = "\0"


def what_happened(race: Race, lane: Lane) -> list[str]:
    """On the last turn: their order, the sentences that name them or bear on everyone, and where it left them."""
    if not race.turns:
        return _changes(race, lane)
    record, discipline = race.turns[-1], discipline_of(race)
    names, holder = race.names(record.turn), race.holders()[lane]
    told = _changes(race, lane)
    for play in race.plays(record):
        if play.holder.member != holder.member:
            continue
        if play.lane == lane and play.by == "missed":
            move = discipline.notation.for_readers(record.name, str(play.order))
            told.append(f"No order of yours counted, so your move was: {move}.")
        elif play.lane == lane and play.order and play.by != "idle":
            told.append(f"Your order was: {order_text(race, record, play)}.")
    # A mark stands in for the name, which may be part of another's.
    account = discipline.wording.account(record, {**names, lane: _MARK})
    told += [sentence.replace(_MARK, names[lane]) for sentence in account if _MARK in sentence]
    if (news := discipline.wording.for_everyone(record)) and not any(news in sentence for sentence in told):
        told.append(news)
    place = next(place for place, own, _ in discipline.tables.placing(race, record).rows if own == lane)
    if place.lstrip("=").isdigit():
        level = "equal " if place.startswith("=") else ""
        verb = "finished" if race.finished else "are"
        told.append(f"You {verb} {level}{ordinal(int(place.lstrip('=')))} of {len(names)}.")
    return told


def _changes(race: Race, lane: Lane) -> list[str]:
    handovers = [
        one for one in race.noticed(HandedOver) if one.lane == lane and race.takes_effect(one) == race.open_turn
    ]
    told = [f"You have taken over from {race.name_of(one.was)}." for one in handovers[-1:]]
    if not told and race.lapsed_at and race.lapsed_at.last_turn >= len(race.turns) and not race.over:
        turn = race.lapsed_at.turn
        told.append(f"The GM reopened turn {turn}, so any standing order, and any that you sent ahead, has lapsed.")
    return told


def farewells(race: Race) -> dict[str, str]:
    """For each member who has been replaced on this turn or the last, or has yet to take over."""
    staying = {None, *(holder.member for holder in race.holders().values())}
    told = {}
    for one in race.noticed(HandedOver):
        turn, was, to = race.takes_effect(one), race.name_of(one.was), race.name_of(one.to)
        if one.to.member and turn > race.open_turn:
            told[one.to.member] = f"You take over from {was} on turn {turn}. There is nothing to send until then."
        elif one.was.member not in staying and race.open_turn - 1 <= turn:
            told[str(one.was.member)] = f"{to} took over your runner on turn {turn}, so your orders no longer count."
    return told


def positions_text(race: Race, record: Turn, names: Names | None = None) -> str:
    names = names or race.names(record.turn)
    return ", ".join(
        f"{place} {names[lane]}".strip() for place, lane, _ in discipline_of(race).tables.placing(race, record).rows
    )

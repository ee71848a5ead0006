"""A turn, and a meeting, as they bear on one runner."""

from collections.abc import Collection, Iterator, Sequence

from engine.game import Lane
from generator.club.notices import HandedOver
from generator.club.race import Race
from generator.club.records import Turn
from generator.disciplines import discipline_of
from generator.disciplines.display import Form, Names
from generator.english import listed, ordinal, sentence
from generator.meetings.programme import Programme
from generator.reports.meeting import verdict
from generator.reports.story import order_text

_MARK = "\0"


def what_happened(race: Race, lane: Lane) -> list[str]:
    """On the last turn: their order, the sentences that name them or bear on everyone, and where it left them."""
    if not race.turns:
        return news_of_this_turn(race, lane)
    record, discipline = race.turns[-1], discipline_of(race)
    names, holder = race.names(record.turn), race.holders()[lane]
    told = news_of_this_turn(race, lane)
    for play in race.plays(record):
        if play.holder.member != holder.member:
            continue
        if play.lane == lane and play.by == "missed":
            move = discipline.notation.for_readers(record.name, str(play.order))
            told.append(sentence(f"No order of yours counted, so your move was: {move}"))
        elif play.lane == lane and play.order and play.by != "idle":
            told.append(sentence(f"Your order was: {order_text(race, record, play)}"))
    # A mark stands in for the name, which may be part of another's.
    account = discipline.account(record, {**names, lane: _MARK})
    told += [line.replace(_MARK, names[lane]) for line in account if _MARK in line]
    if (news := discipline.wording.for_everyone(record)) and not any(news in line for line in told):
        told.append(news)
    place = next(place for place, own, _ in discipline.tables.placing(race, record).rows if own == lane)
    if place.lstrip("=").isdigit():
        level = "equal " if place.startswith("=") else ""
        verb = "finished" if race.finished else "are"
        told.append(f"You {verb} {level}{ordinal(int(place.lstrip('=')))} of {len(names)}.")
    return told


def news_of_this_turn(race: Race, lane: Lane) -> list[str]:
    handovers = [
        one for one in race.noticed(HandedOver) if one.lane == lane and race.takes_effect(one) == race.open_turn
    ]
    told = [sentence(f"You have taken over from {race.name_of(one.was)}") for one in handovers[-1:]]
    if not told and race.lapsed_at and race.lapsed_at.last_turn >= len(race.turns) and not race.over:
        turn = race.lapsed_at.turn
        told.append(f"The GM reopened turn {turn}, so any standing order, and any that you sent ahead, has lapsed.")
    if (handovers or not race.turns) and (differences := discipline_of(race).differences):
        told += ["This race is our own variant, and differs from John Walker's sheet.", *differences]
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


def choices_in_brief(form: Form) -> Iterator[str]:
    """In sentences, with none of the hints that the order page gives."""
    orders = [offer.order for offer in form.offers if not offer.group]
    if form.picks:
        some = "any" if form.most_picks == len(form.picks) else f"up to {form.most_picks}"
        yield sentence(f"The choice is {some} of {listed(offer.order for offer in form.picks)}")
    elif len(orders) > 2 and orders[0].isdigit() and orders == [str(int(orders[0]) + n) for n in range(len(orders))]:
        yield f"The choice is {orders[0]} to {orders[-1]}."
    elif orders:
        yield sentence(f"The choice is {listed(orders, 'or')}")
    for group in dict.fromkeys(offer.group for offer in form.offers if offer.group):
        example = next(offer.order for offer in form.offers if offer.group == group)
        yield f"{group} there are more, such as {example}."


def who_won(meetings: Sequence[Programme], races: Collection[str]) -> dict[str, tuple[str, ...]]:
    """For everyone in each meeting: the winners of any of these races that is a final, and then the champion."""
    told: dict[str, tuple[str, ...]] = {}
    for meeting in meetings:
        lines = []
        for event in meeting.events:
            if event.final and event.points and event.final.round.race in races:
                winners = listed(meeting.name(one) for one, place in event.final.places.items() if place == 1)
                lines += [f"{winners} won the {event.distance} final."] if event.final.places else []
        lines += filter(None, [verdict(meeting)])
        entrants = {one for event in meeting.events for one in event.event.entrants}
        runners = {one for event in meeting.events for contest in event.contests for one in contest.lanes}
        for member in entrants | runners if lines else ():
            told[member] = (*told.get(member, ()), f"At {meeting.meeting.title}:", *lines)
    return told

"""A whole turn: choosing cards (rule 2), playing them (rules 3 and 5), and the finish (rule 6)."""

from collections.abc import Iterator, Mapping

from engine.game import Event, Events, Lane, Lanes
from engine.sprint_finish import events as e
from engine.sprint_finish.cards import DECK, STRENGTH, Card, Choose, Order, Play, in_deck_order
from engine.sprint_finish.moves import Guards, move
from engine.sprint_finish.numbers import Numbers
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import Race, Runner

PLAYED_FIRST = (Card.HOLD_LINE, Card.INCREASE_PACE)


def choose_cards(numbers: Numbers, race: Race, orders: Mapping[Lane, Order]) -> tuple[Race, Events]:
    lanes, missed = range(1, len(race.runners) + 1), DECK[: numbers.missed_cards]
    hands = {lane: order.cards if isinstance(order := orders.get(lane), Choose) else missed for lane in lanes}
    sizes = sorted({len(hand) for hand in hands.values()})
    rows = tuple(tuple(lane for lane in lanes if len(hands[lane]) == size) for size in sizes)
    events = tuple(e.Grouped(row, size, index + 1) for index, (row, size) in enumerate(zip(rows, sizes, strict=True)))
    return Race(2, rows, tuple(Runner(in_deck_order(hand)) for hand in hands.values())), events


def play_cards(rulings: Rulings, numbers: Numbers, race: Race, orders: Mapping[Lane, Order]) -> tuple[Race, Events]:
    queue = [lane for row in reversed(race.rows) for lane in row]
    plays = {lane: order for lane in queue if isinstance(order := orders.get(lane), Play)}
    holders, pacers = (tuple([lane for lane, play in plays.items() if play.card is card]) for card in PLAYED_FIRST)
    guards, first = Guards(holders, pacers, numbers.hold_line_cost, numbers.pace_cost), holders + pacers
    rows, runners = race.rows, list(race.runners)
    events: list[Event] = []
    for lane in (*first, *[lane for lane in queue if lane not in first]):
        runner, play = runners[lane - 1], plays.get(lane)
        if play is None:
            events.append(e.Passed(lane, len(runner.hand)))
            continue
        returned = _refreshed(rulings, runner, play) if play.card is Card.REFRESH else ()
        runners[lane - 1] = _spend(numbers, runner, play, returned)
        if play.card in STRENGTH:
            rows, moved = move(rulings, rows, guards, lane, play.card, runner.energy)
            events += moved
        elif play.card is Card.SAVE_ENERGY:
            events.append(e.SavedEnergy(lane, runner.energy + numbers.energy_saved))
        else:
            events.append(e.Refreshed(lane, returned) if returned else _IN_PLACE[play.card](lane))
            if runner.energy:
                events.append(e.WastedEnergy(lane, runner.energy))
    return Race(race.turn + 1, rows, tuple(runners)), tuple(events)


_IN_PLACE: dict[Card, type[e.HeldLine | e.IncreasedPace | e.Dipped]] = {
    Card.HOLD_LINE: e.HeldLine,
    Card.INCREASE_PACE: e.IncreasedPace,
    Card.DIP: e.Dipped,
}


def _refreshed(rulings: Rulings, runner: Runner, play: Play) -> tuple[Card, ...]:
    return runner.spent if rulings.refresh == "all" else (play.target or runner.spent[-1],)


def _spend(numbers: Numbers, runner: Runner, play: Play, returned: tuple[Card, ...]) -> Runner:
    played, spent = play.spends, runner.spent
    hand = tuple([card for card in runner.hand if card is not played])
    shown = tuple([card for card in runner.returned if card is not played])
    if returned:
        hand, shown = in_deck_order(hand + returned), in_deck_order(shown + returned)
        spent = tuple([card for card in spent if card not in returned])
    energy = runner.energy + numbers.energy_saved if play.card is Card.SAVE_ENERGY else 0
    return Runner(hand, (*spent, played), shown, energy, runner.dipped or play.card is Card.DIP)


def finish(rulings: Rulings, race: Race) -> Iterator[e.Finished]:
    place = 1
    for row in race.rows:
        dippers = tuple(lane for lane in row if race.runners[lane - 1].dipped)
        rest = tuple(lane for lane in row if lane not in dippers)
        groups: list[Lanes] = [(lane,) for lane in dippers]
        groups += [rest] if rest and rulings.level_finish == "dead-heat" else [(lane,) for lane in rest]
        for group in groups:
            level = tuple(lane for lane in row if lane not in group)
            if len(group) > 1:
                yield e.Finished(group, place, "dead-heat", level)
            elif not level:
                yield e.Finished(group, place, "clear", level)
            elif group[0] in dippers:
                yield e.Finished(group, place, "dip" if group[0] == dippers[0] else "outside-dip", level)
            elif len(rest) == 1:
                yield e.Finished(group, place, "out-dipped", level)
            else:
                yield e.Finished(group, place, "inside" if group[0] == rest[0] else "outside", level)
            place += len(group)

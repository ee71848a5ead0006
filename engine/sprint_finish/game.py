"""Sprint Finish behind the `Game` protocol."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from engine.game import Draw, Events, Illegal, Lane, Lanes, Rows, pick, shuffled, value
from engine.sprint_finish import legality, turns
from engine.sprint_finish.cards import DECK, Card, Cards, Choose, Order, Pass, Play, in_deck_order
from engine.sprint_finish.events import Finished, Overruled
from engine.sprint_finish.moves import box
from engine.sprint_finish.numbers import Numbers
from engine.sprint_finish.rulings import Rulings
from engine.sprint_finish.state import LAST_TURN, Position, Race, Runner, RunnerView

MARKS = {800: tuple(range(100, 801, 100)), 1500: tuple(range(100, 1501, 200))}
"""Where each turn ends, in metres."""


@value
class SprintFinish:
    distance: int
    rulings: Rulings
    numbers: Numbers

    def start(self, runners: int) -> Race:
        return Race(1, (tuple(range(1, runners + 1)),), (Runner(),) * runners)

    def turn_name(self, race: Race) -> str:
        return str(race.turn)

    def to_move(self, race: Race) -> Lanes:
        return tuple(range(1, len(race.runners) + 1)) if race.turn <= LAST_TURN else ()

    def awaited(self, race: Race) -> Lanes:
        return tuple(lane for lane in self.to_move(race) if race.turn == 1 or race.runners[lane - 1].hand)

    def keeps_secret(self, race: Race) -> bool:
        return race.turn == 1 and self.rulings.hands == "secret"

    def legal_orders(self, race: Race, lane: Lane) -> tuple[Order, ...]:
        return legality.legal_orders(self.rulings, self.numbers, race, lane)

    def possible_orders(self, view: Position, lane: Lane) -> tuple[Order, ...]:
        seen = view.runners[lane - 1]
        supposed = Runner(self._could_hold(seen), seen.spent, seen.returned, seen.energy, seen.dipped)
        return self.legal_orders(Race(view.turn, view.rows, (supposed,) * len(view.runners)), lane)

    def _could_hold(self, seen: RunnerView) -> Cards:
        if seen.hand is not None:
            return seen.hand
        if len(seen.returned) == seen.cards_left:
            return seen.returned
        deck = DECK[: seen.cards_left + len(seen.spent)] if self.rulings.selection == "first-n" else DECK
        return tuple(card for card in deck if card not in seen.spent)

    def objection(self, race: Race, lane: Lane, order: Order) -> Illegal | None:
        return legality.objection(self.rulings, self.numbers, race, lane, order)

    def default_order(self, race: Race) -> Order:
        return Choose(DECK[: self.numbers.missed_cards]) if race.turn == 1 else Pass()

    def npc_order(self, race: Race, lane: Lane, draw: Draw) -> Order:
        if race.turn == 1:
            size = pick(draw, "size", self.numbers.npc_hand_sizes)
            deck = DECK if self.rulings.selection == "first-n" else shuffled(draw, "deck", DECK)
            return Choose(in_deck_order(deck[:size]))
        runner = race.runners[lane - 1]
        cards = legality.playable(self.rulings, self.numbers, race, lane, runner.hand)
        if not cards:
            return Pass()
        card = pick(draw, "card", cards)
        joker = card is Card.JOKER
        if joker:
            declarable = legality.playable(self.rulings, self.numbers, race, lane, legality.JOKER_CARDS)
            card = pick(draw, "joker", declarable)
        names_one = card is Card.REFRESH and self.rulings.refresh == "one"
        return Play(card, joker, pick(draw, "target", runner.spent) if names_one else None)

    def resolve(self, race: Race, orders: Mapping[Lane, Order]) -> tuple[Race, Events]:
        if race.turn == 1:
            return turns.choose_cards(self.numbers, race, orders)
        after, events = turns.play_cards(self.rulings, self.numbers, race, orders)
        return after, events + self._finish(after)

    def overrule(self, race: Race, events: Events, rows: Rows) -> tuple[Race, Events]:
        after = replace(race, rows=rows)
        played = (event for event in events if not isinstance(event, Finished))
        return after, (*played, Overruled(rows, race.rows), *self._finish(after))

    def _finish(self, race: Race) -> tuple[Finished, ...]:
        return tuple(turns.finish(self.rulings, race)) if race.turn > LAST_TURN else ()

    def places(self, race: Race) -> dict[Lane, int]:
        return {lane: finished.place for finished in self._finish(race) for lane in finished.lanes}

    def view(self, race: Race, viewer: Lane | None) -> Position:
        finished = race.turn > LAST_TURN
        public = finished or self.rulings.hands == "open"
        runners = [
            RunnerView(
                len(runner.hand),
                runner.hand if public or lane == viewer else None,
                runner.spent,
                runner.returned,
                runner.energy,
                runner.dipped,
            )
            for lane, runner in enumerate(race.runners, 1)
        ]
        rows = () if finished else race.rows
        boxed = [lane for index, row in enumerate(rows) for lane in row[:-1] if box(self.rulings, rows, index, lane)]
        return Position(race.turn, race.rows, tuple(boxed), tuple(runners))

    def unveiled(self) -> Self:
        return replace(self, rulings=replace(self.rulings, hands="open"))

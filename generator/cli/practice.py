"""One race between a person and the lab's strategies, played through the referee's own turn function."""

from collections.abc import Iterator

from msgspec import structs

from generator.club.race import Race
from generator.club.racefile import RaceSettings
from generator.club.records import Holder, RecordedPlay, Turn
from generator.disciplines import turn_title
from generator.disciplines.display import Form, Table
from generator.english import ordinal
from generator.lab.conditions import Conditions
from generator.lab.field import Field
from generator.referee import turn
from generator.reports.blocks import Block, Heading, Points
from generator.reports.formats import as_text
from generator.reports.story import order_text

PLAYER = "player"
_RACE = 0
"""A practice race has the draws of the first race that `simulate` runs from its seed."""


class Practice:
    def __init__(self, conditions: Conditions) -> None:
        self._field, self._discipline = Field(conditions), conditions.discipline
        self._game = self._field.game
        self.lane = 1 + self._field.draw(_RACE)("player's lane", conditions.runners)
        self._line_up = self._field.line_up(_RACE) | {self.lane: PLAYER}
        holders = [
            Holder(f"{name.capitalize()} {lane}", PLAYER if lane == self.lane else None)
            for lane, name in self._line_up.items()
        ]
        title = f"Practice {self._discipline.distances[conditions.game_id]}, seed {conditions.seed}"
        start = turn.opening(conditions.game_id, holders, conditions.rulings, conditions.tactics, conditions.numbers)
        self.race = Race("practice", RaceSettings(title), start, (), (), {})
        self._state = turn.first_state(self.race)

    @property
    def awaits_player(self) -> bool:
        return self.lane in self._game.awaited(self._state)

    def introduction(self) -> str:
        conditions, discipline = self._field.conditions, self._discipline
        rivals = [
            f"{name.capitalize()}: {about}"
            for name, about in conditions.strategies().items()
            if name in self._line_up.values()
        ]
        rulings = [discipline.ruling_words[name].answers[value] for name, value in conditions.rulings.items()]
        who = f"You are {self.race.names()[self.lane]}. Every name ends in its runner's lane."
        whose = "A variant of a game by John Walker." if discipline.changed else "A game by John Walker."
        blocks: list[Block] = [Heading(1, self.race.settings.title), f"{whose} {who}"]
        blocks += [Points("How it differs from his sheet", discipline.differences)] if discipline.changed else []
        blocks += [
            Points("Your rivals", rivals),
            Points("Rulings in force (the rules pages say which are ours)", rulings),
        ]
        return f"{as_text(blocks)}\n{self._picture()}"

    def question(self) -> str:
        """The coming turn, and the orders that the player may give."""
        form = self._form()
        blocks: list[Block] = [
            Heading(2, turn_title(self.race, self.race.open_turn, self._game.turn_name(self._state)))
        ]
        blocks += [f"Your hand: {', '.join(form.hand)}."] if form.hand else []
        how = " List them with commas, or give a number N for the first N." if form.picks else ""
        blocks.append(form.prompt + how)
        rows = [[offer.order, offer.hint] for offer in (*form.offers, *form.picks)]
        return as_text([*blocks, Table("Your choices", ["Type", "What it does"], rows)])

    def play(self, typed: str | None) -> str:
        """Play the turn and explain it. A refused order changes nothing. None is for a player with no choice."""
        discipline, game, state, holders = self._discipline, self._game, self._state, self.race.holders()
        given = {}
        if typed is not None:
            order = turn.legal_order(discipline, game, state, self.lane, typed)
            given[self.lane] = RecordedPlay(self.lane, holders[self.lane], "player", discipline.notation.spell(order))
        for lane in game.to_move(state):
            if lane != self.lane:
                order = self._field.order(_RACE, state, lane, self._line_up[lane])
                given[lane] = RecordedPlay(lane, holders[lane], "npc", discipline.notation.spell(order))
        plays = turn.completed(self.race, state, given, None)
        record, self._state = turn.play_turn(self.race, state, plays, at=None, closed="orders")
        self.race = self.race.with_turn(record)
        told = as_text(list(self._account(record, secret=game.keeps_secret(state))))
        tables = list(self._tables(record))
        return "\n".join([told, self._picture(), *([as_text(tables)] if tables else [])])

    def result(self) -> str:
        places, table = self.race.places, self._discipline.tables.split_table(self.race)
        if self.lane in places:
            level = "equal " if list(places.values()).count(places[self.lane]) > 1 else ""
            verdict = f"You finish {level}{ordinal(places[self.lane])} of {len(self._line_up)}."
        else:
            verdict = "You were disqualified."
        return as_text([Heading(2, "Result"), *([table] if table else []), verdict])

    def _form(self) -> Form:
        return self._discipline.form(self._game, self._game.view(self._state, self.lane), self.lane)

    def _picture(self) -> str:
        lines = self._field.lab_kit.picture(self._game.view(self._state, self.lane), self.race.names(), self.lane)
        return "".join(f"{line.rstrip()}\n" for line in lines)

    def _account(self, record: Turn, *, secret: bool) -> Iterator[Block]:
        names = self.race.names()
        shown = [structs.replace(play, order=None) if secret and play.by == "npc" else play for play in record.plays]
        caption = f"Orders for turn {record.turn}"
        yield Table(
            caption,
            ["Runner", "Order"],
            [[names[play.lane], order_text(self.race, record, play)] for play in shown],
        )
        yield Points("What happened", self._discipline.account(record, names))

    def _tables(self, record: Turn) -> Iterator[Table]:
        """Without the tables that give one rival's workings, which would bury the player's own."""
        rivals = [name for lane, name in self.race.names().items() if lane != self.lane]
        for table in self._discipline.tables.workings(self.race, record):
            if not any(name in table.caption for name in rivals):
                yield table

"""The running races, each read once, and what can be ordered in them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.game import Lane
from generator.disciplines import read_turn
from generator.disciplines.plans import Planner
from generator.parsing.text import fold
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal

_SAMPLE = 60


class RunningRace:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.name = sitting, sitting.race.name
        self.discipline, self.game = sitting.discipline, sitting.game
        self.open = self.game.turn_name(sitting.state)
        self.turns = self.discipline.turns.onward(self.open)
        self.view = self.game.view(sitting.state, None)
        self._planners: dict[Lane, Planner] = {}
        self._turns: dict[str, str | None] = {}
        self._read: dict[tuple[str, str], Any] = {}

    @cached_property
    def bag(self) -> Postbag:
        return sort_post(self.sitting)

    @cached_property
    def lanes(self) -> dict[str, Lane]:
        """Of the members who are still in it."""
        holders = self.sitting.race.holders()
        return {member: lane for lane in self.game.to_move(self.sitting.state) if (member := holders[lane].member)}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words that orders are spelt with. Only these and numbers can start one in a sentence."""
        lane, words = self.game.to_move(self.sitting.state)[0], set[str]()
        for turn in self.turns:
            for order in self.game.legal_orders(self.discipline.turns.at_best(self.view, lane, turn), lane)[:_SAMPLE]:
                words.update(re.findall(r"\w+", self.discipline.notation.in_full(order)))
        words.add(self.discipline.choices.removesuffix("s"))
        return frozenset(fold(word) for word in words if len(word) > 3 or word[0].isupper())

    @cached_property
    def names(self) -> str:
        """A pattern for what people call it: its name, its title, or its distance."""
        race = self.sitting.race
        called = [re.findall(r"[^\W_]+", name) for name in (race.settings.title, race.name)]
        patterns = [r"[\W_]{0,3}".join(map(re.escape, words)) for words in called if len("".join(words)) > 2]
        metres = re.sub(r"\D", "", self.discipline.distances[race.start.game])
        return "|".join([*patterns, rf"{metres}(?: ?(?:m|metres|meters))?"])

    def planner(self, lane: Lane) -> Planner:
        if lane not in self._planners:
            self._planners[lane] = self.sitting.planner(lane)
        return self._planners[lane]

    def turn_named(self, word: str) -> str | None:
        if word not in self._turns:
            try:
                self._turns[word] = read_turn(self.discipline, word)
            except Refusal:
                self._turns[word] = None
        return self._turns[word]

    def could_be(self, lane: Lane, turn: str, words: str) -> Any:
        """The order that the words make, if a runner could ever give it on that turn."""
        key = turn, fold(words)
        if key not in self._read:
            try:
                turn = self.planner(lane).turn_for(turn)
                order = self.discipline.notation.read_order(self.game, turn, words)
                never = self.game.objection(self.discipline.turns.at_best(self.view, lane, turn), lane, order)
                self._read[key] = None if never else order
            except Refusal:
                self._read[key] = None
        return self._read[key]


@dataclass(frozen=True)
class Seat:
    """One member's place in one race."""

    race: RunningRace
    lane: Lane
    turn: str
    """The one that their words are about, unless they say otherwise."""

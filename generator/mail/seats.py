"""The running races, each read once, and what can be ordered in them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.game import Illegal, Lane
from generator.disciplines import read_turn
from generator.disciplines.display import Form
from generator.disciplines.plans import ANY, Planner
from generator.parsing.text import fold
from generator.referee.postbag import Postbag, sort_post
from generator.referee.sitting import Sitting
from generator.refusal import Refusal

_SAMPLE = 60


class RunningRace:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.name, self.title = sitting, sitting.race.name, sitting.race.settings.title
        self.discipline, self.game = sitting.discipline, sitting.game
        self.open = self.game.turn_name(sitting.state)
        self.turns = self.discipline.turns.onward(self.open)
        self.view = self.game.view(sitting.state, None)
        self.holders = sitting.race.holders()
        self._planners: dict[Lane, Planner] = {}
        self._turns: dict[str, str | None] = {}
        self._read: dict[tuple[str, str], Any] = {}

    @cached_property
    def bag(self) -> Postbag:
        return sort_post(self.sitting)

    @cached_property
    def lanes(self) -> dict[str, Lane]:
        """Of the members who are still in it."""
        running = self.game.to_move(self.sitting.state)
        return {member: lane for lane in running if (member := self.holders[lane].member)}

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words that orders are spelt with. Only these and numbers can start one in a sentence."""
        lane, words = self.game.to_move(self.sitting.state)[0], set[str]()
        for turn in self.turns:
            for order in self.game.legal_orders(self.discipline.turns.at_best(self.view, lane, turn), lane)[:_SAMPLE]:
                words.update(re.findall(r"\w+", self.discipline.notation.in_full(order)))
        words.add(self.discipline.choices.removesuffix("s"))
        short = {word for form in self.discipline.notation.SHORT_FORMS for word in form.split() if word != "a"}
        return frozenset(short | {fold(word) for word in words if len(word) > 3 or word[0].isupper()})

    @cached_property
    def own_names(self) -> list[str]:
        """Patterns for its title and its name."""
        race = self.sitting.race
        called = [re.findall(r"[^\W_]+", name) for name in (race.settings.title, race.name)]
        return [r"[\W_]{0,3}".join(map(re.escape, words)) for words in called if len("".join(words)) > 2]

    @cached_property
    def _names(self) -> list[re.Pattern[str]]:
        race = self.sitting.race
        game = self.discipline.notation.GAME_NAMES[race.start.game]
        # A name in words is one only where it stands out, and not in "I walked a mile with 2 dogs".
        stands_out = rf"(?:(?=\d)|(?<=the )|(?<![\w'] )|(?<=and ))(?:{game})|(?:{game})(?= *(?:[:,;\n]|\Z))"
        patterns = [*self.own_names, stands_out]
        patterns += re.findall(r"(?i)\bheat \d+", race.settings.title)
        # A heat's number is no order, even where it is the wrong one.
        return [re.compile(rf"(?i)(?:{pattern})(?:\W{{1,3}}heat ?\d+)?\b") for pattern in patterns]

    def named_at(self, text: str, start: int) -> int:
        """Where the longest of its names ends that starts here, or 0."""
        return max((found.end() for name in self._names if (found := name.match(text, start))), default=0)

    def is_named_in(self, text: str) -> bool:
        return any(self.named_at(text, word.start()) for word in re.finditer(r"[^\W_]+", text))

    def planner(self, lane: Lane) -> Planner:
        if lane not in self._planners:
            self._planners[lane] = self.sitting.planner(lane)
        return self._planners[lane]

    def form(self, lane: Lane) -> Form:
        """Gives the orders that this runner is offered, which show their secret hand."""
        return self.discipline.form(self.game, self.game.view(self.sitting.state, lane), lane)

    def turn_named(self, word: str) -> str | None:
        if word not in self._turns:
            try:
                self._turns[word] = read_turn(self.discipline, word)
            except Refusal:
                self._turns[word] = None
        return self._turns[word]

    def reads(self, turn: str, words: str) -> Any:
        """The order that the words make on that turn, legal or not, or None."""
        key = turn, fold(words)
        if key not in self._read:
            try:
                self._read[key] = self.discipline.notation.read_order(self.game, self._rules_of(turn), words)
            except Refusal:
                self._read[key] = None
        return self._read[key]

    def rules_out(self, lane: Lane, turn: str, order: Any) -> Illegal | None:
        """Why the runner could never give the order on that turn, whatever they hold in secret."""
        return self.game.objection(self.discipline.turns.at_best(self.view, lane, self._rules_of(turn)), lane, order)

    def _rules_of(self, turn: str) -> str:
        return self.discipline.standing_turns[0] if turn == ANY else turn


@dataclass(frozen=True)
class Seat:
    """One member's place in one race."""

    race: RunningRace
    lane: Lane
    turn: str
    """The one that their words are about, unless they say otherwise."""

    def turn_called(self, typed: str) -> str | None:
        """After a recall, "start" is the start that is to come."""
        race = self.race
        if (turn := race.turn_named(typed)) is None:
            return None
        if turn.isdigit() and not self.turn.isdigit():
            return race.open if int(turn) == race.sitting.race.open_turn else None
        return next((name for name in race.discipline.turns.onward(self.turn) if name.split()[0] == turn), turn)

    def turns_for(self, typed: str) -> list[str]:
        """The turn that is named, or else their own and the next two."""
        if typed:
            return list(filter(None, [self.turn_called(typed)]))
        return self.race.discipline.turns.onward(self.turn)[:3]

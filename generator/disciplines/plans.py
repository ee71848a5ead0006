"""Plans: up to five orders in order of preference, each with its conditions. These rules are ours.

A plan is judged on the position at the start of its turn, and the engine sees only the order that it chooses.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from engine.game import AnyGame, Lane
from generator.disciplines.discipline import Discipline
from generator.disciplines.display import Names
from generator.refusal import Refusal

ANY = "any"
"""The turn of a standing order."""
MOST_CHOICES, MOST_CONDITIONS = 5, 3
Test = Literal["leading", "in the first", "ahead of", "behind", "level with", "flag"]
ABOUT_A_RUNNER: tuple[Test, ...] = ("ahead of", "behind", "level with")
LETTERS: dict[Test, str] = dict(zip(get_args(Test), "lfabvx", strict=True))
"""Sealed plans and the order page hold these."""


@dataclass(frozen=True)
class Condition:
    test: Test
    number: int = 0
    """A place, a lane, or which of the game's flags."""
    negated: bool = False

    @property
    def short(self) -> str:
        return f"{LETTERS[self.test].upper() if self.negated else LETTERS[self.test]}{self.number}"


@dataclass(frozen=True)
class Choice:
    order: Any
    conditions: tuple[Condition, ...] = ()


Plan = tuple[Choice, ...]


def is_lone_order(plan: Plan) -> bool:
    return len(plan) == 1 and not plan[0].conditions


@dataclass(frozen=True)
class Planner:
    """Words and judges one runner's plans."""

    discipline: Discipline
    game: AnyGame
    lane: Lane
    names: Names
    other_names: Mapping[str, Lane] = field(default_factory=dict)
    """What runners were called before. These are tried first."""

    @property
    def coined(self) -> Sequence[str]:
        return self.discipline.notation.coined(self.game)

    def turn_for(self, turn: str) -> str:
        """The turn whose notation and rules an order for this one follows."""
        return self.discipline.standing_turns[0] if turn == ANY else turn

    def conditions(self, turn: str) -> Iterator[Condition]:
        """Every one that makes sense on that turn."""
        numbers: dict[Test, Sequence[int]] = {"flag": range(len(self.discipline.flags))}
        if self.discipline.turns.has_places(self.turn_for(turn)):
            others = [lane for lane in self.names if lane != self.lane]
            numbers |= {"leading": [0], "in the first": range(2, len(self.names))}
            numbers |= dict.fromkeys(ABOUT_A_RUNNER, others)
        for test, each in numbers.items():
            yield from (Condition(test, number, negated) for negated in (False, True) for number in each)

    def spell_condition(self, condition: Condition, *, by_lane: bool = False) -> str:
        test, number = condition.test, condition.number
        if test in ABOUT_A_RUNNER:
            words = f"{test} {f'lane {number}' if by_lane else self.names[number]}"
        else:
            words = list(self.discipline.flags)[number] if test == "flag" else f"{test} {number or ''}".strip()
        return f"not {words}" if condition.negated else words

    def spell(self, plan: Plan, *, by_lane: bool = False) -> str:
        """The tidy spelling. By lane it means the same whoever comes to hold one."""
        said = ""
        for before, choice in zip((None, *plan), plan, strict=False):
            conditions = " and ".join(self.spell_condition(one, by_lane=by_lane) for one in choice.conditions)
            said += "" if before is None else ", otherwise " if before.conditions else " or else "
            said += self.discipline.notation.spell(choice.order) + (f" if {conditions}" if conditions else "")
        return said

    def in_full(self, plan: Plan) -> str:
        return self.discipline.notation.in_full(plan[0].order) if is_lone_order(plan) else self.spell(plan)

    def short_order(self, spelling: str) -> str:
        return f"#{self.coined.index(spelling)}" if spelling in self.coined else spelling

    def shorthand(self, plan: Plan) -> str:
        """For a seal, where the longest plan must take no more room than an order does."""
        if is_lone_order(plan):
            return self.discipline.notation.spell(plan[0].order)
        orders = (self.short_order(self.discipline.notation.spell(choice.order)) for choice in plan)
        conditions = ("".join(one.short for one in choice.conditions) for choice in plan)
        return "".join(f"|{order}?{when}" for order, when in zip(orders, conditions, strict=True))

    def chosen(self, plan: Plan, state: Any) -> Any:
        """The first order that is legal and whose conditions hold, or None."""
        behind, flags = self.discipline.turns.situation(self.game.view(state, self.lane), self.lane)
        own = behind[self.lane]

        def holds(condition: Condition) -> bool:
            match condition.test:
                case "flag":
                    return list(self.discipline.flags)[condition.number] in flags
                case "leading" | "in the first":
                    return sum(other < own for other in behind.values()) < max(condition.number, 1)
                case "ahead of":
                    return own < behind[condition.number]
                case "behind":
                    return own > behind[condition.number]
            return own == behind[condition.number]

        for choice in plan:
            applies = all(holds(condition) != condition.negated for condition in choice.conditions)
            if applies and not self.game.objection(state, self.lane, choice.order):
                return choice.order
        return None

    def order_now(self, plan: Plan, state: Any) -> Any:
        """For the open turn. A lone order is refused for its own reason."""
        if is_lone_order(plan) and (objection := self.game.objection(state, self.lane, plan[0].order)):
            raise self.discipline.refuse(objection)
        if (order := self.chosen(plan, state)) is None:
            raise NothingApplies(f"no choice in this plan is legal and has its conditions met: {self.spell(plan)}.")
        return order

    def warning(self, plan: Plan, state: Any, turn: str) -> str | None:
        """Of the first choice that can never be legal on that later turn. It names no other card in the hand."""
        view = self.game.view(state, self.lane)
        at_best = self.discipline.turns.at_best(view, self.lane, self.turn_for(turn))
        for choice in plan:
            if self.game.objection(at_best, self.lane, choice.order):
                return f"{self.discipline.notation.spell(choice.order)} can never be legal then."
        return None


class NothingApplies(Refusal):
    pass

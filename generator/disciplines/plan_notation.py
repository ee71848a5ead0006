"""Reading a plan as people write it. Anything that is not understood whole is refused: no condition is dropped."""

import re
from collections.abc import Iterable
from dataclasses import replace

from engine.game import MOST_RUNNERS
from generator.disciplines.plans import (
    ABOUT_A_RUNNER,
    LETTERS,
    MOST_CHOICES,
    MOST_CONDITIONS,
    Choice,
    Condition,
    Plan,
    Planner,
    Test,
)
from generator.english import listed, quoted
from generator.parsing.text import fold, unknown, with_digits
from generator.refusal import Refusal

LONGEST = 2000
KEYWORD = re.compile(r"\b(if|unless|otherwise|else|failing that)\b")
_FIRST_MARK = 0xF0000
"""While a plan is taken apart, one private character stands for each runner's name or coined order."""
_MARK = "[\U000f0000-\U000f0fff]"
_ME = r"(?:(?:i am|i'm|im|i have|i've|i|my runner is) )?(?:still )?"
_TESTS: dict[Test, str] = {
    "leading": r"leading|in the lead|in front(?! of)|in the front row|first(?! \d)|1st",
    "in the first": r"in the (?:first|top) (\d{1,3})",
    "ahead of": r"(?:ahead|in front) of",
    "behind": "behind",
    "level with": "(?:level with|alongside)",
}
_SAME_TURN = re.compile(r"\b(plays?|picks?|overtakes?|overtaken|passes|passed|bursts?|moves?|chooses?|takes?)\b")


def read_plan(planner: Planner, turn: str, text: str) -> Plan:
    """A lone order is a plan of one choice."""
    discipline, turn = planner.discipline, planner.turn_for(turn)
    try:
        return (Choice(discipline.notation.read_order(planner.game, turn, text)),)
    except Refusal:
        if not (text.startswith("|") or KEYWORD.search(fold(text[:LONGEST]))):
            raise
    if not discipline.turns.takes_plans(turn):
        raise Refusal("this turn takes no conditions or second choices. Give one order (rule 1.4 of plans).")
    if len(text) > LONGEST:
        raise Refusal(f"a plan is {LONGEST:,} characters at most. Shorten it.")
    plan = _from_shorthand(planner, turn, text) if text.startswith("|") else _Sentence(planner, turn, text).plan()
    if len(plan) > MOST_CHOICES or any(len(choice.conditions) > MOST_CONDITIONS for choice in plan):
        raise Refusal(
            f"a plan has at most {MOST_CHOICES} choices, with {MOST_CONDITIONS} conditions each (rule 1.1 of plans)."
        )
    for condition in (condition for choice in plan for condition in choice.conditions):
        _check(planner, turn, condition)
    return plan


def _check(planner: Planner, turn: str, condition: Condition) -> None:
    test, number = condition.test, condition.number
    if test != "flag" and not planner.discipline.turns.has_places(turn):
        raise Refusal(f'nobody has a place yet on this turn, so "{test}" cannot be judged (rule 2.2 of plans).')
    if test in ABOUT_A_RUNNER and (number == planner.lane or number not in planner.names):
        raise Refusal(f'"{test}" must name another runner in the race (rule 2.4 of plans).')
    if (test == "in the first" and not 1 <= number <= MOST_RUNNERS) or (
        test == "flag" and number >= len(planner.discipline.flags)
    ):
        raise Refusal(f"a place is from 1 to {MOST_RUNNERS}, not {number} (rule 2.2 of plans).")


def _from_shorthand(planner: Planner, turn: str, text: str) -> Plan:
    if not re.fullmatch(r"(\|[^|?]+\?([lfabvxLFABVX]\d)*)+", text):
        raise Refusal(f"{quoted(text)} is not understood. Make the order again.")
    coined, tests = {planner.short_order(name): name for name in planner.coined}, {v: k for k, v in LETTERS.items()}
    return tuple(
        Choice(
            planner.discipline.notation.read_order(planner.game, turn, coined.get(order, order)),
            tuple(
                Condition(tests[one.lower()], int(digit), one.isupper())
                for one, digit in re.findall(r"(\D)(\d)", short)
            ),
        )
        for order, short in re.findall(r"\|([^?]+)\?(\w*)", text)
    )


class _Sentence:
    def __init__(self, planner: Planner, turn: str, text: str) -> None:
        self.planner, self.turn, self.marked = planner, turn, list[str]()
        names = {fold(name): lane for lane, name in planner.names.items()} | dict(planner.other_names)
        firsts = {(name.split()[0], lane) for name, lane in names.items()}
        unique = {first: lane for first, lane in firsts if sum(first == other for other, _ in firsts) == 1}
        self.lanes = unique | names | {f"lane {lane}": lane for lane in planner.names}
        runners = "|".join(_TESTS[test] for test in ABOUT_A_RUNNER)
        text = re.sub(rf"\b((?:{runners}) )({_one_of(self.lanes)})(?!\w)", self._mark, re.sub(_MARK, "?", fold(text)))
        if planner.coined:
            text = re.sub(rf"(?<!\w)()({_one_of(map(fold, planner.coined))})(?!\w)", self._mark, text)
        self.text = with_digits(text).strip(" .!")
        self.tests = [
            (test, 0, words + (f" ({_MARK})" if test in ABOUT_A_RUNNER else "")) for test, words in _TESTS.items()
        ]
        self.tests += [("flag", number, words) for number, words in enumerate(planner.discipline.flags.values())]
        self.condition = rf"{_ME}(?:not |haven't )?(?:{'|'.join(words for _, _, words in self.tests)})(?!\w)"

    def _mark(self, match: re.Match[str]) -> str:
        self.marked.append(match[2])
        return match[1] + chr(_FIRST_MARK + len(self.marked) - 1)

    def _unmarked(self, text: str) -> str:
        return re.sub(_MARK, lambda mark: self.marked[ord(mark[0]) - _FIRST_MARK], text).strip(" ,;.:")

    def plan(self) -> Plan:
        # "If not" joins two choices unless a condition follows it.
        joint = (
            rf"\b(?:or else|(?:but |or )?otherwise|else|failing that)\b|[,;.] (?:but )?if not\b(?! {self.condition})"
        )
        pieces = re.split(re.sub(r"\((?!\?)", "(?:", joint), self.text)
        return tuple(self._choice(piece.strip(" ,;.:")) for piece in pieces)

    def _choice(self, piece: str) -> Choice:
        order, *rest = re.split(r"\b(?:but )?(?:only )?(if|unless)\b", piece, maxsplit=1)
        keyword, words = rest or ("", "")
        if keyword and not order.strip():
            leading = re.match(rf" {self.condition}(?:,? (?:and|&) {self.condition})*", words)
            words, order = (leading[0], words[leading.end() :]) if leading else (words.partition(",")[0], "")
            order = re.sub(r"^[ ,:]*then\b", "", order)
        conditions = (
            [self._condition(one.strip(" ,")) for one in re.split(r" (?:and|&) (?:if )?", words)] if keyword else []
        )
        if keyword == "unless":
            if len(conditions) > 1:
                raise Refusal('"unless" takes one condition. Write each with "if" and "not" (rule 2.3 of plans).')
            conditions = [replace(conditions[0], negated=not conditions[0].negated)]
        return Choice(
            self.planner.discipline.notation.read_order(self.planner.game, self.turn, self._unmarked(order)),
            tuple(conditions),
        )

    def _condition(self, words: str) -> Condition:
        for test, number, pattern in self.tests:
            if match := re.fullmatch(rf"{_ME}(not |haven't )?(?:{pattern})", words):
                if test in ABOUT_A_RUNNER:
                    number = self.lanes.get(self.marked[ord(match[2]) - _FIRST_MARK], 0)
                return Condition(test, int(match[2]) if test == "in the first" else number, bool(match[1]))
        raise self._not_understood(self._unmarked(words))

    def _not_understood(self, words: str) -> Refusal:
        if _SAME_TURN.search(words):
            return Refusal(
                f"{quoted(words)} cannot be a condition. One is judged on the position at the start of the turn, and "
                "cannot depend on what anyone does in it (rule 2.1 of plans)."
            )
        about = re.fullmatch(rf"{_ME}(?:not )?(?:{'|'.join(_TESTS[test] for test in ABOUT_A_RUNNER)}) ([^,]+)", words)
        if about and " or " not in about[1]:
            return unknown("runner", about[1], self.planner.names.values())
        of_others = [f"{test} NAME" for test in ABOUT_A_RUNNER]
        known = ["leading", "in the first 3", *of_others, *self.planner.discipline.flags]
        return Refusal(
            f"the condition {quoted(words)} is not understood. The conditions are {listed(known)} (rule 2.2 of plans)."
        )


def _one_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

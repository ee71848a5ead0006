"""The numbers on a rule sheet, which a variant changes: how each is declared, read and shown."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import msgspec

from generator.english import quoted
from generator.parsing.text import fold, with_digits
from generator.parsing.yamlfile import Node, choice
from generator.refusal import Refusal, Remedy

Values = Mapping[str, float]
"""Numbers by name, as a file has them: a count is an `int`, and a time is in seconds."""

_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:\.0*)?")
_SECONDS = re.compile(
    r"([+-]?(?:[0-9]{1,9}|[0-9]{0,9}[.,·][0-9]{1,20})) ?"
    r"(?:s|secs?|seconds?|(?P<part>ms|thousandth|hundredth)s?(?: of a second)?)?"
)
_PARTS = {None: 1, "ms": 1000, "thousandth": 1000, "hundredth": 100}


def shown(value: float) -> str:
    return f"{value:g}"


def seconds_in(text: str) -> Decimal | None:
    """A time as people type it: 0.015, 0,015 s or 15 thousandths."""
    match = _SECONDS.fullmatch(_tidied(text))
    return Decimal(re.sub("[,·]", ".", match[1])) / _PARTS[match["part"]] if match else None


def _whole_in(text: str) -> Decimal | None:
    return Decimal(match[1]) if (match := _WHOLE.fullmatch(_tidied(text))) else None


def _tidied(text: str) -> str:
    return re.sub(r"^([+-]) ", r"\1", with_digits(fold(text)).rstrip("."))


@dataclass(frozen=True)
class Above:
    """How far a number must be above another."""

    name: str
    least: int
    most: int


@dataclass(frozen=True)
class Number:
    rule: str
    what: str
    """It labels a form's field, and begins the line that says how a variant differs."""
    default: int | float
    least: int | float
    most: int | float
    step: int | float = 1
    """Less than 1 for a time."""
    above: Above | None = None

    @property
    def is_time(self) -> bool:
        return self.step < 1

    @property
    def allowed(self) -> str:
        span = f"from {shown(self.least)} to {shown(self.most)}"
        return f"{span} s, in steps of {shown(self.step)}" if self.is_time else f"a whole number {span}"

    def allows(self, amount: Decimal) -> bool:
        least, most, step = (Decimal(shown(one)) for one in (self.least, self.most, self.step))
        return least <= amount <= most and not amount % step

    def read(self, name: str, text: str) -> float:
        amount = seconds_in(text) if self.is_time else _whole_in(text)
        if amount is not None and self.allows(amount):
            return int(amount) if amount == int(amount) else float(amount)
        meant = amount / 1000 if amount and self.is_time else None
        advice = f"Did you mean {meant:f}?" if meant and self.allows(meant) else f"The sheet has {shown(self.default)}."
        raise Refusal(f"{name} is {self.allowed}, not {quoted(text) if text.strip() else 'empty'}. {advice}")


@dataclass(frozen=True)
class Contradiction:
    names: Sequence[str]
    reason: str


@dataclass(frozen=True)
class Sheet:
    """One game's numbers. Each reader returns only those that differ from the sheet's, in the sheet's order."""

    title: str
    numbers: Mapping[str, Number]

    @classmethod
    def declared_in(cls, file: Path, title: str) -> "Sheet":
        """The file is JSON so that the browser's rules can be given the very same."""
        return cls(title, msgspec.json.decode(file.read_bytes(), type=dict[str, Number]))

    def contradiction(self, values: Values, called: Callable[[str], str] = str) -> Contradiction | None:
        """`called` gives the words for a number's name, for a reader who has not seen the names."""
        for name, number in self.numbers.items():
            if (above := number.above) and not above.least <= values[name] - values[above.name] <= above.most:
                must = f"{called(name)} must be {above.least} to {above.most} above {called(above.name)}"
                reason = f"{must}, and they are {values[name]} and {values[above.name]}. Change one."
                return Contradiction((name, above.name), reason)
        return None

    def values(self, changed: Values) -> dict[str, float]:
        return {name: changed.get(name, number.default) for name, number in self.numbers.items()}

    def read(self, node: Node) -> dict[str, float]:
        """From a file's `numbers`."""
        for key, value in node.pairs():
            if value.empty and key.text()[:1].isdigit():
                raise key.refusal("between { and } a comma ends a value. Write a point in a number, as in 0.025.")
        typed = node.keyed(self.name_of)
        given = {name: value.read(self._reader(name)) for name, value in typed.items()}
        if clash := self.contradiction(self.values(given)):
            raise next(typed[name] for name in reversed(typed) if name in clash.names).refusal(clash.reason)
        return self._differing(given)

    def read_typed(self, typed: Sequence[str], base: Values | None = None) -> dict[str, float]:
        """From a command or a form, each as NAME=VALUE, on top of those in `base`."""
        given: dict[str, float] = {}
        for text in typed:
            if "=" not in text:
                raise Refusal(f"write a number as NAME=VALUE, not {quoted(text)}.", remedy=Remedy("list rulings"))
            key, written = text.split("=", 1)
            name = self.name_of(key)
            value = self.numbers[name].read(name, written)
            if given.setdefault(name, value) != value:
                raise Refusal(f"{name} is given two values. Give each number once.")
        given = {**(base or {}), **given}
        if clash := self.contradiction(self.values(given)):
            raise Refusal(clash.reason)
        return self._differing(given)

    def name_of(self, typed: str) -> str:
        return choice(f"{self.title} number", typed, self.numbers)

    def differences(self, changed: Values, base: Values | None = None) -> dict[str, str]:
        """A line for each number that is not as in `base`, or else not the sheet's."""
        now, was = self.values(changed), self.values(base or {})
        return {
            name: f"{number.what}: {shown(now[name])}, in place of {shown(was[name])}."
            for name, number in self.numbers.items()
            if now[name] != was[name]
        }

    def _reader(self, name: str) -> Callable[[str], float]:
        return lambda text: self.numbers[name].read(name, text)

    def _differing(self, given: Values) -> dict[str, float]:
        return {name: value for name, value in self.values(given).items() if value != self.numbers[name].default}


def typed_numbers(changed: Values) -> list[str]:
    """As `Sheet.read_typed` reads them back."""
    return [f"{name}={shown(value)}" for name, value in changed.items()]


def number_lines(changed: Values) -> list[str]:
    """As `Sheet.read` reads them back."""
    return ["numbers:", *(f"  {name}: {shown(value)}" for name, value in changed.items())] if changed else []

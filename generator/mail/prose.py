"""Finding what could be an order in someone's sentences, with each game's own notation."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice, takewhile, zip_longest

from generator.disciplines.plan_notation import KEYWORD, read_plan
from generator.disciplines.plans import ANY, Choice, Plan
from generator.mail.quoting import Line
from generator.mail.seats import RunningRace, Seat
from generator.parsing.text import fold, with_digits
from generator.refusal import Refusal

MOST_WORDS = 3000
"""Of one message. Any more are left for the GM to read."""
_WORD = re.compile(r"(?i:p\.u\b\.?)|[^\W_]+(?:[.'’/][^\W_]+)*")
_BREAK = re.compile(r"[,;.!?\n]")
_JOINING = ("and", "then", "but")
_PATIENCE = 3
"""So many more words are tried after the last that made an order."""
_BESIDE = 3
_LONGEST_PLAN = 60


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    seat: Seat
    turn: str
    plan: Plan
    firm: bool
    """It is more than a bare number or an everyday word in a sentence."""


@dataclass
class _Word:
    start: int
    end: int
    text: str
    clause: int
    seats: list[Seat] = field(default_factory=list)
    """Those whose race it names."""
    races: list[RunningRace] = field(default_factory=list)
    """All that it could name, whoever runs in them."""
    turn: str = ""
    """As typed, if it names one."""

    @property
    def names(self) -> bool:
        return bool(self.races or self.turn)


def phrases_in(
    lines: Sequence[Line], seats: Sequence[Seat], races: Collection[RunningRace], subject: str
) -> list[Phrase]:
    text = laid_out(lines)
    words = _words(text, seats, races)
    about = [seat for word in _words(subject, seats, races) for seat in word.seats]
    found, at = list[Phrase](), 0
    while at < len(words):
        about = words[at].seats or about
        readings = [] if words[at].names else _readings(text, words, at, seats, about)
        found += readings
        at += 1
        while readings and at < len(words) and words[at].start < readings[0].end:
            at += 1
    firm = [phrase for phrase in found if phrase.firm]
    # A word close to an order may be the rest of it, which the notation could not join up.
    beside = {(one.seat.race, one.turn, text.count("\n", 0, one.start)) for one in firm}
    return [
        one
        for one in found
        if one.firm
        or not firm
        or (not text[one.start].isdigit() and (one.seat.race, one.turn, text.count("\n", 0, one.start)) in beside)
    ]


def races_named(
    lines: Sequence[Line], seats: Sequence[Seat], races: Collection[RunningRace]
) -> list[list[RunningRace]]:
    """For each name of a race that is followed by a colon, those of the sender's that it could mean."""
    text = laid_out(lines)
    named = (word for word in _words(text, seats, races) if word.seats and text.startswith(":", word.end))
    return [[seat.race for seat in word.seats] for word in named]


def too_long(lines: Sequence[Line]) -> bool:
    return sum(len(_WORD.findall(line.text)) for line in lines) > MOST_WORDS


def laid_out(lines: Sequence[Line]) -> str:
    """The lines at their own places, with line ends for all that is between them."""
    pieces, done = [], 0
    for line in lines:
        if line.text:
            pieces += ["\n" * (line.start - done), line.text]
            done = line.end
    return "".join(pieces)


def _words(text: str, seats: Sequence[Seat], races: Collection[RunningRace]) -> list[_Word]:
    """A race's or turn's name is one word here, however many it has."""
    names = [(race, re.compile(rf"(?i)(?:{race.names})\b")) for race in races]
    words, clause, done = list[_Word](), 0, 0
    for match in islice(_WORD.finditer(text), MOST_WORDS):
        if match.start() < done:
            continue
        clause += bool(_BREAK.search(text, done, match.start())) or fold(match[0]) in _JOINING
        word = _Word(match.start(), match.end(), fold(match[0]), clause)
        named = [(race, found.end()) for race, name in names if (found := name.match(text, word.start))]
        if named:
            word.end = max(end for _, end in named)
            word.races = [race for race, end in named if end == word.end]
            word.seats = [seat for seat in seats if seat.race in word.races]
        elif numbered := re.compile(r"(?i)(?:turn ?#?|t ?)(\d\d?)\b|turn (\w+)").match(text, word.start):
            if (number := with_digits(fold(numbered[1] or numbered[2]))).isdigit():
                word.end, word.turn = numbered.end(), number
        elif standing := re.compile(r"(?i)standing(?: orders?)?\b|any turn\b").match(text, word.start):
            word.end, word.turn = standing.end(), ANY
        elif word.text != ANY and not _is_number(word.text) and any(_turn(seat, word.text) for seat in seats):
            word.turn = word.text
        words.append(word)
        done = word.end
    return words


def _is_number(word: str) -> bool:
    return any(map(str.isdigit, with_digits(word)))


def _turn(seat: Seat, typed: str) -> str | None:
    """After a recall, "start" is the start that is to come."""
    race = seat.race
    if (turn := race.turn_named(typed)) is None:
        return None
    turns = race.discipline.turns.onward(seat.turn)
    if turn.isdigit() and not seat.turn.isdigit():
        return race.open if int(turn) == race.sitting.race.open_turn else None
    return next((name for name in turns if name.split()[0] == turn), turn)


def _readings(text: str, words: list[_Word], at: int, seats: Sequence[Seat], about: Sequence[Seat]) -> list[Phrase]:
    """The longest phrase that starts here. If it could be for several races, it is read for each."""
    near = [word for word in words[max(at - 12, 0) : at + 12] if word.clause == words[at].clause and word.names]
    near.sort(key=lambda word: abs(word.start - words[at].start))
    named = next((word for word in near if word.races), None)
    later = (
        word
        for word in words[at : at + 20]
        if word.races and not re.search(r"[.!?\n]", text[words[at].end : word.start])
    )
    about = about or next((word.seats for word in later), [])
    typed_turn = next((word.turn for word in near if word.turn), "")
    for chosen in [named.seats] if named else [about, seats]:
        tried = (
            _plan(text, words, at, seat, typed_turn) or _longest(text, words, at, seat, typed_turn, bool(near))
            for seat in chosen
        )
        found = [phrase for phrase in tried if phrase]
        if found:
            return [phrase for phrase in found if phrase.end == max(one.end for one in found)]
    return []


def _plan(text: str, words: list[_Word], at: int, seat: Seat, typed_turn: str) -> Phrase | None:
    """The most whole clauses from here that make a plan, within the paragraph and before the next race or turn."""
    race, first = seat.race, words[at]
    if not (first.text in ("if", "unless", *race.vocabulary) or _is_number(first.text)):
        return None
    rest = list(
        takewhile(
            lambda word: not word.names and "\n\n" not in text[first.start : word.start], words[at : at + _LONGEST_PLAN]
        )
    )
    ends = [word.end for word, after in zip_longest(rest, rest[1:]) if not after or after.clause != word.clause]
    turns = [_turn(seat, typed_turn)] if typed_turn else race.discipline.turns.onward(seat.turn)[:3]
    for end in reversed(ends):
        for turn in filter(None, turns) if KEYWORD.search(fold(text[first.start : end])) else ():
            with suppress(Refusal):
                plan = read_plan(race.planner(seat.lane), turn, text[first.start : end])
                if race.could_be(seat.lane, turn, race.discipline.notation.spell(plan[0].order)):
                    return Phrase(first.start, end, seat, turn, plan, firm=True)
    return None


def _longest(text: str, words: list[_Word], at: int, seat: Seat, typed_turn: str, named: bool) -> Phrase | None:
    race, first = seat.race, words[at]
    alone = _alone(text, words, at)

    def telling(index: int) -> bool:
        return index < len(words) and (words[index].text in race.vocabulary or _is_number(words[index].text))

    # A short word before one may be part of the order, as in "O 2" and "no cards".
    if not (
        alone or telling(at) or (len(first.text) <= 3 and telling(at + 1) and words[at + 1].clause == first.clause)
    ):
        return None
    turns = [_turn(seat, typed_turn)] if typed_turn else race.discipline.turns.onward(seat.turn)
    best, last = None, at
    for end in range(at, len(words)):
        if words[end].names or end - last > _PATIENCE or "\n\n" in text[words[max(end - 1, at)].start : words[end].end]:
            break
        if not (telling(end) or (alone and end == at)):
            continue
        phrase = text[first.start : words[end].end]
        phrase += ")" if phrase.count("(") > phrase.count(")") else ""
        fits = [(turn, order) for turn in turns[:3] if turn and (order := race.could_be(seat.lane, turn, phrase))]
        bare = end == at and (first.text.isalpha() or first.text.isdigit())
        # Unless it is named, a later turn is meant only by words that fit no other.
        if fits and (fits[0][0] == turns[0] or (len(fits) == 1 and not bare)):
            best, last = (*fits[0], end, bare), end
    if best is None:
        return None
    turn, order, end, bare = best
    if (
        not telling(at)
        and end > at
        and race.could_be(seat.lane, turn, text[words[at + 1].start : words[end].end]) == order
    ):
        return None  # The short word adds nothing.
    beside = any(word.names and word.clause == first.clause for word in words[max(at - _BESIDE, 0) : end + 1 + _BESIDE])
    spelt_out = first.text.isalpha() and _is_number(first.text)
    if bare and spelt_out and not (alone or beside or (named and first.text != "one")):
        return None
    return Phrase(
        first.start,
        words[end].end,
        seat,
        turn,
        (Choice(order),),
        not bare or alone or beside or (named and _is_number(first.text)),
    )


def _alone(text: str, words: list[_Word], at: int) -> bool:
    """On its line, or after the key `order:`."""
    before = at == 0 or "\n" in text[words[at - 1].end : words[at].start] or words[at - 1].text == "order"
    return before and (at + 1 == len(words) or "\n" in text[words[at].end : words[at + 1].start])

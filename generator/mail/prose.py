"""Finding what could be an order in someone's sentences. It only saves the GM a choice, and need not be clever.

From each word, take the longest phrase that a game's notation reads. It is for the race and turn that its clause
names, or else for any of the sender's that it fits.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby, islice, takewhile, zip_longest

from generator.disciplines.plan_notation import KEYWORD, read_plan
from generator.disciplines.plans import ANY, Choice, Plan
from generator.mail.quoting import Line, laid_out
from generator.mail.seats import RunningRace, Seat
from generator.parsing.text import fold, with_digits
from generator.refusal import Refusal

MOST_WORDS = 3000
"""Of one message. Any more are left for the GM to read."""
_WORD = re.compile(r"(?i:p\.u\b\.?)|[^\W_]+(?:[.'’/][^\W_]+)*")
_TURN = re.compile(r"(?i)(?:turn ?#?|t ?)(\d\d?)\b|turn (\w+)|(standing(?: orders?)?|any turn)\b")
_EVERYWHERE = re.compile("(?i)one|[a-z]")
"""Too common to offer, unless it stands out."""
_JOINING = ("and", "then", "but")
_ARTICLES = ("a", "an", "my", "the")
_PATIENCE = 3
"""So many more words are tried after the last that made an order."""
_LONGEST_PLAN = 60
_MOST_KEYWORDS = 25
"""Plans are slow to try, so none is looked for after this many of their words."""


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    seat: Seat
    turn: str
    plan: Plan
    possible: bool = True
    """If not, the rules could never allow it on that turn."""
    firm: bool = True
    """It is more than a bare number or an everyday word in a sentence."""
    names_its_turn: bool = False


@dataclass(frozen=True)
class Prose:
    phrases: list[Phrase]
    names: list[range]
    """Where it names a race or a turn."""
    other_turns: set[str]
    """As typed, the turns that it or its subject names with no order beside them."""


@dataclass
class _Word:
    start: int
    end: int
    text: str
    sentence: int
    clause: int
    paragraph: int
    races: list[RunningRace] = field(default_factory=list)
    """Those that it could name."""
    turn: str = ""
    """As typed, if it names one."""
    in_an_order: bool = False

    @property
    def names(self) -> bool:
        return bool(self.races or self.turn)


def read_prose(lines: Sequence[Line], seats: Sequence[Seat], races: Collection[RunningRace], subject: str) -> Prose:
    text = laid_out(lines)
    words, subjects_words = _words(text, seats, races), _words(subject, seats, races)
    in_subject = [race for word in subjects_words for race in word.races]
    found, phrases = list(_places(text, words, seats)), list[Phrase]()
    chatty = {one.sentence for one in words if not (one.names or one.in_an_order or one.text in (*_JOINING, "please"))}
    for sentence, places in groupby(found, key=lambda place: words[place[0]].sentence):
        breath = [
            [replace(one, firm=one.firm or _stands_out(text, words, at, sentence not in chatty)) for one in own]
            for at, own in places
        ]
        phrases += [one for own in _shared_out(breath) for one in _preferring(own, in_subject)]
    return Prose(
        [one for one in phrases if one.firm or (one.possible and not _EVERYWHERE.fullmatch(text, one.start, one.end))],
        [range(word.start, word.end) for word in words if word.names],
        {word.turn for word in (*words, *subjects_words) if word.turn and not word.in_an_order},
    )


def too_long(lines: Sequence[Line]) -> bool:
    return sum(len(_WORD.findall(line.text)) for line in lines) > MOST_WORDS


def _words(text: str, seats: Sequence[Seat], races: Collection[RunningRace]) -> list[_Word]:
    """A race's or turn's name is one word here, however many it has."""
    words, sentence, clause, paragraph, done = list[_Word](), 0, 0, 0, 0
    for match in islice(_WORD.finditer(text), MOST_WORDS):
        if match.start() < done:
            continue
        gap, folded = set(text[done : match.start()]), fold(match[0])
        sentence += bool(gap & set(".!?\n"))
        clause += bool(gap & set(",;.!?\n")) or folded in _JOINING
        paragraph += text.count("\n", done, match.start()) > 1
        word = _Word(match.start(), match.end(), folded, sentence, clause, paragraph)
        if named := [(race, end) for race in races if (end := race.named_at(text, word.start))]:
            word.end = max(end for _, end in named)
            word.races = [race for race, end in named if end == word.end]
            if text.startswith(":", word.end) and any(one.races and one.clause == clause for one in words[-12:]):
                word.clause = clause = clause + 1
        elif turn := _TURN.match(text, word.start):
            number = with_digits(fold(turn[1] or turn[2] or ""))
            if turn[3] or number.isdigit():
                word.end, word.turn = turn.end(), ANY if turn[3] else number
        elif folded != ANY and not _is_number(folded) and any(seat.turn_called(folded) for seat in seats):
            word.turn = folded
        words.append(word)
        done = word.end
    return words


def _is_number(word: str) -> bool:
    return any(map(str.isdigit, with_digits(word)))


def _places(text: str, words: list[_Word], seats: Sequence[Seat]) -> Iterator[tuple[int, list[Phrase]]]:
    """Each word at which an order starts, with a phrase for every race that it could be for."""
    about, done = list[RunningRace](), 0
    keywords = [word.start for word in words if KEYWORD.match(word.text) or word.text == "failing"]
    plans_end = max(keywords[:_MOST_KEYWORDS], default=-1)
    chatty = {word.paragraph for word in words if not word.names}
    for at, word in enumerate(words):
        if at and word.paragraph != words[at - 1].paragraph and words[at - 1].paragraph in chatty:
            about = about if text.startswith(":", words[at - 1].end) else []  # Only a heading reaches further.
        about = word.races or about
        if word.names:
            continue
        word.in_an_order = word.start < done
        if word.in_an_order:
            continue
        names = _names_beside(words, at)
        named = next((one.races for one in names if one.races), None)
        its_turn = next((one for one in (*names, *_heading(words, at)) if one.turn), None)
        turn = its_turn.turn if its_turn else ""
        tried = (
            (word.start <= plans_end and _plan(text, words, at, seat, turn)) or _order(text, words, at, seat, turn)
            for seat in seats
            if named is None or seat.race in named
        )
        if found := [replace(one, names_its_turn=bool(turn)) for one in tried if one]:
            best = max((one.end, one.possible) for one in found)
            later = next((one.races for one in words[at : at + 20] if one.races and one.sentence == word.sentence), [])
            yield at, _preferring([one for one in found if (one.end, one.possible) == best], about or later)
            word.in_an_order, done = True, best[0]
            if its_turn:
                its_turn.in_an_order = True


def _heading(words: list[_Word], at: int) -> list[_Word]:
    """The names directly before this word, if their sentence has no other word before it."""
    above = list(takewhile(lambda word: word.names, reversed(words[max(at - 4, 0) : at])))
    before = words[at - len(above) - 1] if at > len(above) else None
    return [word for word in above if before is None or word.sentence != before.sentence]


def _names_beside(words: list[_Word], at: int) -> list[_Word]:
    """In its clause, the nearest first."""
    near = [word for word in words[max(at - 12, 0) : at + 12] if word.clause == words[at].clause and word.names]
    return sorted(near, key=lambda word: abs(word.start - words[at].start))


def _preferring(phrases: list[Phrase], races: Collection[RunningRace]) -> list[Phrase]:
    return [one for one in phrases if one.seat.race in races] or phrases


def _plan(text: str, words: list[_Word], at: int, seat: Seat, typed_turn: str) -> Phrase | None:
    """The most whole clauses from here that make a plan."""
    race, first = seat.race, words[at]
    if not (first.text in ("if", "unless") or _is_telling(first, race)):
        return None
    run = _run(text, words, at)
    ends = [word.end for word, after in zip_longest(run, run[1:]) if not after or after.clause != word.clause]
    for end in reversed(ends):
        if not KEYWORD.search(fold(text[first.start : end])):
            break
        for turn in seat.turns_for(typed_turn):
            with suppress(Refusal):
                plan = read_plan(race.planner(seat.lane), turn, text[first.start : end])
                if not race.rules_out(seat.lane, turn, plan[0].order):
                    return Phrase(first.start, end, seat, turn, plan)
    return None


def _run(text: str, words: list[_Word], at: int) -> list[_Word]:
    """The words from here, within the paragraph and before the next race or turn."""
    start = words[at].start
    end = start + len(text[start : start + _LONGEST_PLAN * 12].partition("\n\n")[0])
    return list(takewhile(lambda one: not one.names and one.end <= end, words[at : at + _LONGEST_PLAN]))


def _is_telling(word: _Word, race: RunningRace) -> bool:
    return word.text in race.vocabulary or _is_number(word.text)


def _order(text: str, words: list[_Word], at: int, seat: Seat, typed_turn: str) -> Phrase | None:
    race, first, turns = seat.race, words[at], seat.turns_for(typed_turn)
    # A short word may be part of the order, as in "O 2" and "no cards".
    leads_in = len(first.text) <= 3 and any(_is_telling(word, race) for word in words[at + 1 : at + 2])
    if not (turns and (_is_telling(first, race) or leads_in or _has_its_line(text, first))):
        return None
    best, last = None, 0
    for count, word in enumerate(_run(text, words, at)):
        if count - last > _PATIENCE:
            break
        if not (_is_telling(word, race) or (count == 0 and _has_its_line(text, first))):
            continue
        said = text[first.start : word.end]
        said += ")" if said.count("(") > said.count(")") else ""
        read = [(turn, order) for turn in turns if (order := race.reads(turn, said)) is not None]
        fits = [(turn, order) for turn, order in read if not race.rules_out(seat.lane, turn, order)]
        bare = count == 0 and not re.search(r"[a-z]\d", first.text)
        # Unless it is named, a later turn is meant only by words that fit no other.
        if fits and (fits[0][0] == turns[0] or (len(fits) == 1 and not bare)):
            best, last = Phrase(first.start, word.end, seat, fits[0][0], (Choice(fits[0][1]),), firm=not bare), count
        elif read and read[0][0] == turns[0]:
            best, last = Phrase(first.start, word.end, seat, turns[0], (Choice(read[0][1]),), False, not bare), count
    idle = best and last and not _is_telling(first, race)
    if best and idle and race.reads(best.turn, text[words[at + 1].start : best.end]) == best.plan[0].order:
        return None
    return best


def _has_its_line(text: str, word: _Word) -> bool:
    """Alone, or after the key `order:`."""
    before, after = text[max(word.start - 40, 0) : word.start], text[word.end : word.end + 40]
    return bool(re.search(r"(?i)(^|\n|\border)\W*\Z", before) and re.match(r"[^\w\n]*(\n|\Z)", after))


def _stands_out(text: str, words: list[_Word], at: int, only_orders: bool) -> bool:
    """Whether a lone word or number is meant as an order. Its sentence may have nothing but orders."""
    word = words[at]
    if _has_its_line(text, word) or (_names_beside(words, at) and not _EVERYWHERE.fullmatch(word.text)):
        return True
    if _is_number(word.text) or len(word.text) == 1:
        return only_orders and sum(one.sentence == word.sentence for one in words[max(at - 1, 0) : at + 2]) > 1
    # A capital makes it a card's name, unless it opens its sentence, or follows a name or an article.
    typed = text[word.start : word.end]
    if only_orders or at == 0 or words[at - 1].sentence != word.sentence:
        return only_orders or (typed.isupper() and len(typed) == 2)
    before = "".join(text[max(word.start - 40, 0) : word.start].split()[-1:])
    return typed[0].isupper() and (before == "Play" or (before.islower() and before not in _ARTICLES))


def _shared_out(breath: list[list[Phrase]]) -> list[list[Phrase]]:
    """Several orders in one sentence are one for each race."""
    firm = [own for own in breath if own[0].firm]
    taken = {own[0].seat for own in firm if len(own) == 1}
    breath = [[one for one in own if one.seat not in taken] or own if len(own) > 1 else own for own in breath]
    alike = len({tuple((one.seat, one.plan) for one in own) for own in breath}) == 1
    return [[own[at]] for at, own in enumerate(breath)] if alike and len(breath) == len(breath[0]) else breath

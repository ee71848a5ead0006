"""Reading and spelling Sprint Finish orders. Words that are not understood are refused, never dropped."""

import re

from engine.sprint_finish.cards import DECK, Card, Choose, Order, Pass, Play, in_deck_order
from engine.sprint_finish.game import SprintFinish
from generator.english import counted, listed, quoted
from generator.parsing.text import fold, nearest, with_digits
from generator.refusal import Refusal

NAMES = {card: card.value.replace("-", " ").title() for card in DECK}
GAME_NAMES = {
    "800m": "(?:800|eight hundred)(?: ?m(?:et(?:re|er)s)?)?|half[ -]?mile|two[ -]lap(?:s|per)|sprint[ -]finish",
    "1500m": "(?:1,?500|fifteen hundred)(?: ?m(?:et(?:re|er)s)?)?|(?:metric )?mile|sprint[ -]finish",
}
_SHORT = {
    Card.SAVE_ENERGY: ("se", "s/e", "s.e", "save e", "energy"),
    Card.HOLD_LINE: ("hl", "h/l", "h.l", "hold l"),
    Card.INCREASE_PACE: ("ip", "i/p", "i.p", "inc pace", "inc. pace", "incr pace", "inc", "increase", "pace"),
    Card.MOVE_ALONGSIDE: ("ma", "m/a", "m.a", "move along", "move a"),
    Card.REFRESH: ("r", "rf", "ref"),
    Card.DIP: ("d",),
    Card.JOKER: ("j", "jk", "jkr"),
}
SHORT_FORMS = {short: NAMES[card] for card, shorts in _SHORT.items() for short in shorts}

# Only whole words are short forms, or "mad" would be two cards. Names in full come first, and are left as they are.
_ANY_SHORT = "|".join(map(re.escape, sorted(SHORT_FORMS, key=len, reverse=True)))
_SHORT_FORM = re.compile(
    rf"increase[ _-]*(?:the[ _-]*)?pace|save[ _-]*energy|move[ _-]*along[ _-]*side"
    rf"|(?<![\w'])({_ANY_SHORT})(?![\w'])(?:\.(?=[ ,]))?"
)
_OVERTAKE = r"(?:overtake|over|ov|o/?t|o)(?:card)?(?:[\[({#:=]|no\.?|number|by)?0?"
_CARDS = {
    Card.OVERTAKE_3: f"{_OVERTAKE}3(?![0-9])",
    Card.OVERTAKE_2: f"{_OVERTAKE}2(?![0-9])",
    Card.OVERTAKE_1: f"{_OVERTAKE}1(?![0-9])",
    Card.SAVE_ENERGY: "save(?:energy)?",
    Card.HOLD_LINE: "hold(?:(?:the|my)?line)?",
    Card.INCREASE_PACE: "increase(?:the)?pace",
    Card.MOVE_ALONGSIDE: "(?:move)?alongside",
    Card.REFRESH: "refresh",
    Card.DIP: "dip",
    Card.JOKER: "joker",
}
_OTHERS = {
    "overtake": "overtake[0-9]*|ot?[0-9]+",
    "number": "[0-9]+",
    "AND": "and|[,;&+/]",
    "OR": "or",
    "AS": r"as(?:an?(?=[^l]))?|[=:(]",
    "filler": r"(?:i'll|iwill|i)?(?:play|choose|take)|please|thanks|the|my|first|cards?|[ )}\[\]'\"]",
}
_WORD = re.compile(
    "|".join(f"(?P<{name}>{words})" for name, words in [*((c.name, w) for c, w in _CARDS.items()), *_OTHERS.items()])
)
_CONDITION = re.compile(r"\b(if|unless|otherwise|else|when|provided|except|but)\b")
_USING = "(?:by )?(?:using|playing)|with|via"
_JOKER = r"(?:my |the |a )?joker(?: card)?"
_JOKER_LAST = re.compile(rf"(.+?),? ?(?:[(\[]|(?P<using>[(\[]?\b(?:{_USING}) )){_JOKER}[)\]]?")
_JOKER_FIRST = re.compile(rf"^(?:(?:i'll |i will |i )?(?:use|using) )?{_JOKER} (?:as|for|to play) ")
_NO_CARDS = re.compile(r"none|nothing|no ?cards?|\[ ?\]")


def spell(order: Order) -> str:
    if isinstance(order, Pass):
        return "Pass"
    if isinstance(order, Choose):
        if order.cards == DECK[: len(order.cards)]:
            return str(len(order.cards))
        return f"[{', '.join(NAMES[card] for card in order.cards)}]"
    played = f"{NAMES[order.card]} {NAMES[order.target]}" if order.target else NAMES[order.card]
    return f"Joker as {played}" if order.joker else played


def in_full(order: Order) -> str:
    return (
        f"{counted(len(order.cards), 'card')} ({listed(picked(order))})" if isinstance(order, Choose) else spell(order)
    )


def for_readers(turn_name: str, spelling: str) -> str:
    if turn_name != "1" or not spelling.isdigit():
        return spelling.strip("[]")
    return {"0": "No cards", "1": "The first card", "10": "All 10 cards"}.get(spelling, f"The first {spelling} cards")


def picked(order: Order) -> list[str]:
    return [NAMES[card] for card in order.cards] if isinstance(order, Choose) else []


def coined(game: object) -> list[str]:
    return []


def read_hand(spelling: str) -> Choose:
    """Reads a hand from the tidy spelling that a record has."""
    return _read_choice(spelling, _words(spelling, fold(spelling)), len(DECK))


def read_order(game: SprintFinish, turn_name: str, text: str) -> Order:
    choosing = turn_name == "1"
    folded = _spelt_out(text)
    if not folded:
        raise Refusal(f"the order is empty. {'Choose your cards.' if choosing else 'Name a card, or write Pass.'}")
    if _CONDITION.search(folded):
        raise Refusal(f'{quoted(text)} is not understood. Write conditions with "if", and choices with "otherwise".')
    plain = re.sub(r"^(i |play )|,? please$", "", folded)
    if choosing and (_NO_CARDS.fullmatch(plain) or plain in ("all", "all 10", "all cards", "all 10 cards")):
        return Choose(DECK if plain.startswith("all") else ())
    if plain == "pass" or _NO_CARDS.fullmatch(plain):
        if choosing:
            raise Refusal("turn 1 is for choosing cards, so it cannot be passed. Give a number, or list the cards.")
        return Pass()
    if choosing:
        return _read_choice(text, _words(text, folded), game.numbers.most_cards)
    # "Refresh (Joker)" names the card to take back, so there a bracket alone does not declare the Joker.
    if (match := _JOKER_LAST.fullmatch(plain)) and (match["using"] or "refresh" not in plain):
        folded = f"joker as {match[1]}"
    return _read_play(text, _words(text, _JOKER_FIRST.sub("joker as ", folded)))


def _spelt_out(text: str) -> str:
    folded = with_digits(re.sub(r"(?<=overtake)(?=[a-z])", " ", fold(text))).strip(" .!")
    return _SHORT_FORM.sub(lambda match: SHORT_FORMS[match[1]].lower() if match[1] else match[0], folded)


def _squeezed(folded: str) -> str:
    return re.sub(r"(?<!\d) +| +(?![\d ])", "", re.sub(r"(?<=\d)\.0+\b|[-_]", " ", folded))


def _words(text: str, folded: str) -> list[Card | int | str]:
    if re.match(r"-\d", folded) or re.search(r"\d\.\d*[1-9]", folded):
        raise Refusal(f"{quoted(text)} needs a whole number, 0 or more.")
    squeezed = _squeezed(folded)
    words: list[Card | int | str] = []
    at = 0
    while at < len(squeezed):
        match = _WORD.match(squeezed, at)
        if not match:
            raise _not_understood(text)
        at, kind = match.end(), str(match.lastgroup)
        if kind == "overtake":
            if match[0][-1].isdigit():
                raise Refusal(f"there is no such card as Overtake {match[0].lstrip('overtak')[:9]}. Use 1, 2 or 3.")
            raise Refusal("say which Overtake: 1, 2 or 3.")
        if kind != "filler":
            words.append(int(match[0][:9]) if kind == "number" else kind if kind in _OTHERS else Card[kind])
    return words


def _not_understood(text: str) -> Refusal:
    known = [*NAMES.values(), "Pass"]
    parts = [part for part in re.split(r"[,;\[\]]| and ", text) if part.strip()]
    if len(parts) == 1:
        known += [f"{lead} {name}" for lead in ("Joker as", "Refresh") for name in NAMES.values()]
    strange = next((part for part in parts[:12] if not _is_understood(part)), text)
    close = nearest(strange, known)
    if close and fold(close) != fold(strange):
        return Refusal(f"unknown card {quoted(strange)}. Did you mean {close}?")
    return Refusal(f"{quoted(strange)} is not understood. The cards are {listed(NAMES.values())}.")


def _is_understood(part: str) -> bool:
    return not _WORD.sub("", _squeezed(_spelt_out(part)))


def _read_choice(text: str, words: list[Card | int | str], most: int) -> Choose:
    cards = [word for word in words if isinstance(word, Card)]
    numbers = [word for word in words if isinstance(word, int)]
    if len(numbers) > 1:
        raise Refusal(f"{quoted(text)} has two numbers. Give one number of cards, or name each card in full.")
    if "OR" in words:
        raise Refusal(f"{quoted(text)} leaves a choice open. Say exactly which cards you take.")
    if numbers and not cards:
        if numbers[0] > len(DECK):
            raise Refusal(f"a runner takes at most {counted(most, 'card')}, not {numbers[0]} (rule 2.2).")
        return Choose(DECK[: numbers[0]])
    if numbers and (words[:2] != [len(cards), "AS"]):
        raise Refusal(f"{quoted(text)} mixes a number with cards. Give one number of cards, or name each card in full.")
    if not cards or "AS" in words[2 * len(numbers) :]:
        raise Refusal(f"turn 1 is for choosing cards, and {quoted(text)} does not. Give a number, or list the cards.")
    return Choose(in_deck_order(cards))


def _read_play(text: str, words: list[Card | int | str]) -> Play:
    while words and words[-1] == "AND":
        words.pop()
    cards = [word for word in words if isinstance(word, Card)]
    if not cards or any(isinstance(word, int) for word in words):
        raise Refusal(f"{quoted(text)} is not a card. Cards were chosen on turn 1; now name one to play, or Pass.")
    joker = cards[0] is Card.JOKER and len(cards) > 1
    card, *rest = cards[joker:]
    if "AND" in words or "OR" in words or len(rest) > (card is Card.REFRESH):
        raise Refusal(
            f"{quoted(text)} names more than one card, and a runner plays one card a turn. "
            'To declare a card, write it like "Joker as Dip" or "Refresh Dip".'
        )
    return Play(card, joker, rest[0] if rest else None)

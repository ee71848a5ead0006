"""Signs that an e-mailed order is not what its player means. Only the GM can settle one."""

import re
from collections.abc import Sequence

from generator.mail.mailtext import BY_HAND, Found
from generator.referee.letters import Letter, understood
from generator.referee.postbag import sort_post
from generator.referee.sitting import Sitting
from generator.typed.refusal import quoted
from generator.typed.remedies import Remedy
from generator.typed.text import fold

_ANYWAY = Remedy("receive anyway")
_CONDITIONS = re.compile(r"(?im)\b(unless|otherwise|only if)\b|^ *if (?!you\b)")
_SECOND_THOUGHTS = (
    r"^ *(but|or)\b|\b(instead|actually|rather|scrap|scratch|cancel|ignore|disregard|oops|correction"
    r"|changed my|make (it|that)|i meant?|on reflection|second thoughts?)\b"
)
_DISCLAIMER = re.compile(r"(?i)\bif you (are not the|(have )?received this)\b[^.]*")


def check_words(sitting: Sitting, letter: Letter, mail: Found) -> None:
    """The sender's other words may set a condition, take the order back, or name another."""
    own = fold(understood(sitting, letter))
    others = [_as_an_order(term) for term in sitting.discipline.order_terms if fold(term) not in own]
    after = re.compile("|".join([_SECOND_THOUGHTS, *others]), re.IGNORECASE | re.MULTILINE)
    if doubt := after.search(_DISCLAIMER.sub("", mail.afterthoughts)) or _CONDITIONS.search(mail.unread):
        said = doubt.string[doubt.start() :].lstrip(":,")
        raise letter.words.refusal(f"besides its order, this says {quoted(said)}.", _ANYWAY)


def _as_an_order(term: str) -> str:
    """One word, such as "dip" or "pass", is everyday English too, unless it stands where an order would."""
    return rf"\b{re.escape(term)}\b" if " " in term else rf"(^|[:,]|\b(play|use|and|or)\b) *{re.escape(term)}\b"


def check_sender(sitting: Sitting, letter: Letter, mail: Found) -> None:
    race = sitting.race
    players = {lane: race.name_of(holder) for lane, holder in race.holders().items() if holder.member}
    named = [lane for lane, name in players.items() if re.search(rf"\b{re.escape(fold(name))}\b", fold(mail.sender))]
    if named and letter.lane not in named:
        whose = f"this order is {race.names()[letter.lane]}'s, but the e-mail seems to be from {players[named[0]]}"
        raise letter.words.refusal(f"{whose}. Ask them.", _ANYWAY)


def check_rivals(sitting: Sitting, letter: Letter, undated: Sequence[Letter]) -> None:
    """Either of two orders may be the old one: some mail programs quote with no mark that we can know."""
    for other in undated:
        if (other.lane, other.turn) == (letter.lane, letter.turn) and differ(sitting, letter, other):
            raise letter.words.refusal(
                f"{quoted(letter.words.text())} is one of two differing orders here for that runner and turn.", BY_HAND
            )


def check_unclear_date(sitting: Sitting, letter: Letter, mail: Found) -> None:
    earlier = sort_post(sitting).latest(letter.lane, letter.turn)
    if earlier and differ(sitting, letter, earlier):
        raise letter.words.refusal(
            f"the e-mail's date, {quoted(mail.sent)}, is not clear, and another order is in for that runner and turn.",
            _ANYWAY,
        )


def differ(sitting: Sitting, one: Letter, other: Letter) -> bool:
    return (understood(sitting, one), one.press) != (understood(sitting, other), other.press)

"""Whether a message is beyond doubt, so that its orders count by themselves. Only the GM can settle a doubt."""

import re
from collections.abc import Iterator

from engine.game import Lane
from generator.disciplines import has_gone_by
from generator.english import quoted
from generator.mail import prose
from generator.mail.readings import Read, Reading, sent_at
from generator.mail.tray import Mail
from generator.parsing.text import fold

_CONDITIONS = re.compile(r"(?im)\b(unless|otherwise|only if)\b|^ *if (?!you\b)")
_SECOND_THOUGHTS = re.compile(
    r"(?im)^ *(but|or)\b|\b(instead|actually|rather|scrap|scratch|cancel|ignore|disregard|oops|correction"
    r"|changed my|make (it|that)|i meant?|on reflection|second thoughts?)\b"
)
_NO = re.compile(r"(?i)\b(not|no|never|neither|nor|cannot|dont)\b|n['’]t\b")
_DISCLAIMER = re.compile(r"(?i)\bif you (are not the|(have )?received this)\b[^.]*")
_SIGNATURE = re.compile(r"(?ims)^-- ?$.*?(?=^p\.?s\b|\Z)")
_JOINS = "it asks to join."
_OWN_WORDS = "its order is in the sender's own words, which only you can confirm."
_QUOTED = "its only order is in a quoted or earlier message, so it may be an old one."
_NO_ORDER = "no order was found in it."
_PASTED_BELOW = "it was pasted below another message, and may be only quoted in that."
PLAIN_TO_SEE = (_JOINS, _OWN_WORDS, _QUOTED, _NO_ORDER)


def explicit_orders(read: Read) -> list[Reading]:
    """A code carries its own date, so even one that is quoted will do where the sender gives no other."""
    own = [one for one in read.readings if one.explicit and not one.quoted]
    slots = {one.slot for one in own}
    codes = [one for one in read.readings if one.kind == "code" and one.quoted and one.slot not in slots]
    return own + [one for one in codes if not (own and has_gone_by(one.race.sitting.race, one.turn))]


def contradiction(read: Read) -> str | None:
    """Either of two orders may be the old one: some mail programs quote with no mark that we can know."""
    said: dict[tuple[str, Lane, str], Reading] = {}
    for one in explicit_orders(read):
        other = said.setdefault(one.slot, one)
        if (one.order, one.press) != (other.order, other.press) and not (one.written and other.written):
            return "it has two differing orders for one runner and turn."
    return None


def doubts(mail: Mail, read: Read) -> Iterator[str]:
    orders, text = explicit_orders(read), mail.text
    if mail.unreadable:
        yield f"it {mail.unreadable}, so look at it in your mail program."
        return
    if read.joining:
        yield _JOINS
    if not orders:
        if not read.faults and (read.readings or not read.joining):
            yield _no_order(mail, read)
        return
    rivals = [
        one for one in read.readings if one.kind == "prose" and not _echoes(text[one.start : one.end], one, orders)
    ]
    if said := text[rivals[0].start : rivals[0].end] if rivals else afterthought(read, orders):
        yield f"besides its order, it says {quoted(said)}."
    if prose.too_long(read.others):
        yield "it is too long for all of it to be searched for orders."
    if mail.spam and not all(order.seal for order in orders):
        yield "it was in the spam folder, so its sender may be forged."
    if mail.pasted_below:
        yield _PASTED_BELOW
    if read.layout.passed_on or mail.automatic:
        yield "it was sent by a machine." if mail.automatic else "it seems to have been passed on by someone else."
    for order in orders:
        if order.seal is None:
            yield from _unsealed(mail, read, order)


def _no_order(mail: Mail, read: Read) -> str:
    own = [one for one in read.readings if not one.quoted]
    if any(not any(one.start in span for span in read.layout.doubtful) for one in own):
        return _OWN_WORDS
    if read.readings:
        return _QUOTED
    return f"{_NO_ORDER} Look at its attachments in your mail program." if mail.left else _NO_ORDER


def _echoes(words: str, reading: Reading, orders: list[Reading]) -> bool:
    """It gives the same order again, or names one of the cards that the order takes."""
    race = reading.race
    in_full = (fold(one.race.planner(one.lane).in_full(one.plan)) for one in orders if one.slot == reading.slot)
    same = any((one.race.name, one.lane, one.order) == (race.name, reading.lane, reading.order) for one in orders)
    return same or (
        not words.isdigit() and any(re.search(rf"[(,] ?.*\b{re.escape(fold(words))}\b", one) for one in in_full)
    )


def afterthought(read: Read, orders: list[Reading]) -> str | None:
    """Words above an order only introduce it. A code that the order page has just made needs no such care."""
    doubted = [one for one in orders if one.quoted or not (one.kind == "code" or one.seal)]
    if not doubted:
        return None
    every = "\n".join(line.text for line in read.chat)
    found = _SECOND_THOUGHTS.search(_words_after(read, doubted)) or _CONDITIONS.search(every)
    return found.string[found.start() :] if found else None


def says_no_after(read: Read, order: Reading) -> bool:
    return bool(_NO.search(_words_after(read, [order])))


def _words_after(read: Read, orders: list[Reading]) -> str:
    first = 0 if any(one.quoted for one in orders) or read.attached else min(one.start for one in orders)
    after = "\n".join(line.text for line in read.chat if line.start >= first or line.sent != orders[0].sent)
    return _DISCLAIMER.sub("", _SIGNATURE.sub("", after))


def _unsealed(mail: Mail, read: Read, order: Reading) -> Iterator[str]:
    race = order.race.sitting.race
    runner, sender = race.names()[order.lane], read.sender
    if order.race.sitting.club.register.sealed:
        yield "it is not sealed, so nothing proves who sent it."
    elif sender.member and sender.member != order.member and read.layout.sender:
        name = order.race.sitting.club.settings.members[sender.member]
        yield f"this order is {runner}'s, but the e-mail seems to be from {name}. Ask them."
    elif sender.doubt:
        yield sender.doubt
    elif read.layout.has_a_sender(mail) and not (sender.on_file and sender.member == order.member):
        direct = f"it does not come from an address that is on file for {runner}."
        yield "it came through a mailing list." if mail.listed else direct
    earlier = order.race.bag.latest(order.lane, order.turn) if order.sent and not sent_at(order) else None
    if earlier and (earlier.plan != order.plan or (earlier.press != order.press and not order.keeps_press)):
        yield f"its date, {quoted(order.sent)}, is not clear, and another order is in for that runner and turn."


def suggestions(read: Read) -> list[Reading]:
    """Each different order once. Beside a typed order, neither a loose word nor a quoted order is offered."""
    own = [one for one in read.readings if not one.quoted and one.kind != "loose word"]
    typed = any(one.explicit for one in own)
    chosen = [one for one in read.readings if not typed or not (one.quoted or one.kind == "loose word")]
    once: dict[object, Reading] = {}
    for one in sorted(chosen, key=lambda one: (one.quoted, not one.explicit, bool(one.caveat), one.kind != "prose")):
        once.setdefault((one.slot, one.order), one)
    return sorted(once.values(), key=lambda one: one.start)

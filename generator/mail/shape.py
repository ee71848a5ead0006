"""The shape of a message: which of its paragraphs are nothing but orders. What its other words mean is not asked."""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from generator.mail.quoting import Line, laid_out

NOT_ALONE = "Its paragraph says more than orders."
_ORDER, _NAME = "\x01", "\x02"
"""These stand for an order, and for the name of a race or a turn. No message's text has them."""
_COURTESY = r"(?:i(?:['’]ll| will)? )?(?:play|choose|take)|please|thanks|and|(?:my )?orders?|this turn"
_ONLY_ORDERS = re.compile(
    rf"(?i)(?:{_ORDER}+|(?:(?:in|for|on) )?(?:the )?{_NAME}+|(?:{_COURTESY})\b|[\s,.;:!()\[\]*=&+/–—-])*+"
)
_LIST_NUMBER = re.compile(rf"(?m)^{_ORDER}(?=[.)] +\S)")
"""As in "1. Overtake 2", where it may only look like an order."""
_BREAKS_OFF = re.compile(r"(?:\b[^\W\d_]+,? +){3}[^\W\d_]+(?: ?\.\.\.| ?…)?\Z")
"""A line that is too long for a greeting or a heading, and has no full stop."""


class Shape:
    def __init__(self, text: str, lines: Sequence[Line], orders: Iterable[range], names: Iterable[range]) -> None:
        """`lines` are the sender's own, less typed orders and press. `orders` and `names` are spans of those."""
        marked = list(laid_out(lines))
        for mark, spans in ((_NAME, names), (_ORDER, orders)):
            for span in spans:
                marked[span.start : span.stop] = ["?" if one == "?" else mark for one in marked[span.start : span.stop]]
        words, self._starts = _LIST_NUMBER.sub("#", "".join(marked)), [0]
        for is_blank, run in groupby(re.finditer("(?m)^.*$", text), key=lambda line: not line[0].strip()):
            rows = [line.span() for line in run]
            # What follows a colon ends that sentence, so a blank line there starts no paragraph.
            if not (is_blank or words[rows[0][0] : rows[-1][1]].rstrip().endswith(":")):
                self._starts.append(rows[-1][1] + 1)
        paragraphs = [words[start:end] for start, end in pairwise([*self._starts, len(text) + 1])]
        self._plain = [bool(_ONLY_ORDERS.fullmatch(one)) for one in paragraphs]
        self._named = [_NAME in one for one in paragraphs]
        self._runs_on = [False, *(bool(_BREAKS_OFF.search(one.rstrip()[-200:])) for one in paragraphs)]

    def is_only_orders(self, at: int) -> bool:
        """Whether the paragraph at this place has only orders, names of races and turns, and a few courtesies."""
        return self._plain[bisect(self._starts, at) - 1]

    def has_a_name(self, at: int) -> bool:
        """Whether the paragraph at this place names a race or a turn."""
        return self._named[bisect(self._starts, at) - 1]

    def may_end_a_sentence(self, at: int) -> bool:
        """Whether the paragraph above the one at this place breaks off in mid-sentence."""
        return self._runs_on[bisect(self._starts, at) - 1]

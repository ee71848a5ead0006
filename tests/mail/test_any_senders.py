"""Any mix of senders, routes, fast clocks and copies, where it is known when each order came."""

import re
import shutil
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from email.utils import format_datetime

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec import structs

from generator.club.club import Club
from generator.mail.message import read_mail
from generator.operations.mail.receive_mail import receive
from generator.operations.perform import change
from generator.operations.transaction import Transaction
from generator.operations.turns.resolve_turns import resolve
from generator.orders.codes import code_for
from generator.orders.envelopes import seal_order
from generator.orders.orderfile import order_file
from generator.parsing.dates import stamp
from tests.support.desk import sit_down
from tests.support.letters import e_mail, marsh_harriers, typed

NORA = "Nora Quill"
CARDS = ["Overtake 1", "Overtake 2", "Overtake 3", "Hold Line", "Save Energy"]
ILLEGAL = "Refresh"
OTHERS = ["Ivo Brandt", "Zed <zed@else.example>", "Nora Quill <nora@else.example>"]


@dataclass(frozen=True)
class Sending:
    """Each orders for Nora, ten minutes after the one before, with a card of its own."""

    sender: str
    form: str
    route: str
    fast: int
    legal: bool
    copied: bool


SENDINGS = st.builds(
    Sending,
    sender=st.sampled_from([NORA, *OTHERS, NORA, NORA, NORA]),
    form=st.sampled_from(["typed", "code", "words", "chat"]),
    route=st.sampled_from(["fetched", "dropped", "inbox"]),
    fast=st.sampled_from([0, 0, 50, 24 * 60]),
    legal=st.sampled_from([True] * 5 + [False]),
    copied=st.booleans(),
)


class Post:
    def __init__(self, gm):
        self.gm, self.start, self.sitting = gm, gm.clock.now, self.look(gm).look_at("mile")
        self.mails, self.sent, self.counts = [], {}, {}
        """`sent` has each message's number and card by its id, and `counts` each card that may count by its number."""

    @staticmethod
    def look(gm):
        return Transaction(Club(gm.root), gm.clock.now)

    def run(self, operation):
        change(Club(self.gm.root), lambda: self.gm.clock.now, operation, "A change")

    def order_file(self, sending, card, dated):
        """As the order page makes it. Only Nora has her link."""
        if not (self.sitting.club.register.sealed and sending.sender == NORA):
            return order_file(race="mile", turn="2", runner=NORA, order=card, written=stamp(dated))
        address, key = self.sitting.address("2", "nora-quill"), self.sitting.link_key("nora-quill")
        return order_file(
            race="mile", turn="2", runner="nora-quill", sealed=seal_order(key, address, card, stamp(dated), "")
        )

    def send(self, number, sending):
        self.gm.clock.wait(minutes=10)
        came, card = self.gm.clock.now, CARDS[number] if sending.legal else ILLEGAL
        dated, is_hers = came + timedelta(minutes=sending.fast), sending.sender == NORA
        by_file = is_hers and sending.route == "inbox"
        is_proved = (
            by_file or sending.form == "code" or (sending.form == "typed" and not self.sitting.club.register.sealed)
        )
        if is_hers and sending.legal and is_proved:
            self.counts[number] = card
        if by_file:
            self.gm.post(f"{number}.yaml", self.order_file(sending, card, dated), "mile")
            self.run(resolve)
            if sending.copied:
                self.mails.append((f"again-{number}.yaml", self.order_file(sending, card, dated)))
            return
        text = {
            "typed": f"{typed(NORA, card)}press: typed{number}\nbelow{number} is private",
            "code": code_for(self.order_file(sending, card, dated)),
            "words": f"{card} please\n\nPress: typed{number}",
            "chat": f"That {card} was a surprise.",
        }[sending.form]
        for late, footer in [(0, ""), (90, "\n\nSent on by the relay")][: 1 + sending.copied]:
            arrived = came + timedelta(minutes=late)
            headers = {"Message_ID": f"<{number}@post.example>"}
            headers |= {"Received": f"by mx.example; {format_datetime(arrived)}"} if sending.route != "fetched" else {}
            (mail,) = read_mail(e_mail(sending.sender, text + footer, dated, **headers), "")
            mail = structs.replace(mail, source="mailbox", received=arrived) if sending.route == "fetched" else mail
            self.mails.append(mail)
            self.sent[mail.id] = number, card

    def take_in(self, chance):
        """In any order and any batches, but that a copy comes after its first."""
        self.gm.clock.wait(hours=2)
        firsts = {}
        for mail in self.mails:
            firsts.setdefault(getattr(mail, "message_id", mail), []).append(mail)
        queues = chance.sample(list(firsts.values()), len(firsts))
        batch = []
        for one in [queue[0] for queue in queues] + [copy for queue in queues for copy in queue[1:]]:
            if isinstance(one, tuple):
                self.gm.post(*one, "mile")
                continue
            batch.append(one)
            if chance.random() < 0.5:
                self.run(lambda tx, batch=batch: receive(tx, batch))
                self.gm.clock.wait(minutes=1)
                batch = []
        self.run(lambda tx: receive(tx, batch))

    def take_the_sheet(self, tab, chance):
        """The GM decides Nora's own messages at random, and vouches for no other sender. Returns the words shown."""
        sheet, answers = tab.open("/tray?show=1"), {}
        values = sheet.values()
        for letter in sheet.page.xpath("//article"):
            number, card = self.sent[letter.xpath(".//*[@name='on']/@value")[0].split()[0]]
            names = {name.split("-")[0]: name for name in reversed(letter.xpath(".//@name"))}
            is_hers = values[names["who"]] == ["nora-quill"]
            if "reading" in names:
                answers[names["reading"]] = chance.choice([card, "-"]) if is_hers and card != ILLEGAL else "-"
            if is_hers and card in (answers.get(names.get("reading")), *values.get(names.get("order"), ())):
                self.counts[number] = card
        if "on" in values:
            sheet.send(**answers)
        return " ".join(sheet.page.xpath("//*[@class='said']//text()"))


@pytest.mark.parametrize("sealed", [False, True])
def test_the_last_legal_order_of_her_own_counts_and_no_typed_word_is_published_unseen(gm, tmp_path, sealed):
    marsh_harriers(gm)
    if sealed:
        gm("go-sealed")
    fresh, tab, seen = shutil.copytree(gm.root, tmp_path / "fresh"), sit_down(gm.root), Counter()

    @settings(max_examples=50, phases=[Phase.generate])
    @given(st.lists(SENDINGS, min_size=2, max_size=len(CARDS)), st.randoms(use_true_random=False), st.booleans())
    def check(sendings, chance, opens_the_sheet):
        for folder in ("games", "orders", ".finishpost-tray"):
            shutil.rmtree(gm.root / folder, ignore_errors=True)
        shutil.copytree(fresh, gm.root, dirs_exist_ok=True)
        post = Post(gm)
        for number, sending in enumerate(sendings):
            post.send(number, sending)
        post.take_in(chance)
        shown = post.take_the_sheet(tab, chance) if opens_the_sheet else ""
        post.run(lambda tx: resolve(tx, "mile", "2"))
        turn = gm.data("mile")["history"][-1]
        last = max(post.counts, default=None)
        assert turn["orders"][NORA] == post.counts.get(last, "Pass")
        printed = set(re.findall(r"(?:typed|below)\d", str(turn["pieces"])))
        assert printed <= set(re.findall(r"typed\d", shown))
        seen["press"] += bool(printed)
        seen["beat a fast clock"] += any(sendings[one].fast for one in post.counts if one != last)
        seen["beat a copy"] += any(sendings[one].copied for one in post.counts if one != last)
        seen["beat another's"] += last is not None and any(one.sender != NORA for one in sendings[last:])

    check()
    assert min(seen.values()) >= 2, seen

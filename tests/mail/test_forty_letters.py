"""Letters that were written without sight of the reader, as a measure of what it chooses and offers."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import yaml

from generator.club.club import Club
from generator.disciplines.plan_notation import read_plan
from generator.mail.choosing import suggested
from generator.mail.doubts import doubts, explicit_orders
from generator.mail.message import read_mail
from generator.mail.tray import Kept
from generator.operations.mail.receive_mail import reader_for
from generator.operations.transaction import Transaction
from tests.support.gm import FIVE
from tests.support.letters import e_mail, start

LETTERS = yaml.safe_load(Path(__file__).with_name("forty-letters.yaml").read_text(encoding="utf-8"))
BLIND = yaml.safe_load(Path(__file__).with_name("forty-blind-letters.yaml").read_text(encoding="utf-8"))
RACES = {
    "winter-1500": ("Winter 1500", "1500m", 3),
    "spring-800": ("Spring 800", "800m", 1),
    "open-100": ("Open 100", "100m", 1),
    "city-dash": ("City Dash", "100m", 2),
    "cup-100": ("Cup 100", "100m", 3),
}


def verdict(reader, sender, letter, means, now):
    """`means` has the order for each race and turn. With no turn, it is for the open one."""
    (mail,) = read_mail(e_mail(sender, letter["body"], now, str(letter["subject"])), "")
    read = reader.read(kept := Kept(mail, now, {}))
    found = [one for one in suggested(kept, read) if not one.bar]
    counted = [] if any(doubts(mail, read)) else explicit_orders(read)
    offered, chosen = (
        {(one.race.name, one.slot[2], one.plan) for one in readings}
        for readings in ([one.reading for one in found], [*counted, *(one.reading for one in found if one.chosen)])
    )
    meant = set()
    for (name, turn), order in means.items():
        race = reader.races[name]
        plan = read_plan(race.planner(race.lanes[sender.lower()]), turn or race.open, order)
        meant.add((name, turn or race.open, plan))
    if not chosen <= meant:
        return "wrong"
    if not meant:
        return "rightly none"
    return "chosen" if chosen == meant else "offered" if meant <= offered else "missed"


def for_open_turns(orders):
    return {(name, None): order for name, order in orders.items()}


def test_of_40_letters_none_has_a_wrong_order_chosen(gm):
    for name, (title, game, turn) in RACES.items():
        start(gm, name, title, game, FIVE, turn)
    gm("member Ann --email ann@post.example")
    gm.clock.wait(hours=1)
    reader = reader_for(Transaction(Club(gm.root), gm.clock.now))
    verdicts = {}
    for letter in LETTERS:
        own = replace(reader, races={name: reader.races[name] for name in letter["races"]})
        verdicts[letter["name"]] = verdict(own, "Ann", letter, for_open_turns(letter["means"]), gm.clock.now)
    assert Counter(verdicts.values()) == {"chosen": 10, "offered": 19, "missed": 1, "rightly none": 10}, verdicts


def test_of_40_more_none_has_a_wrong_order_chosen(gm):
    players, races = ("Seb", "Ann", "Colin", "Di", "Ed"), {}
    start(gm, "winter-1500", "Winter 1500", "1500m", players)
    start(gm, "club-100", "Club 100", "100m", players)
    gm("member Seb --email seb@post.example")
    for orders in (None, dict.fromkeys(players, 10), {"Seb": "Save Energy"}):
        if orders:
            gm.play("winter-1500", **orders)
            gm.play("club-100")
        gm.clock.wait(hours=1)
        reader = reader_for(Transaction(Club(gm.root), gm.clock.now))
        races |= {(name, race.open): race for name, race in reader.races.items()}
    # The labels are for open turns only, and one letter orders ahead as well.
    ahead = {"away for a bit": {("winter-1500", "4"): "Hold Line", ("winter-1500", "5"): "Overtake 3"}}
    verdicts = []
    for letter in BLIND:
        own = replace(reader, races={name: races[name, str(turn)] for name, turn in letter["open"].items()})
        means = for_open_turns(letter["right"]) | ahead.get(letter["subject"], {})
        verdicts.append(verdict(own, "Seb", letter, means, gm.clock.now))
    assert Counter(verdicts) == {"chosen": 12, "offered": 17, "missed": 1, "rightly none": 10}, verdicts

"""Letters that were written without sight of the reader, as a measure of what it chooses and offers."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import yaml

from generator.club.club import Club
from generator.disciplines.plan_notation import read_plan
from generator.mail.choosing import suggested
from generator.mail.doubts import explicit_orders
from generator.mail.message import read_mail
from generator.mail.tray import Kept
from generator.operations.mail.receive_mail import reader_for
from generator.operations.transaction import Transaction
from tests.support.gm import FIVE
from tests.support.letters import e_mail, start

LETTERS = yaml.safe_load(Path(__file__).with_name("forty-letters.yaml").read_text(encoding="utf-8"))
RACES = {
    "winter-1500": ("Winter 1500", "1500m", 3),
    "spring-800": ("Spring 800", "800m", 1),
    "open-100": ("Open 100", "100m", 1),
    "city-dash": ("City Dash", "100m", 2),
    "cup-100": ("Cup 100", "100m", 3),
}


def verdict(reader, letter, now):
    races = {name: reader.races[name] for name in letter["races"]}
    (mail,) = read_mail(e_mail("Ann", letter["body"], now, letter["subject"]), "")
    read = replace(reader, races=races).read(kept := Kept(mail, now, {}))
    assert not explicit_orders(read)
    found = [one for one in suggested(kept, read) if not one.bar]
    offered = {(one.reading.race.name, one.reading.slot[2], one.reading.plan) for one in found}
    chosen = {(one.reading.race.name, one.reading.slot[2], one.reading.plan) for one in found if one.chosen}
    meant = {
        (name, race.open, read_plan(race.planner(race.lanes["ann"]), race.open, letter["means"][name]))
        for name, race in races.items()
        if name in letter["means"]
    }
    if not chosen <= meant:
        return "wrong"
    if not meant:
        return "rightly none"
    return "chosen" if chosen == meant else "offered" if meant <= offered else "missed"


def test_of_40_letters_none_has_a_wrong_order_chosen(gm):
    for name, (title, game, turn) in RACES.items():
        start(gm, name, title, game, FIVE, turn)
    gm("member Ann --email ann@post.example")
    gm.clock.wait(hours=1)
    reader = reader_for(Transaction(Club(gm.root), gm.clock.now))
    verdicts = {letter["name"]: verdict(reader, letter, gm.clock.now) for letter in LETTERS}
    assert Counter(verdicts.values()) == {"chosen": 10, "offered": 19, "missed": 1, "rightly none": 10}, verdicts

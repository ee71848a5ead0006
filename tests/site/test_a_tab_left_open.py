"""Ann keeps one tab open through two whole races, while her letters go astray and she also orders from elsewhere."""

import json
from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from tests.support.browser import choose, downloaded, plan, ready, served
from tests.support.gm import FIVE, GM

pytestmark = pytest.mark.browser

RACES = ("r", "dash")
DASH = {"start": ["1", "2", "3"], "pu": ["26", "27", "28", "29"], "tactic": ["Respond", "Burst at 60", "Burst at 70"]}
SHOWN = """() => ({
    going: [...document.querySelectorAll("#send:not([hidden], .handed) li")].map((line) => line.textContent),
    ended: [...document.querySelectorAll("#ended a")].map((link) => link.getAttribute("href")),
    races: Object.fromEntries([...document.querySelectorAll("[data-race]")].map((race) => [race.dataset.race, [
        race.querySelector("[data-part=receipt]").innerText,
        race.querySelector("[data-part=form]").innerText,
        race.querySelector("textarea").value,
    ]])),
})"""


@dataclass(frozen=True)
class Order:
    words: str
    age: int
    """When it was chosen or, once it has been sent, when it first was."""


class Season:
    """The club, the tab, and what an onlooker knows to be so. A slot is a race and a turn."""

    def __init__(self, gm, page, sealed, random):
        self.gm, self.page, self.sealed, self.random, self.clock = gm, page, sealed, random, count(1)
        self.unsent, self.handed, self.again, self.post = {}, {}, set(), []
        self.filed, self.press, self.done = {}, [], Counter()
        self.open = {"r": "2", "dash": "start"}
        self.build()
        self.seen = self.built
        page.route("**/desk.json*", lambda route: route.fulfill(json=self.seen["desk"]))

    def build(self):
        desk = json.loads(self.gm.page("order/desk.json"))
        self.built = {"desk": desk, "open": dict(self.open), "filed": dict(self.filed), "press": [*self.press]}

    def turns(self, race, open_turns):
        if race not in open_turns:
            return []
        return list(DASH)[list(DASH).index(open_turns[race]) :] if race == "dash" else [open_turns[race]]

    def slots(self, open_turns):
        return [(race, turn) for race in RACES for turn in self.turns(race, open_turns)]

    def section(self, race):
        return self.page.locator(f"[data-race={race}]")

    def choose(self):
        if not (slots := self.slots(self.seen["open"])):
            return
        race, turn = slot = self.random.choice(slots)
        if turn != self.seen["open"][race]:
            now = self.section(race).locator(f'[data-turn="{turn}"] [data-id="0"]').input_value()
            plan(self.page, race, turn, words := self.random.choice([one for one in DASH[turn] if one != now]))
        else:
            tiles = self.section(race).locator(".offer input").evaluate_all("all => all.map((one) => one.value)")
            words = self.random.choice(DASH[turn] if race == "dash" else tiles)
            choose(self.page, race, words, f"Press {next(self.clock)}." if self.random.random() < 0.5 else "")
        self.unsent[slot] = Order(words, next(self.clock))
        self.again.discard(slot)

    def going(self):
        """What the bar offers to send."""
        races = {race["title"]: race for race in self.seen["desk"]["races"]}
        found = {}
        for line in self.shown["going"]:
            title, _, rest = line.partition(", ")
            turn_title, _, words = rest.rpartition(": ")
            race = races[title]
            later = {one["title"]: one["turn"] for one in race["seats"][0]["later"]}
            found[race["name"], later.get(turn_title, race["turn"])] = words
        return found

    def send(self):
        if not (going := self.going()):
            return
        letter = {}
        for slot, words in going.items():
            if slot in self.unsent:
                self.handed[slot] = Order(self.unsent.pop(slot).words, next(self.clock))
            else:
                assert slot in self.again, "it went again unasked"
                self.done["sent again"] += 1
            assert words == self.handed[slot].words
            letter[slot] = self.handed[slot]
        self.again.clear()
        self.post.append((downloaded(ready(self.page)), letter))

    def send_again(self):
        for race, turn in self.random.sample(list(self.handed), len(self.handed)):
            within = "[data-part=form]" if turn == self.seen["open"][race] else f'[data-turn="{turn}"]'
            if (race, turn) not in {*self.unsent, *self.again}:
                button = self.section(race).locator(f"{within} [data-part=again]")
                button.evaluate("(one) => { while ((one = one.parentElement.closest('details'))) one.open = true }")
                button.tap()
                ready(self.page)
                self.again.add((race, turn))
                return

    def deliver(self):
        """In any order, and perhaps too late."""
        if self.post:
            file, letter = self.post.pop(self.random.randrange(len(self.post)))
            self.gm.attempt("receive", file)
            for slot, order in letter.items():
                self.file(slot, order)

    def file(self, slot, order):
        if slot in self.slots(self.open):
            if slot in self.filed and order.age < self.filed[slot].age:
                self.done["an old order came after a newer"] += 1
            else:
                self.filed[slot] = order

    def order_elsewhere(self):
        if slots := self.slots(self.open):
            race, turn = slot = self.random.choice([*(one for one in slots if one in self.handed), *slots[:2]])
            words = {"start": "0", "pu": "35", "tactic": "Reserve until 70"}.get(turn, "Pass")
            self.gm("order", race, "Ann", words, "--turn", turn, "--press", f"Press {next(self.clock)}.")
            self.file(slot, Order(words, next(self.clock)))

    def play(self):
        if not self.open:
            return
        race = self.random.choice([*self.open, *(race for race in self.open if race == "r")])
        self.gm("resolve", race, "--close", self.open[race])
        data, newest = self.gm.data(race), self.filed.get((race, self.open[race]))
        played = data["history"][-1]
        assert (None if "Ann" in played["missed"] else played["orders"]["Ann"]) == (newest and newest.words)
        self.press += [piece["text"] for piece in played["pieces"]]
        assert len(self.press) == len(set(self.press)), "press was published twice"
        if data["finished"]:
            del self.open[race]
        else:
            self.open[race] = self.turns(race, self.open)[1] if race == "dash" else str(played["turn"] + 1)

    def come_back(self):
        self.seen = self.built
        # Her name is drawn with everything else, so a mark on it shows when the page has caught up.
        mark = self.seen["desk"]["members"]["ann"] = f"Ann ({next(self.clock)})"
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        self.page.locator("#whose, #chooser").filter(has_text=mark).wait_for()
        self.page.locator("#send:not([aria-busy=true])").wait_for(state="attached")
        self.shown = self.page.evaluate(SHOWN)
        slots, going = self.slots(self.seen["open"]), self.going()
        for kept in (self.unsent, self.handed):
            for slot, order in list(kept.items()):
                filed = self.seen["filed"].get(slot)
                if slot not in slots or (self.sealed and filed and filed.age >= order.age):
                    del kept[slot]
                elif kept is self.unsent and filed and not self.sealed and slot not in going:
                    del kept[slot]  # A plain page sees only that an order has come, and may put the choice away.
        self.again &= self.handed.keys()

    def check(self):
        shown = self.shown = self.page.evaluate(SHOWN)
        assert self.going() == {slot: self.handed[slot].words for slot in self.again} | {
            slot: order.words for slot, order in self.unsent.items()
        }
        for race in RACES:
            if race not in self.seen["open"]:
                assert race not in shown["races"]
                assert f"../races/{race}/index.html" in shown["ended"]
                continue
            slot = race, self.seen["open"][race]
            filed, (receipt, form, press) = self.seen["filed"].get(slot), shown["races"][race]
            if self.sealed:
                assert (f"Your order counts: {filed.words}." if filed else "No order of yours counts") in receipt
            else:
                assert ("An order of yours is in" if filed else "No order of yours is in") in receipt
            assert ("Not sent yet" in form) == (slot in self.unsent)
            assert ("Downloaded" in form) == (slot in self.handed)
            assert press not in self.seen["press"]


STEPS = {
    "choose": 7,
    "send": 5,
    "send_again": 3,
    "deliver": 4,
    "order_elsewhere": 3,
    "build": 3,
    "come_back": 4,
    "play": 3,
}


def lived_through(folder, open_page, sealed, random):
    gm = GM(folder).init("--sealed" if sealed else "")
    gm("set address https://club.example/")
    gm.new()
    gm.play(Ann=10)
    gm.new("dash", game="100m", players=FIVE)
    gm("build")
    link = gm.link("Ann") if sealed else "https://club.example/order/index.html#ann"
    with served(gm.root / "site") as address:
        season = Season(gm, open_page(link.replace("https://club.example/", address)), sealed, random)
        season.come_back()
        while season.seen["open"]:
            step = random.choices(list(STEPS), list(STEPS.values()))[0]
            print(step)  # Shown if the test fails.
            getattr(season, step)()
            season.check()
        season.page.close()
    return season.done + Counter({"press was published": len(season.press)})


@pytest.mark.parametrize("club", ["sealed", "plain"])
def test_the_page_never_contradicts_the_club_and_nothing_old_goes_again(tmp_path, open_page, club):
    seeds = (f"{club} {number}" for number in range(2))
    met = sum((lived_through(tmp_path / seed, open_page, club == "sealed", Random(seed)) for seed in seeds), Counter())
    assert met.keys() == {"sent again", "an old order came after a newer", "press was published"}

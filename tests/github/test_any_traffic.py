"""Ticks, tasks, edits, merges and desk commands in any order, with runs that die at any step."""

import json
import re
from itertools import count
from random import Random

import pytest

from generator.github import api, git
from tests.github.phone import Phone, as_read
from tests.github.test_mishaps import referee

pytestmark = pytest.mark.posix
PLAYERS = ("Ann", "Ben", "Cy")


class Died(BaseException):
    pass


class Traffic:
    """The race is closed only by ticks and by the desk, so each turn can be traced to what closed it."""

    def __init__(self, gm, hub, chance, monkeypatch):
        self.gm, self.hub, self.chance, self.patch = gm, hub, chance, monkeypatch
        self.phone, self.words = Phone(hub), (f"word{number}" for number in count())
        self.phone.runs = False
        self.tasks, self.refused, self.previewed = {}, [], []
        self.ticked, self.closed_at_the_desk, self.deaths = set(), set(), 0
        gm("edit r --mode manual")
        gm.new("spare")
        referee(hub)

    def comment(self):
        word = next(self.words)
        self.tasks[self.phone.task("comment", race="spare", add="yes", text=word)] = word

    def misspell(self):
        word = next(self.words)
        self.refused.append(number := self.phone.task("comment", race="sprae", add="yes", text=word))
        self.tasks[number] = word

    def mend(self):
        if self.refused:
            self.phone.edit(self.refused.pop(0), "sprae", "spare")

    def hand_over(self):
        self.previewed.append(self.phone.task("handover", race="spare", runner="Cy", to="Di"))

    def go_ahead(self):
        for number in self.previewed:
            if "- [ ] **Go ahead" in self.hub.issue(number)["body"] and self.hub.issue(number)["state"] == "open":
                self.phone.go_ahead(number)

    def tick(self):
        for line in self.phone.under("R").splitlines():
            if found := re.match(r"- \[ \] (.*[Cc]lose turn (\d+)(?: without (.*))?) \(or", as_read(line)):
                self.ticked.add((int(found[2]), frozenset(re.findall("Ann|Ben|Cy", found[3] or ""))))
                self.phone.tick(found[1], "R")

    def propose(self):
        turn, runner = self.hub.turns() + 1, self.chance.choice(PLAYERS)
        order = f"turn: {turn}\nrunner: {runner}\norder: {7 if turn == 1 else 'Pass'}\n"
        return self.hub.propose({f"r/{next(self.words)}.yaml": order}, author="gm")

    def merge(self):
        self.hub.merge(self.propose())

    def order_at_the_desk(self):
        self.gm.attempt("order r", self.chance.choice(PLAYERS), 7 if self.hub.turns() == 0 else "Pass")

    def close_at_the_desk(self):
        turn = self.hub.turns() + 1
        self.gm.attempt(f"close r={turn}")
        self.closed_at_the_desk |= {turn} if self.hub.turns() == turn else set()

    def run(self):
        referee(self.hub)

    def die(self, left=None):
        """Just before or just after any one of the run's writes to GitHub: a push, a comment or an edit."""
        left, run_program = self.chance.randrange(8) if left is None else left, git.run_program

        def mortal(command, *more):
            nonlocal left
            writes = {"push", "PATCH"} & set(command) or any(part.endswith("/comments") for part in command)
            if writes and (left := left - 2) == -2:
                raise Died
            done = run_program(command, *more)
            if writes and left == -1:
                raise Died
            return done

        with self.patch.context() as patch:
            for module in (git, api):
                patch.setattr(module, "run_program", mortal)
            try:
                self.hub.referee()
            except Died:
                self.deaths += 1
        self.gm(
            "comment spare --add", f"after{next(self.words)[4:]}"
        )  # Adding the same words twice running is harmless.

    def step(self):
        acts = [
            self.comment,
            self.misspell,
            self.mend,
            self.hand_over,
            self.go_ahead,
            self.propose,
            self.merge,
            self.run,
        ]
        acts += [self.order_at_the_desk, self.close_at_the_desk, self.tick, self.tick, self.die, self.die, self.die]
        self.chance.choice(acts)()


@pytest.mark.parametrize("seed", range(6))
def test_no_task_is_lost_or_done_twice_and_no_stale_tick_closes_a_turn(hosted, monkeypatch, seed):
    gm, hub = hosted
    traffic = Traffic(gm, hub, Random(seed), monkeypatch)
    for step in (1, seed, None):
        traffic.comment()
        traffic.die(step)
        traffic.tick()
        for _ in range(6):
            traffic.step()
    while traffic.refused:
        traffic.mend()
    referee(hub)
    traffic.go_ahead()
    referee(hub)

    assert traffic.deaths
    commits = re.findall(r"Task (\d+):", hub.git("log", "--format=%s", "main"))
    assert len(commits) == len(set(commits))
    assert sorted(re.findall(r"word\d+", gm("report spare"))) == sorted(traffic.tasks.values())
    for number in traffic.tasks:
        answers = [post["body"] for post in hub.issue(number)["posts"]]
        assert (hub.issue(number)["state"], sum("finishpost done" in one for one in answers)) == ("closed", 1)
        assert len(answers) == len(set(answers))
    assert ("Di" in gm.data("spare")["runners"]) == bool(traffic.previewed)

    for turn in sorted(set(range(1, hub.turns() + 1)) - traffic.closed_at_the_desk):
        plays = json.loads(hub.git("show", f"main:games/r/turns/{turn:02}.json"))["plays"]
        missed = {play["holder"]["name"] for play in plays if play["by"] == "missed"}
        agreed = [without for ticked, without in traffic.ticked if ticked == turn]
        assert agreed and (turn == 1 or missed in agreed)
    assert "- [x]" not in traffic.phone.body
    gm("verify")

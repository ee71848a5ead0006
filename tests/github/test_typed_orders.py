"""Typed orders in a sealed club, and the verdict on each pull request."""

import pytest

from tests.github.phone import Phone, as_read
from tests.github.test_mishaps import referee, seal

pytestmark = pytest.mark.posix


@pytest.fixture
def club(hosted):
    gm, hub = hosted
    gm("member Ann --github ann-lee")
    return gm, hub


def typed(order, runner="Ann", turn=1):
    return f"Turn: {turn}\nRunner: {runner}\nOrder: {order}\n"


def hand(gm, runner="Ann"):
    return gm("status r --hand", runner)


def verdict(hub, number):
    return as_read(hub.pull(number)["posts"][-1]["body"])


ROUTES = {
    "merged": lambda gm, hub, who: hub.merge(hub.propose({"r/ann.yaml": typed(3)}, author=who)),
    "squashed": lambda gm, hub, who: hub.merge(hub.propose({"r/ann.yml": typed(3)}, author=who), squash=True),
    "accepted": lambda gm, hub, who: (hub.propose({"r/ann.yaml": typed(3)}, author=who), gm("accept")),
    "committed": lambda gm, hub, who: hub.push({"r/ann.yaml": typed(3)}, "orders", who),
    "by issue": lambda gm, hub, who: hub.open_issue(typed(3), author=who),
}


@pytest.mark.parametrize("route", ROUTES)
def test_it_counts_from_its_own_players_account_and_from_no_other(club, route):
    gm, hub = club
    gm("member Ben --github ben")
    tip, state = hub.tip("orders"), hub.state
    ROUTES[route](gm, hub, "ben")
    referee(hub)
    assert "No order of yours counts" in hand(gm)
    assert route in ("accepted", "by issue") or "not on file as Ann's" in Phone(hub).page
    hub.git("update-ref", "refs/heads/orders", tip)
    hub.set(activity=state["activity"])
    gm("resolve")
    ROUTES[route](gm, hub, "ann-lee")
    for _ in range(2):
        gm("resolve")
        referee(hub)
    assert "first 3 cards" in hand(gm)
    (filed,) = [path for path in hub.paths("orders") if path.startswith("r/")]
    assert "sealed:" in hub.git("show", f"orders:{filed}")


def test_a_login_that_has_changed_hands_is_not_believed(club):
    gm, hub = club
    number = hub.open_issue(typed(3), author="ann-lee")
    with hub.editing() as state:
        state["issues"][0]["user"]["id"] = 1
    referee(hub)
    assert ("No order of yours counts" in hand(gm), hub.issue(number)["state_reason"]) == (True, "not_planned")


def test_an_issue_that_someone_else_has_edited_is_not_its_authors_order(club):
    gm, hub = club
    hub.edit_issue(hub.open_issue(typed(3), author="ann-lee"), typed(9), editor="triager")
    referee(hub)
    assert "No order of yours counts" in hand(gm)


def test_one_that_was_set_aside_counts_once_the_account_is_filed(club):
    gm, hub = club
    hub.merge(hub.propose({"r/ben.yaml": typed(3, "Ben")}, author="ben"))
    referee(hub)
    phone = Phone(hub)
    phone.wait = lambda: referee(hub)
    phone.done(phone.follow("File the account", github="ben"))
    assert ("first 3 cards" in hand(gm, "Ben"), "To put right" in phone.page) == (True, False)
    assert "anyone can read it" in phone.told[-1]


def test_one_that_cannot_be_traced_holds_its_turn_until_it_is_deleted(club):
    gm, hub = club
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    hub.merge(hub.propose({"r/ann.yaml": typed(3)}, author="ann-lee"))
    hub.set(activity=[])
    referee(hub)
    assert ("who sent" in gm("resolve"), "who sent" in gm.refused("close r=1"), hub.turns()) == (True, True, 0)
    assert "/delete/orders/r/ann.yaml" in Phone(hub).body
    hub.push({"r/ann.yaml": None}, "orders")
    referee(hub)
    assert hub.turns() == 1


def test_a_writers_is_the_gms_own_and_serves_for_an_npc_and_a_reopened_turn(club):
    gm, hub = club
    gm("handover r Cy --npc")
    gm.play(Ann=7, Ben=7)
    gm("reopen r 1 --reason Oops")
    hub.open_issue(typed(2, "NPC A"), author="gm")
    hub.open_issue(typed(1, "Ben"), author="gm")
    players = hub.open_issue(typed(0), author="ann-lee")
    referee(hub)
    assert ("only the GM replaces" in Phone(hub).answer(players), "set aside" in Phone(hub).page) == (True, False)
    gm("resolve r --close 1")
    assert gm.rows() == [["Ben"], ["NPC A"], ["Ann"]]


def test_orders_that_are_merged_together_count_in_the_order_that_they_came(club, clock):
    gm, hub = club
    gm.clock = clock
    first = hub.propose({"r/z.yaml": typed(3)}, author="ann-lee")
    clock.wait(minutes=5)
    clock.wait(minutes=50)  # This device is fast.
    fast = seal(gm, "Ann", 5)
    clock.wait(minutes=-50)
    second = hub.propose(fast)
    clock.wait(minutes=5)
    third = hub.propose(seal(gm, "Ann", 8))
    clock.wait(hours=3)
    for number in (third, second, first):
        hub.merge(number)
    gm("resolve")
    assert "first 8 cards" in hand(gm)


def test_one_sent_before_a_reopening_has_lapsed(club, clock):
    gm, hub = club
    gm.clock = clock
    gm.play(Ann=7)
    number = hub.propose({"r/ann.yaml": typed("Pass", turn=2)}, author="ann-lee")
    gm("reopen r 1 --reason Oops")
    gm("resolve r --close 1")
    assert "lapsed" in gm.refused("accept", number)
    hub.merge(number)
    gm("resolve")
    assert "lapsed" in hand(gm)


def test_a_pull_request_gets_its_verdict_at_once_and_only_once(club):
    gm, hub = club
    hub.is_quick = True
    sound = [hub.propose(seal(gm, "Ben", 3)), hub.propose({"r/ann.yaml": typed(3)}, author="ann-lee")]
    unreadable = hub.propose({"r/again.yaml": typed("Jokre")}, author="ann-lee")
    hub.site_is_shown()
    hub.run_queue()
    referee(hub)
    assert [hub.marks(number) for number in (*sound, unreadable)] == [["success"], ["success"], ["failure"]]
    assert [len(hub.pull(number)["posts"]) for number in (*sound, unreadable)] == [1, 1, 1]
    assert all(hub.tip(f"refs/pull/{number}/head") in verdict(hub, number) for number in sound)
    assert ["anyone can read it" in verdict(hub, number) for number in sound] == [False, True]
    assert ("Line 3" in verdict(hub, unreadable), "Jokre" in "".join(hub.logs)) == (True, False)


def test_what_must_not_be_merged_is_closed_unless_it_is_a_writers(club):
    gm, hub = club
    (order,) = seal(gm, "Ann", 3).values()
    with_workflow = {"r/a.yaml": order, ".github/workflows/x.yml": "on: push"}
    tips = hub.tip(), hub.tip("orders")
    closed = [hub.propose(with_workflow), hub.propose({"orders/r/a.yaml": order}, base="main")]
    left = [hub.propose(with_workflow, author="gm"), hub.propose({"docs/notes.yaml": "a: b"}, base="main")]
    gm("set accept_orders yes")
    referee(hub)
    assert [hub.pull(number)["state"] for number in (*closed, *left)] == ["closed", "closed", "open", "open"]
    assert ["/new/orders" in hub.pull(number)["posts"][0]["body"] for number in closed] == [True, True]
    assert (hub.pull(left[1])["posts"], hub.tip("orders")) == ([], tips[1])


@pytest.mark.parametrize(("login", "cause"), [("nobody", "no account called"), ("../x", "not a name on GitHub")])
def test_an_account_that_is_not_there_is_refused(hosted, login, cause):
    gm, _ = hosted
    assert cause in gm.refused("member Di --github", login)
    assert "Di" not in gm("member")

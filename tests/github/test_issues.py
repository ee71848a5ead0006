"""Orders by issue, and a club that runs with nobody at a keyboard. Nothing may be lost, leaked or done twice."""

import pytest

from tests.github.phone import Phone
from tests.github.test_mishaps import before_the_next_push, referee, seal, send

pytestmark = pytest.mark.posix


@pytest.fixture
def club(hosted):
    gm, hub = hosted
    gm("set accept_orders yes")
    return gm, hub


def body(gm, member, order):
    (text,) = seal(gm, member, order).values()
    return f"Press the button below.\r\n\r\n```\r\n{text}```\r\n"


def filed(hub):
    return [path for path in hub.paths("orders") if path.startswith("r/")]


def edit(hub, number, **changes):
    with hub.editing() as state:
        state["issues"][number - 1000].update(changes)


def test_issues_that_come_at_once_or_twice_are_each_filed_once_answered_and_closed(club):
    gm, hub = club
    anns = body(gm, "Ann", 3)
    numbers = [hub.open_issue(text) for text in (anns, anns, body(gm, "Ben", 1), body(gm, "Cy", 2))]
    assert "resolved turn 1" in referee(hub)
    referee(hub)
    assert (len(filed(hub)), gm.rows()) == (3, [["Ben"], ["Cy"], ["Ann"]])
    assert [(hub.issue(number)["state"], len(hub.issue(number)["posts"])) for number in numbers] == [("closed", 1)] * 4


@pytest.mark.parametrize("change", ["edited", "deleted"])
def test_an_issue_that_changes_while_the_referee_works_loses_no_order(club, monkeypatch, change):
    gm, hub = club
    number, second = hub.open_issue(body(gm, "Ann", 3)), body(gm, "Ann", 9)
    before_the_next_push(
        monkeypatch, lambda: edit(hub, number, **{"body": second} if change == "edited" else {"deleted": True})
    )
    referee(hub)
    referee(hub)
    assert f"first {9 if change == 'edited' else 3} cards" in gm("status --hand Ann")


def test_an_issue_opened_before_the_deadline_counts_though_it_is_read_after_it_here_or_by_the_gm(club):
    gm, hub = club
    send(gm, hub, Ben=8)
    number = hub.open_issue(body(gm, "Ann", 9))
    gm("deadline r 1 January 2021")
    gm("resolve")
    assert gm.rows()[-1] == ["Ann"]
    referee(hub)
    assert (hub.issue(number)["state"], len(filed(hub))) == ("closed", 2)


def test_300_issues_from_a_stranger_change_nothing_hold_nothing_and_cost_few_calls(club):
    gm, hub = club
    forged = body(gm, "Ann", 9).replace("runner: ann", "runner: ben")
    with hub.editing() as state:
        junk = {"title": "Orders ::error:: @everyone", "user": {"login": "stranger"}, "posts": []}
        state["issues"] += [
            junk | {"number": 1000 + number, "body": [forged, None][number % 2]} for number in range(300)
        ]
    for member in ("Ann", "Ben", "Cy"):
        hub.open_issue(body(gm, member, 5))
    hub.set(calls=[])
    assert "::error" not in referee(hub)
    assert (hub.turns(), len(filed(hub))) == (1, 3)
    assert len(hub.state["calls"]) < 40


def test_an_order_in_the_clear_is_not_taken_and_its_author_is_told(club):
    _, hub = club
    typed = hub.open_issue("turn: 1\nrunner: Ann\norder: Dip, Joker", "My move")
    question = hub.open_issue("How do I join?", "Order page does not load", "reader")
    assert "Joker" not in referee(hub)
    assert "personal link" in hub.issue(typed)["posts"][0]["body"]
    assert (filed(hub), hub.issue(question)["state"], hub.issue(question)["posts"]) == ([], "open", [])


def test_a_stale_order_does_not_take_the_others_in_its_issue_with_it(club):
    gm, hub = club
    anns, cys = (body(gm, member, 3) for member in ("Ann", "Cy"))
    gm("revoke Cy")
    number = hub.open_issue(anns + cys)
    referee(hub)
    assert "first 3 cards" in gm("status --hand Ann")
    assert (len(filed(hub)), "1 of its 2 orders could not" in hub.issue(number)["posts"][0]["body"]) == (1, True)


def test_when_issues_are_no_longer_accepted_those_that_wait_count_and_later_ones_are_answered(club):
    gm, hub = club
    before = hub.open_issue(body(gm, "Ann", 3))
    gm("set accept_orders no")
    after = hub.open_issue(body(gm, "Ben", 3))
    referee(hub)
    assert [hub.issue(number)["state_reason"] for number in (before, after)] == ["completed", "not_planned"]
    assert ("first 3 cards" in gm("status --hand Ann"), len(filed(hub))) == (True, 1)


@pytest.mark.parametrize("at", ["POST .*/comments", "PATCH .*/issues"])
def test_a_referee_killed_between_its_push_and_its_answer_answers_once_next_time(club, at):
    gm, hub = club
    number = hub.open_issue(body(gm, "Ann", 3))
    hub.set(kill_on=at)
    assert not hub.run("referee.yml")
    assert (len(filed(hub)), hub.issue(number)["state"]) == (1, "open")
    hub.set(kill_on=None)
    referee(hub)
    assert (len(filed(hub)), hub.issue(number)["state"], len(hub.issue(number)["posts"])) == (1, "closed", 1)


@pytest.mark.parametrize(("on", "turns"), [(r"GET .*/issues\?state=open", 0), ("POST .*/comments", 1)])
def test_a_rate_limit_closes_no_turn_without_its_issues_and_is_not_hammered(club, on, turns):
    gm, hub = club
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    numbers = [hub.open_issue(body(gm, member, 9)) for member in ("Ann", "Ben")]
    hub.set(fail_on=on, failure=[403, "API rate limit exceeded for installation"], calls=[])
    assert (hub.referee().exit_code, hub.turns()) == (1, turns)
    assert sum(call.endswith("/comments") for call in hub.state["calls"]) == turns
    hub.set(fail_on=None)
    referee(hub)
    assert (gm.rows()[0], [hub.issue(number)["state"] for number in numbers]) == (["Cy"], ["closed"] * 2)


def test_a_schedule_that_was_switched_off_comes_back_with_an_order_and_goes_off_after_the_last_race(club):
    gm, hub = club
    hub.set(switched_off={"schedule.yml": "disabled_inactivity"})
    hub.open_issue(body(gm, "Ann", 3))
    assert hub.run("doorbell.yml")
    referee(hub)
    assert hub.state["switched_off"] == {}
    gm("abandon r --reason Snow")
    referee(hub)
    assert hub.state["switched_off"] == {}
    hub.site_is_shown()
    referee(hub)
    assert "abandoned" in hub.state["issues"][-1]["posts"][-1]["body"]
    assert list(hub.state["switched_off"]) == ["schedule.yml"]
    assert "as it should be" in gm("github check")


def told(hub):
    return [
        post["body"] for issue in hub.state["issues"] if issue["title"] == "The GM's issue" for post in issue["posts"]
    ]


def test_the_gm_is_told_once_of_a_pull_request_that_holds_a_turn(hosted):
    gm, hub = hosted
    number = hub.propose(seal(gm, "Ann", 3))
    referee(hub)
    referee(hub)
    (post,) = told(hub)
    assert post.startswith(f"@gm Pull request #{number} ")
    assert "holding up the turn of r" in gm.refused("github check")


def test_a_publish_that_keeps_failing_is_given_up_and_the_gm_is_told(hosted):
    gm, hub = hosted
    referee(hub)
    failed = {"name": "publish.yml", "head_sha": hub.tip(), "status": "completed", "conclusion": "failure"}
    hub.set(runs=[failed] * 3, queue=[])
    referee(hub)
    assert (hub.state["queue"], len(told(hub)), hub.announced()) == ([], 1, [])
    assert "last run of publish failed" in gm.refused("github check")
    gm("publish")
    assert hub.state["queue"] == [["publish.yml", "main"]]
    phone = Phone(hub)
    phone.wait = lambda: (hub.set(queue=[]), referee(hub))
    phone.tick("Check again")
    assert hub.state["queue"] == [["publish.yml", "main"]]


def test_a_referee_that_keeps_failing_opens_one_issue_even_with_no_key(hosted):
    _, hub = hosted
    with hub.editing() as state:
        state["environments"]["referee"]["secrets"] = {}
    opened = []
    for _ in range(3):
        assert not hub.run("referee.yml")
        opened.append(len(hub.state["issues"]))
    assert opened == [1, 2, 2]  # The first is the GM's issue, which names the cause.
    assert hub.state["issues"][1]["body"].startswith("@gm ")
    ended = {"name": "referee.yml", "head_sha": hub.tip(), "status": "completed"}
    hub.set(runs=[ended | {"conclusion": "success"}, ended | {"conclusion": "failure"}])
    hub.run("referee.yml")
    assert len(hub.state["issues"]) == 3


def test_seal_offers_an_issue_where_the_club_takes_them(club):
    gm, _ = club
    gm("build")
    link = gm.link("Ann").partition("#")[2]
    said = gm.attempt("seal r 3", env={"FINISHPOST_LINK": f"{(gm.root / 'site').as_uri()}/order/index.html#{link}"})
    assert "gm/club/issues/new?" in said.stderr

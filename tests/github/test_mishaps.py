"""What can go wrong on GitHub. Nothing may be lost, or resolved twice."""

import json
import shutil
from itertools import count

import pytest

from generator.github.workingcopy import WorkingCopy
from tests.github.hub import SOURCE_URL
from tests.github.phone import Phone
from tests.support.gm import GM
from tests.support.installing import git

pytestmark = pytest.mark.posix
NAMES = count(1)
LONG_AGO = "2020-01-01T00:00:00Z"


def seal(gm, member, order, race="r", *, build=True):
    link = gm.link(member).replace("https://gm.github.io/club", (gm.root / "site").as_uri())
    if build:
        gm("build")
    return {f"{race}/{member}-{next(NAMES)}.yaml": gm("seal --link", link, race, order)}


def send(gm, hub, **orders):
    gm("build")
    for member, order in orders.items():
        hub.merge(hub.propose(seal(gm, member, order, build=False)))


def referee(hub):
    result = hub.referee()
    assert result.exit_code == 0, result.output
    return result.output


def announced(hub):
    """Once the site shows all that is on main."""
    hub.site_is_shown()
    referee(hub)
    return hub.announced()


def before_the_next_push(monkeypatch, act):
    push = WorkingCopy.push

    def delayed(club, message):
        monkeypatch.setattr(WorkingCopy, "push", push)
        act()
        return push(club, message)

    monkeypatch.setattr(WorkingCopy, "push", delayed)


def test_two_orders_merged_at_once_both_count_and_a_second_run_pushes_nothing(hosted):
    gm, hub = hosted
    for number in [hub.propose(seal(gm, member, order)) for member, order in (("Ann", 3), ("Ben", 1), ("Cy", 2))]:
        hub.merge(number)
    assert "resolved turn 1" in referee(hub)
    tip = hub.tip()
    assert "resolved" not in referee(hub)
    assert (hub.tip(), announced(hub), gm.rows()) == (tip, [1], [["Ben"], ["Cy"], ["Ann"]])


def test_of_two_referees_racing_one_resolves_and_the_other_starts_again(hosted, monkeypatch):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    before_the_next_push(monkeypatch, lambda: referee(hub))
    assert "resolved" not in referee(hub)
    assert "".join(hub.logs).count("resolved turn 1") == 1
    assert (len(hub.git("log", "--format=%h", "main", "--", "games/r/turns/01.json").split()), announced(hub)) == (
        1,
        [1],
    )


def test_a_revision_merged_while_the_referee_works_is_the_one_that_counts(hosted, monkeypatch):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    revision = seal(gm, "Ann", 9)
    before_the_next_push(monkeypatch, lambda: hub.merge(hub.propose(revision)))
    referee(hub)
    assert gm.rows() == [["Ben"], ["Cy"], ["Ann"]]


def test_the_gms_computer_catches_up_and_keeps_the_gms_edits(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    referee(hub)
    gm.edit("games/r/race.yaml", "title: R", "title: The Mile")
    (gm.root / "notes.txt").write_text("private")
    assert "Ben, turn 2: Overtake 2." in gm("order r Ben O2")
    assert "title: The Mile" in hub.git("show", "main:games/r/race.yaml")
    assert "notes.txt" not in hub.paths()
    assert (len(gm.files("orders")), git(gm.root, "rev-parse", "HEAD")) == (4, hub.tip())


def test_an_edit_made_on_both_sides_is_kept_beside_githubs(hosted):
    gm, hub = hosted
    theirs = hub.git("show", "main:games/r/race.yaml").replace("title: R", "title: Theirs")
    hub.git("update-ref", "refs/heads/main", hub.commit({"games/r/race.yaml": theirs}, parents=["main"]))
    gm.edit("games/r/race.yaml", "title: R", "title: Mine")
    assert "changed both here and on GitHub" in gm.refused("order r Ann 3")
    assert "title: Mine" in next((gm.root / "games/r").glob("race.mine-*.yaml")).read_text()
    gm("order r Ann 3")
    assert gm.data()["title"] == "Theirs"


def test_a_push_that_fails_shows_no_result_and_leaves_no_turn_behind(hosted):
    gm, hub = hosted
    hook = hub.bare / "hooks" / "pre-receive"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    result = gm.attempt("resolve r --close 1")
    assert (result.exit_code, result.stdout, "git push failed" in result.stderr) == (1, "", True)
    assert not (gm.root / "games/r/turns/01.json").exists()


def test_a_run_killed_after_its_push_is_made_good_by_the_next(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    hub.set(kill_on="publish.yml/runs", queue=[])
    assert not hub.run("referee.yml")
    assert (hub.turns(), hub.announced(), hub.state["queue"]) == (1, [], [])
    hub.set(kill_on=None)
    referee(hub)
    hub.run_queue()
    assert "The site is up to date" in referee(hub)
    assert (hub.turns(), hub.announced()) == (1, [1])
    assert "Turn 1: 100 m" in (hub.folder / "pages/club/races/r/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("then", ["merge", "accept", "close the request", "close the turn"])
def test_a_revision_waiting_when_the_last_order_arrives_holds_the_turn(hosted, then):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    revision = hub.propose(seal(gm, "Ann", 9))
    assert f"cannot fall due: pull request #{revision}" in referee(hub)
    assert f"cannot fall due: pull request #{revision}" in gm("resolve")
    assert "Waiting for the GM" in gm.page()
    {
        "merge": lambda: hub.merge(revision),
        "accept": lambda: gm("accept"),
        "close the request": lambda: hub.close(revision),
        "close the turn": lambda: gm("resolve r --close 1"),
    }[then]()
    referee(hub)
    assert (hub.turns(), gm.rows()[0]) == (1, ["Ben"] if then in ("merge", "accept") else ["Ann"])
    assert "Waiting for the GM" not in gm.page()


def test_at_the_deadline_only_a_request_opened_before_it_holds_the_turn(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1)
    timely = hub.propose(seal(gm, "Ann", 9), opened=LONG_AGO)
    hub.propose(seal(gm, "Ben", 2))
    gm("deadline r 1 January 2021")
    assert f"pull request #{timely} has an order" in referee(hub)
    hub.merge(timely)
    assert "its deadline had passed" in referee(hub)
    assert gm.rows() == [["Ben", "Cy"], ["Ann"]]


def test_only_a_members_new_order_is_sound_and_nothing_else_holds_or_is_merged(hosted):
    gm, hub = hosted
    gm.new("other")
    old = seal(gm, "Ann", 9)
    send(gm, hub, Ann=1, Ben=2)
    (merged,) = [path for path in hub.paths("orders") if "Ben" in path]
    (good,), (elsewhere,) = seal(gm, "Ann", 8).values(), seal(gm, "Ann", 8, "other").values()
    hidden = hub.commit({"r/x.sh": None, "r/a.yaml": good}, parents=[hub.commit({"r/x.sh": "evil"})])
    unsound = [
        hub.propose({"r/a.yaml": "turn: 1\nrunner: Ann\norder: 8\n"}),
        hub.propose({"r/a.yaml": good, ".github/workflows/x.yml": "on: push"}),
        hub.propose({"r/a.yaml": good}, mode="120000"),
        hub.propose({"r/a.yaml": good}, mode="100755"),
        hub.propose({"r/a.yaml": good.replace('sealed: "', 'sealed: "AAAA')}),
        hub.propose({"r/a.yaml": good.replace("runner: ann", "runner: ben")}),
        hub.propose({"r/a.yaml": good.replace("turn: 1", "turn: 2")}),
        hub.propose({"r/a.yaml": elsewhere.replace("race: other", "race: r")}),
        hub.propose({"r/::error::##[x].yaml": good}),
        hub.propose({"r/a.yaml": good + "#" * 70_000}),
        hub.propose({merged: good}),
        hub.propose({merged: None, "r/a.yaml": good}),
        hub.propose(head=hidden),
        hub.propose(head=hub.commit({"r/a.yaml": good}, parents=["orders", "main"])),
    ]
    to_main, replayed = hub.propose({"r/b.yaml": good}, base="main"), hub.propose(old)
    send(gm, hub, Cy=3)
    assert "may only add new ones" in gm.refused("accept", unsound[-3])
    assert "orders go to the branch `orders`" in gm.refused("accept", to_main)
    assert "1 sound, 15 not, 0 accepted" in referee(hub)
    assert (hub.turns(), gm.rows()[0]) == (1, ["Ann"])
    gm("set accept_orders yes")
    assert "1 accepted" in referee(hub)
    assert [hub.marks(number) for number in unsound] == [["failure"]] * len(unsound)
    assert (hub.marks(replayed), hub.marks(to_main)) == (["success"], ["failure"])
    assert len(hub.paths("orders")) == 3 + 4
    assert "::error" not in "".join(hub.logs)


def test_what_the_gm_merges_by_mistake_is_set_aside_and_the_log_says_why_but_not_the_order(hosted):
    gm, hub = hosted
    hub.merge(hub.propose({"r/link.yaml": "../../.finishpost-key"}, mode="120000"))
    hub.merge(
        hub.propose({"r/::x::.yaml": "turn: 1\nrunner: Ann\norder: Jokre\n", ".github/workflows/x.yml": "on: push"})
    )
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    assert "link.yaml: is a link or a folder" in gm("status")
    log = referee(hub)
    assert log.count("set aside:") == 2
    assert (hub.turns(), "Jokre" in log, "::x" in log) == (1, False, False)
    assert "files under .github that are not ours" in gm.refused("github check")


def test_the_referee_can_accept_sound_orders_itself(hosted):
    gm, hub = hosted
    gm("set accept_orders yes")
    numbers = [hub.propose(seal(gm, member, 5)) for member in ("Ann", "Ben", "Cy")]
    assert "3 accepted" in referee(hub)
    assert hub.turns() == 1
    assert hub.git("log", "-1", "--format=%P", "orders").split()[1:] == [
        hub.tip(f"refs/pull/{n}/head") for n in numbers
    ]
    assert "No pull request is waiting." in gm("accept")


def test_accept_judges_the_commit_that_is_there_now(hosted):
    gm, hub = hosted
    number = hub.propose(seal(gm, "Ann", 5))
    referee(hub)
    ref = f"refs/pull/{number}/head"
    hub.git("update-ref", ref, hub.commit({".github/workflows/x.yml": "on: push"}, parents=[ref]))
    tip = hub.tip("orders")
    assert "something other than a regular file" in gm.refused("accept", number)
    assert hub.tip("orders") == tip


def test_a_revision_on_the_second_page_of_pull_requests_is_found(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    revision, noise = hub.propose(seal(gm, "Ann", 9)), hub.commit({"spam": "x"})
    for _ in range(100):
        hub.propose(head=noise)
    assert f"pull request #{revision} has an order" in gm("resolve")


def test_a_revoked_links_orders_neither_count_nor_hold(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    waiting = hub.propose(seal(gm, "Ann", 2))
    assert "Void, for turn 1: orders/r/Ann-" in gm("revoke Ann")
    assert "is open. Waiting for Ann." in referee(hub)
    assert hub.marks(waiting) == ["failure"]
    send(gm, hub, Ann=9)
    referee(hub)
    assert gm.rows()[-1] == ["Ann"]


@pytest.mark.parametrize(("key", "cause"), [("", "key is missing"), ("A" * 52, "is not this club's key")])
def test_with_a_wrong_or_missing_key_the_referee_fails_and_changes_nothing(hosted, key, cause):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    tip = hub.tip()
    with hub.editing() as state:
        state["environments"]["referee"]["secrets"]["FINISHPOST_KEY"] = key
    result = hub.referee()
    assert (result.exit_code, cause in result.output, hub.tip(), hub.state["statuses"]) == (1, True, tip, {})
    assert cause in Phone(hub).told[0]
    gm("github setup")
    referee(hub)
    assert hub.turns() == 1


def test_a_missing_orders_folder_comes_back_and_a_missing_branch_stops_the_referee(hosted):
    gm, hub = hosted
    gm("order r Ann 1")
    gm("deadline r 1 January 2021")
    shutil.rmtree(gm.root / "orders")
    gm("comment r Hello")
    assert len(gm.files("orders")) == len(hub.paths("orders")) - 3 == 1
    hub.git("update-ref", "-d", "refs/heads/orders")
    assert "the branch `orders` is missing" in hub.referee().output
    assert "the branch `orders` is missing" in gm.refused("resolve r --close 1")
    assert hub.turns() == 0
    gm("github setup")
    referee(hub)
    assert gm.rows()[0] == ["Ann"]


def test_when_pull_requests_cannot_be_listed_only_close_resolves(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    hub.set(fail_on="GET .*/pulls")
    assert (hub.referee().exit_code, hub.turns()) == (1, 0)
    assert "pull requests cannot be listed" in gm("resolve")
    assert "HTTP 502" in gm.refused("accept")
    gm("resolve r --close 1")
    assert hub.turns() == 1


def test_an_announcement_that_fails_is_made_by_the_next_run_and_a_forged_one_does_not_count(hosted):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    referee(hub)
    hub.site_is_shown()
    hub.set(fail_on="POST .*/comments")
    assert (hub.referee().exit_code, hub.turns(), hub.announced()) == (1, 1, [])
    with hub.editing() as state:
        forged = state["issues"][-1]["body"].replace("turn 0", "turn 1")
        state["issues"][-1]["posts"].append({"body": forged, "user": {"login": "player"}})
        state["fail_on"] = None
    referee(hub)
    referee(hub)
    assert (len(hub.state["issues"]), hub.announced()) == (2, [1, 1])


def test_a_held_turn_is_announced_only_once_it_is_released(hosted):
    gm, hub = hosted
    gm("set public_spoilers yes")
    gm("hold r")
    gm.play()
    assert announced(hub) == []
    gm("release r")
    referee(hub)
    assert hub.announced() == []
    assert announced(hub) == [1]


def test_a_plain_file_dropped_in_a_sealed_club_is_never_pushed(hosted):
    gm, hub = hosted
    gm.post("ann.yaml", turn=1, runner="Ann", order="Dip, Joker")
    assert "takes only sealed orders" in gm("resolve")
    assert "Joker" not in hub.everything()
    assert (gm.root / "orders/r/ann.yaml").exists()


def test_a_plain_club_whose_repository_goes_public_is_refused_until_it_is_sealed(hub, tmp_path):
    gm = GM(tmp_path / "club").init()
    gm.new()
    gm(f"github setup gm/club --private --url {SOURCE_URL}")
    gm("order r Ann 1")
    with hub.editing() as state:
        state["repository"]["private"] = False
    assert "is public, and this club's orders are plain" in hub.referee().output
    assert "is public" in gm.refused("order r Ben Dip, Joker")
    assert "Joker" not in hub.everything()
    gm("go-sealed")
    assert [path.endswith("-gm.yaml") for path in hub.paths("orders")[3:]] == [True]
    assert "Waiting for Ben and Cy." in referee(hub)
    assert json.loads(hub.git("show", "main:games/r/status.json"))["notes"].keys() == {"ann", "ben", "cy"}


def test_a_file_too_large_for_an_order_stays_whole_on_the_gms_computer(hub, tmp_path):
    gm = GM(tmp_path / "club").init()
    gm.new()
    gm(f"github setup gm/club --private --url {SOURCE_URL}")
    letter = gm.post("letter.txt", "Dear GM\n" * 20_000)
    for _ in range(2):
        assert "letter.txt: is larger than the limit" in gm("resolve")
    assert (letter.stat().st_size, len(hub.paths("orders"))) == (160_000, 3)


def test_closing_a_turn_warns_of_a_waiting_order_and_its_player_learns_that_it_was_late(hosted):
    gm, hub = hosted
    number = hub.propose(seal(gm, "Ann", 3))
    assert f"Warning: pull request #{number} has an order for it" in gm("resolve r --close 1")
    gm("accept")
    assert 'Your latest order was set aside: "3" came too late for turn 1' in gm("status --hand Ann")

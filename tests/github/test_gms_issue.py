"""The GM's issue: what it shows, and what its boxes do."""

import re
import shutil

import pytest
from markdown import markdown

from generator.github.posts import as_markdown
from tests.github.phone import MARKER, Phone
from tests.github.test_mishaps import referee, seal, send
from tests.github.test_tasks import phone  # noqa: F401
from tests.support.installing import git

pytestmark = pytest.mark.posix
# ruff: noqa: F811


def writes(hub):
    return [call for call in hub.state["calls"] if not call.startswith(("GET", "POST /graphql"))]


def test_an_ordinary_turn_is_one_tick(hosted, phone):
    gm, hub = hosted
    numbers = [hub.propose(seal(gm, member, 7)) for member in ("Ann", "Ben", "Cy")]
    referee(hub)
    assert phone.boxes == ["Accept #1, #2 and #3", "Check again"]
    assert [f"#{number}" in phone.told[0] for number in numbers] == [True] * 3
    phone.tick("Accept")
    assert hub.turns() == 1
    hub.propose(seal(gm, "Ann", "Pass"))
    referee(hub)
    phone.tick("Accept #4, and close turn 2 without Ben and Cy")
    assert (hub.turns(), gm.data()["history"][1]["missed"], len(phone.told)) == (2, ["Ben", "Cy"], 2)


def test_a_tick_closes_no_turn_without_a_player_whose_order_it_accepted_and_which_does_not_count(hosted, phone):
    gm, hub = hosted
    gm.play(Ann="Dip", Ben=7, Cy=7)
    hub.propose({"r/ann.yaml": "turn: 2\nrunner: Ann\norder: Overtake 3\n"}, author="gm")
    referee(hub)
    phone.tick("Accept #1, and close")
    assert (hub.turns(), "had not agreed" in phone.told[-1]) == (1, True)


def test_a_pull_request_that_missed_its_turn_is_not_taken_for_an_order_for_the_next(hosted, phone):
    gm, hub = hosted
    late, ahead = seal(gm, "Ben", 7), {"r/cy.yaml": "turn: 2\nrunner: Cy\norder: Pass\n"}
    send(gm, hub, Ann=7)
    hub.open_issue("task: deadline\nrace: r\nwhen: 1 January 2020", author="gm")
    numbers = [hub.propose(late), hub.propose(ahead, author="gm")]
    referee(hub)
    assert (hub.turns(), phone.boxes[1]) == (1, "Accept #3, and close turn 2 without Ann and Ben")
    assert ["has been played" in hub.pull(number)["posts"][0]["body"] for number in numbers] == [True, False]
    phone.tick("Accept #3, and close")
    assert gm.data()["history"][1]["missed"] == ["Ann", "Ben"]


def test_no_link_asks_for_a_secret_hand_and_no_box_closes_a_turn_that_is_held(hosted, phone):
    gm, hub = hosted
    gm.play()
    referee(hub)
    assert ("Correct an order" in phone.page, "Reopen a turn" in phone.page) == (False, True)
    gm.play()
    phone.done(phone.task("hold", race="r"))
    assert ("Correct an order" in phone.page, phone.boxes) == (True, ["Check again"])


CHANGES = {
    "an order comes": lambda gm, hub: send(gm, hub, Ben=2),
    "the turn is played": lambda gm, hub: gm.play(),
    "it is played and reopened": lambda gm, hub: (gm.play(), gm("reopen r 1 --reason Oops")),
    "a standby comes in": lambda gm, hub: gm("handover r Ben --to Di"),
    "more time is given": lambda gm, hub: gm("deadline r 1 January 2099"),
    "it is paused": lambda gm, hub: gm("pause r"),
    "a pull request is opened": lambda gm, hub: hub.propose(seal(gm, "Ben", 2)),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_stale_tick_closes_no_turn_and_the_gm_is_told(hosted, phone, change):
    gm, hub = hosted
    CHANGES[change](gm, hub)
    turns = hub.turns(), gm.turns()
    phone.tick("Close turn 1 without Ann, Ben and Cy")
    assert ((hub.turns(), gm.turns()), "Your tick did nothing" in phone.told[-1]) == (turns, True)
    assert "- [x]" not in phone.body


def test_a_pull_request_that_changed_after_its_box_was_drawn_is_not_accepted(hosted, phone):
    gm, hub = hosted
    number = hub.propose(seal(gm, "Ann", 7))
    referee(hub)
    ref, tip = f"refs/pull/{number}/head", hub.tip("orders")
    hub.git("update-ref", ref, hub.commit(seal(gm, "Ann", 2), parents=[ref]))
    phone.tick("Accept #1 (")
    assert hub.tip("orders") == tip


def test_a_tick_that_is_made_while_the_referee_works_is_carried_over(hosted, phone):
    gm, hub = hosted
    gm.new("other")
    referee(hub)
    gm("pause other")
    ticked = phone.body.replace("- [ ] **Close", "- [x] **Close").replace("- [x]", "- [ ]", 1)

    def tick(state, call):
        if "publish.yml" in call:
            state["issues"][0] |= {"body": ticked, "editor": "gm", "edited_at": "2027-01-01T00:00:00Z"}

    hub.meanwhile = tick
    referee(hub)
    hub.meanwhile = None
    assert ("Paused" in phone.page, hub.turns()) == (True, 0)
    referee(hub)
    assert hub.turns() == 1


def test_a_copy_of_the_issue_and_a_tick_by_anyone_else_do_nothing(hosted, phone):
    _, hub = hosted
    hub.set(triagers=["triager"])
    for author in ("stranger", "gm"):
        hub.open_issue(phone.body.replace("- [ ]", "- [x]"), "The GM's issue", author)
    tip, triager = hub.tip(), Phone(hub, "triager")
    triager.runs = False
    triager.tick("Close turn 1")
    referee(hub)
    referee(hub)
    assert (hub.tip(), "- [x]" in phone.body, len(phone.told)) == (tip, False, 1)


def test_names_and_press_are_never_a_box_a_link_or_a_mention(hosted, phone):
    gm, hub = hosted
    names = ["- [x] a <!-- tick check -->", "@everyone", "[x](http://a.example) a/b#1"]
    gm("new odd --game 800m --npc 0 --title", "</details> @team\n- [x] b", *(f"--player={name}" for name in names))
    gm("order odd @everyone 3 --press", "\n- [x] c <!-- tick check --> @everyone")
    gm("resolve odd --close 1")
    hub.site_is_shown()
    phone.done(phone.task("rename", member="@everyone", name="@all"))
    hub.site_is_shown()
    referee(hub)
    posts = [
        post["body"]
        for issue in hub.state["issues"]
        for post in (issue, *issue["posts"])
        if "bot" in post["user"]["login"]
    ]
    outside_code = re.sub(r"(?s)```text.*?```|\(https://\S*\)", "", "\n".join(posts))
    assert not re.search(r"@(?!gm |&#8203;)|(?m:^\W*- \[x\])|http://a|b#1", outside_code)
    assert (len(phone.boxes), phone.body.count("<!-- tick"), phone.body.count("</details>")) == (3, 3, 4)


@pytest.mark.parametrize("text", ["*a* _b_ `c` [d](e) <i>f</i> &amp; \\", "# g", "- h", "1. i", "![j](k)"])
def test_any_text_reads_as_it_was_typed(text):
    html = markdown(as_markdown(text))
    plain = re.sub(r"</?(p|code)>", "", html).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    assert (plain, set(re.findall(r"<(\w+)", html)) <= {"p", "code"}) == (text.replace("`", ""), True)


def test_a_run_with_nothing_to_do_writes_nothing_and_its_calls_do_not_grow_with_history(hosted, phone):
    gm, hub = hosted

    def idle_calls():
        for _ in range(2):
            hub.site_is_shown()
            referee(hub)
        tips = hub.tip(), hub.tip("orders")
        hub.set(calls=[])
        referee(hub)
        assert (writes(hub), hub.tip(), hub.tip("orders")) == ([], *tips)
        return len(hub.state["calls"])

    for name in ("a", "b", "c", "d"):
        if name == "b":
            young = idle_calls()
        gm.new(name)
        gm(f"abandon {name} --reason Snow")
    with hub.editing() as state:
        bot, then = state["issues"][0]["user"], "2026-01-01T00:00:00Z"
        old = {"title": "Race: old", "body": "", "user": bot, "posts": [], "state": "closed", "updated_at": then}
        state["issues"] += [old | {"number": 1000 + len(state["issues"]) + at} for at in range(250)]
        state["issues"][0]["posts"] += [{"body": "Old news", "user": bot}] * 250
    assert idle_calls() == young


def test_a_closed_issue_comes_back_once_there_is_a_club(hosted, phone):
    _, hub = hosted
    with hub.editing() as state:
        state["issues"][0]["state"] = "closed"
    referee(hub)
    assert [(issue["state"], issue["body"].endswith(MARKER)) for issue in hub.state["issues"]] == [("open", True)]


def test_a_file_that_stops_the_club_is_named_with_its_line_and_no_task_or_tick_is_lost(hosted, phone):
    _, hub = hosted
    sound, phone.runs = hub.git("show", "main:games/club.yaml") + "\n", False
    phone.tick("Close turn 1")
    number = phone.task("member", name="Di")
    hub.push({"games/club.yaml": sound.replace("deadlines: none", "deadlines: now and then")})
    for _ in range(2):
        assert hub.referee().exit_code == 1
    assert ("games/club.yaml, line 9" in phone.page, "edit/main/games/club.yaml" in phone.body) == (True, True)
    assert (len(phone.told), hub.issue(number)["posts"]) == (1, [])
    hub.push({"games/club.yaml": sound})
    referee(hub)
    assert (hub.turns(), bool(phone.done(number))) == (1, True)


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"games/half/race.yaml": "game: 800m\nplayers: [Ann, Zed]\n"}, "games/half/race.yaml, line 2"),
        ({"race.yaml": "game: 800m\n"}, "race.yaml: is not read here"),
        ({"Games/half/race.yaml": "game: 800m\n"}, "Games/half/race.yaml"),
        ({"games/half/race.yml": "game: 800m\n"}, "games/half/race.yml"),
        ({"orders/r/ann.yaml": "turn: 1\nrunner: Ann\norder: 3\n"}, "orders/r/ann.yaml"),
    ],
)
def test_no_file_that_the_gm_adds_is_ignored_in_silence(hosted, phone, files, named):
    _, hub = hosted
    hub.push(files)
    referee(hub)
    referee(hub)
    assert (named in phone.page, [named in told for told in phone.told]) == (True, [True])
    assert "A sealed order" not in phone.page


def test_settings_that_go_wrong_later_are_named(hosted, phone):
    _, hub = hosted
    hub.set(pages=None, queue=[])
    phone.guard(hub.state["environments"]["referee"]["secrets"]["FINISHPOST_KEY"], ["main", "orders"])
    referee(hub)
    assert ("Pages is off" in phone.page, "not limited" in phone.page, hub.state["queue"]) == (True, True, [])


def test_very_many_races_still_fit_and_each_keeps_its_box(hosted, phone):
    gm, hub = hosted
    local = gm.root.parent / "local"
    shutil.copytree(gm.root, local, ignore=shutil.ignore_patterns(".git"))
    offline, remote = type(gm)(local), re.search(r'"github": \{.*?\}', (local / "games/club.json").read_text())[0]
    offline.edit("games/club.json", remote, '"later": 0')
    for number in range(40):
        offline.new(f"race-{number}")
    offline.edit("games/club.json", '"id"', f'{remote}, "id"')
    shutil.copytree(local / "games", gm.root / "games", dirs_exist_ok=True)
    git(gm.root, "add", "games")
    git(gm.root, "commit", "-m", "Many")
    gm("resolve")
    referee(hub)
    assert len(phone.boxes) == 42

"""Tasks: a command in an issue, done once, for the GM alone."""

import re

import pytest

from generator.cli.on_github.forms import filled_in, keys_of
from generator.cli.on_github.offers import OFFERS
from generator.cli.on_github.reading import read_task
from generator.github.tasks import without_comments
from generator.refusal import Refusal
from tests.github.phone import Phone
from tests.github.test_mishaps import before_the_next_push, referee, send

HANDOVER = {"race": "mile", "runner": "Ben", "standby": "Di O’Dea", "reason": "See #4: he’s away", "npc": False}
AS_PHONES_TYPE_IT = [
    "task: handover\nrace: mile\nrunner: Ben\nto: Di O’Dea\nreason: See #4: he’s away",
    "Task: Handover\r\nRace: mile\r\nRunner: Ben \r\nTo: “Di O’Dea”\r\nReason: “See #4: he’s away”\r\nNPC: No.\r\n",
    "TASK：Hand over\n\nreason:See #4: he’s away\n to :\xa0Di O’Dea\nrunner: 'Ben'\nrace: \"mile\"\nKeep deadline: no",
    "```yaml\ntask: Bring in a standby\nrace: mile\nrunner: Ben\nto: Di O’Dea\nreason: See #4: he’s away\nenrol:\n```",
    "- **Task:** handover\n- **Race**: mile\nRunner: Ben\nTo: Di O’Dea\nReason: See #4: he’s away\n<!-- npc: yes -->",
]


def given(text):
    return read_task(without_comments(text)).given


@pytest.mark.parametrize("text", AS_PHONES_TYPE_IT)
def test_a_task_is_read_however_a_phone_types_it(text):
    assert given(text).items() >= HANDOVER.items()


@pytest.mark.parametrize(
    "players", ["Players: Ann, Ben Lee,Cy", "player: [Ann, 'Ben Lee', Cy]", "players:\n- Ann\n• “Ben Lee”\n– Cy"]
)
def test_a_list_has_commas_brackets_or_dashes(players):
    read = given(f"task: new\nrace: r\ngame: 800m\n{players}\nFirst game: Yes")
    assert (read["players"], read["first_game"]) == (("Ann", "Ben Lee", "Cy"), True)


def test_numbers_keep_their_signs_and_commentary_its_paragraphs():
    assert given("task: accept\nnumbers: #4, #5 and 6")["numbers"] == (4, 5, 6)
    assert given("task: propose\nrace: r\ntactic: Kick\nby: Seb\nchanges: 40=0,02, 80=-0.09")["changes"] == (
        "40=0,02",
        "80=-0.09",
    )
    text = "# What a race\n\nNote: Ann *flew*.\n- one\n- two"
    assert given(f"task: comment\nrace: r\ntext: {text}\nadd: yes").items() >= {"text": text, "add": True}.items()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("task: handovr", 1, "Did you mean `handover`"),
        ("task: order\nrace: r\nrunner: Ann\norder: Dip", 1, "no task called"),
        ("task: key show", 1, "no task called"),
        ("task: member\nname: Ann\nemail: ann@example.org", 3, 'no "email"'),
        ("task: pause\nrace: r\nclub: /etc", 3, 'no "club"'),
        ("task: pause\nrace: r\nrace: s", 3, "twice"),
        ("task: pause\nrace: r\nreason: Snow\n\nSent from my phone", 5, "not `key: value`"),
        ("task: abandon\nrace: r\nreason:", None, "`reason` has no value"),
        ("task: handover\nrace: r\nrunner: Ben", None, "either `to` or `npc`"),
        ("task: handover\nrace: r\nrunner: Ben\nnpc: maybe", 4, "neither yes nor no"),
        ("task: edit\nrace: r\nmode: soon", 3, "`mode`"),
        ("task: set\nsetting: Zine\nvalue: yes", None, "on a computer"),
        ("task: set\nsetting: mailbox\nvalue: yes", None, "on a computer"),
        ("task: new\nrace: r\ngame: 100m\nplayers: Ann\nvariant: ../.finishpost-key", None, "reads no file"),
    ],
)
def test_what_cannot_be_read_names_its_line_and_cause(text, line, cause):
    with pytest.raises(Refusal) as refused:
        given(text)
    assert (refused.value.line, cause in refused.value.reason) == (line, True), refused.value.reason


def test_a_value_is_never_taken_for_an_option():
    assert given("task: rename\nmember: --help\nname: --club=/etc").items() >= {"member": "--help"}.items()


@pytest.mark.parametrize("task", OFFERS)
def test_each_link_has_help_with_no_command_line_and_is_read_back(task):
    values = {key.name.replace("-", "_"): "7" for key in keys_of(task) if key.param.required or key.param.nargs == -1}
    values |= {"which": "7", "name": "7", "setting": "name", "turns": "r=1", "to": "Di", "rerun": "final"}
    text = filled_in(task, values)
    assert not re.search(r"finishpost |(?<![!-])--\w|[A-Z]{4,}", text), text
    assert read_task(without_comments(text)).task == task


@pytest.fixture
def phone(hosted):
    """Publishing is left out, which these tests do not look at."""
    _, hub = hosted
    phone = Phone(hub)
    phone.wait = lambda: phone.runs and referee(hub)
    phone.wait()
    return phone


def test_a_season_needs_nothing_but_the_links_in_the_gms_issue(hosted, phone):
    gm, hub = hosted
    old_link, phone.runs = gm.link("Ben"), False
    plain = [
        phone.follow("Enrol a member", name="Di", github="@Di-Dea"),
        phone.follow("Rename a member", member="Cy", name="Cyril"),
        phone.follow("Say when turns fall"),
        phone.follow("Change a waiting list", names="Di"),
        phone.follow("Start John Walker's first game", race="first", players="Ann, Ben, Di"),
        phone.follow("Start a 100 m", race="dash", players="Ann, Ben, Cyril, Di, Ed", title="The Dash"),
        phone.follow("Move the deadline", "R", when="1 January 2099 6pm"),
        phone.follow("Add commentary", "R", text="They’re off."),
        phone.follow("Change the title or mode", "R", mode="Manual"),
    ]
    gm("order r Ann 3 --press Rude")
    phone.runs = True
    plain.append(phone.task("close", turns="r=1"))
    assert [len(hub.issue(number)["posts"]) for number in plain if phone.done(number)] == [1] * len(plain)
    assert (gm.data("first")["rulings"]["hands"], gm.data()["deadline"] is not None) == ("open", True)

    phone.runs = False
    previewed = [
        phone.follow("Replace a member's link", member="Ben"),
        phone.follow("Remove press", "R", runner="Ann"),
        phone.follow("Change a ruling", "R", ruling="boxed=rail"),
        phone.follow("Propose a tactic", "The Dash", tactic="Late Kick", by="Ann", changes="40=0.02, 80=-0.09"),
        phone.follow("Abandon the race", "First", reason="Snow"),
    ]
    tip = hub.tip()
    referee(hub)
    assert (hub.tip(), "Next: see the referee's answer" in phone.page) == (tip, True)
    for number in previewed:
        assert re.search(r"If you go ahead:\s+\* \w", hub.issue(number)["body"]), hub.issue(number)["body"]
        phone.go_ahead(number)
    referee(hub)
    assert all(map(phone.done, previewed))
    phone.runs = True
    phone.done(phone.go_ahead(phone.follow("Ratify Late Kick", "The Dash", by="Ben")))
    phone.done(phone.go_ahead(phone.follow("Set the rows by ruling", "R", rows="Ben / Cyril, Ann", reason="So")))
    assert (gm.rows(), "Rude" in gm("report r"), gm.link("Ben") == old_link) == (
        [["Ben"], ["Cyril", "Ann"]],
        False,
        False,
    )
    phone.done(phone.go_ahead(phone.follow("Reopen a turn", "R", reason="Oops")))
    assert ("Close turn 1" in phone.boxes, "Late Kick" in gm("report dash")) == (True, True)
    assert gm.link("Ben")[-64:] not in hub.everything()


def test_a_refused_task_stays_open_is_answered_once_and_is_tried_again_when_edited(hosted, phone):
    gm, hub = hosted
    number = phone.task("new", race="half", game="800m", players="Ann, Benn, Cy")
    assert "add the line: enrol: Benn" in phone.refused(number)
    gm("member Benn --enrol Benn")
    referee(hub)
    assert (len(hub.issue(number)["posts"]), "games/half/race.yaml" in hub.paths()) == (1, False)
    phone.edit(number, "Benn", "Ben")
    assert "is run over 800 m" in phone.done(number)


def test_a_preview_is_shown_afresh_if_the_race_has_moved_on_or_the_task_is_edited(hosted, phone):
    gm, hub = hosted
    number = phone.task("handover", race="r", runner="Ben", to="Di")
    assert "Di takes over from Ben from turn 1" in hub.issue(number)["body"]
    gm.play(Ann=3)
    phone.go_ahead(number)
    assert ("moved on" in phone.answer(number), "from turn 2" in hub.issue(number)["body"]) == (True, True)
    phone.runs = False
    phone.go_ahead(number)
    phone.runs = True
    phone.edit(number, "to: Di", "to: Ed")
    assert ("Ed takes over" in hub.issue(number)["body"], "Ben" in gm.data()["runners"]) == (True, True)
    phone.done(phone.go_ahead(number))
    assert "Missing: Ann, Ed and Cy" in gm("status")


@pytest.mark.parametrize(("repository", "obeyed"), [({}, ["gm", "helper"]), ({"private": True}, ["gm"])])
def test_only_a_writer_is_obeyed_and_in_a_personal_private_repository_its_owner(hosted, repository, obeyed):
    gm, hub = hosted
    hub.set(collaborators=["gm", "helper"], triagers=["triager"], repository=hub.state["repository"] | repository)
    logins = ["gm", "helper", "triager", "stranger"]
    numbers = [hub.open_issue(f"task: member\nname: By {login}", author=login) for login in logins]
    tampered = hub.open_issue("task: member\nname: Honest", author="gm")
    hub.edit_issue(tampered, "task: member\nname: By editing", editor="triager")
    with hub.editing() as state:
        state["issues"][0]["posts"].append({"body": "task: member\nname: By comment", "user": {"login": "gm"}})
    referee(hub)
    assert re.findall(r"By (\w+)", gm("member")) == obeyed
    assert [hub.issue(number)["state_reason"] == "completed" for number in numbers] == [one in obeyed for one in logins]


def test_a_writers_task_goes_first_however_many_strangers_wait(hosted):
    gm, hub = hosted
    with hub.editing() as state:
        junk = {"title": "Hello", "body": "task: abandon\nrace: r\nreason: Ha", "posts": []}
        state["issues"] += [junk | {"number": 1000 + at, "user": {"login": f"stranger-{at}"}} for at in range(60)]
    hub.open_issue("task: pause\nrace: r", author="gm")
    referee(hub)
    assert "paused" in gm("status")
    assert sum(one.get("state_reason") == "not_planned" for one in hub.state["issues"]) == 10


@pytest.mark.parametrize("at", ["POST .*/comments", "PATCH .*/issues"])
def test_a_task_is_done_once_though_the_run_dies_before_its_answer_or_it_is_reopened(hosted, phone, at):
    gm, hub = hosted
    phone.runs = False
    number = phone.task("comment", race="r", text="Once.")
    hub.set(kill_on=at)
    assert not hub.run("referee.yml")
    hub.set(kill_on=None)
    gm("comment r Since.")
    referee(hub)
    assert (len(hub.issue(number)["posts"]), bool(phone.done(number))) == (1, True)
    referee(hub)
    phone.task("pause", race="r")
    referee(hub)
    with hub.editing() as state:
        state["issues"][number - 1000]["state"] = "open"
    phone.edit(number, "Once.", "Twice.")
    referee(hub)
    assert ("was not read" in phone.done(number), "Since." in gm("report r")) == (True, True)


def test_an_edit_made_while_the_task_is_being_done_is_not_lost_in_silence(hosted, phone, monkeypatch):
    gm, hub = hosted
    phone.runs = False
    number = phone.task("member", name="Di")
    before_the_next_push(monkeypatch, lambda: phone.edit(number, "Di", "Dee"))
    referee(hub)
    assert ("was not read" in phone.done(number), "Dee" in gm("member")) == (True, False)


def test_a_task_that_is_yet_to_be_tried_comes_before_the_turn_there_and_at_the_desk(hosted, phone):
    gm, hub = hosted
    send(gm, hub, Ann=1, Ben=2, Cy=3)
    phone.runs = False
    number = phone.task("pause", race="R")
    assert f"task #{number}" in gm("resolve")
    assert f"task #{number}" in gm.refused("close r=1")
    referee(hub)
    assert (hub.turns(), phone.boxes[0]) == (0, "Resume the race")
    phone.runs = True
    phone.tick("Resume")
    assert hub.turns() == 1


def test_a_club_with_a_mailbox_is_offered_no_way_to_close_a_turn(hosted, phone):
    gm, hub = hosted
    gm("set mailbox yes")
    assert "on a computer" in phone.refused(phone.task("close", turns="r=1"))
    assert (phone.boxes, hub.turns()) == (["Check again"], 0)


def test_an_address_that_is_typed_by_mistake_is_not_repeated(hosted, phone):
    _, hub = hosted
    number = phone.task("member", name="Di di@private.example")
    assert "private.example" not in phone.refused(number) + "".join(hub.logs)

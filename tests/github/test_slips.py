"""The slips that people make in a task."""

import pytest

from generator.cli.on_github.forms import filled_in
from generator.cli.on_github.wording import Wording
from generator.refusal import Remedy
from tests.github.test_tasks import given, phone  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("Ann, Ben and Cy", ("Ann", "Ben", "Cy")),
        ("Ann, Ben, And Cy", ("Ann", "Ben", "Cy")),
        ("Ann; Andy & Sandy", ("Ann", "Andy", "Sandy")),
        ("Di O’Dea, “Tom and Jerry” and Ed O’Hara", ("Di O’Dea", "Tom and Jerry", "Ed O’Hara")),
        ("Di O'Dea, 'Lee, Jo' and Ed O'Hara", ("Di O'Dea", "Lee, Jo", "Ed O'Hara")),
    ],
)
def test_a_list_is_read_as_people_write_one(typed, players):
    assert given(f"task: new\nrace: r\ngame: 800m\nplayers: {typed}")["players"] == players


@pytest.mark.posix
def test_a_task_with_a_slip_in_its_first_line_is_answered(hosted, phone):
    gm, hub = hosted
    phone.runs = False
    slips = [phone.send(f"{line}\nrace: r") for line in ("Taks: pause", "Task pause", "Task - pause")]
    slips.append(phone.send("race: r", title="Task: pause"))
    note = phone.send("Buy stamps", title="Task: before Friday")
    phone.runs = True
    phone.wait()
    assert all("task: pause" in phone.refused(number) for number in slips)
    assert hub.issue(note)["posts"] == []
    phone.edit(slips[0], "Taks", "Task")
    assert "paused" in gm("status")


@pytest.mark.parametrize(("task", "refused"), [("new", "file"), ("meeting new", "file"), ("set", "zine")])
def test_help_offers_nothing_that_a_task_refuses(task, refused):
    assert refused not in filled_in(task, {})


def test_the_way_to_name_a_standby_works_from_a_task_that_has_no_line_for_one():
    link = Wording("gm/club", None).way_out(Remedy("name standby", "final"))
    assert "task%3A%20handover%0Arace%3A%20final" in link

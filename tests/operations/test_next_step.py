"""What the GM should do next is the same at the desk and in a terminal."""

from generator.cli import common
from generator.cli.remedies import as_command
from generator.club.club import Club
from generator.desk.remedies import as_button
from generator.operations import perform
from generator.operations.next_step import next_step
from tests.support.desk import sit_down


def test_a_zines_round_is_led_step_by_step_on_both_fronts(gm):
    def step():
        (found,) = perform.look(Club(gm.root), common.now, next_step)
        assert gm("status").splitlines()[-1].endswith(as_command(found.remedy))
        (button,) = sit_down(gm.root).page.xpath("//section[contains(@class, 'next')]//a")
        assert button.get("href") == as_button(found.remedy, in_form=False).url
        return found.remedy.step

    gm("set zine yes")
    assert step() == "start race"
    gm.new()
    gm("bulletin --issued")
    gm("publish")
    assert step() == "remind"
    for runner in ("Ann", "Ben", "Cy"):
        gm("order r", runner, 5)
    assert step() == "close turns"
    gm("close r=1")
    assert step() == "make bulletin"
    gm("bulletin --issued")
    assert step() == "publish"
    gm("publish")
    assert step() == "remind"


def test_a_workflows_log_is_not_told_the_next_step(gm):
    assert "Next:" in gm("status")
    assert "Next:" not in gm("status", env={"GITHUB_ACTIONS": "true"})

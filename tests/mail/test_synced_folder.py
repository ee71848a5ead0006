"""A club that is kept in a folder which a sync program looks after."""

import json
import shutil

import pytest

from tests.support.saving import saved_mail


@pytest.mark.parametrize("mark", [" (Pete's conflicted copy 2027-01-04)", " 2", "-LAPTOP", ".sync-conflict-20270104"])
def test_a_conflicted_copy_of_a_waiting_message_holds_nothing(gm, mark):
    gm.new()
    gm("member Ann --email ann@club.example")
    gm.refused("receive", stdin=saved_mail("Six cards please"))
    (path,) = (gm.root / ".finishpost-tray/waiting").iterdir()
    shutil.copy(path, path.with_stem(path.stem + mark))
    (waiting,) = json.loads(gm("tray --json"))
    gm("tray dismiss", waiting["id"])
    gm("close r=1")
    assert gm.turns() == 1

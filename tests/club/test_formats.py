"""Each kind of file has its own format number, and is upgraded as it is read."""

import json

from generator import format_numbers


def test_an_older_file_is_upgraded_on_reading_and_left_as_it_is(gm, monkeypatch):
    gm.new()
    gm("comment r Hello")
    gm.edit("games/r/notices/001.json", '"text"', '"words"')
    before = gm.written()
    monkeypatch.setitem(format_numbers.UPGRADES, ("notice", 1), lambda old: old | {"text": old["words"]})
    assert "Hello" in gm("report r")
    assert gm.written() == before
    assert json.loads(gm.files()["games/r/turns/00.json"])["format"] == 1


def test_every_old_format_has_its_upgrade():
    assert format_numbers.UPGRADES.keys() == {
        (kind, old) for kind, number in format_numbers.FORMATS.items() for old in range(1, number)
    }

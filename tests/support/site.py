"""Reading a built site."""

import csv
import io
import json
import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import lxml.html
import pytest

from generator.site import output
from tests.support.gm import GM


def cold_site(gm, *, damaged=False):
    """As it is built from the club's records alone, in a new folder."""
    with TemporaryDirectory() as folder:
        copy = GM(shutil.copytree(gm.root / "games", Path(folder, "games")).parent)
        (copy.refused if damaged else copy)("build")
        return copy.files("site")


class _Killed(BaseException):
    """Nothing catches it, so nothing is tidied."""


def killed_build(gm, after_files=None):
    """A build that stops after writing so many files, or at the latest before it lists them."""
    write, written = output._write, []

    def kill(*_):
        raise _Killed

    def write_or_kill(path, data):
        (kill if len(written) == after_files else write)(path, data)
        written.append(path)

    with pytest.MonkeyPatch.context() as patch, suppress(_Killed):
        patch.setattr(output, "_write", write_or_kill)
        patch.setattr(output, "finish", kill)
        gm.attempt("build")


def stray_copy(gm, race):
    """As a program that syncs folders leaves one. It stops the race."""
    turns = gm.root / "games" / race / "turns"
    return shutil.copy(turns / "00.json", turns / "01 (conflicted copy).json")


def text_of(gm, address):
    main = lxml.html.fromstring((gm.root / "site" / address).read_text(encoding="utf-8")).find(".//main")
    return " ".join(" ".join(main.itertext()).split())


def tree(gm, race="r"):
    return lxml.html.fromstring((gm.root / f"site/races/{race}/index.html").read_text(encoding="utf-8"))


def table(gm, caption, race="r"):
    """The body of the race's table whose caption starts so, as text."""
    rows = tree(gm, race).xpath("//table[starts-with(caption, $caption)]/tbody/tr", caption=caption)
    return [[" ".join(" ".join(cell.itertext()).split()) for cell in row] for row in rows]


def spreadsheet(gm, race="r"):
    data = (gm.root / f"site/races/{race}/race.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.count(b"\n") == data.count(b"\r\n")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def download(gm, race="r"):
    return json.loads((gm.root / f"site/races/{race}/race.json").read_bytes())

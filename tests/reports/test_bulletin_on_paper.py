"""The bulletin as LibreOffice lays it out."""

import subprocess

import pytest

from tests.support.meetings import NAMES
from tests.support.programs import program

RACES = {"mile": "1500m", "half": "800m", "dash": "100m", "late": "1500m"}


@pytest.mark.posix
def test_each_turn_of_four_races_fits_two_pages_with_no_race_or_box_stranded(gm, tmp_path):
    gm("set email gm@club.example")
    names = [f"{first} {last}sworth-Smith" for first, last in zip(NAMES[:5], NAMES[5:], strict=False)]
    for race, game in RACES.items():
        gm.new(race, "--npc 3", game, names)
    for turn in range(1, 9):
        for race in RACES:
            if not gm.data(race)["finished"]:
                gm.play(race)
        gm("bulletin --issued --format docx --out", tmp_path / f"{turn}.docx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = [program("soffice"), profile, "--headless", "--convert-to", "pdf", *map(str, tmp_path.glob("*.docx"))]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    for turn in range(1, 9):
        read = [program("pdftotext"), "-layout", tmp_path / f"{turn}.pdf", "-"]
        pages = subprocess.run(read, check=True, capture_output=True, text=True).stdout.split("\f")[:-1]
        assert len(pages) <= 2, turn
        for page in pages:
            titles = sum(f"{race.capitalize()} ({game[:-1]} m)" in page for race, game in RACES.items())
            assert (
                titles
                == page.count(" and orders")
                == page.count("running to the right") + (turn == 1 and "Dash (100 m)" in page)
                > 0
            )

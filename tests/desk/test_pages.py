"""Each thing in the GM's guide, done at the desk."""

import io
import json
import shlex
import subprocess
import sys
from zipfile import ZipFile

import docx
import pytest

from generator.desk.launcher import launcher
from tests.support.desk import every_page, sit_down
from tests.support.gm import GM, SHEET, SHEET_ROWS


def next_step(tab):
    return tab.open("/").page.xpath("//section[contains(@class, 'next')]/a/@href")[0]


def test_the_next_step_leads_from_an_empty_folder_round_the_zines_round(tmp_path, clock):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/letter.txt").touch()
    tab = (
        sit_down(tmp_path / "home").press("Make a club").send(name="Fen Harriers", own_zone="Europe/London", zine="yes")
    )
    gm = GM(tmp_path / "home/fen-harriers", clock)
    assert gm("key show").strip() in tab.client.get("/key/code").text
    assert list(gm.root.glob("Open the desk.*"))
    assert next_step(tab) == "/key"
    assert tab.send().fault_beside("saved")
    assert next_step(tab.send(saved="yes")) == "/new"
    tab.open("/new/800m").send(title="R", players="Ann\nBen\nCy", **{"ruling-hands": "open"})
    assert gm.data()["rulings"]["hands"] == "open"
    for step in ("/bulletin", "/publish"):
        if next_step(tab) == step:
            tab.open(step).send()
    assert next_step(tab) == "/messages?kind=reminder"
    for name in ("Ann", "Ben", "Cy"):
        gm("order r", name, 7)
    assert next_step(tab) == "/close"
    results = tab.open("/close").send()
    assert next_step(tab) == "/bulletin"
    bulletin = results.send(**{"on-r": "A cagey start."})
    word = docx.Document(io.BytesIO(tab.client.get("/bulletin/docx").data))
    assert "A cagey start." in [paragraph.text for paragraph in word.paragraphs]
    publishing = bulletin.send()
    assert next_step(tab) == "/publish"
    publishing.send()
    assert b"A cagey start." in ZipFile(io.BytesIO(tab.client.get("/site.zip").data)).read("races/r/index.html")
    assert next_step(tab) == "/messages?kind=reminder"


def test_the_grid_says_who_is_in_missing_or_set_aside_and_a_file_can_be_put_away(gm):
    gm.new()
    gm.new("s", players=["Ann", "Di", "Ed"])
    gm("order r Ann 7")
    gm.post("bad.yaml", turn=1, runner="Ben", order="eleventy")
    tab = sit_down(gm.root)
    rows = [[" ".join(cell.text_content().split()) for cell in row] for row in tab.page.xpath("//tbody/tr")]
    assert rows[:2] == [["Ann", "In", "Missing"], ["Ben", "Set aside It is not a legal order.", ""]]
    assert "Set aside" not in tab.press("Show why").press("Put these files away")


def test_an_uncovered_hand_offers_only_legal_orders(gm):
    gm.new()
    gm.play(Ann="[Dip, Hold Line]")
    form = sit_down(gm.root).open("/races/r/order/1")
    refusal = form.send(order="Overtake 3").fault_beside("words")
    assert ("Overtake 3" in refusal, "Dip" in refusal) == (True, False)
    assert set(form.press("Show what").page.xpath("//input[@name='order']/@value")) == {"Dip", "Hold Line", "Pass"}


def test_time_press_and_people(gm):
    gm.new()
    gm.play()
    race = sit_down(gm.root).open("/races/r")
    race = race.press("Move the deadline").send(deadline="5 January 2027 18:00")
    assert gm.data()["deadline"] == "2027-01-05T18:00:00Z"
    race = race.press("Bring in a standby").send(runner="Ben", standby="Di").press("Go ahead")
    assert (gm.data()["runners"][1], gm.data()["deadline"]) == ("Di", "2027-01-07T18:00:00Z")
    race = race.press("Pause").send()
    assert gm.data()["deadline"] is None
    race = race.press("Resume").send(deadline="9 January 2027")
    race = race.press("Press").send(text="Who, me?", **{"from": "unsigned"})
    race = race.press("Hold the site").send()
    gm.play()
    assert gm.data()["history"][1]["pieces"] == [{"from": None, "text": "Who, me?"}]
    assert "Who, me?" not in race.client.get("/preview/races/r/index.html").text
    race = race.press("Show every turn").send()
    assert "Who, me?" in race.client.get("/preview/races/r/index.html").text
    race = race.press("Press").press("remove some").send(piece="piece::1").press("Go ahead")
    assert gm.data()["history"][1]["pieces"] == []
    race.press("Title and timing").send(title="The Mile").press("Abandon").send(reason="Snow").press("Go ahead")
    assert (gm.data()["title"], gm.data()["abandoned"]) == ("The Mile", True)


def test_rulings_rows_and_tactics(gm):
    gm.new()
    gm.play()
    gm.new("dash", "--npc 2", game="100m")
    tab = sit_down(gm.root)
    tab.open("/races/r/rulings").send(**{"ruling-boxed": "rail"}).press("Go ahead")
    tab.open("/races/r/rows").send(rows="Cy / Ann, Ben", reason="As printed").press("Go ahead")
    assert (gm.data()["rulings"]["boxed"], gm.rows()) == ("rail", [["Cy"], ["Ann", "Ben"]])
    tab.open("/races/dash/tactics").send(tactic="Late Kick", by="Ann", **{"at-80": "-0.09"}).press("Go ahead")
    tab.open("/races/dash/tactics").press("Ratify Late Kick").send(by="Jo")
    assert "Late Kick" in gm("order dash Ann Late Kick --turn tactic")


def test_a_race_is_imported_from_pasted_text_with_its_published_rows(gm):
    rows = [["John"], ["Crammy"], *SHEET_ROWS[2:]]
    script = json.dumps(SHEET | {"rulings": {"selection": "first-n"}, "published": {"2": rows}})
    form = sit_down(gm.root).open("/import").send(title="R", script=script)
    form.press("Let my rows stand").press("Go ahead")
    assert gm.rows() == rows


def test_members_their_links_and_the_key(sealed_gm):
    gm = sealed_gm
    gm.new()
    tab, old, code = sit_down(gm.root), gm.link("Ann"), gm("key show").strip()
    tab.open("/members").send(list="Di <di@example.org>").press("Go ahead").press("Ann").send(
        name="Ann Lee", emails="a@x.org"
    )
    assert {"Di: di@example.org", "Ann Lee: a@x.org"} <= set(gm("member").splitlines())
    link = tab.open("/members/ann/revoke").send().press("Go ahead").press("Show the link")
    assert old != gm.link("Ann") == link.page.findtext(".//pre")
    assert link.page.xpath("//img[starts-with(@src, 'data:image/svg')]")
    (gm.root / ".finishpost-key").unlink()
    assert tab.open("/").press("Give the recovery code").send(code="ABCD").fault_beside("code")
    tab.open("/key").send(code=code.lower())
    assert gm("key show").strip() == code
    (gm.root / ".finishpost-key").unlink()
    tab.open("/key").press("lost the code").send().press("Abandon them").press("Go ahead")
    assert gm.data()["abandoned"]


def test_a_damaged_race_is_named_and_every_other_page_still_opens(gm):
    gm.new()
    gm.new("s")
    gm.play()
    (gm.root / "games/r/turns/01.json").unlink()
    tab = sit_down(gm.root)
    assert "games/r/turns/01.json" in tab
    assert len(list(every_page(tab))) > 30
    tab.press("Reopen a turn").send(reason="Lost").press("Go ahead")
    assert "verified" in tab.open("/verify").send()


@pytest.mark.posix
@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_the_launcher_starts_the_desk_on_its_club_whatever_the_folder_is_called(tmp_path, platform):
    root, python = tmp_path / 'Jo\'s "club" $HOME 100%', tmp_path / "my python"
    root.mkdir()
    python.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -c "import sys; print(sys.argv[1:])" "$@"')
    python.chmod(0o755)
    name, text = launcher(platform, str(python), root)
    (root / name).write_text(text)
    entry = text.partition("Exec=")[2].replace("\\\\", "\\").replace("%%", "%")
    command = ["sh", root / name] if platform == "darwin" else ["sh", "-c", entry]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert said.strip() == str(
        ["-P", "-m", "generator.cli", "desk", "--club", str(root), *(["%k"] if platform == "linux" else [])]
    )

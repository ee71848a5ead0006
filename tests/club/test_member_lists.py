"""Names and addresses as people keep them."""

import io
import json

import pytest

from generator.club.memberlist import read_member_list
from generator.refusal import Refusal
from tests.support.desk import sit_down
from tests.support.gm import FIVE

MEANT = [("Nora Quill", ("nora@post.example",)), ("Zoë O'Neil", ("zoe@post.example",))]
TSV = "Name\tE-mail\nNora Quill\tnora@post.example\nIvo Brandt\tivo@post.example\nTess Okafor\ttess@post.example\n"


def read(text):
    found = read_member_list(text, "list")
    return [(one.name, one.addresses) for one in found.people], [one.line for one in found.unread]


@pytest.mark.parametrize(
    "text",
    [
        "Name\tE-mail\nNora Quill\tnora@post.example\nZoë O'Neil\tzoe@post.example",
        "Nora Quill,nora@post.example\r\n\r\nZoë O'Neil, Zoe@Post.Example\r\n,\r\n",
        "sep=;\nEmail address;Surname;First_name\nnora@post.example;Quill;Nora\nzoe@post.example;O'Neil;Zoë",
        "Members,\n,\nName,Email\nNora Quill,nora@post.example\nZoë O'Neil,zoe@post.example\nTotal,2",
        "Name,Accepts Email Marketing,Email\nNora Quill,yes,nora@post.example\nZoë O'Neil,no,zoe@post.example",
        "Name,Referrer,Email\nNora Quill,ivo@post.example,nora@post.example\nZoë O'Neil,,zoe@post.example",
        "Name,What is your e-mail address?\nNora Quill,nora@post.example\nZoë O'Neil,zoe@post.example",
        "First Name,Last Name,Display Name,Primary Email,Secondary Email\nN,Q,Nora Quill,nora@post.example,\n"
        "Zoë,O'Neil,,zoe@post.example,",
        'Name,Town,Notes,E-mail\nNora Quill,Leeds,"c/o a@b.example,\nor not",nora@post.example\n'
        "Zoë O'Neil,,,mailto:zoe@post.example",
        'Nora Quill <nora@post.example>\n"Zoë O\'Neil" <zoe@post.example>',
        "To: Nora Quill <nora@post.example>; Zoë O'Neil <zoe@post.example>;",
        "Nickname,E-mail address\nNora Quill,nora@post.example\nZoë O'Neil,zoe@post.example",
        "1. Nora Quill (nora@post.example)\n2. Zoë O'Neil - zoe@post.example",
        "| Name | Email |\n|---|---|\n| Nora Quill | nora@post.example |\n| Zoë O'Neil | zoe@post.example |",
        "Nora Quill,nora@post.example\nZoë O'Neil,zoe@post.example\nnora quill,NORA@post.example",
    ],
)
def test_each_way_of_keeping_a_list_gives_the_same_people(text):
    assert read(text) == (MEANT, [])


@pytest.mark.parametrize(
    "text", ["Ann, Bob, Cat", "Ann\nBob\n\nCat\n", "Players\nAnn\nBob\nCat", "- Ann\n- Bob\n- Cat"]
)
def test_names_need_no_address(text):
    assert read(text) == ([("Ann", ()), ("Bob", ()), ("Cat", ())], [])


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Write to gm@post.example\nName,Email\nNora Quill,nora@post.example\nZoë O'Neil,zoe@post.example", [1]),
        ("Marsh Harriers\n\nNora Quill,nora@post.example\nZoë O'Neil,zoe@post.example", [1]),
        ("# Exported: today\nNora Quill,nora@post.example\nZoë O'Neil,zoe@post.example", [1]),
        ("Nora Quill <nora@post.example>\nIvo 07700 900123 <ivo@post.example>\nZoë O'Neil <zoe@post.example>", [2]),
        ('```csv\nNora Quill,nora@post.example\n"Ivo\nLeeds",\nZoë O\'Neil,zoe@post.example\n```', [3]),
        ("Nom;Courriel\nNora Quill;nora@post.example\nZoë O'Neil;zoe@post.example", [1]),
        ("Nora Quill,nora@post.example\nIvo,ivo at post\n,tess@post.example\nZoë O'Neil,zoe@post.example", [2, 3]),
        ("Nora Quill <nora@post.example>\nIvo (ask bo@post.example)\nZoë O'Neil <zoe@post.example>", [2]),
        ("Nora Quill <nora@post.example>\nIvo c/o b@x.example <i@x.example>\nZoë O'Neil <zoe@post.example>", [2]),
        ("Nora Quill <nora@post.example>\nIvo <ivo@post>\nZoë O'Neil <zoe@post.example>", [2]),
    ],
)
def test_a_row_that_cannot_be_read_is_named_and_stops_no_other(text, lines):
    assert read(text) == (MEANT, lines)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Ann, Bob, Cat\nDi\nEd", 1),
        ("Quill, Nora\nBrandt, Ivo", 1),
        ("Nora Quill,Leeds,nora@post.example\nIvo Brandt,York,ivo@post.example", 1),
        ("Quill,Nora,nora@post.example\nBrandt,Ivo,ivo@post.example", 1),
        ("Name,Player,Email\nNora Quill,Speedy,nora@post.example", 1),
        ("Ann,ann@post.example\nann,other@post.example", 2),
        ('Ann,ann@post.example\n"Bob,bob@post.example\nCat,cat@post.example', 2),
        ("Ann\n" * 502, None),
        ("Ann,paid,ann@post.example", 1),
        ("Ann,Leeds,ann@post.example\nBob,York,bob@post.example", 1),
        ("Name,Referrer's email,Email\nAnn,bob@post.example,ann@post.example", 1),
        ("Name,Email,Parent email\nAnn,,bob@post.example", 1),
        ("Name,Work e-mail,Home e-mail\nAnn,a@work.example,ann@post.example", 1),
        ("Email,Town\nann@post.example,Leeds", 1),
        ("Name,Introduced by\nAnn,bob@post.example", 1),
        ("Nickname,Referrer's email\nAnn,bob@post.example", 1),
        ("Ann,,ann@post.example\nCat,bob@post.example,cat@post.example", 1),
        ("BEGIN:VCARD\nVERSION:4.0\nFN:Nora Quill\nEMAIL:nora@post.example\nEND:VCARD\n", None),
    ],
)
def test_a_list_that_could_mean_two_things_is_refused_whole(text, line):
    with pytest.raises(Refusal) as raised:
        read(text)
    assert (raised.value.file, raised.value.line) == ("list", line)


def test_with_no_headings_a_surname_is_known_by_the_addresses():
    rows = "Nora,Quill,nora.quill@post.example\nZoë,O'Neil,zoneil@post.example"
    assert read(f"# Exported: today\nValues,,\n{rows}") == (read(rows)[0], [1, 2])
    people, unread = read("1,Nora,Quill,nora.quill@post.example,555 0101\n2,Zoë,O'Neil,zoneil@post.example,")
    assert ([name for name, _ in people], unread) == (["Nora Quill", "Zoë O'Neil"], [])


def test_a_second_address_is_never_the_one_that_we_write_to_wherever_its_column_is():
    text = "Name,E-mail 2 - Value,E-mail 1 - Value\nAnn,old@post.example,ann@post.example"
    assert read(text) == ([("Ann", ("ann@post.example", "old@post.example"))], [])


def test_a_title_above_the_headings_is_no_failure(gm, tmp_path):
    (file := tmp_path / "members.tsv").write_text(f"Fen Harriers, 2027\n\n{TSV}")
    gm("enrol", file)
    assert len(gm("member").splitlines()) == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_enrolling_twice_changes_nothing_and_a_new_address_comes_first(gm, tmp_path, encoding):
    gm("member 'Nora Quill' --email old@post.example")
    (file := tmp_path / "members.tsv").write_text(TSV + "Zoë\t\n", encoding=encoding)
    before = gm.written()
    gm("enrol --dry-run", file)
    assert gm.written() == before
    gm("enrol", file)
    once = gm.written()
    gm("enrol", file)
    assert gm.written() == once
    assert gm("member").splitlines() == [
        "Nora Quill: nora@post.example, old@post.example",
        "Ivo Brandt: ivo@post.example",
        "Tess Okafor: tess@post.example",
        "Zoë: no address",
    ]


def test_the_desk_shows_what_it_read_from_a_dropped_file_before_it_enrols_anyone(gm):
    gm("member 'Nora Quill' --email nora@post.example")
    file = (io.BytesIO((TSV + "Wilf\twilf at post\n").encode("utf-16")), "members.txt")
    tab = sit_down(gm.root).open("/members").send(file=file)
    assert all(words in tab for words in ("Nora Quill (known)", "Ivo Brandt (new)", "line 5"))
    assert len(gm("member").splitlines()) == 1
    tab.press("Go ahead")
    assert len(gm("member").splitlines()) == 3


def test_a_table_pasted_as_a_races_players_is_split_into_names_and_addresses(gm):
    sit_down(gm.root).open("/new/1500m").send(title="Mile", players=TSV)
    assert {"Nora Quill", "Ivo Brandt", "Tess Okafor"} < set(gm.data("mile")["runners"])
    assert "Nora Quill: nora@post.example" in gm("member")
    gm("build")
    assert b"post.example" not in b"".join(gm.files("site", "games").values())


@pytest.mark.parametrize("name", ["Nora nora@post.example", "Nora <nora＠post.example>"])
def test_no_name_that_is_given_anywhere_can_hold_an_address(gm, name):
    gm.new(game="100m", players=FIVE)
    gm("meeting new m --event 100m")
    gm("propose r Kick --by Ann --change 40=0.02")
    before = gm.files("games")
    for line in (
        "member",
        "rename Ann",
        "new other --game 800m --npc 5 --player Ann --player Ben --player",
        "handover r Ann --to",
        "meeting enter m",
        "waiting standby",
        "propose r Dash --change 40=0.02 --by",
        "propose r --change 40=0.02 --by Ann",
        "ratify r Kick --by",
    ):
        gm.refused(line, name)
    tactic = {"name": "Kick", "proposed_by": name, "changes": {40: 0.02}}
    for race in ({"runners": [name]}, {"runners": ["Ann", name], "npcs": [name]}, {"tactics": [tactic]}):
        gm.refused("import other", gm.script({"game": "100m", "runners": list(FIVE), **race}))
    assert gm.files("games") == before
    gm.edit("games/r/race.yaml", "proposed_by: Ann", f"proposed_by: Ann\n    ratified_by: {json.dumps(name)}")
    gm.refused("resolve")
    assert gm.files("games/r/notices") == {key: data for key, data in before.items() if "/notices/" in key}

"""Each release's commands, exit codes, JSON, CSV and addresses. Later ones may add to them, and take nothing away."""

import csv
import json
import re
from collections import defaultdict

import click
import pytest

from generator.cli.main import finishpost
from tests.support.gm import FIVE, GM
from tests.support.stored import BY_NAME, at_home, github_club, on_disk, play_to_the_finish, sealed_club, stored

pytestmark = pytest.mark.parametrize("release", [1, 2, 3])
DISQUALIFICATION = {"game": "100m", "runners": FIVE, "turns": [dict.fromkeys(FIVE, 4) | {"Ann": 10}] * 2}
TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}


def commands(command=finishpost, name="finishpost", parent=None):
    context = click.Context(command, parent, **command.context_settings)
    parameters = command.get_params(context)
    options = [one for one in parameters if isinstance(one, click.Option)]
    found = {
        name: {
            "arguments": [described(one) for one in parameters if one not in options],
            "options": {flag: described(one, flag) for one in options for flag in (*one.opts, *one.secondary_opts)},
        }
    }
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        found |= commands(command.get_command(context, child), f"{name} {child}", context)
    return found


def described(parameter, flag=None):
    """Only what is set. An argument has a place and no name, since its name is never typed."""
    info = parameter.to_info_dict()
    variables = info["envvar"] or []
    facts = {
        "required": info["required"],
        "multiple": info["multiple"] or info["nargs"] == -1,
        "switch": info.get("is_flag") and ("off" if flag in info["secondary_opts"] else "on"),
        "choices": list(info["type"].get("choices", [])),
        "default": info["default"],
        "env": [variables] if isinstance(variables, str) else list(variables),
    }
    return {key: value for key, value in facts.items() if value is not False and value not in (None, [], ())}


def breaks(was, now):
    if now is None:
        return ["gone"]
    kept = {
        "required": was.get("required") or not now.get("required"),
        "multiple": now.get("multiple") or not was.get("multiple"),
        "switch": was.get("switch") == now.get("switch"),
        "choices": "choices" not in now or ("choices" in was and set(was["choices"]) <= set(now["choices"])),
        "default": was.get("required") or was.get("default", "") == now.get("default", ""),
        "env": set(was.get("env", [])) <= set(now.get("env", [])),
    }
    return [fact for fact, holds in kept.items() if not holds]


def parameters(command):
    return dict(enumerate(command["arguments"], 1)) | command["options"]


def test_every_command_takes_what_it_took_and_needs_no_more(release):
    then, today = stored(release, "surface.json")["commands"], commands()
    assert then.keys() - today.keys() == set()
    faults = []
    for name, command in then.items():
        was, now = parameters(command), parameters(today[name])
        faults += [(name, key, fault) for key in was for fault in breaks(was[key], now.get(key))]
        faults += [(name, key, "new and required") for key in now.keys() - was.keys() if now[key].get("required")]
    assert faults == []


def exit_codes(release, gm, table):
    """The lines are run in order on one club. LINK is Ann's personal link, to the site on disk."""
    link = on_disk(stored(release, "sealed/known.json")["links"]["Ann"], gm.root)
    lines = [row.partition(" ")[2] for row in table]
    return [f"{gm.attempt(line.replace('LINK', link)).exit_code} {line}" for line in lines]


def test_exit_codes(release, tmp_path, clock, monkeypatch):
    gm, table = sealed_club(release, tmp_path, clock), stored(release, "surface.json")["exit codes"]["sealed"]
    monkeypatch.chdir(gm.root)
    # Two files were wrong usage. They are now read, and these two do not exist.
    assert exit_codes(release, gm, table) == [row.replace("2 receive a b", "1 receive a b") for row in table]


@pytest.mark.posix
def test_exit_codes_on_github(release, tmp_path, clock, monkeypatch):
    github_club(release, tmp_path, monkeypatch)
    gm = at_home(release, GM(tmp_path / "club", clock))
    table = stored(release, "surface.json")["exit codes"]["github"]
    monkeypatch.chdir(tmp_path)
    gm("github pin")
    # A pin can no longer be moved back to an earlier release, which could not read the club.
    assert exit_codes(release, gm, table) == [
        row.replace("0 github pin --commit", "1 github pin --commit") for row in table
    ]


def typed_paths(value, path="$"):
    yield path, TYPES.get(type(value), "null")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from typed_paths(inner, f"{path}.{'*' if path.rpartition('.')[2] in BY_NAME else key}")
    elif isinstance(value, list):
        for inner in value:
            yield from typed_paths(inner, f"{path}[]")


def shape(texts):
    types = defaultdict(set)
    for text in texts:
        for path, kind in typed_paths(json.loads(text)):
            types[path].add(kind)
    return {path: " or ".join(sorted(kinds)) for path, kinds in sorted(types.items())}


def headings(path):
    return next(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def addresses(site):
    for path in sorted(site.rglob("*")):
        address = path.relative_to(site).as_posix()
        if path.is_file() and not address.startswith((".", "assets/")):
            yield address
            if path.suffix == ".html":
                turns = re.findall(r'\bid="(turn-\d+)"', path.read_text(encoding="utf-8"))
                yield from (f"{address}#{turn}" for turn in sorted(turns))


def entry_ids(site):
    """By these a feed reader or a calendar knows what it has already."""
    text = (site / "feed.xml").read_text(encoding="utf-8") + (site / "deadlines.ics").read_text(encoding="utf-8")
    return sorted(re.findall(r"(?:<id>|UID:)([^<\s]+)", text))


def outputs(release, gm):
    """What the sealed club gives out in mid-race, and at the finish."""
    site, known = gm.root / "site", stored(release, "sealed/known.json")
    texts, found = defaultdict(list), {"csv": {}, "addresses": {}}
    for stage, when in (("mid-race", "before"), ("finished", "after")):
        races = known[when]
        if stage == "finished":
            play_to_the_finish(release, gm)
        gm("build")
        found.setdefault("ids", entry_ids(site))
        texts["tray --json"].append(gm("tray --json"))
        found["addresses"][stage] = list(addresses(site))
        texts["order/desk.json"].append((site / "order/desk.json").read_bytes())
        for race in races:
            texts["report --format json"].append(gm(f"report {race} --format json"))
            texts["race.json"].append((site / f"races/{race}/race.json").read_bytes())
            found["csv"][f"races/{race}/race.csv, {stage}"] = headings(site / f"races/{race}/race.csv")
        for meeting in known.get(f"meetings {when}", ()):
            texts["meeting report --format json"].append(gm(f"meeting report {meeting} --format json"))
            texts["meeting.json"].append((site / f"meetings/{meeting}/meeting.json").read_bytes())
            found["csv"][f"meetings/{meeting}/meeting.csv, {stage}"] = headings(
                site / f"meetings/{meeting}/meeting.csv"
            )
    texts["sandbox --json"] = [gm("sandbox --json", path) for path in site.glob("races/*/sandbox.yaml")]
    texts["sandbox --json"].append(gm("sandbox --json", gm.script(DISQUALIFICATION)))
    gm("simulate 100m --races 10 --processes 1 --csv", gm.root / "lab.csv")
    found["csv"]["simulate --csv"] = headings(gm.root / "lab.csv")
    return found | {"json": {name: shape(documents) for name, documents in texts.items()}}


def test_json_keys_csv_headings_and_site_addresses(release, tmp_path, clock):
    then, today = stored(release, "surface.json"), outputs(release, sealed_club(release, tmp_path, clock))
    for name, types in then["json"].items():
        for path, kinds in types.items():
            assert set(today["json"][name][path].split(" or ")) <= set(kinds.split(" or ")), (name, path)
    for name, columns in then["csv"].items():
        assert [column for column in today["csv"][name] if column in columns] == columns, name
    for stage, listed in then["addresses"].items():
        assert set(listed) - set(today["addresses"][stage]) == set(), stage
    assert set(then.get("ids", ())) <= set(today["ids"])

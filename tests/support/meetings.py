"""Running a meeting from the terminal."""

import json

NAMES = "Ann Ben Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Nia Oz Pam Quin Rex Sue Tom Una Val Wes Xia Yan Zed".split()  # noqa: SIM905
NAMES += ["Abdul", "Brigid", "Carlos", "Dmitri", "Eszter", "Fatima", "Giorgio"]


def open_meeting(gm, entrants=14, events=("100m",), name="m", start=True):
    gm(f"meeting new {name}", *(f"--event={event}" for event in events))
    gm(f"meeting enter {name}", *NAMES[:entrants], *(f"--enrol={one}" for one in NAMES[:entrants]))
    if start:
        gm(f"meeting start {name}")


def meeting_data(gm, name="m"):
    return json.loads(gm(f"meeting report {name} --format json"))


def players(gm, race):
    data = gm.data(race)
    return sorted(set(data["runners"]) - set(data["npcs"]))


def in_order(*finishers):
    """P.U. numbers that bring runners home in this order. Those in one tuple dead-heat."""
    groups = [one if isinstance(one, tuple) else (one,) for one in finishers]
    return {name: pu for pu, group in zip((*range(26, 25 + len(groups)), 25), groups, strict=True) for name in group}


def sprint(gm, race, pus=None, *, finish=True):
    """Run a 100 m from wherever it stands, by default in alphabetical order. NPCs do as they like."""
    for name, pu in (pus or in_order(*players(gm, race))).items():
        gm.post(f"{name}.yaml", folder=race, turn="pu", runner=name, order=pu)
    while "pu" not in [turn["name"] for turn in gm.data(race)["history"]]:
        gm.play(race)
    return gm.play(race) if finish else None


def run_heats(gm, game="100m"):
    heats = meeting_data(gm)["events"][game]["heats"]
    for heat in heats:
        sprint(gm, heat)
    return [players(gm, heat) for heat in heats]

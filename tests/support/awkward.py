"""A club with everything that could break a page."""

from tests.support.gm import GM, SHEET

LONG = "Wolfeschlegelsteinhausenberger"
HOSTILE = ["<script>alert(1)</script>", "{{ 7*7 }}", "=1+1", '"><img src=x onerror=alert(1)>']
EIGHT = [LONG, "李娜", "Anastasia Montgomery-Whitfield", "Zoë", *HOSTILE]
PRESS = "</script><script>alert(1)</script> {{ 7*7 }} [x](javascript:alert(1)) " + "W" * 120


def awkward_club(root):
    gm = GM(root).init("--time-zone Europe/London --name 'Harriers <i> & {{ 7*7 }}'")
    gm("set address https://club.example/harriers/")
    gm("set email gm@club.example")
    dates = ["1 March 2023"] * 8
    level = {"game": "800m", "title": HOSTILE[0] + LONG, "runners": EIGHT, "dates": dates}
    turns = [dict.fromkeys(EIGHT, 10), {EIGHT[3]: "Dip"}, *[{}] * 6]
    gm("import level", gm.script(level | {"turns": turns, "press": {2: dict.fromkeys(EIGHT[:2], PRESS)}}))
    kick = {"name": "@SUM(1);=2", "proposed_by": "Zoë", "ratified_by": HOSTILE[0], "changes": {80: -0.02}}
    starts = [{LONG: 9}, {LONG: 9}, {}]
    pus = dict(zip(EIGHT[1:], (26, 26, 28, 30, 31, 35, 25), strict=True))
    tactics = dict(
        zip(
            EIGHT[1:],
            ("Burst at 70", "Burst at 70", "Respond", "Reserve until 90", kick["name"], "Burst at 40"),
            strict=False,
        )
    )
    dash = {"game": "100m", "title": "=1+1", "runners": EIGHT, "tactics": [kick], "turns": [*starts, pus, tactics]}
    gm("import dash", gm.script(dash | {"dates": ["1 June 2024"] * 5}))
    usual = {"game": "100m", "runners": EIGHT[:5], "npcs": [EIGHT[4]], "turns": [{}, {"Zoë": 27, LONG: 26}, {}]}
    gm("import usual", gm.script(usual | {"dates": ["2 June 2024"] * 3}))
    gm("import half --deadline '9 January 2037 18:00' --title", LONG * 3, gm.script(dash | {"turns": [*starts, pus]}))
    gm("import sheet --deadline '2 January 2037 18:00'", gm.script(SHEET))
    gm("order sheet Seb Overtake 3")
    gm("comment sheet", PRESS)
    gm("reopen sheet 2 --reason", HOSTILE[0])
    gm("resolve sheet --close 2")
    gm("deadline sheet 2 January 2037 18:00")
    gm.new("unstarted", "--npc 5", players=EIGHT[:3])
    gm.new("blocks", game="100m", players=EIGHT[:5])
    gm.new("folded", players=EIGHT[:3])
    gm.play("folded")
    gm("abandon folded --reason", HOSTILE[3])
    gm("build")
    return gm

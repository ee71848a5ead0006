"""Whole races, from the order page to the published site, through the workflows' own steps."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.github.hub import SOURCE_URL
from tests.support.browser import choose, served
from tests.support.gm import FIVE, GM

pytestmark = pytest.mark.posix
HANDS = {
    "Ann": ["Overtake 1", "Hold Line", "Dip"],
    "Ben": ["Overtake 3", "Overtake 2", "Save Energy", "Refresh", "Increase Pace"],
    "Cy": ["Overtake 2", "Overtake 1", "Move Alongside", "Joker"],
}
MILE = [
    HANDS,
    {"Ann": "Hold Line", "Ben": "Overtake 3", "Cy": "Move Alongside"},
    {"Ann": "Pass", "Ben": "Refresh Overtake 3", "Cy": "Overtake 1"},
    {"Ann": "Pass", "Ben": "Overtake 3", "Cy": "Pass"},
    {"Ann": "Overtake 1", "Ben": "Pass", "Cy": "Overtake 2"},
    {"Ann": "Pass", "Ben": "Save Energy", "Cy": "Pass"},
    {"Ann": "Pass", "Ben": "Overtake 2", "Cy": "Pass"},
    {"Ann": "Dip", "Ben": "Pass", "Cy": "Joker as Overtake 1"},
]
DASH = [
    dict(zip(FIVE, ["9", "4", "5", "6", "7"], strict=True)),
    dict(zip(FIVE, ["10", "9", "10", "8", "10"], strict=True)),
    dict(zip(FIVE, ["25", "27", "29", "29", "35"], strict=True)),
    dict(zip(FIVE, ["Burst at 50", "Respond", "Relax", "Reserve until 70", "Burst at 80"], strict=True)),
]


def published(hub, race):
    return json.loads((hub.folder / f"pages/club/races/{race}/race.json").read_bytes())


def propose_from(section, hub):
    link = urlsplit(section.get_by_role("link", name="Open a pull request").get_attribute("href"))
    assert (link.netloc, link.path) == ("github.com", "/gm/club/new/orders")
    query = parse_qs(link.query)
    return hub.propose({query["filename"][0]: query["value"][0]}), query["value"][0]


def in_the_clear(hub):
    """All that is public, less the seals, the site's rules and the list of every order that anyone could give."""
    pages = [
        path
        for path in (hub.folder / "pages/club").rglob("*.*")
        if not {"rules", "order", "play", "assets"} & set(path.parts)
    ]
    text = hub.everything() + "".join(path.read_text(encoding="utf-8") for path in pages)
    return re.sub(r"[A-Za-z0-9_-]{70,}", "", text)


@pytest.mark.browser
def test_a_sealed_1500_m_and_a_100_m_with_a_recall(hub, open_page, tmp_path):
    gm = GM(tmp_path / "club").init("--sealed")
    gm(f"github setup gm/club --public --url {SOURCE_URL}")
    assert "is set up as it should be" in gm("github check")
    gm.new("mile")
    gm.new("dash", game="100m", players=FIVE)
    assert hub.run("publish.yml")
    links = {member: gm.link(member) for member in FIVE}
    keys = [gm("key show").strip(), *(link[-64:] for link in links.values())]

    with served(hub.folder / "pages") as address:
        page = open_page("about:blank")
        for turn, mile in enumerate(MILE, 1):
            orders = {"mile": mile, "dash": DASH[turn - 1] if turn <= len(DASH) else {}}
            numbers, lengths = [], set()
            for member in FIVE if orders["dash"] else mile:
                page.goto("about:blank")
                page.goto(links[member].replace("https://gm.github.io/", address))
                for race in (race for race in orders if member in orders[race]):
                    send = choose(page, race, orders[race][member], f"Press for turn {turn}.")
                number, file = propose_from(send, hub)
                numbers.append(number)
                lengths.update(map(len, re.findall('sealed: "(.*)"', file)))
            assert len(lengths) == 1
            if turn == 2:
                page.goto(links["Ann"].replace("https://gm.github.io/", address))
                expect(page.locator("[data-race=mile]")).to_contain_text("Your hand: Overtake 1, Hold Line, Dip")
                assert hub.run("referee.yml")
                assert [hub.marks(number) for number in numbers] == [["success"]] * len(numbers)
            for number in numbers:
                hub.merge(number)

            notes = json.loads(hub.git("show", "main:games/mile/status.json"))["notes"]
            assert len(set(map(len, notes.values()))) == 1
            unplayed = ["Dip", "Joker", "Increase Pace", '"dip"', '"joker"', "increase-pace"]
            waiting = [
                f"Press for turn {turn}.",
                *["Reserve until", "Burst at"] * (turn <= 4),
                *["Save Energy"] * (turn <= 6),
            ]
            public = re.sub(r"Increase Pace takes 1", "", in_the_clear(hub))
            assert [secret for secret in [*keys, *unplayed, *waiting] if secret in public] == []
            hub.run_queue()
            assert len(published(hub, "mile")["history"]) == turn

        page.goto(f"{address}club/races/dash/index.html")
        expect(page.locator(".standfirst")).to_have_text("Ben wins in 9.709 s, from third at 70 m.")
        expect(page.locator("#turn-1")).to_contain_text("Ann false-starts")
        page.goto("about:blank")  # Or the server could stop while the page is still fetching its icon.

    assert published(hub, "dash")["places"] == {"Ben": 1, "Ed": 2, "Cy": 3, "Di": 3, "Ann": 5}
    by_sandbox = json.loads(gm("sandbox --json", gm.script({"game": "1500m", "runners": FIVE[:3], "turns": MILE})))
    for key in ("turns", "places"):
        assert published(hub, "mile")[key] == by_sandbox[key]
    assert "Joker" in in_the_clear(hub)
    assert not any(key in in_the_clear(hub) for key in keys)
    assert hub.announced() == [1, 2, 3, 4, *range(1, 9)]
    assert "Press for" not in json.dumps(hub.state["issues"])
    assert GM(hub.checkout())("verify").count(": verified.") == 2


def test_a_plain_800_m_in_a_private_repository_from_hand_typed_files(hub, tmp_path):
    gm = GM(tmp_path / "club").init()
    gm.new(game="800m", options="--ruling hands=open")
    gm.post("ann early.yaml", "Turn: 1\r\nName: ann\r\nOrders: three cards\r\n")
    gm(f"github setup gm/club --private --url {SOURCE_URL}")
    typed = [
        {"Ben": "O2; dip", "Cy": "none"},
        {"Ann": "overtake three", "Ben": "Dip."},
        {"Ann": "OT2", "Ben": "overtake-2"},
    ]
    for turn, orders in enumerate([*typed, {"Ann": "Play Overtake 1"}], 1):
        for runner, order in orders.items():
            hub.merge(hub.propose({f"r/{runner} {turn}.yaml": f"turn:{turn}\nplayer: {runner}\norder:\t{order}"}))
        hub.run_queue()
    assert published(hub, "r")["places"] == {"Ann": 1, "Ben": 2, "Cy": 3}
    assert '"repository":"gm/club"' in (hub.folder / "pages/club/order/desk.json").read_text(encoding="utf-8")
    assert "r: finished." in gm("status r")
    assert "verified. 8 turns" in gm("verify")


@pytest.mark.browser
def test_a_sealed_race_by_issues_alone_with_nobody_at_a_keyboard(hub, open_page, tmp_path):
    gm = GM(tmp_path / "club").init("--sealed")
    gm("set accept_orders yes")
    gm.new("dash", game="100m", players=FIVE)
    gm(f"github setup gm/club --public --url {SOURCE_URL}")
    links = {member: gm.link(member) for member in FIVE}
    hub.run_queue()
    with served(hub.folder / "pages") as address:
        page = open_page("about:blank")
        for turn, orders in enumerate(DASH, 1):
            for member, order in orders.items():
                page.goto("about:blank")
                page.goto(links[member].replace("https://gm.github.io/", address))
                link = urlsplit(
                    choose(page, "dash", order).get_by_role("link", name="Send on GitHub").get_attribute("href")
                )
                assert (link.netloc, link.path) == ("github.com", "/gm/club/issues/new")
                hub.open_issue(parse_qs(link.query)["body"][0], parse_qs(link.query)["title"][0], member.lower())
            assert "Reserve until" not in in_the_clear(hub)
            hub.run_queue()
            assert (len(published(hub, "dash")["history"]), hub.announced()[-1]) == (turn, turn)
        page.goto("about:blank")
    assert published(hub, "dash")["places"] == {"Ben": 1, "Ed": 2, "Cy": 3, "Di": 3, "Ann": 5}
    assert [issue["title"] for issue in hub.state["issues"] if issue.get("state") != "closed"] == ["The GM's issue"]
    assert list(hub.state["switched_off"]) == ["schedule.yml"]

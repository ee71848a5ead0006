"""A whole season from a push of this repository, with only GitHub's pages and a browser on the site."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.github.phone import Phone, push_this_repository
from tests.github.test_rehearsal import MILE, in_the_clear, propose_from, published
from tests.site.test_key_page import give, links, made
from tests.support.browser import choose, served
from tests.support.gm import FIVE, GM

pytestmark = [pytest.mark.posix, pytest.mark.browser]
SITE = "https://gm.github.io/"


class Season:
    def __init__(self, hub, page, address):
        self.hub, self.phone, self.page, self.address = hub, Phone(hub), page, address

    def visit(self, link):
        self.page.goto("about:blank")
        self.page.goto(link.replace(SITE, self.address))

    def key_page(self):
        self.visit(re.search(r"\[the key page\]\((.*?)\)", self.phone.body)[1])

    def set_up(self):
        phone, page = self.phone, self.page
        phone.wait()
        phone.switch_pages_on()
        phone.tick("Check again")
        self.key_page()
        self.key = made(page)
        page.locator("#saved").check()
        phone.guard(self.key)
        page.locator("#club-name").fill("Fen’s Harriers: “the club”")
        phone.done(phone.open(page.locator("a#start").get_attribute("href")))

    def fetch_links(self):
        self.key_page()
        give(self.page, self.key)
        self.links = links(self.page)

    def order(self, member, **orders):
        """From the player's own link, by whichever button it offers. Returns the number of any pull request."""
        self.visit(self.links[member])
        for race, order in orders.items():
            send = choose(self.page, race.replace("_", "-"), order)
        if send.get_by_role("link", name="Open a pull request").count():
            return propose_from(send, self.hub)[0]
        query = parse_qs(urlsplit(send.get_by_role("link", name="Send on GitHub").get_attribute("href")).query)
        self.hub.open_issue(query["body"][0], query["title"][0], member.lower())
        return None


def test_a_club_is_started_and_runs_two_races_and_a_meeting_with_nothing_installed(hub, open_page, tmp_path):
    push_this_repository(hub, tmp_path / "copy", whole=True)
    (hub.folder / "pages").mkdir()
    with served(hub.folder / "pages") as address:
        season = Season(hub, open_page("about:blank"), address)
        phone = season.phone
        season.set_up()
        hub.is_quick = True  # The workflows have installed finishpost from the copy, and run it, often enough.

        phone.runs = False
        phone.follow("Start a race", race="mile", players="Ann, Ben, Cy", npc=0, lanes="given")
        phone.follow("Enrol a member", name="Di", github="di")
        phone.runs = True
        phone.done(phone.follow("Enrol a member", name="Ed"))
        hub.push({"games/dash/race.yaml": f"title: The Dash\ngame: 100m\nplayers: [{', '.join(FIVE)}]\n"})
        phone.wait()
        season.fetch_links()
        the_100_m(season)
        the_1500_m(season)
        a_meeting(season)
        season.visit(f"{SITE}club/index.html")
        expect(season.page.locator("body")).to_contain_text("Fen’s Harriers: “the club”")
        season.page.goto("about:blank")

    assert {run["conclusion"] for run in hub.state["runs"]} == {"success"}
    assert not any(
        secret in in_the_clear(hub) for secret in (season.key, *(one[-64:] for one in season.links.values()))
    )
    assert [one["title"] for one in hub.state["issues"] if one.get("state") != "closed"] == ["The GM's issue"]
    assert list(hub.state["switched_off"]) == ["schedule.yml"]
    assert GM(hub.checkout())("verify").count(": verified.") >= 3


def the_100_m(season):
    """The user's own loop: each pull request gets its verdict, and the GM presses Merge."""
    hub = season.hub
    while not (race := published(hub, "dash"))["finished"]:
        turn = len(race["history"]) + 1
        season.visit(season.links["Ann"])
        tiles = season.page.locator('[data-race="dash"] input[type=radio]')
        tiles.first.wait_for(state="attached")
        offered = tiles.evaluate_all("inputs => inputs.map(input => input.value)")
        order = next(one for one in ("5", "29", "Relax") if one in offered)
        numbers = [season.order(member, dash=order) for member in FIVE if member != "Di"]
        numbers.append(hub.propose({f"dash/di-{turn}.yaml": f"turn: {turn}\nrunner: Di\norder: {order}"}, author="di"))
        season.phone.wait()
        assert [hub.marks(number) for number in numbers] == [["success"]] * 5
        for number in numbers:
            hub.merge(number)
        season.phone.wait()
        assert len(published(hub, "dash")["history"]) >= turn
    assert set(race["places"]) >= set(FIVE)
    assert all(turn["missed"] == [] for turn in race["history"])


def the_1500_m(season):
    """Each turn is one tick. Ben misses the fifth, his fourth is corrected, and then Flo stands in for him."""
    hub, phone, ben = season.hub, season.phone, "Ben"
    for turn, orders in enumerate(MILE, 1):
        for member, order in orders.items():
            if (turn, member) != (5, "Ben"):
                season.order(ben if member == "Ben" else member, mile="Pass" if (turn, member) == (4, "Ben") else order)
        phone.wait()
        phone.tick(next(box for box in phone.boxes if ("without Ben" in box) == (turn == 5)) + " (")
        assert len(published(hub, "mile")["history"]) == turn
        if turn == 5:
            fields = {"turn": 4, "runner": "Ben", "order": "Overtake 3", "reason": "It was misread"}
            phone.done(phone.go_ahead(phone.follow("Correct an order", "Mile", **fields)))
            phone.done(phone.go_ahead(phone.follow("Bring in a standby", "Mile", runner="Ben", to=(ben := "Flo"))))
            season.fetch_links()
    script = {"game": "1500m", "runners": FIVE[:3], "turns": MILE}
    sandbox = GM(hub.folder / "nowhere")
    by_sandbox = json.loads(sandbox("sandbox --json", sandbox.script(script)).replace("Ben", "Flo"))
    mile = published(hub, "mile")
    assert (mile["places"], mile["history"][4]["missed"]) == (by_sandbox["places"], ["Ben"])


def a_meeting(season):
    """Nobody orders in the heats, and the final's orders come by issue."""
    hub, phone = season.hub, season.phone
    names = "Ann, Ben, Cy, Di, Ed, Flo, Gus, Hal, Ivy"
    phone.done(phone.follow("Open a meeting", meeting="cup", events="100m", title="The Cup"))
    phone.runs = False
    phone.follow("Let the referee accept sealed orders by itself")
    phone.follow("Enter players", names=names)
    phone.runs = True
    phone.done(phone.follow("Draw the heats, and start"))
    season.fetch_links()
    has_ordered = False
    while closing := re.findall(r"(?m)^- \[ \] \*\*Close turn.*", phone.body):
        if "final" in closing[0] and not has_ordered:
            finalist, has_ordered = published(hub, "cup-100m-final")["runners"][0], True
            season.order(finalist, cup_100m_final="1")
            phone.wait()
            continue
        hub.edit_issue(phone.number, phone.body.replace("- [ ] **Close turn", "- [x] **Close turn"))
        phone.wait()
    meeting = json.loads((hub.folder / "pages/club/meetings/cup/meeting.json").read_bytes())
    assert (len(meeting["events"]["100m"]["heats"]), meeting["state"]) == (2, "finished")
    assert published(hub, "cup-100m-final")["history"][0]["orders"][finalist] == "1"

"""Every way of sending an order, and a practice race, with real taps, in three engines."""

import json
import shutil
import sys
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys

import finishpost
from tests.support.browser import served
from tests.support.engines import ENGINES, phone
from tests.support.gm import FIVE, GM
from tests.support.practice import SEEDED, finish

pytestmark = [
    pytest.mark.browser,
    pytest.mark.posix,
    pytest.mark.skipif(sys.platform != "linux", reason="WebKitGTK is for Linux"),
]

SKIP = ".dock:has([aria-pressed]) .primary"
SAVED = "localStorage.getItem('finishpost-play-race')"


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    with phone(request.param, tmp_path_factory.mktemp(request.param)) as started:
        yield started


@contextmanager
def mail_and_github():
    """Stands in for both, and keeps each link that was followed. Like a mail program, it leaves the page in place."""
    followed = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if "?" in self.path:
                followed.append({key: value for key, (value,) in parse_qs(urlsplit(self.path).query).items()})
            self.send_response(204 if self.path.startswith("/mail") else 200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", followed
        server.shutdown()


def publish(gm, outside, *, issues=False):
    """As a club on GitHub would, but that its links lead to the stand-in."""
    desk = json.loads(gm.page("order/desk.json")) | {"repository": "gm/club", "issues": issues}
    (gm.root / "site/order/desk.json").write_text(json.dumps(desk))
    gm.edit("site/order/index.html", '"repository":null', '"repository":"gm/club"')
    gm.edit("site/order/index.html", '"issues":false', f'"issues":{json.dumps(issues)}')
    gm.edit("site/assets/order/parcel.js", "https://github.com/", outside)
    gm.edit("site/assets/order/parcel.js", "mailto:", f"{outside}mail/")


def pasted(engine):
    engine.find(".press textarea").clear()
    engine.tap(".press textarea")
    ActionChains(engine.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    text = engine.until(lambda: engine.find(".press textarea").get_property("value"), "nothing was copied")
    engine.tap("[data-part=form] [data-part=drop]")
    return text


def sent(engine, way, followed):
    """Taps a way to send, and returns what came out at the other end."""
    driver, before = engine.driver, set(engine.downloads.glob("*.yaml"))
    tab = driver.current_window_handle
    followed.clear()
    engine.tap(f'#send[aria-busy="false"] [data-part={way}]')
    if way == "copy":
        return pasted(engine)
    if way == "download":
        new = engine.until(lambda: [one for one in {*engine.downloads.glob("*.yaml")} - before if one.stat().st_size])
        return new[0].read_text(encoding="utf-8")
    (link,) = engine.until(lambda: followed, "the link was not followed")
    if way == "pull":
        (opened,) = engine.until(lambda: set(driver.window_handles) - {tab}, "no tab was opened")
        driver.switch_to.window(opened)
        driver.close()
        driver.switch_to.window(tab)
    return link.get("value") or link["body"]


def counting(gm, message):
    """Gives the GM the message, and sees what Ann would play in a copy of the club."""
    gm("receive", stdin=message)
    with TemporaryDirectory() as folder:
        copy = GM(shutil.copytree(gm.root, Path(folder) / "club"))
        copy.play()
        return int(copy.orders()["Ann"])


@pytest.mark.parametrize("club", ["sealed", "plain"])
def test_every_way_of_sending_gives_the_gm_an_order_that_counts(engine, tmp_path, club):
    gm = GM(tmp_path / "club").init("--sealed" if club == "sealed" else "")
    gm("set address https://club.example/")
    gm.new(game="100m", players=FIVE)
    link = gm.link("Ann") if club == "sealed" else "https://club.example/order/index.html#ann"
    ways = ["pull", "mail", "copy", "download"]
    with mail_and_github() as (outside, followed):
        publish(gm, outside)
        with served(gm.root / "site") as address:
            engine.open(link.replace("https://club.example/", address))
            for number, way in enumerate(ways, 1):
                engine.tap(f'.offer:has([value="{number}"])')
                assert counting(gm, sent(engine, way, followed)) == number, way
                engine.find("#send [data-part=after]")

            engine.tap('.offer:has([value="5"])')
            sent(engine, "mail", followed)
            engine.tap("#send [data-part=again]")
            assert counting(gm, sent(engine, "copy", followed)) == 5

            if club == "sealed":
                publish(gm, outside, issues=True)
                engine.open(link.replace("https://club.example/", address))
                engine.says("[data-part=receipt]", "Your order counts: 5.")
                engine.tap('.offer:has([value="6"])')
                engine.says("[data-part=pull]", "Send on GitHub")
                assert counting(gm, sent(engine, "pull", followed).split("```")[1]) == 6


def next_tap(engine):
    """Plays the first card on offer, and skips the turn. What is on the screen may change at any moment."""
    for selector in (SKIP, ".order-form .primary:enabled", ".order-form label:not(.barred, .joker)"):
        if showing := engine.showing(selector):
            engine.tap_on(showing[0])
            return


def test_a_practice_race_is_run_to_the_result_that_the_referee_gives(engine, gm, open_page):
    gm("build")
    with served(gm.root / "site") as address:
        engine.open(f"{address}play/index.html")
        engine.driver.execute_script(SEEDED % 1)
        engine.tap('.races [data-game="800m"]')
        engine.find(".playing-card")
        assert len({card.rect["y"] for card in engine.showing(".playing-card")}) == 2
        engine.tap(".order-form .primary")
        engine.find(SKIP)
        engine.find(".order-form")  # The first turn is watched to its end.
        engine.until(lambda: engine.showing(".result-sheet") or next_tap(engine), "the race did not end")
        code = engine.driver.execute_script(f"return {SAVED}")
        lanes, places = (
            [one.text for one in engine.showing(f".result tbody {cell}")] for cell in (".bib", "tr > :first-child")
        )
        # Firefox keeps a page's own names from its driver.
        race = open_page(f"{address}play/index.html").evaluate("(code) => raceCode.read(code)", code)
    turns = [{f"Lane {lane}": order for lane, order in turn.items()} for turn in race["turns"]]
    refereed = finishpost.sandbox({"game": "800m", "runners": [f"Lane {n}" for n in range(1, 9)], "turns": turns})
    shown = {f"Lane {lane}": int(place.lstrip("=")) for lane, place in zip(lanes, places, strict=True)}
    assert shown == refereed["places"]


def test_the_race_of_the_day_is_the_same_race_in_every_engine(engine, gm, open_page):
    gm("build")
    # A Sunday's 100 m, so that the rivals are champions. It is noon in whichever zone the tests are run.
    with (gm.root / "site/assets/play.js").open("a", encoding="utf-8") as script:
        script.write("Date.now = () => new Date(2027, 0, 3, 12).getTime();")
    with served(gm.root / "site") as address:
        reference = open_page(f"{address}play/index.html#day")
        finish(reference)
        engine.open(f"{address}play/index.html")
        engine.tap("#day button")
        engine.until(lambda: engine.showing(".result-sheet") or next_tap(engine), "the race did not end")
        assert engine.driver.execute_script(f"return {SAVED}") == reference.evaluate(SAVED)
        assert "day=2027-01-03" in reference.evaluate(SAVED)
        engine.says(".week", "1 day")


def test_a_turn_is_tried_and_a_what_if_is_run_and_looked_back_on(engine, gm):
    dash = {"game": "100m", "runners": ["Ann", "Ben"], "turns": [{"Ann": 4, "Ben": 5}, {"Ann": 26, "Ben": 26}]}
    gm("import running", gm.script(dash))
    gm("import over", gm.script(dash | {"turns": [*dash["turns"], {}]}))
    gm("build")
    with served(gm.root / "site") as address:
        engine.open(f"{address}order/index.html#ann")
        engine.tap(".try-it button")
        for selector in ('button[data-lane="1"]', '.tile:has([value="Burst at 90"])', ".order-form .primary"):
            engine.tap(selector)
        engine.tap(".order-list + .dock .primary")
        engine.says(".moves", "You win")

        engine.open(f"{address}what-if/index.html#v=1&race=over&turn=3")
        for selector in ('button[data-lane="1"]', '.tile:has([value="Burst at 90"])', ".order-form .primary"):
            engine.tap(selector)
        engine.tap(".way-out")
        engine.says(".result-sheet h3", "Ann wins")
        engine.tap("#wrong-tab")
        assert engine.find(".chances svg").rect["height"] > 200
        engine.tap(".whose .tile")
        engine.find(".found .card")

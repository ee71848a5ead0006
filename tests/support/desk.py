"""A GM at the desk: with no browser, filling in forms as one would, and with a real one."""

import threading
import time
from contextlib import contextmanager
from pathlib import Path

from lxml import html
from werkzeug.serving import make_server

from generator.cli import common
from generator.desk.server import make_app
from generator.desk.state import Desk

PORT = 8123


def new_desk(folder: Path):
    scratch = folder.parent / "scratch"
    scratch.mkdir(exist_ok=True)
    return Desk(folder, folder if (folder / "games").exists() else None, scratch, common.now)


class Tab:
    """One page, as it was when it was loaded."""

    def __init__(self, client, answer):
        assert answer.status_code == 200, answer.text
        self.client, self.source, self.url = client, answer.text, answer.request.full_path
        self.page = html.fromstring(answer.text)
        self.text = " ".join(self.page.find(".//main").text_content().split())
        assert "did not expect" not in self.text, client.application.extensions["desk"].trace

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    def open(self, url):
        return Tab(self.client, self.client.get(url, follow_redirects=True))

    def values(self):
        values = {}
        for field in self.page.xpath("//form[@id='form']//input | //*[@form='form' and not(self::button)]"):
            own = values.setdefault(field.name, [])
            if field.tag == "select":
                own.append(field.value or field.value_options[0])
            elif field.tag == "textarea":
                own.append(field.value.removeprefix("\n"))
            elif field.type != "file" and (not field.checkable or field.checked):
                own.append(field.get("value"))
        return values

    def send(self, **typed):
        values = self.values()
        assert typed.keys() <= {*values, "insist", "confirming", "pressed"}
        url = self.page.get_element_by_id("form").action
        return Tab(self.client, self.client.post(url, data=values | typed, follow_redirects=True))

    def press(self, label):
        """A link or a button."""
        (found, *_) = (one for one in self.page.xpath("//main//a | //main//button") if label in one.text_content())
        if found.tag == "a":
            return self.open(found.get("href"))
        if url := found.get("formaction"):
            pressed = {found.get("name", "button"): found.get("value", "")}
            answer = self.client.post(url, data=self.values() | pressed, follow_redirects=True)
            return answer if "attachment" in answer.headers.get("Content-Disposition", "") else Tab(self.client, answer)
        if name := found.get("name"):
            return self.send(**{name: [*self.values().get(name, []), found.get("value")]})
        if found.get("form"):
            return self.send()
        form = found.getparent()
        return Tab(self.client, self.client.post(form.action, data=dict(form.fields), follow_redirects=True))

    def fault_beside(self, name):
        return " ".join(self.page.xpath(f"//*[@id='field-{name}-about']//*[contains(@class, 'problem')]//p/text()"))

    def links(self):
        return [
            link
            for link in self.page.xpath("//a[not(@download) and not(@target)]/@href | //*[@name='redraw']/@formaction")
            if link[0] == "/"
        ]


def sit_down(folder):
    desk = new_desk(folder)
    app = make_app(desk, PORT)
    app.config["SERVER_NAME"] = f"127.0.0.1:{PORT}"
    client = app.test_client()
    return Tab(client, client.get(f"/?token={desk.token}", follow_redirects=True))


def ended(tab):
    """The page once its progress bar has gone."""
    while tab.page.xpath("//*[@id='progress']"):
        time.sleep(0.05)
        tab = tab.open(tab.url)
    return tab


def every_page(tab, *, uncover=False):
    """All that links lead to."""
    seen, waiting = set(), ["/"]
    while waiting:
        if (url := waiting.pop()) not in seen and (uncover or "show=" not in url):
            seen.add(url)
            yield (page := tab.open(url))
            waiting += page.links()


@contextmanager
def served_desk(folder):
    """In this process, so that the test's clock and seeds hold."""
    desk, server = new_desk(folder), make_server("127.0.0.1", 0, None, threaded=True)
    server.app = make_app(desk, server.port)
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/?token={desk.token}"
    server.shutdown()

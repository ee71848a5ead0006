"""Chromium, Firefox and Safari's engine, WebKit, driven through WebDriver, whose taps a page takes for a hand's."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import ALONE, QUIET, served
from tests.support.programs import program

ENGINES = ("chromium", "firefox", "webkit")

_BRING_UNDER_THE_FINGER = """const [element, done] = arguments;
const drawn = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
const isUncovered = () => {
  const [{ x, y, width, height }] = element.getClientRects();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};
(async () => {
  await drawn();
  while (element.getClientRects().length && !isUncovered()) {
    element.scrollIntoView({ block: "center", behavior: "instant" });
    await drawn();
  }
  done();
})();"""


def _chromium(home, _):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser")
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    for argument in ("--headless", "--disable-dev-shm-usage", *QUIET, *ALONE, *as_root):
        options.add_argument(argument)
    options.add_experimental_option("prefs", {"download.default_directory": str(home)})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def _firefox(home, stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    # Whatever Firefox fetches for itself goes to an empty server, and no further.
    nowhere = int(stack.enter_context(served(home / "nothing")).rpartition(":")[2].strip("/"))
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(home),
        "browser.download.alwaysOpenPanel": False,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": nowhere for kind in ("http", "ssl")},
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    driver = program("geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver, env=os.environ | {"HOME": str(home)}))


def _webkit(home, stack):
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x900x24"]
    screen = stack.enter_context(
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    )
    stack.callback(screen.terminate)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "DISPLAY": f":{screen.stdout.readline().strip()}",
        "LANG": "C.UTF-8",
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


class Phone:
    def __init__(self, engine, driver, downloads):
        self.engine, self.driver, self.downloads = engine, driver, downloads

    def open(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)

    def until(self, holds, what=""):
        wait = WebDriverWait(self.driver, 120, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: holds(), what)

    def showing(self, selector):
        """Every element of that kind which is in sight now."""
        script = "return [...document.querySelectorAll(arguments[0])].filter((one) => one.getClientRects().length)"
        return self.driver.execute_script(script, selector)

    def find(self, selector):
        return self.until(lambda: self.showing(selector), selector)[0]

    def says(self, selector, words):
        self.until(lambda: any(words in one.get_property("innerText") for one in self.showing(selector)), words)

    def tap(self, selector):
        self.tap_on(self.find(selector))

    def tap_on(self, element):
        """With a finger, but in WebKitGTK, where it is the mouse.

        Like a person, it taps only what has been drawn. A page scrolls a new screen into place just before drawing it,
        so a tap that is aimed any sooner can land beside its button.
        """
        self.driver.execute_async_script(_BRING_UNDER_THE_FINGER, element)
        kind = "mouse" if self.engine == "webkit" else "touch"
        actions = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        actions.pointer_action.move_to(element).pointer_down().pointer_up()
        actions.perform()


@contextmanager
def phone(engine, home):
    with ExitStack() as stack:
        driver = {"chromium": _chromium, "firefox": _firefox, "webkit": _webkit}[engine](home, stack)
        stack.callback(driver.quit)
        driver.set_window_size(500, 850)
        yield Phone(engine, driver, home)

"""Playing on the Play page, as a person does."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.support.browser import faults, faults_in_the_dark

HEAD = [("v", 1), ("game", "800m"), ("level", "npc"), ("seed", 5)]
DASH = [("v", 1), ("game", "100m"), ("level", "npc"), ("seed", 5)]
SEEDED = "crypto.getRandomValues = (into) => into.fill(%d);"
NEXT = ".order-form, .hand-over, .result-sheet"


def button(page, name):
    return page.get_by_role("button", name=name)


def go_on(control):
    """Tap a button that leads to another screen, which comes a moment later."""
    tapped = control.element_handle()
    control.tap()
    tapped.wait_for_element_state("hidden")


def start(page, distance, level="Random NPCs"):
    page.get_by_label(level).check()
    go_on(page.locator(".races button", has=page.get_by_text(distance, exact=True)))


def give(page, *picks):
    """Tap each card or tile, and then the button that gives the order."""
    for pick in picks:
        page.locator(f'.order-form input[value="{pick}"]:visible').last.tap()
    go_on(page.locator(".order-form .primary"))


def skip(page):
    """Skip turns until there is something to do."""
    page.locator(f"{NEXT}, .feed").wait_for()
    while not page.locator(NEXT).count():
        feed = page.locator(".feed").element_handle()
        button(page, "Skip").tap()
        page.wait_for_function("feed => !feed.isConnected", arg=feed)


def take_the_hint(page):
    button(page, "Hint").tap()
    expect(page.locator(".about")).to_contain_text("The champion would")
    for picked in page.locator("fieldset [type=radio]:checked:visible").all()[-1:]:
        box = picked.bounding_box()
        assert box["y"] + box["height"] <= page.locator(".dock").bounding_box()["y"], "the buttons cover the hint"
    give(page)


def play_a_turn(page):
    """Give the first order on offer, and skip to the next choice."""
    if page.locator(".order-form .primary").is_disabled():
        page.locator(".order-form label:not(.barred, .joker) input:visible").first.tap()
    give(page)
    skip(page)


def finish(page):
    """Give the first order on offer, turn after turn."""
    skip(page)
    while not page.locator(".result-sheet").count():
        play_a_turn(page)


def result(page):
    """Each lane's place, as the table has it."""
    rows = (
        "rows => rows.map((row) => [row.querySelector('.bib').textContent, row.cells[0].textContent.replace('=', '')])"
    )
    return {int(lane): int(place or 0) for lane, place in page.locator(".result tbody tr").evaluate_all(rows)}


def assert_sound(page):
    """It fits 320 px, and passes axe in both themes."""
    assert (faults(page), faults_in_the_dark(page)) == ([], [])
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = false))")


def saved(page):
    """The race that last moved."""
    return page.evaluate("raceCode.read(localStorage.getItem('finishpost-play-race').split('\\n')[0])")


def another_tab(page, address):
    """In the same browser, so with the same storage. A fault in its scripts fails the test."""
    tab = page.context.new_page()
    tab.set_default_timeout(20_000)
    tab.on("pageerror", lambda error: page.evaluate("text => console.error(text)", str(error)))
    tab.goto(address)
    tab.locator("#menu:visible, .panel > *").first.wait_for()
    return tab


def races_counted(page):
    tally = page.evaluate("JSON.parse(localStorage['finishpost-play-tally'] ?? '{}')")
    return sum(score["races"] for score in tally.values())


def code(*fields):
    """What follows the # in a link, written as docs/formats.md describes it."""
    text, check = urlencode(fields), 0x811C9DC5
    for byte in text.encode():
        check = (check ^ byte) * 0x01000193 % 2**32
    digits = ""
    while check:
        check, digit = divmod(check, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{text}&check={digits}"

"""The key page, in a real browser: making a club's key, and giving out the personal links."""

import json
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from playwright.sync_api import expect

from generator.keys.clubkey import ClubKey
from generator.parsing import yamlfile
from tests.support.browser import faults, faults_in_the_dark, served
from tests.support.gm import GM
from tests.support.practice import button
from tests.support.stored import sealed_club, stored

ON_GITHUB = {"GITHUB_REPOSITORY": "ann/harriers"}
ALL_THAT_IS_KEPT = (
    "JSON.stringify([location.href, history.state, document.cookie, {...localStorage}, {...sessionStorage}])"
)


def set_key_check(gm, check, env=ON_GITHUB):
    path = gm.root / "games/club.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"key_check": check}))
    gm("build", env=env)


@pytest.fixture
def keyless(tmp_path):
    """As a copy of the repository is, before its club has started."""
    gm = GM(tmp_path / "copy").init()
    set_key_check(gm, None)
    with served(gm.root / "site") as gm.site:
        yield gm


@pytest.fixture
def club(sealed_gm):
    sealed_gm.new(players=["Ann", "<b>Ben</b> & co", "Zoë"])
    sealed_gm("build")
    with served(sealed_gm.root / "site") as sealed_gm.site:
        yield sealed_gm


def made(page):
    page.locator("#make").tap()
    page.locator("#save").wait_for()
    return page.locator("#code").text_content()


def give(page, code, form="#open"):
    page.locator(f"{form} [type=password]").fill(code)
    page.locator(f"{form} button").tap()


def links(page):
    page.locator("#links li").first.wait_for()
    return {
        row.locator("bdi").text_content(): row.locator("code").text_content() for row in page.locator("#links li").all()
    }


def printed(gm, names):
    return {name: re.search(r"https://\S+", gm("links", name))[0] for name in names}


def task(page):
    link = urlsplit(page.locator("#start").get_attribute("href"))
    fields = parse_qs(link.query)
    assert (link.netloc + link.path, fields["title"]) == ("github.com/ann/harriers/issues/new", ["Start the club"])
    typed = yamlfile.parse_typed(fields["body"][0], "the issue").keyed(str)
    return {key: node.text() for key, node in typed.items()}


def test_a_key_is_made_and_saved_and_only_its_check_value_goes_into_the_task(keyless, open_page):
    page = open_page(
        f"{keyless.site}index.html", timezone_id="Europe/Dublin", permissions=["clipboard-read", "clipboard-write"]
    )
    asked = []
    page.on("request", lambda request: asked.append(f"{request.url} {request.post_data} {request.headers}"))
    page.get_by_role("link", name="For the GM").tap()
    key = ClubKey.from_code(code := made(page))
    assert (key.code, page.locator("#steps").is_hidden()) == (code, True)
    page.locator("#save [data-copy]").tap()
    expect(page.locator("#save [role=status]")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == code
    with page.expect_download() as download:
        page.locator("#download").tap()
    assert ClubKey.from_code(download.value.path().read_text()) == key
    page.get_by_text("Keep it in a password manager").tap()
    assert page.locator("#manager [type=password]").input_value() == code
    page.locator("#manager button").tap()

    page.locator("#saved").check()
    page.locator("#start").tap()  # With no name it goes nowhere.
    assert len(page.context.pages) == 1
    for name in ("Fen Harriers", "Zoë's #1: “A&B” # club", "null", "[x]"):
        page.locator("#club-name").fill(name)
        assert task(page) == {"task": "start", "name": name, "time-zone": "Europe/Dublin", "check": key.check}
    assert faults(page) == faults_in_the_dark(page) == []
    seen = " ".join(
        [*asked, page.evaluate(ALL_THAT_IS_KEPT), *page.eval_on_selector_all("a", "all => all.map((a) => a.href)")]
    )
    assert [form for form in (code[:9], code.replace("-", "")[:9], key.secret.hex()[:9]) if form in seen] == []


def test_a_gm_who_comes_back_is_led_to_the_key_that_they_made(keyless, open_page):
    page = open_page(f"{keyless.site}gm/index.html")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    code = made(page)
    other_tab.locator("#make").tap()
    expect(other_tab.locator("#made-before")).to_be_visible()
    assert other_tab.locator("#code").text_content() == ""

    page.reload()
    expect(page.locator("#made-before")).to_be_visible()
    expect(page.locator("#make")).to_be_hidden()
    for wrong, why in ((code[:-5], "not a whole key"), (ClubKey.new().code, "not the key that was last made")):
        give(page, wrong, "#carry-on")
        expect(page.locator("#carry-on .trouble")).to_contain_text(why)
    give(page, code, "#carry-on")
    page.locator("#club-name").fill("Fen Harriers")
    assert task(page)["check"] == ClubKey.from_code(code).check

    page.reload()
    page.get_by_text("I did not save that key").tap()
    assert made(page) != code


def test_a_page_from_before_the_start_makes_no_second_key(keyless, open_page):
    page = open_page(f"{keyless.site}gm/index.html")
    page.wait_for_load_state("networkidle")
    set_key_check(keyless, ClubKey.new().check)
    page.locator("#make").tap()
    expect(page.locator("#started")).to_be_visible()
    assert (page.locator("#code").text_content(), page.evaluate("localStorage.length")) == ("", 0)


@pytest.mark.parametrize("repository", [None, "", "ann/harriers/../x", 'ann/"x'])
def test_with_no_repository_it_gives_the_lines_to_send(keyless, open_page, repository):
    keyless("build", env={"GITHUB_REPOSITORY": repository})
    page = open_page((keyless.root / "site/gm/index.html").as_uri())
    key = ClubKey.from_code(made(page))
    page.locator("#saved").check()
    expect(page.locator("#task")).to_contain_text(f"check: {key.check}")
    assert page.locator("a[href*=github]").count() == 0


def test_the_key_gives_the_links_that_the_command_gives_and_keeps_up_with_the_site(club, open_page):
    shared = "navigator.share = async (what) => { window.shared = what; };"
    page, code = open_page(f"{club.site}gm/index.html", before=shared), club("key show").strip()
    assert page.locator("#make").is_hidden()
    give(page, ClubKey(bytes(32)).code)
    expect(page.locator("#open .trouble")).to_contain_text("not the key")
    assert page.locator("#links li").count() == 0
    as_read_from_paper = code.lower().replace("-", " \u2013 ").translate(str.maketrans("oib", "018"))
    give(page, f"“{as_read_from_paper}”")
    before = links(page)
    assert before == printed(club, ["Ann", "<b>Ben</b> & co", "Zoë"])
    button(page, "Share Ann's link").tap()
    assert page.evaluate("shared.url") == before["Ann"]
    assert before["Zoë"] in unquote(page.get_by_role("link", name="E-mail Zoë's link").get_attribute("href"))
    assert faults(page) == faults_in_the_dark(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    for line in ("revoke Ann", "rename Zoë 'Zoë Lee'", "member Di", "build"):
        club(line)
    page.locator("#check-again").tap()
    expect(page.locator("#links li")).to_have_count(4)
    after = links(page)
    assert after == printed(club, ["Ann", "<b>Ben</b> & co", "Di", "Zoë Lee"])
    assert (after["Ann"] != before["Ann"], after["Zoë Lee"]) == (True, before["Zoë"])
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    page.locator("#hide").tap()
    assert (page.locator("#links li").count(), page.locator("#open [type=password]").input_value()) == (0, "")


def test_a_member_with_an_alias_gets_their_link_and_the_site_never_has_their_id(tmp_path, clock, open_page):
    gm, known = sealed_club(3, tmp_path, clock), stored(3, "sealed/known.json")
    gm("build")
    page = open_page((gm.root / "site/gm/index.html").as_uri())
    give(page, known["key"])
    expect(page.locator("#links li", has_text="Nora Quill")).to_contain_text("once the club has next been changed")
    gm("resolve")
    gm("build")
    page.reload()
    give(page, known["key"])
    assert links(page) == known["links"]
    assert [name for name, data in gm.files("site/gm").items() if b"nora-club" in data] == []
    written = gm.written()
    gm("resolve")
    assert gm.written() == written


def test_a_plain_club_has_no_links_and_asks_for_no_key(gm, open_page):
    gm("build", env=ON_GITHUB)
    page = open_page((gm.root / "site/gm/index.html").as_uri())
    expect(page.locator("#plain")).to_be_visible()
    assert page.locator("main input:visible, main button:visible").count() == 0
    assert [name for name, data in gm.files("site").items() if b"ann/harriers" in data] == []

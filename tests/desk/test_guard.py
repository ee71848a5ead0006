"""Only the GM's own browser gets in, and nothing secret is in a page until it is asked for."""

import pytest

from tests.support.desk import PORT, every_page, sit_down


@pytest.fixture
def tab(gm):
    gm.new(options="--title Secret-Stakes")
    return sit_down(gm.root)


def turned_away(answer):
    return answer.status_code == 403 and "Secret-Stakes" not in answer.text and "Set-Cookie" not in answer.headers


@pytest.mark.parametrize(
    "url", ["/", "/?token=", "/?token=wröng", "/races/r", "/key/code", "/preview/index.html", "/static/site.css", "/no"]
)
def test_without_the_token_nothing_is_learnt(tab, url):
    assert turned_away(tab.client.application.test_client().get(url))


def test_the_token_is_exchanged_for_a_cookie_that_scripts_and_other_sites_cannot_use(tab):
    app = tab.client.application
    answer = app.test_client().get(f"/?token={app.extensions['desk'].token}")
    assert (answer.status_code, answer.location) == (303, "/")
    assert {"HttpOnly", "SameSite=Strict"} <= set(answer.headers["Set-Cookie"].split("; "))


@pytest.mark.parametrize("host", ["evil.example", f"evil.example:{PORT}", f"localhost:{PORT}", "127.0.0.1:1"])
def test_a_foreign_host_is_refused_even_with_the_token(tab, host):
    token = tab.client.application.extensions["desk"].token
    assert turned_away(tab.client.get(f"/?token={token}", headers={"Host": host}))


@pytest.mark.parametrize(
    ("origin", "without"),
    [("https://evil.example", ""), ("http://127.0.0.1:1", ""), ("null", ""), (None, "csrf_token")],
)
def test_a_post_from_elsewhere_is_refused(gm, tab, origin, without):
    values, before = tab.open("/races/r/pause").values(), gm.written()
    headers = {"Origin": origin} if origin else {}
    forged = {name: value for name, value in values.items() if name != without}
    assert tab.client.post("/races/r/pause", data=forged, headers=headers).status_code == 403
    assert gm.written() == before
    assert (
        tab.client.post("/races/r/pause", data=values, headers={"Origin": f"http://127.0.0.1:{PORT}"}).status_code
        == 303
    )


def test_every_page_opens_changes_nothing_and_keeps_its_secrets_until_asked(sealed_gm):
    gm = sealed_gm
    gm.new()
    gm.new("dash", "--npc 2", game="100m")
    gm.play(Ann="[Dip, Joker]")
    gm("order r Ben Hold Line --press", "waiting-press")
    gm("press r loose-press --unsigned")
    gm.post("bad.yaml", turn=2, runner="Cy", order="x", presss="quoted-word")
    secrets = ["waiting-press", "loose-press", "presss", "Dip and Joker", "counts: Hold Line"]
    secrets += [gm("key show").strip(), gm.link("Ann")[-64:]]
    tab, before = sit_down(gm.root), gm.written()
    covered = [page.source for page in every_page(tab)]
    assert len(covered) > 60
    assert [secret for secret in secrets if any(secret in page for page in covered)] == []
    uncovered = "".join(page.source for page in every_page(tab, uncover=True))
    assert [secret for secret in secrets if secret not in uncovered] == []
    assert "Ann" in tab.client.get("/preview/races/r/index.html").text
    assert gm.written() == before


def test_replacing_an_order_does_not_show_the_old_one(gm, tab):
    gm("order r Ann 3 --press", "old-press")
    done = tab.open("/races/r/order/1").send(words="5")
    assert "5 cards" in done
    assert "3 cards" not in done
    assert "old-press" not in done
    gm.play()
    assert gm.data()["history"][0]["press"] == {"Ann": "old-press"}


def test_peoples_text_stays_text(gm):
    evil = '<i x="1">\'{{7*7}}</i>'
    gm("set name", evil)
    gm.new(options="--ruling hands=open", players=[evil, "Ben", "Cy"])
    gm("edit r --title", evil)
    gm("order r", evil, 7, "--press", f"</textarea>{evil}<script>x</script>")
    gm.play()
    gm("comment r", f"</textarea>{evil}")
    gm("pause r --reason", evil)
    gm.post("bad.yaml", turn=2, runner=evil, order="Dip")
    pages = list(every_page(sit_down(gm.root), uncover=True))
    assert all(page.page.xpath("//i | //script[not(@src)] | //*[@x]") == [] for page in pages)
    assert sum(evil in page for page in pages) > 20

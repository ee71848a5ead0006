"""The round, across all races at once."""

from zipfile import ZipFile

from tests.support.gm import FIVE


def test_several_turns_are_closed_once_and_a_race_that_is_refused_stops_no_other(gm):
    gm.new()
    gm.new("dash", game="100m", players=FIVE)
    gm("order r Ann 3")
    assert "Ben and Cy would miss" in gm("close")
    for _ in range(2):
        gm("close r=1 dash=start")
    gm.refused("close r=7 dash=pu")
    assert (gm.turns(), gm.turns("dash")) == (1, 2)


def test_publishing_sees_the_newest_orders_and_zips_the_whole_site(gm):
    gm.new()
    for runner in FIVE[:3]:
        gm.post(f"{runner}.yaml", turn=1, runner=runner, order=5)
    gm("publish")
    with ZipFile(gm.root / "site.zip") as archive:
        zipped = {f"site/{name}": archive.read(name) for name in archive.namelist()}
    assert zipped == {name: data for name, data in gm.files("site").items() if "/." not in name}
    assert b"Every order is in" in zipped["site/races/r/index.html"]


def test_a_stray_copy_of_a_page_is_named_and_kept_out_of_the_zip(gm):
    gm.new()
    gm.play(Ann=5, Ben=6, Cy=7)
    gm("comment r", "A cagey start.")
    assert "Warning" not in gm.attempt("publish").stderr
    page = gm.root / "site/races/r/index.html"
    stray = page.with_name("index (conflicted copy).html")
    stray.write_bytes(page.read_bytes())
    (gm.root / "site/.DS_Store").touch()
    gm("hold r 0")
    told = gm.attempt("publish")
    with ZipFile(gm.root / "site.zip") as archive:
        assert [name for name in archive.namelist() if b"cagey" in archive.read(name) or "DS_" in name] == []
    assert (told.exit_code, stray.name in told.stderr, "DS_" in told.stderr) == (0, True, False)
    assert b"cagey" in stray.read_bytes()


def test_only_a_file_that_was_set_aside_can_be_put_away(gm):
    gm.new()
    gm.post("good.yaml", turn=1, runner="Ann", order=5)
    gm.post("bad.yaml", "what?")
    gm.refused("put-away orders/r/good.yaml")
    gm("put-away orders/r/bad.yaml")
    assert set(gm.files("orders")) == {"orders/r/good.yaml", "orders/.plain/r/bad.yaml"}

"""The race of the day, on devices whose clocks and time zones the tests set."""

import json
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.practice import (
    another_tab,
    assert_sound,
    button,
    finish,
    go_on,
    play_a_turn,
    races_counted,
    result,
    saved,
)

pytestmark = pytest.mark.browser
# The 100 m, which is quick to run, falls on the odd days of January 2027.
TUESDAY = "2027-01-05"


@pytest.fixture
def device(open_page, play_site):
    def opened(now, zone="UTC", days=None, address="play/index.html#day"):
        options = {
            "timezone_id": zone,
            "reduced_motion": "reduce",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        page = open_page(f"{play_site}rules/index.html", **options)
        page.clock.set_fixed_time(now)
        if days:
            page.evaluate("days => (localStorage['finishpost-play-days'] = days)", json.dumps(days))
        page.goto(play_site + address)
        return page

    return opened


def come_back(page, now, after="#day"):
    address = page.url.partition("#")[0] + after
    page.goto("about:blank")
    page.clock.set_fixed_time(now)
    page.goto(address)


def days(page):
    return page.evaluate("JSON.parse(localStorage['finishpost-play-days'] ?? '{}')")


def place(page):
    (lane,) = saved(page)["people"]
    return result(page)[int(lane)]


def week(page):
    page.locator(".week:visible").wait_for()
    return page.locator(".week:visible b").all_text_contents()


def test_two_devices_in_two_time_zones_run_the_same_race_on_the_same_date(device):
    auckland = device("2027-01-04T11:05Z", "Pacific/Auckland", address="index.html")
    auckland.get_by_role("link", name="race of the day").tap()
    honolulu = device("2027-01-06T09:55Z", "Pacific/Honolulu")
    for page in (auckland, honolulu):
        page.locator(".order-form").wait_for()
        assert not button(page, "Hint").count()
        finish(page)
    assert saved(auckland) == saved(honolulu)
    assert auckland.locator(".result").inner_text() == honolulu.locator(".result").inner_text()
    assert days(auckland) == days(honolulu) == {TUESDAY: place(auckland)}

    london = device("2027-01-04T11:05Z", "Europe/London")
    london.locator(".order-form").wait_for()
    assert (saved(london)["day"], saved(london)["game"]) == ("2027-01-04", "1500m")


def test_the_games_take_turns_and_the_weekend_has_champions(play):
    year = [date(2027, 1, 1) + timedelta(days=n) for n in range(366)]
    races = play().evaluate("days => days.map(raceOfTheDay.of)", list(map(str, year)))
    assert [race["game"] for race in races] == (["100m", "800m", "100m", "1500m"] * 92)[:366]
    assert [race["level"] for race in races] == ["champion" if day.weekday() > 4 else "club" for day in year]
    assert len({race["seed"] for race in races}) == len(year)
    assert {lane for race in races for lane in race["people"]} == set("12345678")


def test_one_tap_shares_the_places_turn_by_turn_and_no_order(device, play_site):
    page = device("2027-01-02T12:00Z", days={"2027-01-01": 3})
    page.locator(".order-form").wait_for()
    positions = []
    while not page.locator(".result-sheet").count():
        play_a_turn(page)
        positions.append(page.locator(".standing").inner_text())
    button(page, "Share your result").tap()
    expect(page.get_by_text("The message is copied")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        "Race of the day, Sat 2 Jan 2027",
        f"800 m against champions: {positions[-1].replace('=', 'equal ')} of 8",
        " → ".join(positions),
        "2 days in a row",
        f"{play_site}play/index.html#day",
    ]
    assert len(positions) == 8
    assert_sound(page)
    page.get_by_role("link", name="What went wrong?").or_(page.get_by_role("link", name="How was it won?")).tap()
    page.locator(".looking-back").wait_for()
    page.locator("#back").tap()
    expect(button(page, "Share your result")).to_be_visible()


def test_only_the_first_attempt_counts_however_the_race_is_opened_again(device):
    page = device(f"{TUESDAY}T12:00Z")
    page.locator(".order-form").wait_for()
    play_a_turn(page)
    begun = saved(page)
    come_back(page, f"{TUESDAY}T13:00Z", "")
    assert not button(page, "Give up").count()
    go_on(button(page, "Race of the day"))
    assert saved(page) == begun
    finish(page)
    first = days(page)
    assert result(another_tab(page, page.url + ").")) == result(page)
    go_on(button(page, "Practise"))
    finish(page)
    assert (days(page), races_counted(page)) == (first, 2)
    page.evaluate("localStorage.removeItem('finishpost-play-race')")
    come_back(page, f"{TUESDAY}T14:00Z")
    expect(button(page, "Race of the day")).to_contain_text("You were")


def test_a_missed_day_ends_the_streak_and_shows_in_the_week(device):
    before = {"2026-12-30": 5, "2026-12-31": 1, "2027-01-01": 0, "2027-01-02": 2, "2027-01-03": 8}
    page = device("2027-01-04T23:00Z", days=before, address="play/index.html")
    assert week(page) == ["–", "5th", "1st", "DQ", "2nd", "8th", "–", "5 days"]
    assert page.locator("#menu button").first.inner_text().startswith("Race of the day")
    assert_sound(page)
    page.clock.set_fixed_time(f"{TUESDAY}T07:00Z")
    page.evaluate("dispatchEvent(new Event('focus'))")
    assert week(page) == ["5th", "1st", "DQ", "2nd", "8th", "–", "–", "0 days"]
    go_on(button(page, "Race of the day"))
    finish(page)
    assert week(page)[-3:] == ["–", page.locator(".standing").inner_text().lstrip("="), "1 day"]


def test_a_race_that_runs_past_midnight_survives_a_reload_and_counts_for_the_day_it_began(device):
    page = device(f"{TUESDAY}T23:58Z", days={"2027-01-04": 4})
    page.locator(".order-form").wait_for()
    play_a_turn(page)
    page.clock.set_fixed_time("2027-01-06T00:03Z")
    page.reload()
    finish(page)
    assert days(page) == {"2027-01-04": 4, TUESDAY: place(page)}
    assert week(page)[-2:] == ["–", "2 days"]
    assert "Tue 5 Jan" in page.get_by_label("The message").input_value()
    go_on(button(page, "Run today's race"))
    assert (saved(page)["day"], saved(page)["turns"]) == ("2027-01-06", [])


@pytest.mark.parametrize("wrong", ["1969-12-30", "2001-01-02", "2031-01-05"])
def test_a_day_on_a_wrong_clock_costs_the_streak_nothing(device, wrong):
    streak = {"2027-01-03": 2, "2027-01-04": 1}
    page = device(f"{TUESDAY}T08:00Z", days=streak, address="play/index.html")
    come_back(page, f"{wrong}T12:00:00Z", "")
    expect(button(page, "Race of the day")).to_contain_text(wrong[:4])
    assert page.get_by_text("Is this device's date right?").count() == (wrong < TUESDAY)
    go_on(button(page, "Race of the day"))
    finish(page)
    come_back(page, f"{TUESDAY}T12:00Z", "")
    assert (week(page)[-4:], days(page).keys()) == (["2nd", "1st", "–", "2 days"], {*streak, wrong})
    go_on(button(page, "One attempt"))
    finish(page)
    assert (week(page)[-1], page.locator("#race").get_by_text("date right?").count()) == ("3 days", 0)


def test_a_race_goes_on_when_storage_is_lost_and_a_new_streak_begins(device):
    page = device(f"{TUESDAY}T12:00Z", days={"2027-01-04": 1})
    page.locator(".order-form").wait_for()
    play_a_turn(page)
    page.evaluate("localStorage.clear()")
    finish(page)
    assert (days(page), week(page)[-1], races_counted(page)) == ({TUESDAY: place(page)}, "1 day", 1)


def test_a_damaged_streak_is_said_to_be_lost_and_the_race_is_run(device):
    page = device(f"{TUESDAY}T12:00Z", days={"yesterday": "<b>"})
    expect(page.get_by_role("alert")).to_contain_text("could not be read")
    finish(page)
    assert days(page) == {TUESDAY: place(page)}

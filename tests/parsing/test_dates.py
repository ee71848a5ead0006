from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.club.habit import read_habit
from generator.parsing.dates import in_full, read_moment, read_zone
from generator.parsing.yamlfile import Node, parse_typed
from generator.refusal import Refusal

LONDON = ZoneInfo("Europe/London")
MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed",
    [
        "2027-01-09 18:30",
        "2027-01-09T18:30:00Z",
        "2027-01-09T19:30:00.000+01:00",
        "2027-01-09 13:30 -0500",
        "2027/01/09 18:30 UTC",
        "9 January 2027 18:30",
        "9th of Jan, 2027 at 6.30 p.m.",
        "January 9, 2027 6:30PM",
        "Saturday 9 January 2027, 18:30 GMT",
        "Sat, 09 Jan 2027 18:30:00 +0000",
        "18:30 on 9-Jan-2027",
        "9 January 18.30",
        "Saturday 6:30pm",
    ],
)
def test_a_moment_as_people_write_it(typed):
    assert read_moment(typed, LONDON, MONDAY) == datetime(2027, 1, 9, 18, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("13/04/2027 noon", "Tuesday 13 April 2027, 12:00 BST"),
        *(
            (typed, "Tuesday 12 January 2027, 12:00 GMT")
            for typed in (
                *("2027-01-12 noon", "2027/01/12 midday", "2027 01 12 noon", "2027-01-12 12 noon", "January 12 noon"),
                *("12 January 12 noon", "12 Jan 2027 12noon", "12 Jan 2027 12:00 noon", "Jan 12, 12 noon"),
            )
        ),
        ("2027-01-12 midnight", "Tuesday 12 January 2027, 23:59 GMT"),
        ("January 12 midnight", "Tuesday 12 January 2027, 23:59 GMT"),
        ("Friday 12 midnight", "Friday 8 January 2027, 23:59 GMT"),
        ("04/13/2027 12am", "Tuesday 13 April 2027, 00:00 BST"),
        ("13.04.2027", "Tuesday 13 April 2027, 23:59 BST"),
        ("04/04/2027 midnight", "Sunday 4 April 2027, 23:59 BST"),
        ("1 July 2027 18:00 GMT", "Thursday 1 July 2027, 19:00 BST"),
        ("31 October 2027 01:30 BST", "Sunday 31 October 2027, 01:30 BST"),
        ("tomorrow 9am", "Tuesday 5 January 2027, 09:00 GMT"),
        ("Monday 9am", "Monday 11 January 2027, 09:00 GMT"),
        ("3 June", "Thursday 3 June 2027, 23:59 BST"),
    ],
)
def test_it_is_echoed_in_full_and_the_echo_reads_back(typed, meant):
    moment = read_moment(typed, LONDON, MONDAY)
    assert in_full(moment, LONDON) == meant
    assert read_moment(meant, LONDON) == moment


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2027", "could be in March or April"),
        ("Friday 9 January 2027", "9 January 2027 is a Saturday"),
        ("28 March 2027 01:30", "clocks go forward"),
        ("31 October 2027 01:30", "clocks go back"),
        ("9 January 2027 18:30 BST", "not in on that day"),
        ("9 January 2027 18:30 PST", "not a date"),
        ("30 February 2027", "not a date"),
        ("9 January 27", "not a date"),
        ("9 January 2027 25:00", "no such time"),
        ("3 Jan", "Give the year"),
        ("9 January 6.30", "morning or evening"),
        ("soon", "not a date"),
    ],
)
def test_nothing_is_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_moment(typed, LONDON, MONDAY)


@given(st.text() | st.text("0123456789:-+/. TZapmJan", max_size=30))
def test_any_text_gives_a_moment_or_a_refusal(typed):
    try:
        assert read_moment(typed, LONDON, MONDAY).tzinfo is UTC
    except Refusal as refusal:
        assert refusal.reason


def test_a_zone_is_a_place():
    assert read_zone("america/new york").key == "America/New_York"
    for typed, way_out in (("London", "Europe/London"), ("GMT", "region and city"), ("../etc", "region and city")):
        with pytest.raises(Refusal, match=way_out):
            read_zone(typed)


SIX_WEEKS = "every six weeks from 9 January 2027 18:00"
DATES = "[9 Jan 2027 18:00, 6 Feb 2027 18:00, 3 April 2027 18:00]"


@pytest.mark.parametrize(
    ("habit", "now", "deadline"),
    [
        ("every Friday 18:00", "5 Jan 2027 06:00", "Friday 8 January 2027, 18:00 GMT"),
        ("Weekly on Fridays at 6pm", "5 Jan 2027 06:01", "Friday 15 January 2027, 18:00 GMT"),
        ("every Friday 18:00", "26 Mar 2027 18:05", "Friday 2 April 2027, 18:00 BST"),
        ("every Sunday 01:30", "21 Mar 2027 02:00", "Sunday 28 March 2027, 02:30 BST"),
        (SIX_WEEKS, "1 Oct 2026 12:00", "Saturday 9 January 2027, 18:00 GMT"),
        (SIX_WEEKS, "5 Jan 2027 12:00", "Saturday 20 February 2027, 18:00 GMT"),
        (SIX_WEEKS, "20 Feb 2027 19:00", "Saturday 3 April 2027, 18:00 BST"),
        (SIX_WEEKS, "19 Sep 2027 12:00", "Saturday 30 October 2027, 18:00 BST"),
        (SIX_WEEKS, "31 Oct 2027 12:00", "Saturday 11 December 2027, 18:00 GMT"),
        ("Fridays 6pm", "5 Jan 2027 06:00", "Friday 8 January 2027, 18:00 GMT"),
        ("January 9, 2027, 18:00, Sat, 6 Feb 2027 6pm", "5 Jan 2027", "Saturday 6 February 2027, 18:00 GMT"),
        (DATES, "5 Jan 2027 12:00", "Saturday 6 February 2027, 18:00 GMT"),
        (DATES, "1 Feb 2027 12:00", "Saturday 3 April 2027, 18:00 BST"),
        (DATES, "1 April 2027 12:00", None),
        ("9 Jan 2027 18:00; 6 Feb 2027 18:00", "1 Dec 2026", "Saturday 9 January 2027, 18:00 GMT"),
    ],
)
def test_a_new_turn_gets_the_first_slot_at_least_half_a_period_away(habit, now, deadline):
    slot = read_habit(parse_typed(f"deadlines: {habit}", "club").pairs()[0][1], LONDON).deadline(
        read_moment(now, LONDON)
    )
    assert (slot and in_full(slot, LONDON)) == deadline


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("9 January 2027, 6pm, 20 February 2027", ["09 Jan 18:00", "20 Feb 23:59"]),
        ("9 January 2027, at noon, 20 February 2027, 6.30 p.m. GMT", ["09 Jan 12:00", "20 Feb 18:30"]),
        ("6pm, 9 January 2027, 7pm, 20 February 2027", ["09 Jan 18:00", "20 Feb 19:00"]),
        ("9 January 2027, 18:00 20 February 2027", ["09 Jan 23:59", "20 Feb 18:00"]),
        ("9 January 2027; 6pm, 20 February 2027", ["09 Jan 23:59", "20 Feb 18:00"]),
        ("Sat, January 9, 2027, 6pm, Sat, February 20, 2027,", ["09 Jan 18:00", "20 Feb 23:59"]),
    ],
)
def test_in_a_list_of_dates_a_time_stays_with_its_own(typed, meant):
    assert [f"{slot:%d %b %H:%M}" for slot in read_habit(Node("club", 1, typed), LONDON).slots] == meant


def test_what_is_left_over_in_a_list_of_dates_is_refused():
    with pytest.raises(Refusal, match='"7pm" is not a date'):
        read_habit(Node("club", 1, "9 January 2027, 6pm, 7pm"), LONDON)

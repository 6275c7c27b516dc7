from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from counterfoil.features.search.dates import times_in

WEDNESDAY = datetime(2027, 3, 17, 15, 30, tzinfo=UTC)


def named(text, now=WEDNESDAY):
    return [f"{start:%Y-%m-%d} {(end - start).days}" for start, end in times_in(text, now).named]


@pytest.mark.parametrize(
    ("text", "first_day_and_days"),
    [
        ("on 8 May, 2023?", "2023-05-08 1"),
        ("the 8th of May 2023", "2023-05-08 1"),
        ("Sept. 3rd, 2023", "2023-09-03 1"),
        ("at 2023-05-08T10:00", "2023-05-08 1"),
        ("２０２３年５月８日の会議", "2023-05-08 1"),
        ("in February 2024", "2024-02-01 29"),
        ("in 2022", "2022-01-01 365"),
        ("in June", "2026-06-01 30"),
        ("on March 2", "2027-03-02 1"),
        ("what broke yesterday", "2027-03-16 1"),
        ("the day before yesterday", "2027-03-15 1"),
        ("先週の会議", "2027-03-08 7"),
        ("last week", "2027-03-08 7"),
        ("last weekend", "2027-03-13 2"),
        ("this month", "2027-03-01 31"),
        ("three months ago", "2026-12-01 31"),
        ("last Wednesday", "2027-03-10 1"),
        ("the last 3 days", "2027-03-14 4"),
        ("in the past week", "2027-03-10 8"),
        ("the last week of August 2023", "2023-08-01 31"),
        ("in the last week of August 2023", "2023-08-01 31"),
    ],
)
def test_a_named_time_is_read(text, first_day_and_days):
    assert named(text) == [first_day_and_days]


@pytest.mark.parametrize(
    "text", ["may I march", "port 2023", "03/04/2027", "31 June 2023", "in 20231", "in decision 4", "step 2 may fail"]
)
def test_what_is_not_surely_a_date_is_left(text):
    assert named(text) == []


def test_days_begin_in_the_reference_times_zone():
    tokyo = timezone(timedelta(hours=9))
    assert times_in("today", WEDNESDAY.astimezone(tokyo)).named[0].start == datetime(2027, 3, 18, tzinfo=tokyo)


def test_a_month_with_no_year_is_near_in_earlier_years_too():
    assert any(start <= datetime(2024, 6, 9, tzinfo=UTC) < end for start, end in times_in("in June", WEDNESDAY).near)


WORDS = ["last", "999", "0", "29", "feb", "years", "ago", "in", "past", "2024", "13月", "week", "on", "monday", "next"]


@given(st.lists(st.sampled_from(WORDS)), st.datetimes(timezones=st.just(UTC)))
def test_no_question_or_reference_time_is_an_error(words, now):
    assert all(start < end for start, end in times_in(" ".join(words), now).near)

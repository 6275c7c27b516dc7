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
WORDS += ["before", "since", "between", "and", "q4", "h3", "winter", "quarter", "the end of", "now"]


@given(st.lists(st.sampled_from(WORDS)), st.datetimes(timezones=st.just(UTC)))
def test_no_question_or_reference_time_is_an_error(words, now):
    assert all(start < end for start, end in times_in(" ".join(words), now).near)


NOVEMBER = datetime(2025, 11, 12, 9, tzinfo=UTC)


def spans(periods):
    return [
        "..".join(f"{moment:%Y-%m-%d}" if 1900 < moment.year < 2100 else "" for moment in period) for period in periods
    ]


@pytest.mark.parametrize(
    ("span", "texts"),
    {
        "2025-04-01..2025-07-01": [
            "What did we ship in Q2 2025?",
            "2025-Q2",
            "2025Q2",
            "Q2 of this year",
            "Q2'25",
            "2Q 2025",
            "in Q2",
            "the second quarter of 2025",
            "in the 2nd quarter",
            "two quarters ago",
            "2025年第二季度",
            "2025年の第2四半期",
        ],
        "2025-07-01..2025-10-01": ["last quarter?", "the previous quarter", "in the last quarter", "上个季度"],
        "2025-10-01..2026-01-01": ["this quarter", "the current quarter"],
        "2024-10-01..2025-01-01": ["in the last quarter of 2024", "Q4 last year", "the fourth quarter last year"],
        "2025-01-01..2025-07-01": ["H1 2025", "the first half of 2025", "the first half of the year", "今年上半年"],
        "2024-07-01..2025-01-01": ["2024 H2", "the second half of last year"],
        "2025-06-01..2025-09-01": ["last summer", "this summer", "over the summer", "summer of 2025", "summer '25"],
        "2024-06-01..2024-09-01": ["in summer 2024", "去年の夏"],
        "2024-12-01..2025-03-01": ["last winter", "winter 2024/25", "in the winter"],
        "2025-12-01..2026-03-01": ["this winter", "next winter"],
        "2024-03-01..2024-04-01": ["in March last year", "2024-03", "去年3月", "photos from March 2024"],
        "..2025-03-01": [
            "What did we use for the queue before March 2025?",
            "prior to 1 March 2025",
            "until March 2025",
            "What did we use before March?",
            "before the spring of 2025",
            "2025年3月以前",
        ],
        "..2025-01-01": ["before 2025", "pre-2025", "by the end of 2024", "through Q4 2024", "before this year"],
        "2025-04-01..": ["after March 2025", "since April", "since Q2", "from April 2025 onwards", "after 2025-03-31"],
        "2025-11-10..": ["since Monday", "after last week", "since the start of this week"],
        "2024-03-01..2024-06-01": [
            "between March and May 2024",
            "from March 2024 to May",
            "from 1 March 2024 until 31 May 2024",
            "after February 2024 but before June 2024",
        ],
        "2024-11-01..2025-03-01": ["between November and February 2025", "between November and February"],
        "2021-01-01..2024-01-01": ["between 2021 and 2023", "from 2021-2023"],
        "2025-03-03..2025-03-11": ["between 3 and 10 March 2025", "from March 3 to March 10"],
        "2025-06-01..2025-11-13": ["between June and now"],
        "2023-07-27..2023-08-03": ["the week before 3 August 2023", "the Friday before August 3, 2023"],
        "2023-08-04..2023-08-06": ["two days after 3 August 2023"],
    }.items(),
)
def test_parts_of_years_and_times_relative_to_a_date_are_read(span, texts):
    assert {text: spans(times_in(text, NOVEMBER).named) for text in texts} == {text: [span] for text in texts}


@pytest.mark.parametrize(
    "text",
    [
        "the answer to Q2",
        "the text in H1",
        "in Q2 FY25",
        "a quarter of the cake",
        "in the first half of the match",
        "beans in Spring Boot",
        "after 2000 requests",
        "between 3 and 10",
        "a letter from April",
        "a song by June",
        "What do I need to do before Friday?",
        "What is due before 2030?",
    ],
)
def test_lookalikes_and_deadlines_name_no_time(text):
    assert times_in(text, NOVEMBER) == ((), ())


def test_a_date_is_not_near_the_time_before_it():
    assert spans(times_in("before March 2025", NOVEMBER).near) == ["..2025-03-01"]
    assert spans(times_in("after March 2025", NOVEMBER).near) == ["2025-03-01.."]

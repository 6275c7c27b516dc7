"""Parse the times that a question names: in English, in ISO form, or as Chinese and Japanese write dates.

Forms that could mean two things, such as 03/04/2027 or a bare "may", are not read: a wrong date is worse than none.
"""

import re
import unicodedata
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from counterfoil.ports.index import Period

_MAX_DATES = 4
_EARLIER_YEARS = 4
_DAY = timedelta(days=1)
_TOLD_WITHIN = timedelta(days=7)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_RELATIVE_WORDS = {
    **dict.fromkeys(("today", "tonight", "this morning", "this afternoon", "今日", "今天"), ("day", 0)),
    **dict.fromkeys(("day before yesterday", "一昨日"), ("day", -2)),
    **dict.fromkeys(("yesterday", "last night", "昨日", "昨天"), ("day", -1)),
    **dict.fromkeys(("tomorrow", "明日", "明天"), ("day", 1)),
    **dict.fromkeys(("先週", "上周"), ("week", -1)),
    **dict.fromkeys(("先月", "上个月"), ("month", -1)),
    **dict.fromkeys(("去年", "昨年"), ("year", -1)),
}
_PIECES = {
    "month": r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?",
    "day": r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b",
    "year": r"(?P<year>(?:19|20)\d\d)(?!\d)",
    "count": rf"(?P<count>\d\d?\d?|an?|{'|'.join(_COUNTS)})",
    "unit": r"(?P<unit>day|weekend|week|month|year)s?\b",
    "weekday": rf"(?P<weekday>{'|'.join(_WEEKDAYS)})\b",
    "word": f"(?P<word>{'|'.join(_RELATIVE_WORDS)})",
}


class Times(NamedTuple):
    named: tuple[Period, ...]
    near: tuple[Period, ...]
    """Wider: things are told of some days after they happen, and "in June" may mean an earlier June."""


def times_in(text: str, now: datetime) -> Times:
    """Find the periods that a text names. Days begin at midnight in the zone of `now`, and weeks on Monday."""
    rest = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    readings: list[list[Period]] = []
    for form, read in _FORMS if _ANY_CUE.search(rest) else ():
        while len(readings) < _MAX_DATES and (match := form.search(rest)):
            rest = f"{rest[: match.start()]}|{rest[match.end() :]}"
            try:
                periods = read(match.groupdict(), now)
                readings.append([periods[0], *(Period(start - _DAY, end + _TOLD_WITHIN) for start, end in periods)])
            except (ValueError, OverflowError):  # 31 June, or a time outside the calendar
                readings.append([])
    return Times(tuple(each[0] for each in readings if each), tuple(near for each in readings for near in each[1:]))


def _calendar(parts: dict[str, str], now: datetime) -> list[Period]:
    month, day = parts.get("month") or "1", parts.get("day")
    unit = "day" if day else "month" if parts.get("month") else "year"
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    start = datetime(int(parts.get("year") or now.year), number, int(day or 1), tzinfo=now.tzinfo)
    if parts.get("year"):
        return [_period(start, unit, 0)]
    first = 1 if start > now else 0
    starts = [_add_months(start.replace(day=1), -12 * back) for back in range(first, first + 1 + _EARLIER_YEARS)]
    return [_period(each + (start.day - 1) * _DAY, unit, 0) for each in starts]


def _ago(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, parts["unit"], -_number(parts["count"]))]


def _recent(parts: dict[str, str], now: datetime) -> list[Period]:
    days = {"day": 1, "weekend": 7, "week": 7, "month": 31, "year": 366}[parts["unit"]] * _number(parts["count"] or "1")
    return [Period(_period(now, "day", -days).start, _period(now, "day", 0).end)]


def _adjacent(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, parts["unit"], {"last": -1, "this": 0, "next": 1}[parts["which"]])]


def _weekday(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, "day", -((now.weekday() - _WEEKDAYS.index(parts["weekday"])) % 7 or 7))]


def _word(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, *_RELATIVE_WORDS[parts["word"]])]


def _number(count: str) -> int:
    return int(count) if count.isdigit() else _COUNTS.index(count) + 1 if count in _COUNTS else 1


def _period(moment: datetime, unit: str, offset: int) -> Period:
    """Return the calendar day, weekend, week, month or year that is `offset` after the one around `moment`."""
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if unit == "day":
        return Period(day + offset * _DAY, day + (offset + 1) * _DAY)
    if unit in ("week", "weekend"):
        monday = day + (7 * offset - day.weekday()) * _DAY
        return Period(monday + 5 * _DAY if unit == "weekend" else monday, monday + 7 * _DAY)
    first, months = (day.replace(day=1), 1) if unit == "month" else (day.replace(month=1, day=1), 12)
    return Period(_add_months(first, offset * months), _add_months(first, (offset + 1) * months))


def _add_months(first_of_month: datetime, months: int) -> datetime:
    year, month = divmod(12 * first_of_month.year + first_of_month.month - 1 + months, 12)
    return first_of_month.replace(year=year, month=month + 1)


# The most exact forms come first, and each takes its words away from the rest.
_FORMS: list[tuple[re.Pattern[str], Callable[[dict[str, str], datetime], list[Period]]]] = [
    (re.compile(form.format_map(_PIECES), re.ASCII), read)
    for form, read in [
        (r"\b{year}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)", _calendar),
        (r"\b(?:{year}年)?(?P<month>\d\d?)月(?:(?P<day>\d\d?)[日号])?", _calendar),
        (r"\b{day} (?:of )?{month},? ?{year}", _calendar),
        (r"\b{day} (?:of )?(?!may \w){month}", _calendar),
        (r"\b{month} (?:the )?{day}(?:,? ?{year})?", _calendar),
        (r"\b{month},? (?:of )?{year}", _calendar),
        (r"\b(?:in|during|of|last|early|late|mid)[ -]{month}", _calendar),
        (r"\b(?:in|during|of|early|late|spring|summer|autumn|fall|winter) {year}", _calendar),
        (r"\b{year}年", _calendar),
        (r"\b{count} {unit} ago\b", _ago),
        (r"\b(?:past|(?:in|over|during) the last|last(?= \S+ \w+s\b)) (?:{count} )?{unit}(?! of)", _recent),
        (r"(?<!the )\b(?P<which>last|this|next) {unit}", _adjacent),
        (r"\b(?:last|on) {weekday}", _weekday),
        (r"(?<![a-z]){word}(?![a-z])", _word),
    ]
]
_ANY_CUE = re.compile("|".join([r"\d|day|week|month|year", *_MONTHS, *_RELATIVE_WORDS]))

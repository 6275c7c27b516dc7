"""Parse the times that a question names: in English, in ISO form, or as Chinese and Japanese write dates.

Forms that could mean two things, such as 03/04/2027 or a bare "may", are not read: a wrong date is worse than none.
Quarters and halves are the calendar year's, and seasons are the northern hemisphere's, in whole months.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import NamedTuple

from counterfoil.ports.index import Period

_MAX_DATES = 4
_MAX_RELATIONS = 32
_EARLIER_YEARS = 4
_DAY = timedelta(days=1)
_TOLD_WITHIN = timedelta(days=7)
_ALL_TIME = Period(datetime(1000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC))
"""Gives a period its open end, and leaves room for arithmetic."""
_MONTHS_IN = {"month": 1, "season": 3, "quarter": 3, "half": 6, "year": 12}
_DAYS_IN = {"day": 1, "night": 1, "weekend": 7, "week": 7, "month": 31, "quarter": 92, "year": 366}

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12, "春": 3, "夏": 6, "秋": 9, "冬": 12}
_ORDINALS = {
    **dict.fromkeys(("1", "1st", "first", "一", "上"), 1),
    **dict.fromkeys(("2", "2nd", "second", "二", "下"), 2),
    **dict.fromkeys(("3", "3rd", "third", "三"), 3),
    **dict.fromkeys(("4", "4th", "fourth", "四"), 4),
    **dict.fromkeys(("last", "final", "latter"), 0),
}
_OFFSETS = {"last": -1, "previous": -1, "this past": -1, "去": -1, "昨": -1, "next": 1}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_RELATIVE_WORDS = {
    **dict.fromkeys(("today", "tonight", "this morning", "this afternoon", "今日", "今天"), ("day", 0)),
    **dict.fromkeys(("day before yesterday", "一昨日"), ("day", -2)),
    **dict.fromkeys(("yesterday", "last night", "昨日", "昨天"), ("day", -1)),
    **dict.fromkeys(("tomorrow", "明日", "明天"), ("day", 1)),
    **dict.fromkeys(("先週", "上周"), ("week", -1)),
    **dict.fromkeys(("先月", "上个月"), ("month", -1)),
    **dict.fromkeys(("前四半期", "上个季度", "上季度"), ("quarter", -1)),
    **dict.fromkeys(("今四半期", "这个季度", "本季度"), ("quarter", 0)),
    **dict.fromkeys(("去年", "昨年"), ("year", -1)),
}
_PIECES = {
    "month": r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?",
    "day": r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b",
    "year": r"(?P<year>(?:19|20)\d\d)(?!\d)",
    "count": rf"(?P<count>\d\d?\d?|an?|{'|'.join(_COUNTS)})",
    "unit": r"(?P<unit>day|weekend|week|month|quarter|year)s?\b",
    "of_year": r"(?:,? (?:of |in )?|[-/]|(?='))"
    r"(?:(?P<year>(?:19|20)\d\d|'\d\d)(?!\d)|(?P<which>last|this|the|next) year\b)",
    "cjk_year": r"(?:\b(?P<year>(?:19|20)\d\d)|(?P<which>[去昨今]))年[の的]?",
    "nth": r"(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th|last|final|latter)[ -]",
    "season": r"(?P<season>spring|summer|autumn|fall|winter)\b",
    "weekday": rf"(?P<weekday>{'|'.join(_WEEKDAYS)})\b",
    "word": f"(?P<word>{'|'.join(_RELATIVE_WORDS)})",
}


class Times(NamedTuple):
    named: tuple[Period, ...]
    near: tuple[Period, ...]
    """Wider: things are told of some days after they happen, and "in June" may mean an earlier June."""


_NO_TIMES = Times((), ())

_Reader = Callable[[dict[str, str], datetime], list[Period]]


class _Date(NamedTuple):
    """A date as it stands in the text."""

    match: re.Match[str]
    reader: _Reader

    def periods(self, now: datetime) -> list[Period]:
        """Return what it may mean, likeliest first. That is nothing for 31 June, or a time outside the calendar."""
        try:
            return self.reader(self.match.groupdict(), now)
        except (ValueError, OverflowError):
            return []

    @property
    def recurs(self) -> bool:
        """Whether it comes round again, as "June" and "Friday" do."""
        parts = self.match.groupdict()
        return self.reader in (_calendar, _part_of_year, _weekday) and not (parts.get("year") or parts.get("which"))


def times_in(text: str, now: datetime) -> Times:
    """Find the periods that a text names. Days begin at midnight in the zone of `now`, and weeks on Monday."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().replace("’", "'").split())
    if not _ANY_CUE.search(text):
        return _NO_TIMES
    try:
        found = list(islice(_readings(text, now), _MAX_DATES))
    except OverflowError:
        return _NO_TIMES
    return Times(
        _close_ends([period for each in found for period in each.named]),
        _close_ends([period for each in found for period in each.near]),
    )


def _readings(text: str, now: datetime) -> Iterator[Times]:
    """Read the dates that follow words such as "before", and then the others. Each takes its words from the rest."""
    for cue in list(islice(_RELATION.finditer(text), _MAX_RELATIONS)):
        if text[cue.start()] == "|" or not (date := _date_at(text, cue.end())):
            continue
        if cue["opens"] and (ended := _range(text, date, now)):
            times, end = ended
        elif relation := _relation(cue, text, date):
            times, end = _relative_to(date, relation, cue.groupdict(), text, now), date.match.end()
        else:
            continue
        text = _blank(text, cue.start(), end)
        yield times
    for form, reader in _FORMS:
        while match := form.search(text):
            date = _Date(match, reader)
            if suffix := _CJK_RELATION.match(text, match.end()):
                yield _relative_to(date, suffix.lastgroup or "", {}, text, now)
            else:
                yield _around(date.periods(now))
            text = _blank(text, *match.span())


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + "|" * (end - start) + text[end:]


def _date_at(text: str, start: int) -> _Date | None:
    """Read the date that begins here, where a preposition makes even a bare "June" or "2023" one."""
    dates = (_Date(match, reader) for form, reader in _FORMS_AFTER_RELATION if (match := form.match(text, start)))
    return next(dates, None)


def _around(periods: Sequence[Period]) -> Times:
    return Times(tuple(periods[:1]), tuple(Period(start - _DAY, end + _TOLD_WITHIN) for start, end in periods))


def _range(text: str, first: _Date, now: datetime) -> tuple[Times, int] | None:
    """Read the rest of "between A and B", and say where it ends. A date with no year takes the other's."""
    joint = _RANGE_JOINT.match(text, first.match.end())
    if not joint or not (last := _date_at(text, joint.end())) or last.reader is _no_date:
        return None
    starts, ends = first.periods(now), last.periods(now)
    if ends and first.reader is _no_date:  # "between 3 and 10 March"
        days = int(last.match.groupdict().get("day") or 0) - int(first.match["day"])
        starts = [_period(ends[0].start, "day", -days)] if days > 0 else []
    elif ends and first.recurs:
        starts = first.periods(ends[0].end - _DAY)
    elif starts and last.recurs and not (ends and starts[0].start < ends[0].end < starts[0].start + 366 * _DAY):
        ends = last.periods(starts[0].start + (7 if last.reader is _weekday else 364) * _DAY)
    if not starts or not ends:
        return None
    both = Period(min(starts[0].start, ends[0].start), max(starts[0].end, ends[0].end))
    return _around([both]), last.match.end()


def _relation(cue: re.Match[str], text: str, date: _Date) -> str | None:
    """Name the relation that a cue has to its date. Alone, "from" and "between" have none."""
    if date.reader is _no_date or (cue["by"] and date.recurs):  # "by June" may be a person
        return None
    if cue["opens"] and _ONWARDS.match(text, date.match.end()):
        return "since"
    return next((name for name in ("before", "after", "since", "until", "through") if cue[name]), None)


def _relative_to(date: _Date, relation: str, cue: dict[str, str], text: str, now: datetime) -> Times:
    """Return the time before, until, through, since or after a date."""
    if not (periods := date.periods(now)):
        return _NO_TIMES
    start, end = periods[0]
    if edge := cue.get("edge"):
        start = end = end if edge == "end" else start
    looks_back = relation in ("before", "until", "through")
    if looks_back and (start > now or (date.recurs and text.isascii() and not _PAST_TENSE.search(text))):
        return _NO_TIMES  # A deadline says nothing of when a memory was made.
    if cue.get("step") and relation in ("before", "after"):  # "the week before 3 May"
        reach = _DAYS_IN.get(cue["step"], 7) * max(1, _number(cue["count"] or "1")) * _DAY
        return _around([Period(start - reach, start) if looks_back else Period(end, end + reach)])
    # What changed in March bears a little on "until March" and "after March", and not at all on "before March".
    named, near = {
        "before": (start, start),
        "until": (start, end),
        "through": (end, end),
        "since": (start, start),
        "after": (end, start),
    }[relation]
    if looks_back:
        return Times((_ALL_TIME._replace(end=named),), (_ALL_TIME._replace(end=near),))
    return Times((_ALL_TIME._replace(start=named),), (_ALL_TIME._replace(start=near),))


def _close_ends(periods: list[Period]) -> tuple[Period, ...]:
    """Join the two open periods of "after March and before June" into one, and drop any empty period."""
    since = next((each for each in periods if each.end == _ALL_TIME.end), None)
    before = next((each for each in periods if each.start == _ALL_TIME.start), None)
    if since and before and since.start < before.end:
        periods = [Period(since.start, before.end), *(each for each in periods if each not in (since, before))]
    return tuple(each for each in periods if each.start < each.end)


def _calendar(parts: dict[str, str], now: datetime) -> list[Period]:
    month, day = parts.get("month") or "1", parts.get("day")
    unit = "day" if day else "month" if parts.get("month") else "year"
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    year = _year(parts, now)
    start = datetime(year or now.year, number, int(day or 1), tzinfo=now.tzinfo)
    if year:
        return [_period(start, unit, 0)]
    return [_period(each + (start.day - 1) * _DAY, unit, 0) for each in _past_occurrences(start, now)]


def _part_of_year(parts: dict[str, str], now: datetime) -> list[Period]:
    """Read a quarter, a half or a season."""
    if season := parts.get("season"):
        month, months = _SEASONS[season], _MONTHS_IN["season"]
    else:
        months = _MONTHS_IN["half" if parts.get("half") else "quarter"]
        month = 1 + months * ((_ORDINALS[parts["nth"]] or 12 // months) - 1)
    year = _year(parts, now)
    start = datetime(year or now.year, month, 1, tzinfo=now.tzinfo)
    starts = [start] if year else _past_occurrences(start, now)
    if year and month == 12 and not parts.get("next_year"):  # Two winters have a part in each year.
        starts.append(_add_months(start, -12))
    return [Period(each, _add_months(each, months)) for each in starts]


def _adjacent_season(parts: dict[str, str], now: datetime) -> list[Period]:
    """Read "last summer" as the latest to have ended, "next" as the first to come, and "this" as the nearest."""
    start = datetime(now.year, _SEASONS[parts["season"]], 1, tzinfo=now.tzinfo)
    seasons = [Period(_add_months(start, months), _add_months(start, months + 3)) for months in (-24, -12, 0, 12)]
    if offset := _OFFSETS.get(parts["which"]):
        return [max(s for s in seasons if s.end <= now) if offset < 0 else min(s for s in seasons if s.start > now)]
    return [min(seasons, key=lambda season: max(season.start - now, now - season.end))]


def _year(parts: dict[str, str], now: datetime) -> int | None:
    if written := parts.get("year"):
        return now.year + 10 - (now.year + 10 - int(written[1:])) % 100 if written[0] == "'" else int(written)
    return now.year + _OFFSETS.get(parts["which"], 0) if parts.get("which") else None


def _past_occurrences(start: datetime, now: datetime) -> list[datetime]:
    """Return the first of this month in the last few years in which `start` has come round, latest first."""
    first = 1 if start > now else 0
    return [_add_months(start.replace(day=1), -12 * back) for back in range(first, first + 1 + _EARLIER_YEARS)]


def _no_date(parts: dict[str, str], now: datetime) -> list[Period]:
    """Read a bare number, which is a day only at the start of a range."""
    return []


def _today(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, "day", 0)]


def _ago(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, parts["unit"], -_number(parts["count"]))]


def _recent(parts: dict[str, str], now: datetime) -> list[Period]:
    days = _DAYS_IN[parts["unit"]] * _number(parts["count"] or "1")
    return [Period(_period(now, "day", -days).start, _period(now, "day", 0).end)]


def _adjacent(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, parts["unit"], _OFFSETS.get(parts["which"], 0))]


def _weekday(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, "day", -((now.weekday() - _WEEKDAYS.index(parts["weekday"])) % 7 or 7))]


def _word(parts: dict[str, str], now: datetime) -> list[Period]:
    return [_period(now, *_RELATIVE_WORDS[parts["word"]])]


def _number(count: str) -> int:
    return int(count) if count.isdigit() else _COUNTS.index(count) + 1 if count in _COUNTS else 1


def _period(moment: datetime, unit: str, offset: int) -> Period:
    """Return the calendar day, weekend, week, month, quarter or year that is `offset` after the one around `moment`."""
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if unit == "day":
        return Period(day + offset * _DAY, day + (offset + 1) * _DAY)
    if unit in ("week", "weekend"):
        monday = day + (7 * offset - day.weekday()) * _DAY
        return Period(monday + 5 * _DAY if unit == "weekend" else monday, monday + 7 * _DAY)
    months = _MONTHS_IN[unit]
    first = day.replace(month=day.month - (day.month - 1) % months, day=1)
    return Period(_add_months(first, offset * months), _add_months(first, (offset + 1) * months))


def _add_months(first_of_month: datetime, months: int) -> datetime:
    year, month = divmod(12 * first_of_month.year + first_of_month.month - 1 + months, 12)
    return first_of_month.replace(year=year, month=month + 1)


def _compile(forms: Sequence[tuple[str, _Reader]]) -> list[tuple[re.Pattern[str], _Reader]]:
    return [(re.compile(form.format_map(_PIECES), re.ASCII), reader) for form, reader in forms]


# The most exact forms come first.
_SURE_FORMS = _compile(
    [
        (r"\b{year}[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)", _calendar),
        (r"\b{year}-(?P<month>0[1-9]|1[0-2])(?![\d-])", _calendar),
        (r"(?:{cjk_year}|\b)(?P<month>\d\d?)月(?:(?P<day>\d\d?)[日号])?", _calendar),
        (r"(?:{cjk_year})?第(?P<nth>[1-4一二三四])(?:季度|四半期)", _part_of_year),
        (r"(?:{cjk_year})?(?P<nth>[上下])(?P<half>半)[年期]", _part_of_year),
        (r"{cjk_year}(?P<season>[春夏秋冬])[天季]?", _part_of_year),
        (r"\b{day} (?:of )?{month},? ?{year}", _calendar),
        (r"\b{day} (?:of )?(?!may \w){month}(?:{of_year})?", _calendar),
        (r"\b{month} (?:the )?{day}(?:,? ?{year})?", _calendar),
        (r"\b{month}{of_year}", _calendar),
        (r"\b(?:q|(?P<half>h))(?P<nth>[1-4]){of_year}", _part_of_year),
        (r"\b{year}[-/ 年]?(?:q|(?P<half>h))(?P<nth>[1-4])\b", _part_of_year),
        (r"\b(?P<nth>[1-4])(?:q|(?P<half>h)) ?{year}", _part_of_year),
        (r"\b{nth}(?:quarter|(?P<half>half))(?! (?:last|this|next) year){of_year}", _part_of_year),
        (r"\b(?!last){nth}(?:quarter|(?P<half>half)){of_year}", _part_of_year),
        (r"\b{season}{of_year}(?P<next_year>[-/–](?:\d\d)?\d\d\b)?", _part_of_year),
        (r"\b(?P<which>this past|last|this|next) {season}(?! boot)", _adjacent_season),
        (r"\b{year}年", _calendar),
        (r"\b{count} {unit} ago\b", _ago),
        (r"\b(?:past|(?:in|over|during) the last(?! quarter)|last(?= \S+ \w+s\b)) (?:{count} )?{unit}(?! of)", _recent),
        (r"(?<!the )\b(?P<which>last|this|next) {unit}", _adjacent),
        (r"\b(?P<which>last|previous|current) (?P<unit>quarter)\b(?! of)", _adjacent),
        (r"\blast {month}", _calendar),
        (r"\b(?P<which>last) {weekday}", _weekday),
        (r"(?<![a-z]){word}(?![a-z])", _word),
    ]
)
# These are dates only after a preposition.
_BARE_FORMS: list[tuple[str, str, _Reader]] = [
    ("in|during|of|early|late|mid", "{month}", _calendar),
    ("in|during|of|for|early|late", r"q(?P<nth>[1-4])\b(?! (?:of )?(?:fy|fiscal))", _part_of_year),
    ("in the|during the|for the", r"(?!last){nth}quarter\b(?! of)", _part_of_year),
    ("(?:in|during|over)(?: the)?", r"{season}(?! (?:boot|of)\b)", _part_of_year),
    ("in|during|of|early|late", "{year}", _calendar),
    ("on", "{weekday}", _weekday),
]
_FORMS = _SURE_FORMS + _compile([(rf"\b(?:{cues})[ -]{form}", reader) for cues, form, reader in _BARE_FORMS])
_A_QUANTITY = r"\d+(?:[.,]\d|[a-z]| (?:ms|[kmg]b|(?!was|has|does|this)[a-z]{{2,}}s)\b)"  # "after 2000 requests"
_FORMS_AFTER_RELATION = _SURE_FORMS + _compile(
    [
        *((f"(?!{_A_QUANTITY}){form}", reader) for _, form, reader in _BARE_FORMS),
        (r"(?<!before )(?<!until )now\b", _today),
        ("{day}", _no_date),
    ]
)
_RELATION = re.compile(
    rf"\b(?:(?:{_PIECES['count']} )?(?P<step>{'|'.join([*_DAYS_IN, *_WEEKDAYS])})s? (?=before|after|prior))?"
    r"(?:(?P<before>before|prior to|earlier than|pre)|(?P<after>after|later than|post(?=-))"
    r"|(?P<since>since|starting(?: in| from| on)?)|(?P<until>until|till)|(?P<through>through|up to|(?P<by>by))"
    r"|(?P<opens>between|from))[ -](?:the )?(?:(?P<edge>start|beginning|end) of (?:the )?|(?:early|mid|late)[ -])?"
)
_RANGE_JOINT = re.compile(r"(?: (?:and|to|until|till|through) | ?[-–] ?)(?:the )?(?:end of )?")
_ONWARDS = re.compile(r" (?:onwards?\b|on\b(?! \w))")
_CJK_RELATION = re.compile(
    "(?P<before>以前|之前|より前)|(?P<after>以后|之后|より後)|(?P<since>以降|以来)|(?P<through>まで|为止)"
)
_PAST_TENSE = re.compile(r"\b(?:did|was|were|had|[a-z]+[^e ]ed)\b")
_ANY_CUE = re.compile(
    "|".join([r"\d|day|week|month|quarter|year|季度|半[年期]|今年", *_MONTHS, *_SEASONS, *_RELATIVE_WORDS])
)

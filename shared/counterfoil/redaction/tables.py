"""Finds the tables in a text, and the label of each cell: CSV, TSV, semicolons, Markdown, rows with bars, and HTML."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from counterfoil.redaction import Span
from counterfoil.redaction.labels import cue_of


class Cell(NamedTuple):
    """A value, without its quotes and padding."""

    start: int
    end: int
    label: str
    aligned: bool
    """Its row has as many cells as the header."""


class _Row(NamedTuple):
    delimiter: str
    """Empty for a single column."""
    spans: list[Span]
    values: list[str]
    end: int
    padded: bool
    """Its commas or semicolons have a space after them, as in prose and code."""


_CELLS = {
    "|": re.compile(r"(?P<bare>(?:\\\||[^|\n])*+)"),
    "": re.compile(r'"(?P<quoted>[^"\n]*+)"(?=\r?\n|\Z)|(?P<bare>.*)'),
    **{
        mark: re.compile(rf' *+"(?P<quoted>(?:[^"]|""){{0,32000}}+)"[ \r]*+(?=[{mark}\n]|\Z)|(?P<bare>[^{mark}\n]*+)')
        for mark in ",;\t"
    },
}
_QUOTED = re.compile(r'"[^"]*"')
_RULE = re.compile(r"[ |:+]*+-[ |:+-]*+\r?(?:\n|\Z)")  # under a Markdown or psql header
_NAME = re.compile(
    r"""[\ufeff*`"]{0,3}(?!(?i:change|reset|forgot|show)[ ])
    [^\W\d][\w./#-]{0,40}+(?:[ ][\w./#-]{1,40}+){0,3}(?:[ ]?\([^()]{1,20}\))?[*`:"]{0,3}""",
    re.VERBOSE,
)
_CODE = re.compile(r"[={}]|\A[^(]*\)|\([^()]*\Z")
_DATA = re.compile(r"[\d\[]")  # a digit, or the marker that has replaced one
_ONE_VALUE = re.compile(r"[^\s`]+|[\d ()+.-]+")
_HTML_PART = re.compile(
    r"<(?P<opens>table|tr)\b|<t[hd]\b[^<>]*+>(?:\s*+<(?!/?t[hdr]\b)[^<>]*+>){0,4}+(?P<value>[^<]*+)", re.IGNORECASE
)
_MAX_TITLE_ROWS = 3


def find_cells(text: str) -> Iterator[Cell]:
    """Yield every cell below a header. In a table of two columns, a row's first cell can label its second."""
    yield from _text_cells(text)
    yield from _html_cells(text)


def _text_cells(text: str) -> Iterator[Cell]:
    position, starts_block = 0, True
    while position < len(text):
        line = text[position : _line_end(text, position)]
        delimiter = _delimiter(line)
        could_head = delimiter or (starts_block and _NAME.fullmatch(line.strip()))
        if could_head and _is_header(header := _read_row(text, position, delimiter)):
            rows = list(_rows_below(text, header))
            if rows:
                yield from _label_cells([header, *rows])
                position, starts_block = rows[-1].end, False
                continue
        position, starts_block = position + len(line) + 1, not line.strip() or line.startswith("```")


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def _delimiter(line: str) -> str:
    unquoted = _QUOTED.sub("", line).strip()
    if unquoted.startswith("|"):
        return "|"
    commonest = max("\t|;,", key=unquoted.count)
    return commonest if commonest in unquoted else ""


def _read_row(text: str, position: int, delimiter: str) -> _Row:
    spans, padding = [], []
    while cell := _CELLS[delimiter].match(text, position):
        start, end = cell.span(cell.lastgroup or 0)
        spans.append(_trim(text, start, end))
        if cell[0].strip():
            padding.append(cell[0].startswith(" "))
        position = cell.end() + 1
        if not delimiter or not text.startswith(delimiter, cell.end()):
            break
    if delimiter == "|" and len(spans) > 2 and spans[0][0] == spans[0][1] and spans[-1][0] == spans[-1][1]:
        spans = spans[1:-1]  # outside the outer bars
    padded = delimiter in (",", ";") and len(padding) > 1 and all(padding[1:])
    return _Row(delimiter, spans, [text[start:end] for start, end in spans], position, padded)


def _trim(text: str, start: int, end: int) -> Span:
    value = text[start:end]
    start += len(value) - len(value.lstrip())
    return start, start + len(value.strip())


def _is_header(row: _Row) -> bool:
    """Tell a table's first row from a line of prose or code."""
    if row.padded:
        short = len(row.values) > 2 or all(value.count(" ") < 2 for value in row.values)
        return short and all(map(_NAME.fullmatch, row.values))
    return any(map(_NAME.fullmatch, row.values)) and (row.delimiter == "|" or not any(map(_CODE.search, row.values)))


def _rows_below(text: str, header: _Row) -> Iterator[_Row]:
    """Yield a table's rows. It goes on past one blank or stray line if the next is plainly a row of data."""
    position, gap = header.end, False
    if rule := _RULE.match(text, position):
        position = rule.end()
    while position < len(text):
        row = _read_row(text, position, header.delimiter)
        same_width = len(row.spans) == len(header.spans)
        if not header.delimiter:
            if not _ONE_VALUE.fullmatch(row.values[0]) or (position == header.end and _delimiter(row.values[0])):
                return
        elif len(row.spans) == 1 and not same_width:
            if gap:
                return
            position, gap = row.end, True
            continue
        elif not _belongs(row, header, after_gap=gap) or (row.delimiter == "|" and _is_underlined(text, row)):
            return
        yield row
        position, gap = row.end, False


def _belongs(row: _Row, header: _Row, *, after_gap: bool) -> bool:
    """Tell a row of this table from prose, and from the header of another."""
    same_width = len(row.spans) == len(header.spans)
    if after_gap:
        return same_width and not row.padded and any(map(_DATA.search, row.values)) and not _names_a_cue(row)
    return same_width or not (header.padded or row.padded or _names_a_cue(row))


def _is_underlined(text: str, row: _Row) -> bool:
    rule = _RULE.match(text, row.end)
    return bool(rule and "|" in rule[0])


def _names_a_cue(row: _Row) -> bool:
    return all(_NAME.fullmatch(value) for value in row.values if value) and any(map(cue_of, row.values))


def _label_cells(rows: list[_Row]) -> Iterator[Cell]:
    # A title, or a row that groups the columns, has empty or repeated cells and may stand above the header.
    for _ in range(_MAX_TITLE_ROWS):
        names = rows[0].values
        is_title = len(set(names)) < len(names) or not names[-1] or len(names) < len(rows[-1].values)
        if len(rows) > 2 and is_title and not _names_a_cue(rows[0]) and _names_a_cue(rows[1]):
            rows = rows[1:]
    labels = [name if _NAME.fullmatch(name.rpartition(": ")[2]) else "" for name in rows[0].values]
    pairs = len(labels) == 2 and not rows[0].padded
    second = rows[0].values[-1]
    is_value = _DATA.search(second) and not cue_of(second) and (rows[0].delimiter in "|<" or not labels[-1])
    if pairs and is_value and cue_of(labels[0]):
        labels = ["", ""]  # "Phone | 2025550143" is no header
    else:
        rows = rows[1:]
    by_first_cell = pairs and not any(map(cue_of, labels))
    for row in rows:
        own = labels
        if by_first_cell and _NAME.fullmatch(row.values[0]) and _ONE_VALUE.fullmatch(row.values[-1]):
            own = [labels[0], row.values[0] if cue_of(row.values[0]) else labels[1]]
        for span, label in zip(row.spans, own, strict=False):
            yield Cell(*span, label, aligned=len(row.spans) == len(labels))


def _html_cells(text: str) -> Iterator[Cell]:
    tables: list[list[_Row]] = [[]]
    for part in _HTML_PART.finditer(text):
        if (opens := (part["opens"] or "").lower()) == "table":
            tables.append([])
        elif opens:
            tables[-1].append(_Row("<", [], [], part.end(), padded=False))
        elif tables[-1]:
            tables[-1][-1].spans.append(_trim(text, *part.span("value")))
            tables[-1][-1].values.append(part["value"].strip())
    for table in tables:
        if rows := [row for row in table if row.spans]:
            yield from _label_cells(rows)

"""Redacts text: runs the finders over it, and replaces what they find."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import count

from counterfoil.redaction import KINDS, MARKER, Kind, Redacted, Span
from counterfoil.redaction.accounts import find_cards, find_ibans
from counterfoil.redaction.contacts import find_emails, find_labelled_phones, find_phones
from counterfoil.redaction.credentials import find_credentials, find_tokens
from counterfoil.redaction.labels import Cue, cleared_kinds, cue_of, kind_by_cue
from counterfoil.redaction.tables import Cell, find_cells

_Finder = tuple[Kind, Callable[[str], Iterator[Span]]]
_Match = tuple[int, int, Kind]
_NUMBER_FINDERS: tuple[_Finder, ...] = (("iban", find_ibans), ("card", find_cards), ("phone", find_phones))
_SHAPES = bytes(
    ord("x") if re.fullmatch(rb"[\w.+/-]", bytes([byte])) else ord("=") if byte in b"=:" else ord(" ")
    for byte in range(256)
)
_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")
_FEWEST_DIGITS = 7
_SHORTEST_TOKEN = b"x" * 16
_EXACT_PASSES = 3
_MOST_PASSES = 6
_ASCII_FORMS = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(chr, [0xA0, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x2060, 0x3000]), " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\ufe63", "-"),
}
# Japanese keyboards give a long vowel mark for the hyphen key, so between digits it is a hyphen.
_FOLDABLE = re.compile(rf"[{''.join(_ASCII_FORMS)}]|[^\D0-9]|[ーｰ―](?<=\d.)(?=\d)")
_NUMBER_LIST = re.compile(r"""[0-9](?:(?:[ .-]|["']?(?:,\s{0,40}|,? and | or )["']?)?[0-9])*+""")
_LABEL_REACH = 64
_NO_VALUE = re.compile(r"(?i:yes|no|n/?a|text|(?:var)?char(?:\(\d+\))?)|\W{0,3}")


def redact_text(text: str, kinds: Collection[Kind] = KINDS) -> Redacted[str]:
    """Replace each match of `kinds` with the marker. Redacting the result again finds nothing."""
    found: set[Kind] = set()
    # A replacement can expose a neighbour that was glued to it, so passes repeat until one finds nothing. A long chain
    # of such neighbours would need a pass per link, and quadratic time, so late passes take more than the match.
    for passes in count():
        matches = _find(text, kinds)
        if not matches:
            break
        if passes >= _EXACT_PASSES:
            matches = _widen(text, matches) if passes < _MOST_PASSES else [(0, len(text), matches[0][2])]
        text = _replace(text, matches, found)
    return Redacted(text, tuple(sorted(found)))


def fold(text: str) -> str:
    """Convert digits, spaces, dashes and full-width forms to ASCII, so that one pattern serves every script.

    Unlike NFKC it maps one character to one, so that a match's offsets also hold in the original.
    """
    return text if text.isascii() else _FOLDABLE.sub(_ascii_form, text)


def _find(text: str, kinds: Collection[Kind]) -> list[_Match]:
    folded = fold(text)
    matches = [(*span, kind) for kind, finder in _finders_for(folded) if kind in kinds for span in finder(folded)]
    matches = _without_labelled_numbers(folded, matches)
    # Tables are read unfolded: a full-width comma belongs to a sentence.
    cells = sorted(find_cells(text)) if "\n" in text or "<" in text else []
    if not cells:
        return matches
    cues = cache(lambda label: cue_of(fold(label)))
    labelled = (match for cell in cells if (cue := cues(cell.label)) for match in _in_cell(folded, cell, cue))
    return [*_fit_to_cells(folded, matches, cells), *(match for match in labelled if match[2] in kinds)]


def _without_labelled_numbers(folded: str, matches: list[_Match]) -> list[_Match]:
    """Drop the cards and phones that the words before them, or before their list, call something else."""
    if not any(kind in ("card", "phone") for _, _, kind in matches):
        return matches
    lists = [numbers.start() for numbers in _NUMBER_LIST.finditer(folded)]

    def is_cleared(start: int, end: int, kind: Kind) -> bool:
        if kind not in ("card", "phone") or not folded[start].isdigit():
            return False
        head = lists[bisect_right(lists, start) - 1]
        label = folded[max(head - _LABEL_REACH, 0) : head]
        return kind in cleared_kinds(label, folded[start:end], first=head == start)

    return [match for match in matches if not is_cleared(*match)]


def _fit_to_cells(folded: str, matches: list[_Match], cells: list[Cell]) -> Iterator[_Match]:
    """Drop the numbers that their column calls something else, and keep a secret from running into the next cell."""
    starts = [cell.start for cell in cells]
    for start, end, kind in matches:
        cell = cells[bisect_right(starts, start) - 1]
        if not cell.aligned or not cell.start <= start < cell.end:
            yield start, end, kind
        elif kind == "secret" and folded[start - 1 : start] in "=: " and "\n" not in folded[start:end]:
            yield start, min(end, cell.end), kind
        elif cell.end - cell.start > _LABEL_REACH or kind not in cleared_kinds(
            cell.label, folded[cell.start : cell.end]
        ):
            yield start, end, kind


def _in_cell(folded: str, cell: Cell, cue: Cue) -> Iterator[_Match]:
    """Find what a cell's label gives away."""
    value = folded[cell.start : cell.end]
    if cue == "phone":
        yield from ((cell.start + start, cell.start + end, "phone") for start, end in find_labelled_phones(value))
        return
    is_word = cell.label.lower() == "token" and value.isalpha() and value[1:].islower()  # of a text, or a coin's name
    if (kind := kind_by_cue(value, cue)) and not is_word and not _NO_VALUE.fullmatch(value):
        yield cell.start, cell.end, kind


def _finders_for(folded: str) -> list[_Finder]:
    """Return the finders that could match. Byte searches rule out most text far faster than their patterns."""
    raw = folded.encode("ascii", "replace").lower()
    shape = raw.translate(_SHAPES)
    finders: list[_Finder] = []
    if "@" in folded:
        finders.append(("email", find_emails))
    if len(raw.translate(None, _NOT_DIGITS)) >= _FEWEST_DIGITS:
        finders += _NUMBER_FINDERS
    has_long_word = shape.find(_SHORTEST_TOKEN) >= 0
    if has_long_word or "PRIVATE KEY" in folded:
        finders.append(("secret", find_tokens))
    has_cue = shape.find(b"=") >= 0 or raw.find(b"pass") >= 0 or raw.find(b"bearer") >= 0
    if has_cue or has_long_word or not folded.isascii():
        finders.append(("secret", find_credentials))
    return finders


def _widen(text: str, matches: list[_Match]) -> list[_Match]:
    """Stretch each match to the white space on either side."""
    gaps = [-1, *(gap.start() for gap in re.finditer(r"\s", text)), len(text)]
    return [
        (gaps[bisect_left(gaps, start) - 1] + 1, gaps[bisect_left(gaps, end)], kind) for start, end, kind in matches
    ]


def _replace(text: str, matches: list[_Match], found: set[Kind]) -> str:
    """Overlapping matches become one marker, and one inside another does not count as a kind of its own."""
    pieces: list[str] = []
    done = 0
    for start, end, kind in sorted(matches, key=lambda match: (match[0], -match[1])):
        if start >= done:
            pieces += text[done:start], MARKER
        if end > done:
            found.add(kind)
            done = end
    return "".join(pieces) + text[done:]


def _ascii_form(match: re.Match[str]) -> str:
    return _ASCII_FORMS.get(match[0]) or str(unicodedata.decimal(match[0], "-"))

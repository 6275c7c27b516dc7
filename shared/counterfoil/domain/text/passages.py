"""Split a text into passages, locate one in its document, and fit text to a token budget."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Protocol

from pydantic import BaseModel

MAX_PASSAGE_CHARACTERS = 2000
"""A tokenizer may count an endless word as one token, and a hit's content should stay short all the same."""
MAX_PAGES = 5000
"""Past this many, form feeds are just white space. Otherwise a megabyte could ask for half a million vectors."""
_LONG_REPETITION = 400
_SENTENCE_END = re.compile(r"""[.!?।؟]["'”’)]?\s|[。！？]|\n""")
_BREAKS = (re.compile(r"\n\s?\n"), _SENTENCE_END, re.compile(r"[\s、，]"))
_PAGE = re.compile(r"[^\f]+")
_VISIBLE = re.compile(r"\S")
_DIGITS = re.compile(r"\d+")
PAGE_BREAK = "\f"
MAX_HEADING_CHARS = 200
# Anchored on a line feed and not on `^`, which lets the search skip from line to line.
_HEADING_OR_FENCE = re.compile(r"\n {0,3}(?:#{1,6}[ \t]+(?P<heading>.+)|(?P<fence>`{3,}+(?!.*`)|~{3,})(?P<info>.*))")
_ASCII_PER_TOKEN = 4


class PassageSizer(Protocol):
    """What splitting needs of an embedder: how it measures text, and how much it takes."""

    @property
    def passage_limit(self) -> int: ...

    def measure(self, text: str) -> int: ...


class Location(BaseModel):
    page: int | None = None
    heading: str | None = None


def split_passages(text: str, embedder: PassageSizer) -> list[tuple[int, int]]:
    """Return each passage's (start, end), in order. Only white space lies between them, and none spans a page."""
    spans: list[tuple[int, int]] = []
    pages = [page.span() for page in _PAGE.finditer(text)] if text.count("\f") <= MAX_PAGES else [(0, len(text))]
    for page in pages:
        for start, end in pairwise(_section_borders(text, *page)):
            spans += _fill(text, start, end, embedder)
    return spans or ([(0, 1)] if text else [])


def locate(text: str, start: int, end: int) -> Location:
    """Find the page and heading where `text[start:end]` visibly begins. Text with no form feed has no pages."""
    visible = _VISIBLE.search(text, start, end)
    position = visible.start() if visible else start
    page = text.count(PAGE_BREAK, 0, position) + 1 if PAGE_BREAK in text else None
    lines = text.replace(PAGE_BREAK, "\n")
    line_end = lines.find("\n", position)
    return Location(page=page, heading=_last_heading(lines if line_end < 0 else lines[:line_end]))


def count_tokens(text: str) -> int:
    """Estimate tokens: four ASCII characters are one, and so is any other character."""
    ascii_characters = len(text.encode("ascii", errors="ignore"))
    return -(-ascii_characters // _ASCII_PER_TOKEN) + len(text) - ascii_characters


def cut_to_fit(text: str, tokens: int) -> str:
    """Return the longest prefix of the text that is within the budget."""
    if count_tokens(text) <= tokens:
        return text
    lengths = range(min(len(text), tokens * _ASCII_PER_TOKEN) + 1)
    return text[: max(0, bisect_right(lengths, tokens, key=lambda length: count_tokens(text[:length])) - 1)]


def _section_borders(text: str, start: int, end: int) -> list[int]:
    """Set long stretches of repeated sentences apart, since they would drown the meaning of a new one beside them."""
    borders = [start]
    if end - start > _LONG_REPETITION:
        for repeated, group in groupby(_sentences(text, start, end), key=lambda sentence: sentence[2]):
            stretch = list(group)
            if repeated and stretch[-1][1] - stretch[0][0] >= _LONG_REPETITION:
                borders += (stretch[0][0], stretch[-1][1])
    return [*borders, end]


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """Yield each sentence's span, and whether it has come before, numbers aside."""
    seen = {""}
    for stop in [*(match.end() for match in _SENTENCE_END.finditer(text, start, end)), end]:
        shape = _DIGITS.sub("", text[start:stop]).strip()
        yield start, stop, shape in seen
        seen.add(shape)
        start = stop


def _fill(text: str, start: int, end: int, embedder: PassageSizer) -> Iterator[tuple[int, int]]:
    """Yield passages that are as long as fit. Each one's density is the guess for the next one's length."""
    reach = MAX_PASSAGE_CHARACTERS
    while visible := _VISIBLE.search(text, start, end):
        start = visible.start()
        stop = end if end - start <= reach else _last_break(text, start, start + reach)
        passage = text[start:stop].rstrip()
        size = embedder.measure(passage)
        fitting = int(len(passage) * 0.95 * embedder.passage_limit / max(size, 1))
        reach = max(1, min(fitting, MAX_PASSAGE_CHARACTERS))
        if size <= embedder.passage_limit or len(passage) == 1:
            yield start, start + len(passage)
            start = stop


def _last_break(text: str, start: int, end: int) -> int:
    """Find the best cut in the second half of the span: after a paragraph, a sentence, a word, or anywhere."""
    for pattern in _BREAKS:
        if breaks := list(pattern.finditer(text, (start + end) // 2, end)):
            return breaks[-1].end()
    return end


def _last_heading(text: str) -> str | None:
    heading = open_fence = ""
    for title, fence, info in _HEADING_OR_FENCE.findall("\n" + text):
        if not open_fence:
            heading, open_fence = title or heading, fence
        elif fence.startswith(open_fence) and not info.strip():
            open_fence = ""
    words = heading[:MAX_HEADING_CHARS].split()
    if words and not words[-1].strip("#"):  # "## Title ##"
        words.pop()
    return " ".join(words) or None

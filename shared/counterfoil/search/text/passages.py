"""Cuts a text into passages that the embedder can read whole."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from counterfoil.ports import Embedder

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


def split(text: str, embedder: Embedder) -> list[tuple[int, int]]:
    """The (start, end) of each passage, in order. Only white space lies between passages, and none spans a page."""
    spans: list[tuple[int, int]] = []
    pages = [page.span() for page in _PAGE.finditer(text)] if text.count("\f") <= MAX_PAGES else [(0, len(text))]
    for page in pages:
        for start, end in pairwise(_section_borders(text, *page)):
            spans += _fill(text, start, end, embedder)
    return spans or ([(0, 1)] if text else [])


def _section_borders(text: str, start: int, end: int) -> list[int]:
    """Sets long stretches of repeated sentences apart, since they would drown the meaning of a new one beside them."""
    borders = [start]
    if end - start > _LONG_REPETITION:
        for repeated, group in groupby(_sentences(text, start, end), key=lambda sentence: sentence[2]):
            stretch = list(group)
            if repeated and stretch[-1][1] - stretch[0][0] >= _LONG_REPETITION:
                borders += (stretch[0][0], stretch[-1][1])
    return [*borders, end]


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """Each sentence's span, and whether it has come before, numbers aside."""
    seen = {""}
    for stop in [*(found.end() for found in _SENTENCE_END.finditer(text, start, end)), end]:
        shape = _DIGITS.sub("", text[start:stop]).strip()
        yield start, stop, shape in seen
        seen.add(shape)
        start = stop


def _fill(text: str, start: int, end: int, embedder: Embedder) -> Iterator[tuple[int, int]]:
    """Takes as much as fits, again and again. Each passage's density is the guess for the next one's length."""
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
    """The best place to cut in the second half of the span: after a paragraph, a sentence, a word, or anywhere."""
    for pattern in _BREAKS:
        if breaks := list(pattern.finditer(text, (start + end) // 2, end)):
            return breaks[-1].end()
    return end

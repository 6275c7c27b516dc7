"""Split a text into passages, locate one in its document, and fit text to a token budget."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from math import fsum
from typing import NamedTuple, Protocol

from pydantic import BaseModel

from counterfoil.domain.text.terms import search_terms, terms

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
_HEADING_OR_FENCE = re.compile(
    r"\n {0,3}(?:(?P<level>#{1,6})[ \t]+(?P<heading>.+)|(?P<fence>`{3,}+(?!.*`)|~{3,})(?P<info>.*))"
)
_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n(?:#.*\n|\n)*+[\w-]+ ?[:=].*\n(?:.*\n){0,200}?\1(?=\n)")
_ASCII_PER_TOKEN = 4


class PassageSizer(Protocol):
    """What splitting needs of an embedder: how it measures text, and how much it takes."""

    @property
    def passage_limit(self) -> int: ...

    def measure(self, text: str) -> int: ...


class Location(BaseModel):
    page: int | None = None
    heading: str | None = None


class _Section(NamedTuple):
    """The text from one heading to the next."""

    start: int
    headings: tuple[str, ...]
    """Its own heading, after those of the sections that it is part of."""


def split_passages(text: str, embedder: PassageSizer) -> list[tuple[int, int]]:
    """Return each passage's (start, end), in order. Only white space lies between them, and none spans a page."""
    spans: list[tuple[int, int]] = []
    pages = [page.span() for page in _PAGE.finditer(text)] if text.count("\f") <= MAX_PAGES else [(0, len(text))]
    for page in pages:
        for start, end in pairwise(_section_borders(text, *page)):
            spans += _fill(text, start, end, embedder)
    return spans or ([(0, 1)] if text else [])


def locate(text: str, start: int, end: int, query: str = "") -> Location:
    """Find the page and heading of the part of `text[start:end]` that has most of the query's terms.

    If no part has any, the heading is the nearest one over the whole passage. Text with no form feed has no pages.
    """
    visible = _VISIBLE.search(text, start, end)
    sections = _sections(text, visible.start() if visible else start, end)
    if len(sections) > 1 and (best := _best_section(text, sections, end, query)):
        sections = [best]
    page = text.count(PAGE_BREAK, 0, sections[0].start) + 1 if PAGE_BREAK in text else None
    levels = zip(*(section.headings for section in sections), strict=False)
    shared = [level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels)]
    return Location(page=page, heading=(shared[-1] or None) if shared else None)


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


def _sections(text: str, start: int, end: int) -> list[_Section]:
    """Return the sections that the span lies in. The first one is cut to begin with the span."""
    lines = "\n" + text.replace(PAGE_BREAK, "\n")  # so a match starts at its line's offset in `text`
    front_matter = _FRONT_MATTER.match(text)
    sections, open_fence = [_Section(start, ())], ""
    outline: dict[int, str] = {}
    for line in _HEADING_OR_FENCE.finditer(lines, front_matter.end() if front_matter else 0):
        if line.start() >= max(end, start + 1):
            break
        if open_fence:
            if (line["fence"] or "").startswith(open_fence) and not line["info"].strip():
                open_fence = ""
        elif line["fence"]:
            open_fence = line["fence"]
        else:
            depth = len(line["level"])
            outline = {level: title for level, title in outline.items() if level < depth}
            outline[depth] = _title(line["heading"])
            if line.start() <= start:
                sections.clear()
            sections.append(_Section(max(line.start(), start), tuple(outline.values())))
    return sections


def _title(heading: str) -> str:
    words = heading[:MAX_HEADING_CHARS].split()
    if words and not words[-1].strip("#"):  # "## Title ##"
        words.pop()
    return " ".join(words)


def _best_section(text: str, sections: list[_Section], end: int, query: str) -> _Section | None:
    """Return the section that best matches the query. A term counts for less the more sections have it."""
    asked = set(search_terms(query))
    ends = [*(section.start for section in sections[1:]), end]
    own = [asked.intersection(terms(text[each.start : stop])) for each, stop in zip(sections, ends, strict=True)]
    # A section is also about what the headings above it say.
    found = [
        held | asked.intersection(terms(" ".join(each.headings))) for each, held in zip(sections, own, strict=True)
    ]
    spread = Counter(term for held in found for term in held)
    scores = [(fsum(1 / spread[term] for term in held), len(direct)) for held, direct in zip(found, own, strict=True)]
    return sections[scores.index(max(scores))] if any(own) else None

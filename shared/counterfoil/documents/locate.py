"""Where a passage lies in its document, worked out from the stored text alone."""

import re

from pydantic import BaseModel

from counterfoil.documents.text import PAGE_BREAK

MAX_HEADING_CHARS = 200

_VISIBLE = re.compile(r"\S")
# Anchored on a line feed and not on `^`, which lets the search skip from line to line.
_HEADING_OR_FENCE = re.compile(r"\n {0,3}(?:#{1,6}[ \t]+(?P<heading>.+)|(?P<fence>`{3,}+(?!.*`)|~{3,})(?P<info>.*))")


class Location(BaseModel):
    page: int | None = None
    heading: str | None = None


def locate(text: str, start: int, end: int) -> Location:
    """The page and heading at the first visible character of `text[start:end]`. Text with no form feed has no pages."""
    visible = _VISIBLE.search(text, start, end)
    position = visible.start() if visible else start
    page = text.count(PAGE_BREAK, 0, position) + 1 if PAGE_BREAK in text else None
    lines = text.replace(PAGE_BREAK, "\n")
    line_end = lines.find("\n", position)
    return Location(page=page, heading=_last_heading(lines if line_end < 0 else lines[:line_end]))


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

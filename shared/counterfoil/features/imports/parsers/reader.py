"""Read a file of any supported type as a document."""

import re
from dataclasses import dataclass

from counterfoil.domain.errors import Unreadable
from counterfoil.domain.file_limits import check_file_size, check_text_size
from counterfoil.features.imports.parsers.charsets import decode
from counterfoil.features.imports.parsers.formats import (
    HTML,
    MARKDOWN,
    PDF,
    clean,
    labelled_type,
    one_line,
    starts_as_pdf,
    text_type,
)
from counterfoil.features.imports.parsers.sandbox import Sandbox

MAX_TITLE_CHARS = 300

_OPENING_HEADING = re.compile(r"# +(.+)")
_sandbox = Sandbox()


@dataclass(frozen=True)
class Document:
    """A file's text and title.

    A PDF's `text` may begin with form feeds, one for each blank page. Stripping them would renumber the pages.
    """

    text: str
    title: str | None
    media_type: str


def read_document(
    data: bytes, *, filename: str | None, content_type: str | None, charset: str | None = None
) -> Document:
    """Extract a file's text.

    Raises `Unsupported`, `Unreadable` or `TooLarge` for the file, and `Unavailable` when all parsers stay busy.
    """
    check_file_size(len(data))
    if not data:
        raise Unreadable("no_text", "The file is empty.")
    labelled = PDF if starts_as_pdf(data) else labelled_type(filename, content_type)
    if labelled == PDF:
        return _document(*_sandbox.extract(PDF, data), PDF)

    text = clean(decode(data, content_type=content_type, charset=charset)).lstrip("\n").rstrip()
    if not text:
        raise Unreadable("no_text", "The file holds only white space.")
    media_type = text_type(text, labelled)
    if media_type == HTML:
        return _document(*_sandbox.extract(HTML, text.encode()), HTML)
    check_text_size(len(text.encode()))
    heading = _OPENING_HEADING.match(text) if media_type == MARKDOWN else None
    return _document(text, heading[1] if heading else "", media_type)


def _document(text: str, title: str, media_type: str) -> Document:
    return Document(text, one_line(title)[:MAX_TITLE_CHARS] or None, media_type)

"""Decode the text files that are attached to chat messages."""

import base64
import re
from typing import Any
from urllib.parse import unquote_to_bytes

from counterfoil.domain.errors import Unreadable, Unsupported
from counterfoil.features.imports.parsers.formats import PDF, PLAIN, labelled_type, starts_as_pdf
from counterfoil.features.imports.parsers.reader import read_document

_DATA_URL = re.compile(r"data:([^,]{0,256}?)(;base64)?,(.*)", re.DOTALL)
_LINK = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)


def is_media(media_type: str) -> bool:
    return media_type.startswith(("image/", "audio/", "video/"))


def attached_text(data: Any, filename: str, media_type: str) -> str | None:
    """Return the text of a file given as base64 or a data URL. Return None for a link, a PDF or a binary file.

    A window may hold a hundred files, so none is fetched or given to the slow parsers, and HTML stays source text.
    """
    if url := _DATA_URL.match(data) if isinstance(data, str) else None:
        media_type, data = url[1] or media_type, url[3]
    elif data is None or (isinstance(data, str) and _LINK.match(data)):
        return None
    is_text = media_type.startswith("text/")
    try:
        if (labelled := labelled_type(filename, media_type)) == PDF:
            return None
        is_text |= labelled is not None
        raw = unquote_to_bytes(data) if url and not url[2] else _decode_base64(data)
        if starts_as_pdf(raw):
            return None
        if not raw.strip():
            return ""
        return read_document(raw, filename=None, content_type=f"{PLAIN};{media_type.partition(';')[2]}").text
    except Unsupported:
        if is_text:
            raise
        return None


def _decode_base64(data: Any) -> bytes:
    try:
        # Gemini's SDK writes the URL-safe alphabet.
        text = "".join(data.split()).rstrip("=")
        return base64.b64decode(text + "=" * (-len(text) % 4), altchars=b"-_", validate=True)
    except (AttributeError, ValueError):
        raise Unreadable("unknown_part", "An attached file was not stored: its data is not base64.") from None

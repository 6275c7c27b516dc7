"""Detect a file's media type, and normalize its text.

Browsers and servers often mislabel files, so the name and the content count too.
"""

import re
from pathlib import PurePosixPath

from counterfoil.domain.errors import Unsupported

PDF = "application/pdf"
HTML = "text/html"
MARKDOWN = "text/markdown"
PLAIN = "text/plain"
_EXTENSIONS = {
    PDF: (".pdf",),
    HTML: (".html", ".htm", ".xhtml"),
    MARKDOWN: (".md", ".markdown", ".mdx"),
    PLAIN: (".txt", ".text", ".log"),
    "text/csv": (".csv",),
    "text/tab-separated-values": (".tsv", ".tab"),
    "application/json": (".json",),
    "application/x-ndjson": (".jsonl", ".ndjson"),
    "application/xml": (".xml",),
    "application/yaml": (".yaml", ".yml"),
}
_BY_EXTENSION = {extension: media_type for media_type, extensions in _EXTENSIONS.items() for extension in extensions}
_ALIASES = {
    "application/xhtml+xml": HTML,
    "application/x-pdf": PDF,
    "text/x-markdown": MARKDOWN,
    "text/xml": "application/xml",
}
_NOT_TEXT = re.compile(r"(image|audio|video|font)/|application/(g?zip$|msword|vnd\.openxmlformats|vnd\.oasis)")
_PDF_START = re.compile(rb"(\xef\xbb\xbf)?\s{0,1024}%PDF-\d")
_HTML_START = re.compile(r"\s{0,1024}<(!doctype html|html)[\s>]", re.IGNORECASE)
_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\x85]")  # CR CR LF is what a CSV written in text mode on Windows has
# A terminal's colour code goes whole, or a saved log would have "[32m" stuck to its words.
COLOUR_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"
_CONTROL = re.compile(COLOUR_CODE + r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def labelled_type(filename: str | None, content_type: str | None) -> str | None:
    """Return the type that the file's name and content type agree on, or None when they say nothing useful."""
    declared = (content_type or "").partition(";")[0].strip().lower()
    declared = _ALIASES.get(declared, declared)
    if declared in _EXTENSIONS and declared != PLAIN:
        return declared
    if named := _BY_EXTENSION.get(PurePosixPath((filename or "").strip().lower()).suffix):
        return named
    if _NOT_TEXT.match(declared):
        raise Unsupported("unsupported_file", f"Import reads PDF, HTML and text files, not {declared[:100]}.")
    return PLAIN if declared == PLAIN else None


def starts_as_pdf(data: bytes) -> bool:
    return _PDF_START.match(data) is not None


def text_type(text: str, labelled: str | None) -> str:
    """Return the media type of decoded text, from its label or else from how it starts."""
    if text.startswith("{\\rtf"):
        raise Unsupported("unsupported_file", "The file is Rich Text (RTF). Save it as plain text or PDF.")
    return labelled or (HTML if _HTML_START.match(text) else PLAIN)


def clean(text: str) -> str:
    """Normalize line ends to line feeds, and drop every control character but tabs and page breaks."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", _LINE_END.sub("\n", text)))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())

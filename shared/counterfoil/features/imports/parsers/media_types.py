"""What kind of file this is. Browsers and servers often mislabel files, so the name and content count too."""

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


def labelled_type(filename: str | None, content_type: str | None) -> str | None:
    """The type that the file's labels agree on, or None when they say nothing useful."""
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
    if text.startswith("{\\rtf"):
        raise Unsupported("unsupported_file", "The file is Rich Text (RTF). Save it as plain text or PDF.")
    return labelled or (HTML if _HTML_START.match(text) else PLAIN)

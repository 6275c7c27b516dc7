"""Bytes to text, and text to the one form in which it is stored."""

import re

from counterfoil.errors import Unsupported

PAGE_BREAK = "\f"

_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\x85]")  # CR CR LF is what a CSV written in text mode on Windows has
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]+")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def decode(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB  # Unicode, and the Windows and East Asian code pages
    encoding = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise Unsupported("unsupported_file", "The file is binary. Import reads PDF, HTML and text files.")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"The file is not valid {encoding} text at byte {error.start}. Save it again as UTF-8."
        raise Unsupported("unsupported_file", message) from None


def clean(text: str) -> str:
    """Line feeds for line ends, and no control character but tabs and page breaks."""
    return _SURROGATE.sub("\ufffd", _CONTROL.sub("", _LINE_END.sub("\n", text)))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())

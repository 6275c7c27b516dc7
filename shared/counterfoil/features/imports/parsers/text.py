"""Bytes to text, and text to the one form in which it is stored."""

import re

from counterfoil.domain.errors import Unsupported

_LINE_END = re.compile(r"\r{1,2}\n|[\r\v\x85]")  # CR CR LF is what a CSV written in text mode on Windows has
# A terminal's colour code goes whole, or a saved log would have "[32m" stuck to its words.
_COLOUR_CODE = r"\x1b\[[0-9;?]*[A-Za-z]"
_CONTROL = re.compile(_COLOUR_CODE + r"|[\x00-\x08\x0e-\x1f\x7f-\x9f\ufeff]")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def decode(data: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB  # Unicode, and the Windows and East Asian code pages
    uncoloured = re.sub(_COLOUR_CODE.encode(), b"", data)  # chardet takes a coloured log for binary
    encoding = chardet.detect(uncoloured, encoding_era=era, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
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

"""Decode a text file by its declared charset. One that declares none is decoded only if its bytes leave no doubt."""

import re
from email.message import Message

from counterfoil.domain.errors import Unsupported
from counterfoil.domain.schemas import invalid_field
from counterfoil.features.imports.parsers.formats import COLOUR_CODE

# chardet's score follows the language of the whole file, so English with one row of Shift_JIS scores up to 0.6 as
# Windows-1252. Byte order marks, declarations in the file and valid UTF-8 score 0.8 or more.
_MIN_CONFIDENCE = 0.75
_SELF_EVIDENT = ("utf-8", "utf-8-sig", "utf-16", "utf-32")  # the last three are reported only for a byte order mark
# Files with these labels use the larger Windows code page, which is what browsers read them as.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "shift_jis_2004": "cp932",
    "euc_kr": "cp949",
}


def decode(data: bytes, *, content_type: str | None, charset: str | None) -> str:
    """Decode a text file. Raise `Unsupported` if it is binary, or its charset is unknown or wrong.

    The first of these decides: a byte order mark or valid UTF-8, `charset`, `content_type`, a declaration in the file,
    and a confident detection. UTF-8 leads because labels go stale, and other text is almost never valid UTF-8.
    """
    import chardet

    declared = _declared_codec(content_type, charset)
    detected = chardet.detect(
        re.sub(COLOUR_CODE.encode(), b"", data),  # chardet takes a coloured log for binary
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        exclude_encodings=("hz", "utf-7"),  # plain ASCII can pass for either
    )
    encoding = detected["encoding"]
    # Short UTF-16 or UTF-32 with no byte order mark looks binary.
    if declared and encoding not in _SELF_EVIDENT and (encoding or declared.startswith(("utf-16", "utf-32"))):
        encoding = declared
    elif encoding is None:
        raise Unsupported("unsupported_file", "The file is binary. Import reads PDF, HTML and text files.")
    elif detected["confidence"] < _MIN_CONFIDENCE:
        encoding = "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        message = (
            f"The file is not valid {encoding} text at byte {error.start}. "
            "Name its charset, such as windows-1252 or shift_jis, or save it as UTF-8."
        )
        raise Unsupported("unsupported_file", message, field="charset") from None


def _declared_codec(content_type: str | None, charset: str | None) -> str | None:
    """Return the codec that the caller or the header names. A header's unknown label, such as `binary`, names none."""
    from chardet.registry import lookup_encoding

    header = Message()
    header["Content-Type"] = " ".join((content_type or "").split())
    codec = lookup_encoding((charset or header.get_content_charset("")).strip())
    if charset and not codec:
        raise invalid_field("charset", "is not a known charset. Try a name such as windows-1252 or shift_jis")
    return codec and _SUPERSETS.get(codec, codec)

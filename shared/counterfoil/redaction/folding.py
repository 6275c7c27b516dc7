"""The ASCII spelling of digits, spaces, dashes and full-width forms, so that one pattern serves every script."""

import re
import unicodedata

_PLAIN = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys(map(chr, [0xA0, *range(0x2000, 0x200C), 0x202F, 0x205F, 0x2060, 0x3000]), " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212\ufe63", "-"),
}
# Japanese keyboards give a long vowel mark for the hyphen key, so between digits it is a hyphen.
_FOLDABLE = re.compile(rf"[{''.join(_PLAIN)}]|[^\D0-9]|[ーｰ―](?<=\d.)(?=\d)")


def fold(text: str) -> str:
    """One character for one, unlike NFKC, so that a match's offsets also hold in the original."""
    return text if text.isascii() else _FOLDABLE.sub(_plain, text)


def _plain(match: re.Match[str]) -> str:
    return _PLAIN.get(match[0]) or str(unicodedata.decimal(match[0], "-"))

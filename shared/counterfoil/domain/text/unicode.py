"""Fold and tokenize text that is not ASCII. The patterns are slow to compile, so `terms` imports this lazily."""

import unicodedata

import regex

_UNSPACED = (
    r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
    r"&&[\p{L}\p{M}\p{N}]--[\p{Common}\p{Inherited}--[ー]]]"
)
_TOKEN = regex.compile(
    rf"({_UNSPACED}+)|([[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]*|\p{{Emoji_Presentation}})"
    r"(?:['’]s\b)?",
    regex.VERSION1,
)
# Marks that writers may leave out: accents, Hebrew and Arabic vowel points, and invisible joiners and hyphens.
# The vowel signs of Indic scripts and Thai, and the voicing marks of kana, tell words apart and so are kept.
_OPTIONAL_MARKS = regex.compile(
    r"[\u0300-\u036f\u0640\u064b-\u065f\u0670[[\p{Hebrew}\p{Arabic}]&&\p{Mn}]"
    r"[\p{Default_Ignorable_Code_Point}--\u200b]]+",
    regex.VERSION1,
)
# Normalizing a pile of marks takes quadratic time, and no language piles up this many.
_PILED_MARKS = regex.compile(r"[\p{M}\uff9e\uff9f]{30,}")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "♯": "#"}
    # Arabic, Persian and Urdu keyboards give different letters and digits for the same ones.
    | dict.fromkeys("\u0649\u06cc\u06d2", "\N{ARABIC LETTER YEH}")
    | dict.fromkeys("\u06a9\u06aa", "\N{ARABIC LETTER KAF}")
    | dict.fromkeys("\u0629\u06be\u06c1\u06c3\u06d5", "\N{ARABIC LETTER HEH}")
    | dict.fromkeys("\u0671\u0672\u0673", "\N{ARABIC LETTER ALEF}")
    | {chr(zero + digit): str(digit) for zero in (0x0660, 0x06F0) for digit in range(10)}
)


def tokens(folded: str) -> list[tuple[str, str]]:
    """Split text into (run, word) pairs with one side empty. A run is of a script that is written without spaces."""
    return _TOKEN.findall(folded)


def fold(text: str) -> str:
    """Remove the differences of case, width, accent and letter form."""
    compatible = unicodedata.normalize("NFKD", _PILED_MARKS.sub("", text))
    decomposed = unicodedata.normalize("NFKD", compatible.casefold())
    return unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", decomposed)).translate(_PLAIN_LETTERS)

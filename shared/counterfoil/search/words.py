"""What a word is. Both indexes are given these terms ready made, so that they cannot disagree."""

import threading
import unicodedata

import regex
import Stemmer

MAX_TERM_LENGTH = 64

_UNSPACED = (
    r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
    r"&&[\p{L}\p{M}\p{N}]--[\p{Common}\p{Inherited}--[ー]]]"
)
_TOKEN = regex.compile(
    rf"({_UNSPACED}+)|([[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]*|\p{{Emoji_Presentation}})"
    r"(?:['’]s\b)?",
    regex.VERSION1,
)
_ASCII_TOKEN = regex.compile(r"([a-z0-9]+)(?:'s\b)?")
# Marks that writers may leave out: accents, Hebrew and Arabic vowel points, and invisible joiners and hyphens.
# The vowel signs of Indic scripts and Thai, and the voicing marks of kana, tell words apart and so are kept.
_OPTIONAL_MARKS = regex.compile(
    r"[\u0300-\u036f\u0640\u064b-\u065f\u0670[\p{Hebrew}&&\p{Mn}][\p{Default_Ignorable_Code_Point}--\u200b]]+",
    regex.VERSION1,
)
# Normalizing a pile of marks takes quadratic time, and no language piles up this many.
_PILED_MARKS = regex.compile(r"[\p{M}\uff9e\uff9f]{30,}")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_per_thread = threading.local()


def terms(text: str) -> list[str]:
    """The text's terms in order. None is empty, or holds a space or ASCII punctuation.

    Scripts written without spaces give each character and each pair, interleaved (`会 会議 議`), so that any part of
    such a run, even one character, is a phrase within it.
    """
    stemmer = _stemmer()
    if text.isascii():
        stems: list[str] = stemmer.stemWords([word[:MAX_TERM_LENGTH] for word in _ASCII_TOKEN.findall(text.lower())])
        return stems
    found = []
    for run, word in _TOKEN.findall(_fold(text)):
        if word:
            found.append(stemmer.stemWord(word[:MAX_TERM_LENGTH]))
            continue
        for at in range(len(run) - 1):
            found += (run[at], run[at : at + 2])
        found.append(run[-1])
    return found


def _fold(text: str) -> str:
    compatible = unicodedata.normalize("NFKD", _PILED_MARKS.sub("", text))
    decomposed = unicodedata.normalize("NFKD", compatible.casefold())
    return unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", decomposed)).translate(_PLAIN_LETTERS)


def _stemmer() -> "Stemmer.Stemmer":
    """A stemmer has state, so each thread gets its own. Its cache is off, because it would keep erased words."""
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("english", 0)
    return _per_thread.stemmer


STOP_TERMS = frozenset(
    terms(
        """a about after again all also am an and any are as at be because been before being between both but by can
        could d did didn do does doesn doing don during each for from had has have having he her here hers herself him
        himself his how i if in into is isn it its itself just ll m me might more most my myself no nor not of off on
        once only or other our out over re s same shall she should so some such t than that the their theirs them
        themselves then there these they this those through to too under until up ve very was wasn we were what when
        where which while who whom whose why will with would you your yours yourself"""
    )
).union(map(chr, [*range(0x3041, 0x3100), *range(0x0E01, 0x0F00)]))
"""English words that say little, and single letters of kana, Thai and Lao. They are indexed, for phrases, and a query
leaves them out if it has other terms."""

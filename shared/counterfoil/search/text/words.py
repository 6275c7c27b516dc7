"""What a word is. Both indexes are given these terms ready made, so that they cannot disagree."""

import re
import threading

import Stemmer

MAX_TERM_LENGTH = 64

_ASCII_TOKEN = re.compile(r"([a-z0-9]+)(?:'s\b)?")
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
    from counterfoil.search.text.scripts import tokens

    found = []
    for run, word in tokens(text):
        if word:
            found.append(stemmer.stemWord(word[:MAX_TERM_LENGTH]))
            continue
        for at in range(len(run) - 1):
            found += (run[at], run[at : at + 2])
        found.append(run[-1])
    return found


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


def search_terms(question: str) -> list[str]:
    """Its distinct terms in order, without the stop terms unless it has no others."""
    distinct = list(dict.fromkeys(terms(question)))
    return [term for term in distinct if term not in STOP_TERMS] or distinct

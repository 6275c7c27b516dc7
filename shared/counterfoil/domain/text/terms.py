"""Text analysis: split text into search terms, and parse a list's `q`. Both indexes use these terms."""

import re
import threading
from dataclasses import dataclass

import Stemmer

MAX_TERM_LENGTH = 64
_ASCII_TOKEN = re.compile(r"([a-z0-9]+)(?:'s\b)?")
_per_thread = threading.local()
_PART = re.compile(r'(-*)(?:"([^"]*)"?|([^\s"]+))')
_PLAIN_QUOTES = str.maketrans("“”„", '"""')


def _stemmer() -> "Stemmer.Stemmer":
    """Return this thread's stemmer, since one has state. Its cache is off, because it would keep erased words."""
    if not hasattr(_per_thread, "stemmer"):
        _per_thread.stemmer = Stemmer.Stemmer("english", 0)
    return _per_thread.stemmer


def terms(text: str) -> list[str]:
    """Return the text's terms in order. None is empty, or holds a space or ASCII punctuation.

    Scripts written without spaces give each character and each pair, interleaved (`会 会議 議`), so that any part of
    such a run, even one character, is a phrase within it.
    """
    stemmer = _stemmer()
    if text.isascii():
        stems: list[str] = stemmer.stemWords([word[:MAX_TERM_LENGTH] for word in _ASCII_TOKEN.findall(text.lower())])
        return stems
    from counterfoil.domain.text.unicode import tokens

    result = []
    for run, word in tokens(text):
        if word:
            result.append(stemmer.stemWord(word[:MAX_TERM_LENGTH]))
            continue
        for at in range(len(run) - 1):
            result += (run[at], run[at : at + 2])
        result.append(run[-1])
    return result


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
    """Return a query's distinct terms in order, without the stop terms unless it has no others."""
    distinct = list(dict.fromkeys(terms(question)))
    return [term for term in distinct if term not in STOP_TERMS] or distinct


@dataclass(frozen=True, slots=True)
class Phrase:
    """One or more terms, next to each other and in this order."""

    terms: tuple[str, ...]
    excluded: bool = False


@dataclass(frozen=True, slots=True)
class TextQuery:
    """A text matches if it meets every phrase of one alternative. With no alternatives, nothing matches."""

    alternatives: tuple[tuple[Phrase, ...], ...]

    def matches(self, text: str) -> bool:
        return self.matches_spaced(spaced_terms(text))

    def matches_spaced(self, spaced: str) -> bool:
        """Match the output of `spaced_terms`, so that a text tested against many queries is split once."""
        return any(
            all((f" {' '.join(phrase.terms)} " in spaced) != phrase.excluded for phrase in phrases)
            for phrases in self.alternatives
        )


def spaced_terms(text: str) -> str:
    """Join the text's terms with spaces, so that a phrase can be found as a substring."""
    return f" {' '.join(terms(text))} "


def parse_text_query(q: str) -> TextQuery:
    """Parse any string. As in Postgres's `websearch_to_tsquery`, `a b OR c` means `(a and b) or c`."""
    alternatives: list[list[Phrase]] = [[]]
    for minus, quoted, bare in _PART.findall(q.translate(_PLAIN_QUOTES)):
        if bare.lower() == "or" and not minus:
            alternatives.append([])
        elif phrase_terms := terms(quoted or bare):
            alternatives[-1].append(Phrase(tuple(phrase_terms), excluded=bool(minus)))
    return TextQuery(tuple(dict.fromkeys(_without_stop_words(phrases) for phrases in alternatives if phrases)))


def _without_stop_words(phrases: list[Phrase]) -> tuple[Phrase, ...]:
    """Drop stop words unless nothing else is left: `the pump` finds "pump serviced", and `the who` still matches."""
    kept = [each for each in phrases if each.excluded or len(each.terms) > 1 or each.terms[0] not in STOP_TERMS]
    return tuple(dict.fromkeys(phrases if all(each.excluded for each in kept) else kept))

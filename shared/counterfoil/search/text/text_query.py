"""The `q` of a list, in web search syntax: words that must all occur, "quoted phrases", OR, and -exclusions."""

import re
from dataclasses import dataclass

from counterfoil.search.text.words import STOP_TERMS, terms

_PART = re.compile(r'(-*)(?:"([^"]*)"?|([^\s"]+))')
_PLAIN_QUOTES = str.maketrans("“”„", '"""')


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
        """For a text that meets many queries, and so is split once, by `spaced_terms`."""
        return any(
            all((f" {' '.join(phrase.terms)} " in spaced) != phrase.excluded for phrase in phrases)
            for phrases in self.alternatives
        )


def spaced_terms(text: str) -> str:
    return f" {' '.join(terms(text))} "


def parse(q: str) -> TextQuery:
    """Reads any string. As in Postgres's `websearch_to_tsquery`, `a b OR c` means `(a and b) or c`."""
    alternatives: list[list[Phrase]] = [[]]
    for minus, quoted, bare in _PART.findall(q.translate(_PLAIN_QUOTES)):
        if bare.lower() == "or" and not minus:
            alternatives.append([])
        elif found := terms(quoted or bare):
            alternatives[-1].append(Phrase(tuple(found), excluded=bool(minus)))
    return TextQuery(tuple(dict.fromkeys(_without_stop_words(phrases) for phrases in alternatives if phrases)))


def _without_stop_words(phrases: list[Phrase]) -> tuple[Phrase, ...]:
    """`the pump` finds "pump serviced", while `the who` still has to find something."""
    telling = [each for each in phrases if each.excluded or len(each.terms) > 1 or each.terms[0] not in STOP_TERMS]
    return tuple(dict.fromkeys(phrases if all(each.excluded for each in telling) else telling))

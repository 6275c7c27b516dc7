"""Chooses the lines of a context pack: the best one, and then the most value for the tokens that are left."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from counterfoil.domain.text.passages import count_tokens, cut_to_fit
from counterfoil.domain.text.terms import STOP_TERMS, terms

_MIN_CUT_TOKENS = 8
_REPEAT_SHARE = 0.75
_NEGATIONS = frozenset(terms("no nor not never without cannot t")).union("不没未非無无")
_FILLERS = STOP_TERMS - _NEGATIONS - frozenset(terms("before after on off under over up out until"))


@dataclass(frozen=True)
class Line:
    place: int
    """Its rank among the candidates."""
    value: float
    date: str
    content: str
    citation: str
    is_cut: bool = False

    @cached_property
    def text(self) -> str:
        # Later lines are indented, so that no memory can pass a part of itself off as another item.
        body = "\n  ".join(self.content.splitlines())
        return f"- [{self.date}] {body}{'…' if self.is_cut else ''} ({self.citation})\n"

    @cached_property
    def tokens(self) -> int:
        """Lines together never count for more than their sum."""
        return count_tokens(self.text)

    @cached_property
    def words(self) -> list[str]:
        every = terms(self.content)
        return [term for term in every if term not in _FILLERS or not term.isascii()] or every or [self.content]

    def cut_to(self, tokens: int) -> "Line | None":
        """None if no useful part fits."""
        if self.tokens <= tokens:
            return self
        room = tokens - replace(self, content="", is_cut=True).tokens
        while room >= _MIN_CUT_TOKENS:
            cut = replace(self, content=cut_to_fit(self.content, room).rstrip(), is_cut=True)
            if cut.tokens <= tokens:
                return cut
            room -= max(1, (cut.tokens - tokens) // 2)
        return None


def without_repeats(lines: Sequence[Line]) -> list[Line]:
    """Keeps the first of those that say the same."""
    kept: list[Line] = []
    for line in lines:
        if not any(_say_the_same(line.words, earlier.words) for earlier in kept):
            kept.append(line)
    return kept


def _say_the_same(one: list[str], other: list[str]) -> bool:
    """One is the other with a few words more, none a number or a negation. A swapped word makes another fact."""
    shorter, longer = (one, other) if len(one) <= len(other) else (other, one)
    if len(shorter) < _REPEAT_SHARE * len(longer):
        return False
    rest = iter(longer)
    if not all(word in rest for word in shorter):
        return False
    return not any(word in _NEGATIONS or any(map(str.isdigit, word)) for word in set(longer).difference(shorter))


def choose(lines: Sequence[Line], max_items: int, max_tokens: int) -> list[Line]:
    """From lines in falling order of value, and in that order."""
    if sum(line.tokens for line in lines[:max_items]) <= max_tokens:
        return list(lines[:max_items])
    primary = lines[0].cut_to(max_tokens)
    if primary is None:
        return []
    room = max_tokens - primary.tokens
    others: list[Line] = []
    for line in sorted(lines[1:], key=lambda each: each.value / each.tokens, reverse=True):
        if len(others) < max_items - 1 and line.tokens <= room:
            others.append(line)
            room -= line.tokens
    # Short lines may have taken every place and left tokens over, which a better line can use.
    for line in lines[1:]:
        weakest = min(others, key=lambda each: each.value, default=line)
        if line.value > weakest.value and line not in others and line.tokens <= room + weakest.tokens:
            others[others.index(weakest)] = line
            room += weakest.tokens - line.tokens
    return [primary, *sorted(others, key=lambda each: each.place)]

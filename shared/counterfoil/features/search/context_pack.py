"""The context pack: a search's hits as dated and cited lines for a prompt, within a token budget."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from datetime import date, datetime, tzinfo
from functools import cached_property
from itertools import groupby

from counterfoil.domain.memories import REMINDER, MemoryRecord, imported_from, is_completed, metadata_time
from counterfoil.domain.text.passages import MAX_PASSAGE_CHARACTERS, count_tokens, cut_to_fit
from counterfoil.domain.text.terms import STOP_TERMS, terms
from counterfoil.features.context import RequestContext, Services
from counterfoil.features.search.search import SearchHit, SearchQuery, SearchResult, in_time_order, load_texts, search

_MIN_CUT_TOKENS = 8
_REPEAT_SHARE = 0.75
_NEGATIONS = frozenset(terms("no nor not never without cannot t")).union("不没未非無无")
_FILLERS = STOP_TERMS - _NEGATIONS - frozenset(terms("before after on off under over up out until"))


@dataclass(frozen=True)
class Line:
    """One memory in a pack."""

    rank: int
    value: float
    date: str
    content: str
    citation: str
    occurred_at: datetime | None = None
    is_cut: bool = False

    @cached_property
    def text(self) -> str:
        # Later lines are indented, so that no memory can pass a part of itself off as another item.
        body = "\n  ".join(self.content.splitlines())
        return f"- [{self.date}] {body}{'…' if self.is_cut else ''} ({self.citation})\n"

    @cached_property
    def tokens(self) -> int:
        """The line's size. Lines together never count for more than their sum."""
        return count_tokens(self.text)

    @cached_property
    def words(self) -> list[str]:
        every = terms(self.content)
        return [term for term in every if term not in _FILLERS or not term.isascii()] or every or [self.content]

    def cut_to(self, tokens: int) -> "Line | None":
        """Cut the line to fit, or return None if no useful part does."""
        if self.tokens <= tokens:
            return self
        room = tokens - replace(self, content="", is_cut=True).tokens
        while room >= _MIN_CUT_TOKENS:
            cut = replace(self, content=cut_to_fit(self.content, room).rstrip(), is_cut=True)
            if cut.tokens <= tokens:
                return cut
            room -= max(1, (cut.tokens - tokens) // 2)
        return None


@dataclass
class Pack:
    """The chosen lines, one for each of the search's hits."""

    lines: list[Line] = field(default_factory=list)
    repeats: int = 0
    """How many candidates were dropped as near-repeats of a better one."""
    traded_off: bool = False
    """A better candidate gave way to a shorter one."""

    @property
    def text(self) -> str:
        return "".join(line.text for line in self.lines).removesuffix("\n")


def build_pack(
    ctx: RequestContext, query: SearchQuery, *, max_items: int, max_tokens: int
) -> tuple[SearchResult, Pack]:
    """Search, and pack the hits that are worth most. The result and its receipt hold only those."""
    pack = Pack()

    def select(services: Services, query: SearchQuery, hits: list[SearchHit]) -> list[SearchHit]:
        hits = load_texts(services, hits)
        repeats = (hit.memory.said_at for hit in hits if hit.memory.first_position and not imported_from(hit.memory))
        timed_days = {moment.astimezone(query.zone).date() for moment in repeats if moment}
        lines = [_line(rank, hit, query.zone, timed_days) for rank, hit in enumerate(hits)]
        # In a feed the same words at another time are another event.
        distinct = lines if query.is_feed else without_repeats(lines)
        chosen = choose(distinct, max_items, max_tokens)
        selected = in_time_order([hits[line.rank] for line in chosen], query)
        line_of = {hits[line.rank].memory.id: line for line in chosen}
        pack.lines = [line_of[hit.memory.id] for hit in selected]
        pack.repeats = len(lines) - len(distinct)
        pack.traded_off = any(line.rank != best.rank for line, best in zip(chosen, distinct, strict=False))
        return selected

    return search(ctx, query, select), pack


def without_repeats(lines: Sequence[Line]) -> list[Line]:
    """Drop each line that says the same as a better one. What was said again after something else keeps its place."""
    dated = sorted((line.occurred_at, -line.rank, line) for line in lines if line.occurred_at)
    # Lines with the same words, on one day and with nothing said between them, are equally the latest.
    spells = groupby((line for _, _, line in dated), key=lambda line: (tuple(line.words), line.date))
    latest = {words: min(spell, key=lambda line: line.rank) for (words, _), spell in spells}
    kept: list[Line] = []
    for line in lines:
        is_latest = latest.get(tuple(line.words), line) is line
        if is_latest and not any(line.date <= other.date and _say_the_same(line.words, other.words) for other in kept):
            kept.append(line)
    return kept


def choose(lines: Sequence[Line], max_items: int, max_tokens: int) -> list[Line]:
    """Choose the best line, then the most value for the tokens left. Takes and returns lines best first."""
    if sum(line.tokens for line in lines[:max_items]) <= max_tokens:
        return list(lines[:max_items])
    primary = lines[0].cut_to(max_tokens)
    if primary is None:
        return []
    room = max_tokens - primary.tokens
    others: list[Line] = []
    for line in sorted(lines[1:], key=lambda line: line.value / line.tokens, reverse=True):
        if len(others) < max_items - 1 and line.tokens <= room:
            others.append(line)
            room -= line.tokens
    # Short lines may have taken every place and left tokens over, which a better line can use.
    for line in lines[1:]:
        weakest = min(others, key=lambda each: each.value, default=line)
        if line.value > weakest.value and line not in others and line.tokens <= room + weakest.tokens:
            others[others.index(weakest)] = line
            room += weakest.tokens - line.tokens
    return [primary, *sorted(others, key=lambda each: each.rank)]


def _line(rank: int, hit: SearchHit, zone: tzinfo, timed_days: Set[date]) -> Line:
    """Build a hit's line. On `timed_days` something was said again, so only the time shows what came last."""
    passage = hit.excerpt if hit.ranked else hit.text.lstrip()[:MAX_PASSAGE_CHARACTERS]
    moment = hit.memory.occurred_at.astimezone(zone)
    time = f"at {moment:%H:%M:%S}, " if moment.date() in timed_days else ""
    citation = f"{time}{_kind(hit.memory, zone)} {hit.memory.id}"
    return Line(rank, hit.score, moment.date().isoformat(), passage.strip(), citation, moment)


def _kind(memory: MemoryRecord, zone: tzinfo) -> str:
    """Label a memory, so that a model does not take a reminder or a retired memory for a standing fact."""
    if memory.lifecycle != "active":
        return f"{memory.lifecycle} memory"
    if memory.memory_type != REMINDER:
        return "memory"
    if is_completed(memory):
        return "completed reminder"
    due_at = metadata_time(memory, "due_at")
    return f"due {due_at.astimezone(zone):%Y-%m-%d %H:%M %Z}, reminder" if due_at else "open reminder"


def _say_the_same(one: list[str], other: list[str]) -> bool:
    """Check that one adds only a few words to the other, none a number or negation. A swapped word is a new fact."""
    shorter, longer = (one, other) if len(one) <= len(other) else (other, one)
    if len(shorter) < _REPEAT_SHARE * len(longer):
        return False
    rest = iter(longer)
    if not all(word in rest for word in shorter):
        return False
    return not any(word in _NEGATIONS or any(map(str.isdigit, word)) for word in set(longer).difference(shorter))

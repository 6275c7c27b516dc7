"""Rank memories for a question, the same way over either index.

An index only supplies candidate passages. Each is scored here as a sum of signals: keywords (BM25), meaning (cosine),
the words of its neighbours in a run, a date or a speaker that the question names, and how well its run matches. An
entry scores as its best passage, divided by the most that any could score. The weights are `ports.index.Weights`.
"""

import math
import operator
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from pydantic import BaseModel, Field

from counterfoil.domain.filters import Filter
from counterfoil.domain.text.terms import STOP_TERMS, search_terms, terms
from counterfoil.features.search.dates import times_in
from counterfoil.ports.index import (
    DEFAULT_WEIGHTS,
    Candidate,
    CandidateSet,
    EntryFields,
    Index,
    IndexEntry,
    IndexQuery,
    Statistics,
    Weights,
)
from counterfoil.ports.models import Vector

_RAREST_TERMS = 4
_PHRASES = {
    "neighbours": "the memories beside it match",
    "date": "from the time asked about",
    "speaker": "by or about a speaker whom the query names",
    "run": "its run matches",
}
_NO_CANDIDATES = CandidateSet((), Statistics(0, 0, {}))
MAX_TERMS = 128
"""A longer question is searched by its first distinct terms."""
DEPTH = 24
"""How many leads to ask the index for, at least."""
RERANK_DEPTH = 20
"""How many of the best hits the reranker reads."""
# Alone, a reranker ranks worse than a blend does: it knows nothing of dates, speakers or neighbours.
_RERANKER_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Question:
    """The text and vector to rank against."""

    text: str
    vector: "Vector | None"
    """None ranks by keyword alone."""
    reference_time: datetime
    """What "last week" is counted from. Its zone says where days begin."""


class Why(BaseModel, defer_build=True):
    signals: dict[str, float] = Field(description="Each signal's part in the score. The parts sum to it.")
    summary: str = Field(description="The same in one line, strongest signal first.")


@dataclass(frozen=True, slots=True)
class Ranked:
    """An index entry with its score and its best passage."""

    entry_id: str
    memory_id: str
    version: int
    start: int
    end: int
    """`text[start:end]` is the entry's best passage."""
    score: float
    """From 0 to 1, and comparable within one search only."""
    similarity: float | None
    """The cosine between the question and that passage."""
    why: Why


class Signals(NamedTuple):
    """Each signal's part in a passage's score."""

    keywords: float
    meaning: float
    neighbours: float
    date: float
    speaker: float


class Scored(NamedTuple):
    """An entry's best passage, before its score is scaled."""

    total: float
    """The parts, and `run`."""
    parts: Signals
    run: float
    candidate: Candidate


class Bm25:
    """Scores passages by keyword, for one query."""

    def __init__(self, statistics: Statistics, query: IndexQuery) -> None:
        weights = self._weights = query.weights
        self.rarity = {
            term: math.log((statistics.passages + 1) / (statistics.passages_with.get(term, 0) + 0.5))
            for term in query.terms
        }
        average_length = max(statistics.total_length, 1) / max(statistics.passages, 1)
        self.base_damping = weights.saturation * (1 - weights.length_penalty)
        self.damping_per_term = weights.saturation * weights.length_penalty / average_length

    def score(self, counts: Mapping[str, float], length: int) -> float:
        damping = self.base_damping + self.damping_per_term * length
        total = 0.0
        for term, count in counts.items():
            total += self.rarity[term] * count / (count + damping)
        return total

    def scale(self, best_score: float) -> float:
        """Return the factor from score to signal. The best gets full weight, unless it shares only a word or two."""
        full = max(best_score, self._weights.full_match * sum(sorted(self.rarity.values())[-_RAREST_TERMS:]))
        return self._weights.keywords / full if full > 0 else 0.0


def rank(
    index: Index,
    where: Filter,
    question: Question,
    *,
    limit: int,
    unindexed: Sequence[IndexEntry] = (),
    weights: Weights = DEFAULT_WEIGHTS,
    depth: int = DEPTH,
) -> list[Ranked]:
    """Rank entries, best first. `unindexed` ones already pass the filter, and replace the index's of those ids."""
    query = _index_query(question, max(limit, depth), weights)
    if not unindexed:
        return _top_ranked(index.candidates(where, query), query, limit)
    others = replace(where, without=where.without | {entry.entry_id for entry in unindexed})
    return _top_ranked(_with_entries(index.candidates(others, query), unindexed, query), query, limit)


def rank_unindexed(
    entries: Sequence[IndexEntry], question: Question, *, limit: int, weights: Weights = DEFAULT_WEIGHTS
) -> list[Ranked]:
    """Rank every one of these entries, with no index. Meant for up to a thousand."""
    query = _index_query(question, limit, weights)
    return _top_ranked(_with_entries(_NO_CANDIDATES, entries, query), query, limit)


def blend_relevance(ranked: Sequence[Ranked], relevance: Sequence[float]) -> list[Ranked]:
    """Add the reranker as one more signal, keeping the order. Only differences in `relevance` count.

    Hits past the end of `relevance` were not read, and count as the least relevant.
    """
    low, high = min(relevance, default=0), max(relevance, default=0)
    shares = [(each - low) / (high - low) if high > low else 1 for each in relevance]
    return [
        _with_reranker_signal(each, _RERANKER_SHARE * share)
        for each, share in zip(ranked, chain(shares, repeat(0)), strict=False)
    ]


def is_named(speaker: str, question_terms: Sequence[str]) -> bool:
    """Check whether the question holds a part of the speaker's name."""
    return not _name_terms(speaker).isdisjoint(question_terms)


def _index_query(question: Question, depth: int, weights: Weights) -> IndexQuery:
    query_terms = search_terms(question.text)
    times = times_in(question.text, question.reference_time)
    return IndexQuery(tuple(query_terms[:MAX_TERMS]), question.vector, times.near, depth, weights, times.named)


def _top_ranked(candidate_set: CandidateSet, query: IndexQuery, limit: int) -> list[Ranked]:
    scored, ceiling = _score(candidate_set, query)
    scored.sort(key=lambda each: (each.total, each.candidate.entry.position), reverse=True)
    ranked = []
    for each in scored[:limit]:
        entry, start, end, _, _, similarity = each.candidate
        if similarity is not None:
            similarity = max(-1.0, min(similarity, 1.0))
        why = _explain(each, ceiling, len(query.terms))
        share = min(each.total / ceiling, 1.0)
        ranked.append(Ranked(entry.entry_id, entry.memory_id, entry.version, start, end, share, similarity, why))
    return ranked


def _score(candidate_set: CandidateSet, query: IndexQuery) -> tuple[list[Scored], float]:
    """Score each entry's best passage. Return those, and the most that any could have scored."""
    weights = query.weights
    bm25 = Bm25(candidate_set.statistics, query)
    borrowed = _borrowed_counts(candidate_set.candidates, weights.neighbours)
    matches = [_match(bm25, each, borrowed[each.entry.memory_id], weights) for each in candidate_set.candidates]
    per_match = bm25.scale(max((in_context for _, in_context in matches), default=0.0))
    speakers = {each.entry.speaker for each in candidate_set.candidates}
    named = {name for name in speakers if name and is_named(name, query.terms)}
    name_terms = {term for name in named for term in _name_terms(name)}

    best: dict[str, tuple[float, Signals, Candidate]] = {}
    best_of_run: dict[str, float] = {}
    for candidate, (own, in_context) in zip(candidate_set.candidates, matches, strict=True):
        entry, similarity = candidate.entry, candidate.similarity
        date = _date_signal(entry.occurred_at, query) if query.periods else 0.0
        if similarity is None and not in_context and not date:
            continue
        # A note about Ann has no speaker, and must not lose to whatever Ann said for that reason.
        personal = entry.speaker in named if entry.speaker else not name_terms.isdisjoint(candidate.counts)
        parts = Signals(
            own * per_match,
            weights.meaning * similarity if similarity and similarity > 0 else 0.0,
            (in_context - own) * per_match,
            date,
            weights.speaker if personal else 0.0,
        )
        total = sum(parts)
        if entry.entry_id not in best or total > best[entry.entry_id][0]:
            best[entry.entry_id] = (total, parts, candidate)
        if entry.run and total > best_of_run.get(entry.run, 0.0):
            best_of_run[entry.run] = total

    # A memory outside any run is a run of one. Otherwise chat turns would outrank notes just for being chat turns.
    run_weight = weights.run if best_of_run else 0.0
    scored = []
    for total, parts, candidate in best.values():
        run = run_weight * best_of_run.get(candidate.entry.run or "", total)
        scored.append(Scored(total + run, parts, run, candidate))
    ceiling = (
        weights.keywords
        + (weights.meaning if query.vector is not None else 0.0)
        + max((parts.date for _, parts, _ in best.values()), default=0.0)
        + (weights.speaker if named else 0.0)
    )
    return scored, ceiling * (1 + run_weight)


def _match(bm25: Bm25, candidate: Candidate, borrowed: dict[str, float], weights: Weights) -> tuple[float, float]:
    """Return BM25 over the passage's own words, and over those and its neighbours' together."""
    own = bm25.score(candidate.counts, candidate.length) if candidate.counts else 0.0
    if not borrowed:
        return own, own
    share = 1.0 if candidate.entry.speaker else weights.unspoken
    if candidate.length > weights.stands_alone:
        share *= weights.stands_alone / candidate.length
    together = borrowed.copy() if share == 1 else {term: share * count for term, count in borrowed.items()}
    for term, count in candidate.counts.items():
        together[term] = together.get(term, 0.0) + count
    return own, max(own, bm25.score(together, candidate.length))


def _borrowed_counts(candidates: Sequence[Candidate], shares: Sequence[float]) -> dict[str, dict[str, float]]:
    """Count the question's terms in the memories around each one, since a reply seldom repeats what was asked."""
    lenders: dict[str, Candidate] = {}
    for candidate in candidates:
        memory_id = candidate.entry.memory_id
        if memory_id not in lenders or len(candidate.counts) > len(lenders[memory_id].counts):
            lenders[memory_id] = candidate
    borrowed: dict[str, dict[str, float]] = {memory_id: {} for memory_id in lenders}
    for memory_id, later in lenders.items():
        for distance, previous_id in enumerate(later.entry.previous_ids):
            if earlier := lenders.get(previous_id):
                _lend(earlier.counts, shares[distance], borrowed[memory_id])
                _lend(later.counts, shares[2 + distance], borrowed[previous_id])
    return borrowed


def _lend(counts: Mapping[str, int], share: float, borrowed: dict[str, float]) -> None:
    for term, count in counts.items():
        borrowed[term] = borrowed.get(term, 0.0) + share * count


def _date_signal(moment: datetime, query: IndexQuery) -> float:
    if any(start <= moment < end for start, end in query.exact_periods):
        return query.weights.date + query.weights.exact_date
    return query.weights.date if any(start <= moment < end for start, end in query.periods) else 0.0


@lru_cache(maxsize=1024)
def _name_terms(speaker: str) -> frozenset[str]:
    return frozenset(terms(speaker)) - STOP_TERMS


def _explain(scored: Scored, ceiling: float, term_count: int) -> Why:
    """Explain a score. The summary quotes neither the query nor the memory, so it may outlive their erasure."""
    candidate = scored.candidate
    parts = {**scored.parts._asdict(), "run": scored.run}
    if candidate.entry.run is None:  # Its run is itself, so that part belongs to the signals that earned it.
        growth = scored.total / (scored.total - scored.run) if scored.run else 1.0
        parts = {name: part * growth for name, part in scored.parts._asdict().items()}
    signals = {name: parts[name] / ceiling for name in sorted(parts, key=lambda name: -parts[name]) if parts[name] > 0}
    phrases = {
        **_PHRASES,
        "keywords": f"has {len(candidate.counts)} of the query's {term_count} search terms",
        "meaning": f"similarity of meaning {candidate.similarity or 0:.2f}",
    }
    summary = "; ".join(phrases[name] for name in signals) or "nothing in it matches, and little else was found"
    return Why(signals=signals or {"meaning": 0.0}, summary=f"{summary[0].upper()}{summary[1:]}.")


def _with_entries(candidate_set: CandidateSet, entries: Sequence[IndexEntry], query: IndexQuery) -> CandidateSet:
    """Add every passage of these entries to the candidates, and to their statistics."""
    added = [candidate for entry in entries for candidate in _measure(entry, query)]
    passages_with = Counter(candidate_set.statistics.passages_with)
    passages_with.update(term for candidate in added for term in candidate.counts)
    statistics = Statistics(
        candidate_set.statistics.passages + len(added),
        candidate_set.statistics.total_length + sum(candidate.length for candidate in added),
        passages_with,
    )
    return CandidateSet([*candidate_set.candidates, *added], statistics)


def _measure(entry: IndexEntry, query: IndexQuery) -> list[Candidate]:
    fields = EntryFields.of(entry)
    wanted = set(query.terms)
    candidates = []
    for passage in entry.passages:
        passage_terms = terms(entry.text[passage.start : passage.end])
        counts = Counter(term for term in passage_terms if term in wanted)
        similarity = None
        if query.vector is not None and passage.vector is not None:
            similarity = sum(map(operator.mul, query.vector, passage.vector))
        candidates.append(Candidate(fields, passage.start, passage.end, len(passage_terms), counts, similarity))
    return candidates


def _with_reranker_signal(ranked: Ranked, part: float) -> Ranked:
    signals = {name: (1 - _RERANKER_SHARE) * each for name, each in ranked.why.signals.items()} | {"reranker": part}
    why = Why(
        signals=dict(sorted(signals.items(), key=lambda signal: -signal[1])),
        summary=f"{ranked.why.summary[:-1]}; the reranker gives it {part / _RERANKER_SHARE:.2f}.",
    )
    return replace(ranked, score=min((1 - _RERANKER_SHARE) * ranked.score + part, 1.0), why=why)

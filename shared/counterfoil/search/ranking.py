"""Ranks memories for a question, alike over either index. `docs/internals/ranking.md` explains the signals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from counterfoil.ports import Index
from counterfoil.search.candidates import Pool, Probe
from counterfoil.search.entries import IndexEntry, Vector
from counterfoil.search.scoring.dates import times_in
from counterfoil.search.scoring.signals import score
from counterfoil.search.scoring.unindexed import EMPTY_POOL, with_entries
from counterfoil.search.scoring.weights import DEFAULT_WEIGHTS, Weights
from counterfoil.search.scoring.why import Why, explain
from counterfoil.search.selecting.selection import Selection
from counterfoil.search.text.words import search_terms

__all__ = ["Question", "Ranked", "Why", "rank", "rank_unindexed"]

MAX_TERMS = 128
"""A longer question is searched by its first distinct terms."""
DEPTH = 24
"""How many leads to ask the index for, at least."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    vector: "Vector | None"
    """None ranks by keyword alone."""
    reference_time: datetime
    """What "last week" is counted from. Its zone says where days begin."""


@dataclass(frozen=True, slots=True)
class Ranked:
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


def rank(
    index: Index,
    selection: Selection,
    question: Question,
    *,
    limit: int,
    unindexed: Sequence[IndexEntry] = (),
    weights: Weights = DEFAULT_WEIGHTS,
    depth: int = DEPTH,
) -> list[Ranked]:
    """The best entries first. `unindexed` entries already pass the selection, and replace the index's of those ids."""
    probe = _probe(question, max(limit, depth), weights)
    if not unindexed:
        return _best(index.candidates(selection, probe), probe, limit)
    others = replace(selection, without=selection.without | {entry.entry_id for entry in unindexed})
    return _best(with_entries(index.candidates(others, probe), unindexed, probe), probe, limit)


def rank_unindexed(
    entries: Sequence[IndexEntry], question: Question, *, limit: int, weights: Weights = DEFAULT_WEIGHTS
) -> list[Ranked]:
    """Scores every one of these entries, with no index. Meant for up to a thousand."""
    probe = _probe(question, limit, weights)
    return _best(with_entries(EMPTY_POOL, entries, probe), probe, limit)


def _probe(question: Question, depth: int, weights: Weights) -> Probe:
    telling = search_terms(question.text)
    times = times_in(question.text, question.reference_time)
    return Probe(tuple(telling[:MAX_TERMS]), question.vector, times.near, depth, weights, times.named)


def _best(pool: Pool, probe: Probe, limit: int) -> list[Ranked]:
    scored, ceiling = score(pool, probe)
    scored.sort(key=lambda each: (each.total, each.candidate.entry.position), reverse=True)
    ranked = []
    for each in scored[:limit]:
        entry, start, end, _, _, similarity = each.candidate
        if similarity is not None:
            similarity = max(-1.0, min(similarity, 1.0))
        why = explain(each, ceiling, len(probe.terms))
        share = min(each.total / ceiling, 1.0)
        ranked.append(Ranked(entry.entry_id, entry.memory_id, entry.version, start, end, share, similarity, why))
    return ranked

"""Scores a pool of candidates. Each signal adds its own part, so that a hit can say why it is one."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from counterfoil.search.candidates import Candidate, Pool, Probe
from counterfoil.search.scoring.bm25 import Bm25
from counterfoil.search.scoring.weights import Weights
from counterfoil.search.text.words import STOP_TERMS, terms


class Parts(NamedTuple):
    keywords: float
    meaning: float
    neighbours: float
    date: float
    speaker: float


class Scored(NamedTuple):
    total: float
    """The parts, and `run`."""
    parts: Parts
    run: float
    candidate: Candidate


def score(pool: Pool, probe: Probe) -> tuple[list[Scored], float]:
    """Each entry's best passage, and the most that any could have scored."""
    weights = probe.weights
    bm25 = Bm25(pool.statistics, probe)
    borrowed = _borrowed_counts(pool.candidates, weights.neighbours)
    matches = [_match(bm25, each, borrowed[each.entry.memory_id], weights) for each in pool.candidates]
    per_match = bm25.scale(max((in_context for _, in_context in matches), default=0.0))
    named = {name for name in {each.entry.speaker for each in pool.candidates} if name and is_named(name, probe.terms)}
    name_terms = {term for name in named for term in _name_terms(name)}

    best: dict[str, tuple[float, Parts, Candidate]] = {}
    best_of_run: dict[str, float] = {}
    for candidate, (own, in_context) in zip(pool.candidates, matches, strict=True):
        entry, similarity = candidate.entry, candidate.similarity
        date = _date_part(entry.occurred_at, probe) if probe.periods else 0.0
        if similarity is None and not in_context and not date:
            continue
        # A note about Ann has no speaker, and must not lose to whatever Ann said for that reason.
        personal = entry.speaker in named if entry.speaker else not name_terms.isdisjoint(candidate.counts)
        parts = Parts(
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
        + (weights.meaning if probe.vector is not None else 0.0)
        + max((parts.date for _, parts, _ in best.values()), default=0.0)
        + (weights.speaker if named else 0.0)
    )
    return scored, ceiling * (1 + run_weight)


def is_named(speaker: str, question_terms: Sequence[str]) -> bool:
    """Whether the question holds a part of the speaker's name."""
    return not _name_terms(speaker).isdisjoint(question_terms)


@lru_cache(maxsize=1024)
def _name_terms(speaker: str) -> frozenset[str]:
    return frozenset(terms(speaker)) - STOP_TERMS


def _date_part(moment: datetime, probe: Probe) -> float:
    if any(start <= moment < end for start, end in probe.exact_periods):
        return probe.weights.date + probe.weights.exact_date
    return probe.weights.date if any(start <= moment < end for start, end in probe.periods) else 0.0


def _match(bm25: Bm25, candidate: Candidate, borrowed: dict[str, float], weights: Weights) -> tuple[float, float]:
    """BM25 over the passage's own words, and over those and its neighbours' together."""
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
    """For each memory, the question's terms in the memories around it: an answer seldom repeats what was asked."""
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

"""Measures entries in our own code, exactly as an index would, for when no index shows them."""

import operator
from collections import Counter
from collections.abc import Sequence

from counterfoil.search.candidates import Candidate, Facts, Pool, Probe, Statistics
from counterfoil.search.entries import IndexEntry
from counterfoil.search.text.words import terms

EMPTY_POOL = Pool((), Statistics(0, 0, {}))


def with_entries(pool: Pool, entries: Sequence[IndexEntry], probe: Probe) -> Pool:
    """The pool with every passage of these entries added, to its statistics too."""
    added = [candidate for entry in entries for candidate in _measure(entry, probe)]
    passages_with = Counter(pool.statistics.passages_with)
    passages_with.update(term for candidate in added for term in candidate.counts)
    statistics = Statistics(
        pool.statistics.passages + len(added),
        pool.statistics.total_length + sum(candidate.length for candidate in added),
        passages_with,
    )
    return Pool([*pool.candidates, *added], statistics)


def _measure(entry: IndexEntry, probe: Probe) -> list[Candidate]:
    facts = Facts.of(entry)
    wanted = set(probe.terms)
    candidates = []
    for passage in entry.passages:
        found = terms(entry.text[passage.start : passage.end])
        counts = Counter(term for term in found if term in wanted)
        similarity = None
        if probe.vector is not None and passage.vector is not None:
            similarity = sum(map(operator.mul, probe.vector, passage.vector))
        candidates.append(Candidate(facts, passage.start, passage.end, len(found), counts, similarity))
    return candidates

"""Chooses the candidates for a probe.

Each arm names some hundreds of contenders. Their final scores are estimated all at once, and only the best few and
their neighbours become objects for `search.scoring.signals`, which alone decides the order.
"""

import numpy as np

from counterfoil.adapters.local.index.columns import Integers, Mask, highest
from counterfoil.adapters.local.index.matches import Matches
from counterfoil.adapters.local.index.workspace_index import WorkspaceIndex
from counterfoil.ports.index import CandidateSet, IndexQuery

_CONTENDERS_PER_LEAD = 8


def find_pool(shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery) -> CandidateSet:
    matches = Matches(shelf, admitted, probe)
    leads = _leads(shelf, admitted, probe, matches)
    neighbours = shelf.runs.around(leads).ravel()
    brought = set(neighbours[admitted[neighbours]].tolist()).difference(shelf.first_row.values[leads].tolist())
    return CandidateSet(matches.describe(np.array([*leads.tolist(), *sorted(brought)], np.int64)), matches.statistics)


def _leads(shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery, matches: Matches) -> Integers:
    """The best row of each of the best entries. The net widens if a few long entries fill it."""
    width = probe.depth * _CONTENDERS_PER_LEAD
    while True:
        all_contend = len(matches.rows) <= 5 * width
        rows = matches.rows if all_contend else _contenders(shelf, admitted, probe, matches, width)
        rows = rows[np.argsort(matches.estimate(rows), kind="stable")[::-1]]
        best_of_entry: dict[int, int] = {}
        for first, row in zip(shelf.first_row.values[rows].tolist(), rows.tolist(), strict=True):
            best_of_entry.setdefault(first, row)
            if len(best_of_entry) == probe.depth:
                break
        if len(best_of_entry) == probe.depth or all_contend or len(rows) < width:
            return np.array(list(best_of_entry.values()), np.int64)
        width *= 8


def _contenders(shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery, matches: Matches, width: int) -> Integers:
    matching, scores = matches.by_keyword()
    by_keyword = [matching[highest(scores, width)]]
    fields = [matches.rows]
    for periods in filter(None, (probe.periods, probe.exact_periods)):
        dated = matches.within(matching, periods)
        by_keyword.append(matching[dated][highest(scores[dated], width)])
        fields.append(fields[-1][matches.within(fields[-1], periods)])
    chosen = np.zeros_like(admitted)
    for rows in by_keyword:
        chosen[rows] = chosen[shelf.runs.around(rows)] = True
    for rows in fields:
        if matches.vector is not None:
            near = shelf.vectors.shortlist(rows, matches.vector, width)
            chosen[near[highest(matches.similarities(near), width)]] = True
        elif rows is not matches.rows:
            chosen[rows[-width:]] = True
    return (chosen & admitted).nonzero()[0]

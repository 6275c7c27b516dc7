"""Chooses the candidates for a probe.

Each arm names some hundreds of contenders. Their final scores are estimated all at once, and only the best few and
their neighbours become objects for `search.signals`, which alone decides the order.
"""

import numpy as np

from counterfoil.local.index.columns import Floats, Integers, Mask, highest
from counterfoil.local.index.records import microseconds
from counterfoil.local.index.shelf import Shelf
from counterfoil.search.bm25 import Bm25
from counterfoil.search.candidates import Candidate, Period, Pool, Probe, Statistics
from counterfoil.search.signals import is_named

_CONTENDERS_PER_LEAD = 5


class Search:
    def __init__(self, shelf: Shelf, admitted: Mask, probe: Probe) -> None:
        self._shelf = shelf
        self._admitted = admitted
        self._probe = probe
        self._vector = None if probe.vector is None else np.frombuffer(probe.vector, np.float32)
        self._rows = np.flatnonzero(admitted)
        self._postings: dict[str, tuple[Integers, Integers]] = {}
        for term in probe.terms if len(self._rows) else ():
            rows, counts = shelf.postings.of(term)
            if len(kept := admitted.take(rows).nonzero()[0]):
                self._postings[term] = (rows.take(kept), counts.take(kept))
        self._counts = np.zeros((len(self._postings), len(admitted)), np.uint16)
        for counts_of_term, (rows, counts) in zip(self._counts, self._postings.values(), strict=True):
            counts_of_term[rows] = counts
        self._statistics = Statistics(
            len(self._rows),
            int(shelf.length.values.take(self._rows).sum()),
            {term: len(rows) for term, (rows, _) in self._postings.items()},
        )
        self._bm25 = Bm25(self._statistics, probe)

    def pool(self) -> Pool:
        leads = self._leads()
        # A neighbour is known by its first row, which a long lead must not bring in beside its better one.
        neighbours = self._shelf.runs.around(leads).ravel()
        brought = set(neighbours[self._admitted[neighbours]].tolist())
        brought.difference_update(self._shelf.first_row.values[leads].tolist())
        return Pool(self._describe(np.array([*leads.tolist(), *sorted(brought)], np.int64)), self._statistics)

    def _leads(self) -> Integers:
        """The best row of each of the best entries. The net widens if a few long entries fill it."""
        depth = self._probe.depth
        width = depth * _CONTENDERS_PER_LEAD
        while True:
            rows = self._contenders(width)
            rows = rows[np.lexsort((-rows, -self._estimate(rows)))]
            _, best_of_entry = np.unique(self._shelf.first_row.values[rows], return_index=True)
            if len(best_of_entry) >= depth or len(rows) < width:
                return rows[np.sort(best_of_entry)[:depth]]
            width *= 8

    def _contenders(self, width: int) -> Integers:
        own = np.zeros(len(self._admitted), np.float32)
        for term, (rows, counts) in self._postings.items():
            own[rows] += self._bm25.rarity[term] * counts / (counts + self._damping(rows))
        fields = [self._rows]
        if self._probe.periods:
            fields += [
                self._rows[self._within(self._rows, periods)]
                for periods in (self._probe.periods, self._probe.exact_periods)
            ]
        found = []
        for rows in fields:
            matching = rows[own.take(rows) > 0]
            by_keyword = matching[highest(own.take(matching), width)]
            found += [by_keyword, self._shelf.runs.around(by_keyword).ravel()]
            if self._vector is not None:
                found.append(self._shelf.vectors.nearest(rows, self._vector, width))
            elif rows is not self._rows:
                found.append(rows[-width:])
        chosen = np.zeros_like(self._admitted)
        chosen[np.concatenate(found)] = True
        return np.flatnonzero(chosen & self._admitted)

    def _estimate(self, rows: Integers) -> Floats:
        weights = self._probe.weights
        counts = np.zeros((len(self._counts), len(rows)), np.float32)
        for share, neighbours in zip(weights.neighbours, self._shelf.runs.around(rows).T, strict=True):
            counts += np.float32(share) * self._counts.take(neighbours, 1)
        counts *= np.where(self._shelf.speaker.values.take(rows), 1, weights.unspoken)
        counts *= weights.stands_alone / np.maximum(self._shelf.length.values.take(rows), weights.stands_alone)
        counts += self._counts.take(rows, 1)
        rarity = np.array([self._bm25.rarity[term] for term in self._postings], np.float32)
        matches = np.einsum("t,tr->r", rarity, counts / (counts + self._damping(rows)))
        estimate: Floats = matches * self._bm25.scale(float(matches.max(initial=0)))
        if self._vector is not None:
            estimate += weights.meaning * self._shelf.vectors.similarities(rows, self._vector)
        if self._probe.periods:
            estimate += weights.date * self._within(rows, self._probe.periods)
            estimate += weights.exact_date * self._within(rows, self._probe.exact_periods)
        return estimate + weights.speaker * self._spoken_by_named(rows)

    def _damping(self, rows: Integers) -> Floats:
        lengths = self._shelf.length.values.take(rows).astype(np.float32)
        return self._bm25.base_damping + self._bm25.damping_per_term * lengths

    def _within(self, rows: Integers, periods: tuple[Period, ...]) -> Mask:
        moments = self._shelf.occurred_at.values.take(rows)
        dated = np.zeros(len(rows), np.bool_)
        for start, end in periods:
            dated |= (moments >= microseconds(start)) & (moments < microseconds(end))
        return dated

    def _spoken_by_named(self, rows: Integers) -> Mask:
        speakers = self._shelf.speaker.values.take(rows)
        named = np.zeros(len(self._shelf.speakers), np.bool_)
        for speaker, row in dict(zip(speakers.tolist(), self._shelf.first_row.values[rows].tolist())).items():  # noqa: B905
            name = self._shelf.facts[row].speaker
            named[speaker] = name is not None and is_named(name, self._probe.terms)
        return named.take(speakers)

    def _describe(self, rows: Integers) -> list[Candidate]:
        shelf, names = self._shelf, list(self._postings)
        counts: list[dict[str, int]] = [{} for _ in rows]
        table = self._counts.take(rows, 1)
        which_term, which_row = table.nonzero()
        for term, at, count in zip(
            which_term.tolist(), which_row.tolist(), table[which_term, which_row].tolist(), strict=True
        ):
            counts[at][names[term]] = count
        similarities = [None] * len(rows)
        if self._vector is not None:
            similarities = shelf.vectors.similarities(rows, self._vector).tolist()
        facts = [shelf.facts[first] for first in shelf.first_row.values[rows].tolist()]
        starts, ends = shelf.span.values[rows].T.tolist()
        return list(map(Candidate, facts, starts, ends, shelf.length.values[rows].tolist(), counts, similarities))

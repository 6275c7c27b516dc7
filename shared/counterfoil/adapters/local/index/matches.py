"""How the rows that a selection admits match one probe, in bulk."""

import numpy as np

from counterfoil.adapters.local.index.columns import Floats, Integers, Mask
from counterfoil.adapters.local.index.records import microseconds
from counterfoil.adapters.local.index.workspace_index import WorkspaceIndex
from counterfoil.features.search.ranking import Bm25, is_named
from counterfoil.ports.index import Candidate, IndexQuery, Period, Statistics


class Matches:
    def __init__(self, shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery) -> None:
        self._shelf = shelf
        self._probe = probe
        self.vector = None if probe.vector is None else np.frombuffer(probe.vector, np.float32)
        self.rows = admitted.nonzero()[0]
        self._postings: dict[str, tuple[Integers, Integers]] = {}
        for term in probe.terms if len(self.rows) else ():
            rows, counts = shelf.postings.of(term, shelf.occurrences)
            if len(kept := admitted.take(rows).nonzero()[0]):
                self._postings[term] = (rows.take(kept), counts.take(kept))
        self._counts = np.zeros((len(self._postings), len(shelf)), np.uint8)
        for counts_of_term, (rows, counts) in zip(self._counts, self._postings.values(), strict=True):
            counts_of_term[rows] = counts
        self.statistics = Statistics(
            len(self.rows),
            int(shelf.length.values.take(self.rows).sum()),
            {term: len(rows) for term, (rows, _) in self._postings.items()},
        )
        self._bm25 = Bm25(self.statistics, probe)
        self._similarities = np.empty(len(shelf), np.float32)
        self._compared = np.zeros(len(shelf), np.bool_)

    def by_keyword(self) -> tuple[Integers, Floats]:
        """The rows that hold any term, and their BM25 without their neighbours."""
        scores = np.zeros(len(self._shelf), np.float32)
        for term, (rows, counts) in self._postings.items():
            np.add.at(scores, rows, counts / (counts + self._damping(rows)) * self._bm25.rarity[term])
        matching = (scores > 0).nonzero()[0]
        return matching, scores.take(matching)

    def similarities(self, rows: Integers) -> Floats:
        """Fetching a vector from memory is the slow part, so each is compared once."""
        if self.vector is None:
            return np.zeros(len(rows), np.float32)
        if len(new := rows[~self._compared.take(rows)]):
            self._similarities[new] = self._shelf.vectors.similarities(new, self.vector)
            self._compared[new] = True
        return self._similarities.take(rows)

    def within(self, rows: Integers, periods: tuple[Period, ...]) -> Mask:
        moments = self._shelf.occurred_at.values.take(rows)
        dated = np.zeros(len(rows), np.bool_)
        for start, end in periods:
            dated |= (moments >= microseconds(start)) & (moments < microseconds(end))
        return dated

    def estimate(self, rows: Integers) -> Floats:
        """Close to what `search.scoring.signals` would give each row."""
        probe, weights = self._probe, self._probe.weights
        own = self._counts.take(rows, 1)
        speakers = self._shelf.speaker.numbers.values.take(rows)
        keywords = self._in_context(rows, own, speakers)
        scores = keywords * self._bm25.scale(float(keywords.max(initial=0)))
        scores += weights.meaning * np.maximum(self.similarities(rows), 0)
        if probe.periods:
            scores += weights.date * self.within(rows, probe.periods)
            scores += weights.exact_date * self.within(rows, probe.exact_periods)
        scores[self._by_named_speaker(speakers)] += weights.speaker
        runs = self._shelf.run.numbers.values.take(rows)
        best_of_run = np.zeros(len(self._shelf.run.names), np.float32)
        np.maximum.at(best_of_run, runs, scores)
        return scores + weights.run * np.where(runs, best_of_run.take(runs), scores)

    def describe(self, rows: Integers) -> list[Candidate]:
        shelf, terms = self._shelf, list(self._postings)
        counts: list[dict[str, int]] = [{} for _ in range(len(rows))]
        table = self._counts.take(rows, 1)
        which_term, which_row = held = table.nonzero()
        for term, at, count in zip(which_term.tolist(), which_row.tolist(), table[held].tolist(), strict=True):
            counts[at][terms[term]] = count
        similarities = [None] * len(rows) if self.vector is None else self.similarities(rows).tolist()
        facts = [shelf.facts[first] for first in shelf.first_row.values[rows].tolist()]
        starts, ends = shelf.span.values[rows].T.tolist()
        return list(map(Candidate, facts, starts, ends, shelf.length.values[rows].tolist(), counts, similarities))

    def _in_context(self, rows: Integers, own: Integers, speakers: Integers) -> Floats:
        weights = self._probe.weights
        counts = np.zeros(own.shape, np.float32)
        for share, neighbours in zip(weights.neighbours, self._shelf.runs.around(rows).T, strict=True):
            counts += np.float32(share) * self._counts.take(neighbours, 1)
        shortness = weights.stands_alone / np.maximum(self._shelf.length.values.take(rows), weights.stands_alone)
        counts *= (shortness * np.where(speakers, 1, weights.unspoken)).astype(np.float32)
        counts += own
        counts /= counts + self._damping(rows)
        rarity = np.array([self._bm25.rarity[term] for term in self._postings], np.float32)
        scores: Floats = np.einsum("t,tr->r", rarity, counts)
        return scores

    def _by_named_speaker(self, speakers: Integers) -> Mask:
        names = self._shelf.speaker.names
        named = np.zeros(len(names), np.bool_)
        named[speakers] = True
        for speaker in named.nonzero()[0].tolist():
            named[speaker] = is_named(names[speaker], self._probe.terms)
        return named.take(speakers)

    def _damping(self, rows: Integers) -> Floats:
        lengths = self._shelf.length.values.take(rows).astype(np.float32)
        return self._bm25.base_damping + self._bm25.damping_per_term * lengths

"""One workspace in memory, as columns with a row for each passage. Rows are only ever added, or marked dead."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from counterfoil.adapters.local.index.columns import (
    Column,
    Floats,
    Integers,
    Labels,
    Mask,
    Postings,
    RunLinks,
    TagIndex,
    VectorIndex,
    top_indexes,
)
from counterfoil.adapters.local.index.database import EntryRecord, IndexDatabase, microseconds
from counterfoil.domain.filters import AnyOf, Filter
from counterfoil.domain.text.terms import TextQuery
from counterfoil.features.search.ranking import Bm25, is_named
from counterfoil.ports.index import Candidate, CandidateSet, EntryFields, IndexQuery, Period, Statistics

_SHORTLIST_FACTOR = 8


class WorkspaceIndex:
    """Not safe for two threads at once."""

    def __init__(self, store: IndexDatabase, workspace_id: str, dimensions: int) -> None:
        self._store = store
        self._workspace_id = workspace_id
        self._rows: dict[str, int] = {}
        self._earlier_versions: dict[str, set[str]] = {}
        self._namespaces = TagIndex()
        self._tags = TagIndex()
        self.facts: dict[int, EntryFields] = {}
        """By each live entry's first row."""
        self.alive = Column(np.bool_)
        self.key = Column(np.int64)
        self.first_row = Column(np.int32)
        self.passage_count = Column(np.int32)
        self.text_version = Column(np.int64)
        self.occurred_at = Column(np.int64)
        self.position = Column("S36")
        self.span = Column(np.int32, 2)
        self.length = Column(np.int32)
        self.speaker = Labels()
        self.run = Labels()
        self.vectors = VectorIndex(dimensions)
        self.runs = RunLinks()
        self.postings = Postings()

    def __len__(self) -> int:
        return len(self.alive.values)

    def extend(self, records: Sequence[EntryRecord]) -> None:
        start = len(self)
        keys, facts, namespace_ids, text_versions, tags, spans, vectors = zip(*records, strict=True)
        counts = np.array(list(map(len, spans)))
        first_rows = start + counts.cumsum() - counts
        for first, each in zip(first_rows.tolist(), facts, strict=True):
            self.facts[first] = each
            self._rows[each.entry_id] = first
            if each.entry_id != each.memory_id:
                self._earlier_versions.setdefault(each.memory_id, set()).add(each.entry_id)
        owners = np.arange(len(records)).repeat(counts).tolist()
        facts_by_row = [facts[owner] for owner in owners]
        passages = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int32).reshape(-1, 3)
        self._namespaces.extend([(namespace_ids[owner],) for owner in owners], start)
        self._tags.extend([tags[owner] for owner in owners], start)
        self.alive.extend(np.ones(len(owners)))
        self.key.extend((keys - first_rows).repeat(counts) + np.arange(start, start + len(owners)))
        self.first_row.extend(first_rows.repeat(counts))
        self.passage_count.extend(counts.repeat(counts))
        self.text_version.extend(np.repeat(text_versions, counts))
        self.occurred_at.extend([microseconds(each.occurred_at) for each in facts_by_row])
        self.position.extend([each.position for each in facts_by_row])
        self.span.extend(passages[:, :2])
        self.length.extend(passages[:, 2])
        self.speaker.extend(each.speaker for each in facts_by_row)
        self.run.extend(each.run for each in facts_by_row)
        self.vectors.extend(b"".join(vectors))
        self.runs.extend(facts_by_row, start)

    def remove(self, entry_id: str) -> None:
        rows = self.rows(entry_id)
        self.alive.values[rows.start : rows.stop] = False
        del self._rows[entry_id]
        self._earlier_versions.get(self.facts.pop(rows.start).memory_id, set()).discard(entry_id)

    def rows(self, entry_id: str) -> range:
        first = self._rows.get(entry_id, 0)
        return range(first, first + int(self.passage_count.values[first]))

    def keys(self, entry_id: str) -> range:
        rows = self.rows(entry_id)
        first = int(self.key.values[rows.start])
        return range(first, first + len(rows))

    def version(self, entry_id: str) -> int:
        """The version held, or -1."""
        return self.facts[self._rows[entry_id]].version if entry_id in self._rows else -1

    def entry_ids(self, memory_id: str) -> list[str]:
        return [each for each in (memory_id, *self._earlier_versions.get(memory_id, ())) if each in self._rows]

    def occurrences(self, term: str) -> Integers:
        return self._rows_of_keys(self._store.occurrences(self._workspace_id, term))

    def admitted(self, selection: Filter) -> Mask:
        mask: Mask = self._namespaces.passing(AnyOf(selection.namespace_ids), len(self)) & self.alive.values
        for clause in selection.clauses:
            mask &= self._tags.passing(clause, len(self))
        if selection.since is not None:
            mask &= self.occurred_at.values >= microseconds(selection.since)
        if selection.until is not None:
            mask &= self.occurred_at.values <= microseconds(selection.until)
        for rows in map(self.rows, selection.without):
            mask[rows.start : rows.stop] = False
        return mask

    def matching(self, selection: Filter, words: TextQuery | None) -> Integers:
        """The first row of each entry that passes the selection and matches the words."""
        mask = self.admitted(selection)
        if words is not None:
            matched = np.zeros_like(mask)
            for phrases in words.alternatives:
                met = mask.copy()
                for phrase in phrases:
                    if met.any():
                        met &= self._holding(phrase.terms) != phrase.excluded
                matched |= met
            mask = matched
        rows = np.flatnonzero(mask)
        first_rows: Integers = rows[self.first_row.values[rows] == rows]
        return first_rows

    def _holding(self, phrase: Sequence[str]) -> Mask:
        mask = np.zeros(len(self), np.bool_)
        mask[self.first_row.values[self._rows_of_keys(self._store.holding(self._workspace_id, phrase))]] = True
        return mask

    def _rows_of_keys(self, keys: Integers) -> Integers:
        """Leaves out passages that the file has and this shelf has not yet."""
        rows = np.minimum(np.searchsorted(self.key.values, keys), len(self) - 1)
        known: Integers = rows[self.key.values[rows] == keys]
        return known


class QueryScorer:
    def __init__(self, shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery) -> None:
        self._shelf = shelf
        self._probe = probe
        self.vector = None if probe.vector is None else np.frombuffer(probe.vector, np.float32)
        self.rows = admitted.nonzero()[0]
        self._postings: dict[str, tuple[Integers, Integers]] = {}
        for term in probe.terms if len(self.rows) else ():
            rows, counts = shelf.postings.get(term, shelf.occurrences)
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


def find_candidates(shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery) -> CandidateSet:
    matches = QueryScorer(shelf, admitted, probe)
    best = _best_rows(shelf, admitted, probe, matches)
    neighbours = shelf.runs.around(best).ravel()
    extra = set(neighbours[admitted[neighbours]].tolist()).difference(shelf.first_row.values[best].tolist())
    return CandidateSet(matches.describe(np.array([*best.tolist(), *sorted(extra)], np.int64)), matches.statistics)


def _best_rows(shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery, matches: QueryScorer) -> Integers:
    """The best row of each of the best entries. The net widens if a few long entries fill it."""
    width = probe.depth * _SHORTLIST_FACTOR
    while True:
        score_all = len(matches.rows) <= 5 * width
        rows = matches.rows if score_all else _shortlist(shelf, admitted, probe, matches, width)
        rows = rows[np.argsort(matches.estimate(rows), kind="stable")[::-1]]
        best_of_entry: dict[int, int] = {}
        for first, row in zip(shelf.first_row.values[rows].tolist(), rows.tolist(), strict=True):
            best_of_entry.setdefault(first, row)
            if len(best_of_entry) == probe.depth:
                break
        if len(best_of_entry) == probe.depth or score_all or len(rows) < width:
            return np.array(list(best_of_entry.values()), np.int64)
        width *= 8


def _shortlist(shelf: WorkspaceIndex, admitted: Mask, probe: IndexQuery, matches: QueryScorer, width: int) -> Integers:
    matching, scores = matches.by_keyword()
    by_keyword = [matching[top_indexes(scores, width)]]
    row_sets = [matches.rows]
    for periods in filter(None, (probe.periods, probe.exact_periods)):
        dated = matches.within(matching, periods)
        by_keyword.append(matching[dated][top_indexes(scores[dated], width)])
        row_sets.append(row_sets[-1][matches.within(row_sets[-1], periods)])
    chosen = np.zeros_like(admitted)
    for rows in by_keyword:
        chosen[rows] = chosen[shelf.runs.around(rows)] = True
    for rows in row_sets:
        if matches.vector is not None:
            near = shelf.vectors.shortlist(rows, matches.vector, width)
            chosen[near[top_indexes(matches.similarities(near), width)]] = True
        elif rows is not matches.rows:
            chosen[rows[-width:]] = True
    return (chosen & admitted).nonzero()[0]

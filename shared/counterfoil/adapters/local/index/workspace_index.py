"""One workspace in memory, as columns with a row for each passage. Rows are only ever added, or marked dead."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from counterfoil.adapters.local.index.columns import Column, Integers, Labels, Mask
from counterfoil.adapters.local.index.postings import Postings
from counterfoil.adapters.local.index.records import Record, microseconds
from counterfoil.adapters.local.index.runs import Runs
from counterfoil.adapters.local.index.store import Store
from counterfoil.adapters.local.index.tags import Tags
from counterfoil.adapters.local.index.vectors import Vectors
from counterfoil.domain.filters import AnyOf, Filter
from counterfoil.domain.text.terms import TextQuery
from counterfoil.ports.index import EntryFields


class WorkspaceIndex:
    """Not safe for two threads at once."""

    def __init__(self, store: Store, workspace_id: str, dimensions: int) -> None:
        self._store = store
        self._workspace_id = workspace_id
        self._rows: dict[str, int] = {}
        self._earlier_versions: dict[str, set[str]] = {}
        self._namespaces = Tags()
        self._tags = Tags()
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
        self.vectors = Vectors(dimensions)
        self.runs = Runs()
        self.postings = Postings()

    def __len__(self) -> int:
        return len(self.alive.values)

    def extend(self, records: Sequence[Record]) -> None:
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

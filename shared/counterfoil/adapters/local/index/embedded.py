"""The Index port. The file makes a write durable, and then the workspace's shelf makes it visible."""

import sqlite3
import threading
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

import numpy as np

from counterfoil.adapters.local.index.columns import top_indexes
from counterfoil.adapters.local.index.database import AnalysedEntry, IndexDatabase, analyse, outages
from counterfoil.adapters.local.index.workspace_index import WorkspaceIndex, find_candidates
from counterfoil.domain.errors import Conflict
from counterfoil.domain.filters import Filter
from counterfoil.domain.text.terms import TextQuery
from counterfoil.ports.index import CandidateSet, EntryVersion, IndexEntry, IndexQuery, ListedEntry
from counterfoil.ports.models import Vector

_FILE = "index.sqlite"
_FORMAT = "1"
"""Raise it when the file's layout or `words.terms` changes, and the index is rebuilt at the next start."""
_MAX_DEAD_ROWS = 1000
_CORRUPT_HEADER_ERRORS = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_READONLY)


class EmbeddedIndex:
    """One process owns the folder. Writes take turns, and hold up a workspace's searches only briefly."""

    lag_seconds = 0.0

    def __init__(self, folder: Path, model: str, dimensions: int) -> None:
        self._dimensions = dimensions
        self._writing = threading.Lock()
        self._locks: dict[str, threading.RLock] = {}
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with outages():
            try:
                self._open(folder, model)
            except (sqlite3.DatabaseError, ValueError, TypeError) as error:
                if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode not in _CORRUPT_HEADER_ERRORS:
                    raise  # A full disk or a locked file is no reason to start again.
                for file in folder.glob(f"{_FILE}*"):
                    file.unlink()
                self._open(folder, model)

    def _open(self, folder: Path, model: str) -> None:
        self._store = IndexDatabase(folder / _FILE)
        try:
            self._store.prepare()
            wanted = {"format": _FORMAT, "model": model, "dimensions": str(self._dimensions)}
            if not self._store.settings():
                self._store.save_settings(**wanted)
            held = self._store.settings()
            if held.get("format") != _FORMAT:
                raise ValueError("another format")
            if not wanted.items() <= held.items():
                raise Conflict(
                    "model_changed",
                    f"The index was built with the model {held['model']}, and the model is now {model}. "
                    "Run `counterfoil reindex`, or go back to the earlier model.",
                )
            self.needs_rebuild = held.get("rebuilt") != "yes"
            self._shelves = {workspace_id: self._load(workspace_id) for workspace_id in self._store.workspaces()}
            self.opened_empty = not self._shelves
            self._next_key = 1 + max((int(shelf.key.values[-1]) for shelf in self._shelves.values()), default=0)
        except BaseException:
            self._store.close()
            raise

    def close(self) -> None:
        with self._writing:
            self._store.close()

    def mark_rebuilt(self) -> None:
        """Says that the index now holds all that the table does."""
        with self._writing, outages():
            self._store.save_settings(rebuilt="yes")
            self.needs_rebuild = False

    def upsert(self, entries: Sequence[IndexEntry]) -> None:
        latest: dict[str, dict[str, IndexEntry]] = {}
        for entry in entries:
            of_workspace = latest.setdefault(entry.workspace_id, {})
            if entry.version >= of_workspace.get(entry.entry_id, entry).version:
                of_workspace[entry.entry_id] = entry
        with self._writing:
            for workspace_id, of_workspace in latest.items():
                shelf = self._shelf(workspace_id)
                fresh = [entry for entry in of_workspace.values() if entry.version >= shelf.version(entry.entry_id)]
                replaced = [entry.entry_id for entry in fresh if shelf.rows(entry.entry_id)]
                self._write(workspace_id, replaced, [self._analyse(entry) for entry in fresh])

    def delete(self, workspace_id: str, memory_ids: Sequence[str]) -> None:
        with self._writing:
            shelf = self._shelf(workspace_id)
            self._write(workspace_id, [each for memory in set(memory_ids) for each in shelf.entry_ids(memory)], [])

    def compact(self) -> None:
        with self._writing, outages():
            self._store.compact()

    def confirm(self, versions: Sequence[EntryVersion]) -> set[EntryVersion]:
        confirmed = set()
        for each in versions:
            with self._reading(each.workspace_id) as shelf:
                if shelf.version(each.entry_id) >= each.version:
                    confirmed.add(each)
        return confirmed

    def vectors(self, workspace_id: str, text_versions: Mapping[str, int]) -> dict[str, list[Vector]]:
        with self._reading(workspace_id) as shelf:
            return {
                memory_id: [array("f", shelf.vectors.packed(row)) for row in rows]
                for memory_id, text_version in text_versions.items()
                for rows in map(shelf.rows, shelf.entry_ids(memory_id))
                if shelf.text_version.values[rows.start] == text_version
            }

    def newest(
        self, selection: Filter, words: TextQuery | None, *, before: str | None = None, skip: int = 0, limit: int
    ) -> list[ListedEntry]:
        with self._reading(selection.workspace_id) as shelf:
            rows = shelf.matching(selection, words)
            if before is not None:
                rows = rows[shelf.position.values[rows] < before.encode()]
            rows = rows[top_indexes(shelf.position.values[rows], skip + limit)]
            rows = rows[np.argsort(shelf.position.values[rows])[::-1][skip : skip + limit]]
            return [ListedEntry(shelf.facts[row].entry_id, shelf.facts[row].position) for row in rows.tolist()]

    def count(self, selection: Filter, words: TextQuery | None) -> int:
        with self._reading(selection.workspace_id) as shelf:
            return len(shelf.matching(selection, words))

    def candidates(self, selection: Filter, probe: IndexQuery) -> CandidateSet:
        with self._reading(selection.workspace_id) as shelf:
            return find_candidates(shelf, shelf.admitted(selection), probe)

    def term_dictionary(self) -> set[str]:
        """Every term that FTS5 lists, in any workspace: for checking an erasure."""
        with outages():
            return self._store.dictionary()

    def _analyse(self, entry: IndexEntry) -> AnalysedEntry:
        analysed = analyse(entry, self._next_key, self._dimensions)
        self._next_key += len(entry.passages)
        return analysed

    def _write(self, workspace_id: str, removed: Sequence[str], added: Sequence[AnalysedEntry]) -> None:
        shelf, lock = self._shelf(workspace_id), self._lock(workspace_id)
        # Searches ignore passages that the shelf lacks, so they need wait for the disk only when some are taken away.
        with outages(), lock if removed else nullcontext():
            self._store.write(workspace_id, [shelf.keys(entry_id) for entry_id in removed], added)
            with lock:
                for entry_id in removed:
                    shelf.remove(entry_id)
                if added:
                    for row, found in enumerate((found for each in added for found in each.passage_terms), len(shelf)):
                        shelf.postings.add(row, found)
                    shelf.extend([each.record for each in added])
        if removed and len(shelf) > 2 * np.count_nonzero(shelf.alive.values) + _MAX_DEAD_ROWS:
            with outages():
                self._shelves[workspace_id] = self._load(workspace_id)

    def _load(self, workspace_id: str) -> WorkspaceIndex:
        shelf = WorkspaceIndex(self._store, workspace_id, self._dimensions)
        for records in self._store.records(workspace_id):
            shelf.extend(records)
        return shelf

    def _shelf(self, workspace_id: str) -> WorkspaceIndex:
        shelf = self._shelves.get(workspace_id)
        return shelf or self._shelves.setdefault(
            workspace_id, WorkspaceIndex(self._store, workspace_id, self._dimensions)
        )

    def _lock(self, workspace_id: str) -> threading.RLock:
        return self._locks.setdefault(workspace_id, threading.RLock())

    @contextmanager
    def _reading(self, workspace_id: str) -> Iterator[WorkspaceIndex]:
        with self._lock(workspace_id), outages():
            yield self._shelf(workspace_id)

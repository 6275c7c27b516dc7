"""An entry as this index keeps it."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic_core import from_json

from counterfoil.adapters.local.index.columns import Integers
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.text.terms import terms
from counterfoil.ports.index import EntryFields, IndexEntry

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_SCHEMA = """
PRAGMA page_size = 8192;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS entries (
    key INTEGER PRIMARY KEY, workspace TEXT NOT NULL, header TEXT NOT NULL, vectors BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS entries_by_workspace ON entries (workspace);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(terms, tokenize = 'ascii', columnsize = 0);
CREATE VIRTUAL TABLE IF NOT EXISTS occurrences USING fts5vocab(words, 'instance');
CREATE VIRTUAL TABLE IF NOT EXISTS dictionary USING fts5vocab(words, 'row');
"""
_PREFIX_LENGTH = 8


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


class EntryRecord(NamedTuple):
    key: int
    """Rises with each write. The entry's passages are numbered from it."""
    facts: EntryFields
    namespace_id: str
    text_version: int
    tags: list[str]
    spans: list[tuple[int, int, int]]
    """Each passage's start, end and count of terms."""
    vectors: bytes

    def header(self) -> str:
        fields = [self.namespace_id, self.text_version, self.tags, self.spans, *self.facts]
        return json.dumps(fields, default=datetime.isoformat, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def read(cls, key: int, header: str, vectors: bytes) -> "EntryRecord":
        namespace_id, text_version, tags, spans, *rest = from_json(header)
        entry_id, memory_id, version, position, occurred_at, run, previous_ids, speaker = rest
        moment = datetime.fromisoformat(occurred_at)
        facts = EntryFields(entry_id, memory_id, version, position, moment, run, tuple(previous_ids), speaker)
        return cls(key, facts, namespace_id, text_version, tags, spans, vectors)


@dataclass(frozen=True, slots=True)
class AnalysedEntry:
    record: EntryRecord
    passage_terms: list[list[str]]
    whole_terms: list[str] | None
    """The whole text's terms, where there are several passages: a list's phrase may cross from one to the next."""


def analyse(entry: IndexEntry, key: int, dimensions: int) -> AnalysedEntry:
    vectors = [each.vector for each in entry.passages if each.vector is not None and len(each.vector) == dimensions]
    if not vectors or len(vectors) != len(entry.passages):
        raise ValueError(f"Entry {entry.entry_id} needs passages, each with a vector of {dimensions} dimensions.")
    passage_terms = [terms(entry.text[each.start : each.end]) for each in entry.passages]
    spans = [(each.start, each.end, len(found)) for each, found in zip(entry.passages, passage_terms, strict=True)]
    packed = b"".join(vector.tobytes() for vector in vectors)
    record = EntryRecord(
        key, EntryFields.of(entry), entry.namespace_id, entry.text_version, sorted(entry.tags), spans, packed
    )
    return AnalysedEntry(record, passage_terms, terms(entry.text) if len(spans) > 1 else None)


@contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Unavailable("index_unavailable", f"The search index could not be used: {error}.") from error


class IndexDatabase:
    """Its owner lets one thread write at a time. Any thread may read postings meanwhile."""

    def __init__(self, path: Path) -> None:
        self._writer = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._reader = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._reading = threading.Lock()

    def prepare(self) -> None:
        """Raises `sqlite3.DatabaseError` if the file is damaged."""
        self._writer.executescript(f"{_SCHEMA} BEGIN IMMEDIATE; COMMIT;")
        if self._writer.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError("the file is damaged")

    def close(self) -> None:
        with self._reading:
            self._reader.close()
        self._writer.close()

    def settings(self) -> dict[str, str]:
        return dict(self._writer.execute("SELECT name, value FROM settings"))

    def save_settings(self, **settings: str) -> None:
        with self._writer:
            self._writer.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())

    def workspaces(self) -> list[str]:
        return [workspace_id for (workspace_id,) in self._writer.execute("SELECT DISTINCT workspace FROM entries")]

    def records(self, workspace_id: str) -> Iterator[list[EntryRecord]]:
        """In the order of their keys, some at a time."""
        rows = self._writer.execute(
            "SELECT key, header, vectors FROM entries WHERE workspace = ? ORDER BY key", (workspace_id,)
        )
        while some := rows.fetchmany(2000):
            yield [EntryRecord.read(*row) for row in some]

    def write(self, workspace_id: str, removed: Sequence[range], added: Sequence[AnalysedEntry]) -> None:
        """One synced transaction. `removed` holds the passage numbers of each entry that goes."""
        with self._writer:
            if removed:
                self._writer.executemany("DELETE FROM entries WHERE key = ?", [(keys.start,) for keys in removed])
                self._writer.executemany(
                    "DELETE FROM words WHERE rowid >= ? AND rowid < ?",
                    sorted((2 * keys.start, 2 * keys.stop) for keys in removed),
                )
                self._writer.execute("REPLACE INTO settings VALUES ('needs_scrub', 'yes')")
            rows = [(each.record.key, workspace_id, each.record.header(), each.record.vectors) for each in added]
            self._insert("entries (key, workspace, header, vectors)", rows)
            self._insert("words (rowid, terms)", [row for each in added for row in _word_rows(workspace_id, each)])

    def _insert(self, target: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Many rows a statement, because after each one this thread must win the interpreter back."""
        for at in range(0, len(rows), 200):
            some = rows[at : at + 200]
            slots = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
            self._writer.execute(f"INSERT INTO {target} VALUES {slots}", [value for row in some for value in row])

    def compact(self) -> None:
        """FTS5 keeps a deleted term until its segments merge, pages keep stale copies of rows, and so does the log."""
        if self.settings().get("needs_scrub") != "yes":
            return
        with self._writer:
            self._writer.execute("INSERT INTO words (words) VALUES ('optimize')")
        self._writer.execute("VACUUM")
        busy, _, _ = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise sqlite3.OperationalError("another process is reading its file")
        self.save_settings(needs_scrub="no")

    def occurrences(self, workspace_id: str, term: str) -> Integers:
        """The passage number of each occurrence of the term, rising."""
        sql = "SELECT group_concat(doc / 2) FROM occurrences WHERE term = ? AND doc % 2 = 0"
        return self._numbers(sql, _prefixed(workspace_id, [term]))

    def holding(self, workspace_id: str, phrase: Sequence[str]) -> Integers:
        """The number of a passage in each entry that holds the phrase."""
        sql = "SELECT group_concat(rowid / 2) FROM words WHERE words MATCH ?"
        return self._numbers(sql, f'"{_prefixed(workspace_id, phrase)}"')

    def dictionary(self) -> set[str]:
        with self._reading:
            return {term[_PREFIX_LENGTH:] for (term,) in self._reader.execute("SELECT term FROM dictionary")}

    def _numbers(self, sql: str, argument: str) -> Integers:
        with self._reading:
            [(joined,)] = self._reader.execute(sql, (argument,)).fetchall()
        return np.fromstring(joined or "", np.int64, sep=",")


def _word_rows(workspace_id: str, entry: AnalysedEntry) -> Iterator[tuple[int, str]]:
    for number, found in enumerate(entry.passage_terms, entry.record.key):
        yield 2 * number, _prefixed(workspace_id, found)
    if entry.whole_terms is not None:
        yield 2 * (entry.record.key + len(entry.passage_terms)) - 1, _prefixed(workspace_id, entry.whole_terms)


def _prefixed(workspace_id: str, terms: Sequence[str]) -> str:
    """Two workspaces may share a mark: that costs time only, since a shelf ignores passages that are not its own."""
    mark = f"{zlib.crc32(workspace_id.encode()):0{_PREFIX_LENGTH}x}"
    return mark + f" {mark}".join(terms) if terms else ""

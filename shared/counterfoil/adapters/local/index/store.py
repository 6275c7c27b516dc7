"""The index's one SQLite file: a row for each entry, and an FTS5 inverted index of its terms.

Passage number `n` is FTS5 row `2n`. An entry of several passages also has its whole text in the odd row after its last.
Each term is prefixed with a mark of its workspace, so that reading one workspace's postings never walks another's.
"""

import sqlite3
import threading
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from counterfoil.adapters.local.index.columns import Integers
from counterfoil.adapters.local.index.records import Analysed, Record
from counterfoil.domain.errors import Unavailable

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
_MARK_LENGTH = 8


@contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Unavailable("index_unavailable", f"The search index could not be used: {error}.") from error


class Store:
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

    def records(self, workspace_id: str) -> Iterator[list[Record]]:
        """In the order of their keys, some at a time."""
        rows = self._writer.execute(
            "SELECT key, header, vectors FROM entries WHERE workspace = ? ORDER BY key", (workspace_id,)
        )
        while some := rows.fetchmany(2000):
            yield [Record.read(*row) for row in some]

    def write(self, workspace_id: str, removed: Sequence[range], added: Sequence[Analysed]) -> None:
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
        return self._numbers(sql, _marked(workspace_id, [term]))

    def holding(self, workspace_id: str, phrase: Sequence[str]) -> Integers:
        """The number of a passage in each entry that holds the phrase."""
        sql = "SELECT group_concat(rowid / 2) FROM words WHERE words MATCH ?"
        return self._numbers(sql, f'"{_marked(workspace_id, phrase)}"')

    def dictionary(self) -> set[str]:
        with self._reading:
            return {term[_MARK_LENGTH:] for (term,) in self._reader.execute("SELECT term FROM dictionary")}

    def _numbers(self, sql: str, argument: str) -> Integers:
        with self._reading:
            [(joined,)] = self._reader.execute(sql, (argument,)).fetchall()
        return np.fromstring(joined or "", np.int64, sep=",")


def _word_rows(workspace_id: str, entry: Analysed) -> Iterator[tuple[int, str]]:
    for number, found in enumerate(entry.passage_terms, entry.record.key):
        yield 2 * number, _marked(workspace_id, found)
    if entry.whole_terms is not None:
        yield 2 * (entry.record.key + len(entry.passage_terms)) - 1, _marked(workspace_id, entry.whole_terms)


def _marked(workspace_id: str, terms: Sequence[str]) -> str:
    """Two workspaces may share a mark: that costs time only, since a shelf ignores passages that are not its own."""
    mark = f"{zlib.crc32(workspace_id.encode()):0{_MARK_LENGTH}x}"
    return mark + f" {mark}".join(terms) if terms else ""

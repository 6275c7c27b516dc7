"""The Table port over SQLite."""

import json
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from counterfoil.common.iterables import chunks
from counterfoil.domain.errors import Unavailable
from counterfoil.ports.table import Add, ConditionFailed, Delete, Expect, Item, Key, Put, Write, check_limits

_SCHEMA = """
CREATE TABLE IF NOT EXISTS items (
    partition_key TEXT NOT NULL,
    sort_key TEXT NOT NULL,
    body TEXT NOT NULL,
    revision TEXT NOT NULL,
    counts TEXT,
    discard_after INTEGER,
    PRIMARY KEY (partition_key, sort_key)
);
CREATE INDEX IF NOT EXISTS discardable ON items (discard_after) WHERE discard_after IS NOT NULL;
"""
_COLUMNS = "partition_key, sort_key, body, revision, counts, discard_after"
_KEYS_PER_READ = 200
_PAST_EVERY_KEY = "\U0010ffff"

_Row = tuple[str, str, str, str, str | None, int | None]


class SqliteTable:
    """A table in one file, which many processes may open. Statements are batched, since each gives up the GIL."""

    def __init__(self, path: Path) -> None:
        self.on_commit: Callable[[Iterable[Key]], None] = lambda keys: None
        """The change feed: called with the keys that each of this process's transactions put."""
        self.before_commit: Callable[[Sequence[Write], Mapping[Key, Item]], None] = lambda writes, replaced: None
        """Called inside a transaction whose conditions hold, with the items that those name. An error aborts it."""
        self.before_use: Callable[[], None] = lambda: None
        """Runs on the calling thread, before it takes any lock."""
        self._path = path
        self._write_lock = threading.Lock()
        self._idle_readers: SimpleQueue[sqlite3.Connection] = SimpleQueue()
        with _outages():
            self._writer = self._connect()
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")
            self._writer.execute("PRAGMA cache_size = -32000")
            self._writer.executescript(_SCHEMA)
            self._unsynced_writer = self._connect()
            self._unsynced_writer.execute("PRAGMA synchronous = NORMAL")

    def get(self, key: Key) -> Item | None:
        return self.get_many([key]).get(key)

    def get_many(self, keys: Iterable[Key]) -> dict[Key, Item]:
        with self._reading() as connection:
            return _read(connection, list(keys))

    def query(
        self, partition: str, *, prefix: str = "", after: str | None = None, descending: bool = False, limit: int
    ) -> list[Item]:
        low, high = prefix, prefix + _PAST_EVERY_KEY
        if after is not None:
            low, high = (low, min(high, after)) if descending else (max(low, after + "\0"), high)
        with self._reading() as connection:
            rows = connection.execute(
                f"SELECT {_COLUMNS} FROM items WHERE partition_key = ? AND sort_key >= ? AND sort_key < ?"
                f" ORDER BY sort_key {'DESC' if descending else 'ASC'} LIMIT ?",
                (partition, low, high, limit),
            )
            return [_item(row) for row in rows]

    def scan(self, prefixes: Sequence[str]) -> Iterator[Item]:
        for prefix in prefixes:
            last_key = Key(prefix, "")
            while True:
                with self._reading() as connection:
                    rows = connection.execute(
                        f"SELECT {_COLUMNS} FROM items WHERE (partition_key, sort_key) > (?, ?) AND partition_key < ?"
                        " ORDER BY partition_key, sort_key LIMIT ?",
                        (*last_key, prefix + _PAST_EVERY_KEY, _KEYS_PER_READ),
                    )
                    items = [_item(row) for row in rows]
                if not items:
                    break
                yield from items
                last_key = items[-1].key

    def transact(self, writes: Sequence[Write]) -> None:
        check_limits(writes)
        with self._writing(self._writer) as connection:
            stored = _read(connection, [w.key for w in writes if isinstance(w, Add) or w.expect is not Expect.ANYTHING])
            if failed := [write.key for write in writes if not _condition_holds(write, stored.get(write.key))]:
                raise ConditionFailed(failed)
            _store(connection, [_row(w, stored.get(w.key)) for w in writes if isinstance(w, Put | Add)])
            if deleted := [write.key for write in writes if isinstance(write, Delete)]:
                sql = f"DELETE FROM items WHERE rowid IN (SELECT items.rowid FROM {_joined(len(deleted))})"
                connection.execute(sql, _flat(deleted))
            self.before_commit(writes, stored)
        self.on_commit(write.key for write in writes if isinstance(write, Put))

    def add(self, addition: Add) -> Mapping[str, int]:
        with self._writing(self._unsynced_writer) as connection:
            row = _row(addition, _read(connection, [addition.key]).get(addition.key))
            _store(connection, [row])
        return _item(row).counts

    def compact(self) -> None:
        with self._write_lock, _outages():
            # `secure_delete` misses the copies that a row leaves behind when pages are rebalanced.
            self._writer.execute("VACUUM")
            busy, _, _ = self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            raise Unavailable("storage_unavailable", "Another process is holding the database's log open.")

    def discard_expired(self, epoch_seconds: int) -> None:
        with self._writing(self._writer) as connection:
            connection.execute("DELETE FROM items WHERE discard_after < ?", (epoch_seconds,))

    def close(self) -> None:
        while not self._idle_readers.empty():
            self._idle_readers.get().close()
        self._unsynced_writer.close()
        self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, timeout=20, isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA secure_delete = ON")
        return connection

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        self.before_use()
        with _outages():
            try:
                connection = self._idle_readers.get_nowait()
            except Empty:
                connection = self._connect()
            try:
                yield connection
            finally:
                self._idle_readers.put(connection)

    @contextmanager
    def _writing(self, connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        self.before_use()
        with self._write_lock, _outages(), connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        # Its subclasses are for what may pass, such as a full disk.
        advice = " It is damaged. Restore a backup into a new folder." if type(error) is sqlite3.DatabaseError else ""
        raise Unavailable("storage_unavailable", f"The database could not be used: {error}.{advice}") from error


def _flat(rows: Iterable[Iterable[object]]) -> list[object]:
    return list(chain.from_iterable(rows))


def _joined(key_count: int) -> str:
    wanted = ",".join(["(?,?)"] * key_count)
    return f"(VALUES {wanted}) CROSS JOIN items ON partition_key = column1 AND sort_key = column2"


def _read(connection: sqlite3.Connection, keys: Sequence[Key]) -> dict[Key, Item]:
    items_by_key: dict[Key, Item] = {}
    for batch in chunks(keys, _KEYS_PER_READ):
        items = map(_item, connection.execute(f"SELECT {_COLUMNS} FROM {_joined(len(batch))}", _flat(batch)))
        items_by_key.update((item.key, item) for item in items)
    return items_by_key


def _store(connection: sqlite3.Connection, rows: Sequence[_Row]) -> None:
    if rows:
        connection.execute(
            f"INSERT INTO items VALUES {','.join(['(?,?,?,?,?,?)'] * len(rows))} ON CONFLICT DO UPDATE SET"
            " body = excluded.body, revision = excluded.revision, counts = excluded.counts,"
            " discard_after = excluded.discard_after",
            _flat(rows),
        )


def _item(row: Sequence[Any]) -> Item:
    return Item(Key(row[0], row[1]), row[2], row[3], json.loads(row[4]) if row[4] else {}, row[5])


def _row(write: Put | Add, stored: Item | None) -> _Row:
    if isinstance(write, Put):
        return (*write.key, write.body, write.revision, None, write.discard_after)
    counts = Counter(stored.counts if stored else {})
    counts.update(write.amounts)
    return (*write.key, "", "", json.dumps(counts), write.discard_after)


def _condition_holds(write: Write, stored: Item | None) -> bool:
    if isinstance(write, Add) or write.expect is Expect.ANYTHING:
        return True
    if stored is None:
        return write.expect is Expect.ABSENT
    return write.expect in (Expect.PRESENT, stored.revision)

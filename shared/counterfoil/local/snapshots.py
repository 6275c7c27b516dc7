"""Copies a data folder as it is at one instant, while a server goes on using it."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from counterfoil.local.blobs import whole_files_in
from counterfoil.local.home import BLOBS, SIGNING_KEY, TABLE, LocalHome
from counterfoil.memories.removal.purging import remove_stored_remains
from counterfoil.storage.records import walk
from counterfoil.storage.tasks import SHARDS, Task, partition_of

_PATIENCE_SECONDS = 120


def take_snapshot(home: LocalHome, target: Path) -> None:
    """All but the index, which is rebuilt from the rest. Raises `OSError` or `sqlite3.Error`."""
    # Most blobs are copied ahead, so that writers wait only for the few that come after.
    _mirror(home.folder / BLOBS, target / BLOBS)
    with closing(_connect(home.folder)) as reader, closing(_connect(target)) as copy:
        # A blob is written before the commit that names it, and deleted after the one that drops it. While nobody can
        # commit, every blob that the table names is therefore there.
        with closing(_connect(home.folder)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            reader.execute("BEGIN")
            reader.execute("SELECT 1 FROM items LIMIT 1").fetchall()
            _mirror(home.folder / BLOBS, target / BLOBS)
        reader.backup(copy)
    home.signer.public_key()  # A damaged key is refused now, and not on the day of a restore.
    shutil.copy(home.folder / SIGNING_KEY, target)
    with closing(LocalHome(target, home.settings)) as snapshot:
        _leave_out_erased(snapshot)


def _connect(folder: Path) -> sqlite3.Connection:
    return sqlite3.connect(folder / TABLE, timeout=_PATIENCE_SECONDS, isolation_level=None)


def _mirror(source: Path, target: Path) -> None:
    wanted, held = whole_files_in(source), whole_files_in(target)
    for name in held - wanted:
        (target / name).unlink()
    for name in wanted - held:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError):
            shutil.copyfile(source / name, target / name)


def _leave_out_erased(snapshot: LocalHome) -> None:
    """An erasure that has been answered may not have been purged yet, and a backup would keep its text for ever."""
    for shard in range(SHARDS):
        for task in map(Task.of, walk(snapshot.table, partition_of("purge", shard))):
            remove_stored_remains(snapshot, task.workspace_id, [task.subject["memory_id"]])
    snapshot.table.scrub()

"""Check that the data folder can take a write. It syncs nothing, so it is cheap enough to poll."""

import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from counterfoil.domain.errors import Unavailable

MIN_ROOM_BYTES = 256 * 1024
"""What one write may add to the databases' logs."""


def require_writable(folder: Path, databases: Iterable[Path]) -> None:
    """Raise `Unavailable`, with the cause, if the folder is full or read-only, or a database cannot grow."""
    try:
        if shutil.disk_usage(folder).free < MIN_ROOM_BYTES:
            raise _unwritable("The disk is full")
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(bytes(4096))
        if (limit := _file_size_limit()) is not None and any(
            _size(path) + MIN_ROOM_BYTES > limit for path in databases
        ):
            raise _unwritable("A database is full, at the process's limit on the size of a file")
    except OSError as error:
        raise _unwritable(error.strerror or "It cannot be reached") from error


def _file_size_limit() -> int | None:
    if sys.platform == "win32":
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
    return None if limit == resource.RLIM_INFINITY else limit


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:  # SQLite deletes a log when it closes.
        return 0


def _unwritable(cause: str) -> Unavailable:
    return Unavailable("storage_unavailable", f"The data folder cannot be written. {cause}.")

"""Where the server of a data folder listens, for `counterfoil mcp` to join it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def publishing(folder: Path, url: str) -> Iterator[None]:
    """The address counts only while its lock is held, so one that a crash left behind misleads nobody."""
    (folder / "serve.url").write_text(url)
    with FileLock(folder / "serve.url.lock"):
        yield


def published_url(folder: Path) -> str | None:
    # Readers take turns, so that one's try at the lock does not look like a server to another.
    with FileLock(folder / "serve.url.readers.lock"):
        return (folder / "serve.url").read_text() if _is_held(folder / "serve.url.lock") else None


def is_in_use(folder: Path) -> bool:
    return _is_held(folder / "serve.lock")


def _is_held(file: Path) -> bool:
    try:
        with FileLock(file, blocking=False):
            return False
    except Timeout:
        return True

"""The Blobs port: storage for what is too large for the table."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Protocol


class Blobs(Protocol):
    """Bytes too large for an item, under names like `a/b/c`."""

    def put(self, name: str, data: bytes) -> None: ...

    def get(self, name: str) -> bytes | None: ...

    def size(self, name: str) -> int | None: ...

    def upload_url(self, name: str, size: int | None, lasts: timedelta) -> str | None:
        """Return a URL to which anyone may PUT this blob for a while, or None if the store takes no uploads."""

    def names(self, folder: str) -> Iterator[str]:
        """Yield the name of every blob under `folder/`, in any order."""

    def delete(self, name: str) -> None: ...

    def delete_folder(self, folder: str) -> None:
        """Delete every blob under `folder/`."""

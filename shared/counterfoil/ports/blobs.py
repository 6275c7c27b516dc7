"""The Blobs port."""

from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    pass


class Blobs(Protocol):
    """Bytes too large for an item, under names like `a/b/c`."""

    def put(self, name: str, data: bytes) -> None: ...

    def get(self, name: str) -> bytes | None: ...

    def size(self, name: str) -> int | None: ...

    def upload_url(self, name: str, size: int | None, lasts: timedelta) -> str | None:
        """Where anyone may PUT this blob for a while, if the store takes uploads itself."""

    def names(self, folder: str) -> Iterator[str]:
        """Of every blob whose name starts with `folder/`, in any order."""

    def delete(self, name: str) -> None: ...

    def delete_folder(self, folder: str) -> None:
        """Deletes every blob whose name starts with `folder/`."""

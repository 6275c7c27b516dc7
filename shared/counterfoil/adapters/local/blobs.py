"""The Blobs port over files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from urllib.parse import quote, unquote

from counterfoil.domain.errors import Unavailable


class FileBlobs:
    """Blobs as files under one folder. A write is atomic, and synced before it returns."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, name: str, data: bytes) -> None:
        path = self._path(name)
        # Beside its final place, so that erasing the folder also takes what a crash left half written.
        partial = path.with_name(f"{path.name}.{os.urandom(4).hex()}.partial")
        with _outages():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                with partial.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)
            for folder in path.parents:
                sync_to_disk(folder)
                if folder == self._folder.parent:
                    break

    def get(self, name: str) -> bytes | None:
        with _outages(), suppress(FileNotFoundError):
            return self._path(name).read_bytes()
        return None

    def size(self, name: str) -> int | None:
        with _outages(), suppress(FileNotFoundError):
            return self._path(name).stat().st_size
        return None

    def upload_url(self, name: str, size: int | None, lasts: timedelta) -> str | None:
        return None

    def names(self, folder: str) -> Iterator[str]:
        with _outages():
            return iter([f"{folder}/{unquote(path.as_posix())}" for path in complete_files_in(self._path(folder))])

    def delete(self, name: str) -> None:
        with _outages():
            self._path(name).unlink(missing_ok=True)

    def delete_folder(self, folder: str) -> None:
        with _outages(), suppress(FileNotFoundError):
            shutil.rmtree(self._path(folder))

    def _path(self, name: str) -> Path:
        # With dots escaped too, no name leads out of the folder.
        return self._folder.joinpath(*(quote(part, safe="").replace(".", "%2E") for part in name.split("/")))


def complete_files_in(folder: Path) -> set[Path]:
    """Return the relative paths of a folder's files, except partial ones. It tolerates concurrent changes."""

    def unless_gone(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    paths = (Path(parent, name) for parent, _, names in os.walk(folder, onerror=unless_gone) for name in names)
    return {path.relative_to(folder) for path in paths if path.suffix != ".partial"}


def sync_to_disk(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable("storage_unavailable", f"The data folder could not be used: {error.strerror}.") from error

"""A backup is one zip file: a snapshot of the data folder, and a manifest of what that holds."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import BaseModel

from counterfoil.errors import Conflict, Invalid, Unavailable
from counterfoil.local.blobs import sync_to_disk, whole_files_in
from counterfoil.local.home import BLOBS, SIGNING_KEY, TABLE, LocalHome
from counterfoil.local.snapshots import take_snapshot
from counterfoil.storage.format import FORMAT, require_known_format

_MANIFEST = "counterfoil-backup.json"
# What a file system or a file manager puts into a folder that is empty to its user.
_NOT_CONTENT = {"lost+found", ".DS_Store"}


class _Stamp(BaseModel):
    """The one field that the manifest of every format has."""

    format: int


class Manifest(_Stamp):
    created_at: datetime
    files: list[str]


def back_up(home: LocalHome, file: Path) -> Manifest:
    """The file appears only once it is whole and on the disk, and only its owner can read it."""
    if file.exists():
        raise Conflict("backup_exists", f"{file} exists, and a backup replaces nothing. Give the name of a new file.")
    with _writing(f"The backup {file}"), TemporaryDirectory(prefix=f".{file.name}-", dir=file.parent) as scratch:
        snapshot, draft, now = Path(scratch, "data"), Path(scratch, "draft"), home.now()
        snapshot.mkdir()
        take_snapshot(home, snapshot)
        names = sorted(path.as_posix() for path in whole_files_in(snapshot))
        manifest = Manifest(format=FORMAT, created_at=now, files=names)
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, manifest.model_dump_json())
            for name in manifest.files:
                archive.write(snapshot / name, name)
        sync_to_disk(draft)
        draft.rename(file)
        sync_to_disk(file.parent)
    return manifest


def restore(file: Path, folder: Path) -> Manifest:
    """Unpacks and checks all of it before any of it counts. A failure leaves the folder as it was."""
    with _reading(file), ZipFile(file) as archive:
        raw = archive.read(_MANIFEST)
        require_known_format(_Stamp.model_validate_json(raw).format, f"The backup {file}")
        manifest = Manifest.model_validate_json(raw)
        if not {TABLE, SIGNING_KEY} <= set(manifest.files):
            raise BadZipFile("it lacks the table or the signing key")
        # Reading a member to its end checks its CRC, and each is found by the name that the manifest gives.
        for name in manifest.files:
            with archive.open(name) as member:
                while member.read(1 << 20):
                    pass
        with _writing(f"The data folder {folder}"), _filling(folder) as staged:
            archive.extractall(staged, manifest.files)
    return manifest


@contextmanager
def _filling(folder: Path) -> Iterator[Path]:
    """Stages inside the folder, since that may be a mount point, which nothing can be renamed over."""
    is_new = not folder.exists()
    if not is_new and (held := sorted({each.name for each in folder.iterdir()} - _NOT_CONTENT)):
        message = f"{folder} is not empty (it holds {held[0]}). Move it aside, or give a new folder as --data."
        raise Conflict("folder_not_empty", message)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(prefix="unfinished-restore-", dir=folder) as scratch:
            yield (staged := Path(scratch))
            (staged / BLOBS).mkdir(exist_ok=True)
            for path in staged.rglob("*"):
                path.chmod(0o700 if path.is_dir() else 0o600)
                sync_to_disk(path)
            for name in (BLOBS, SIGNING_KEY, TABLE):
                (staged / name).rename(folder / name)
        sync_to_disk(folder)
    except BaseException:
        if is_new:
            with suppress(OSError):
                folder.rmdir()
        raise


@contextmanager
def _writing(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unavailable("storage_unavailable", f"{what} could not be written: {cause}.") from error


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        file.open("rb").close()
    except OSError as error:
        raise Invalid("bad_file", f"{file} cannot be read: {error.strerror}.") from None
    try:
        yield
    # zipfile has no one error for damage: a wrong bit can ask for a password, an unknown method or a negative offset.
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError) as error:
        message = f"{file} is damaged, cut short, or not a Counterfoil backup. Nothing was restored."
        raise Invalid("bad_backup", message) from error

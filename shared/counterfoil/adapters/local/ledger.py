"""The ledger file, where a data folder's erasures and revocations are recorded outside that folder.

It is JSON lines: a header, and then entries in the order of their commits.
"""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_state_path
from pydantic import BaseModel, ValidationError

from counterfoil.adapters.local.blobs import sync_to_disk
from counterfoil.domain.errors import Unavailable
from counterfoil.domain.ids import random_id
from counterfoil.ports.signer import Signer
from counterfoil.ports.table import Item, Key, Write
from counterfoil.storage.ledger import LedgerEntry, changes_in, entries_in_store, erasure_entry

if TYPE_CHECKING:
    from counterfoil.adapters.local.backend import LocalBackend

POINTER = "ledger-path"
"""The file in a data folder that names its ledger, so that every process writes to the same one."""


class _Header(BaseModel):
    ledger_id: str


class LedgerPosition(BaseModel):
    """Where a ledger ended when a backup was taken."""

    path: str
    ledger_id: str | None
    offset: int


@dataclass(frozen=True)
class LedgerTail:
    """The entries that a backup may lack."""

    path: Path
    entries: list[LedgerEntry]
    is_complete: bool
    """The file is the one that the backup knew, and is undamaged from there on."""


class FileLedger:
    """Appends to the ledger of one data folder."""

    def __init__(self, backend: "LocalBackend") -> None:
        self._backend = backend

    def record(self, writes: Sequence[Write], replaced: Mapping[Key, Item]) -> None:
        """Durably append what a transaction erases or revokes. If this raises, the transaction must not commit."""
        entries = [
            change if isinstance(change, LedgerEntry) else erasure_entry(change, secret_of(self._backend.signer))
            for change in changes_in(writes, replaced, self._backend.now())
        ]
        if entries:
            path = self.open()
            try:
                with path.open("ab") as file:
                    file.write(_lines(entries))
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise _unwritable(path, error) from error

    def position(self) -> LedgerPosition:
        path = self.open()
        return LedgerPosition(path=str(path), ledger_id=_id_of(path), offset=path.stat().st_size)

    def open(self) -> Path:
        """Return the ledger's path. A missing ledger is made from the receipts, in the first folder that takes it."""
        folder, setting = self._backend.folder.resolve(), self._backend.settings.ledger
        chosen, current = setting and setting.expanduser().resolve(), _pointed_at(folder)
        if current and chosen in (None, current.parent):
            return current
        *preferred, last = [chosen] if chosen else [_beside(folder), _user_folder(), folder / "ledger"]
        for parent in preferred:
            with suppress(OSError):
                return self._establish(parent, current)
        try:
            return self._establish(last, current)
        except OSError as error:
            raise _unwritable(last, error) from error

    def _establish(self, parent: Path, former: Path | None) -> Path:
        path, signer = parent / _file_name(self._backend.signer), self._backend.signer
        parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if former and not path.exists():
            shutil.move(former, path)
        if not path.exists():
            with tempfile.NamedTemporaryFile(dir=parent) as draft:
                draft.write(_Header(ledger_id=random_id()).model_dump_json().encode())
                draft.write(_lines(entries_in_store(self._backend.store, secret_of(signer))))
                draft.flush()
                with suppress(FileExistsError):  # A link never replaces the ledger of a process that came first.
                    os.link(draft.name, path)
        path.open("ab").close()
        for each in (path, parent, parent.parent):
            sync_to_disk(each)
        point_at(self._backend.folder, path)
        return path


def secret_of(signer: Signer) -> str:
    """Derive the secret that hides scopes in a ledger. Ed25519 always gives one message the same signature."""
    return signer.sign(b"counterfoil-ledger/1").hex()


def point_at(folder: Path, ledger: Path) -> None:
    """Make a data folder use this ledger."""
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as draft:
        draft.write(os.fsencode(ledger))
    sync_to_disk(Path(draft.name))
    Path(draft.name).replace(folder / POINTER)


def find_ledger(signer: Signer, since: LedgerPosition | None, folder: Path, given: Path | None) -> Path | None:
    """Find a backup's ledger: at `given`, or else where the backup says, beside `folder` or in the user's own place."""
    name = _file_name(signer)
    if given:
        candidates = [(given.parent if given.name == name else given) / name]
    else:
        neighbours = sorted(folder.resolve().parent.glob(f"*.ledger/{name}"))
        candidates = [*([Path(since.path).parent / name] if since else []), *neighbours, _user_folder() / name]
    found = [path.resolve() for path in candidates if os.access(path, os.R_OK)]
    known = [path for path in found if since and _id_of(path) == since.ledger_id]
    return next(iter(known + found), None)


def read_ledger(path: Path, since: LedgerPosition | None) -> LedgerTail:
    """Read the entries past a backup's position, or all of them if that position is not in this file."""
    offset = since.offset if since and _id_of(path) == since.ledger_id and since.offset <= path.stat().st_size else 0
    entries, is_complete = [], offset > 0
    with path.open("rb") as file:
        file.seek(offset)
        for line in filter(bytes.strip, file):
            try:
                entries.append(LedgerEntry.model_validate_json(line))
            except ValidationError:
                is_complete = False
    return LedgerTail(path, entries, is_complete)


def _lines(entries: Iterable[LedgerEntry]) -> bytes:
    """Encode entries. Each starts its own line, so that one cut short by a crash does not spoil the next."""
    return "".join(f"\n{entry.model_dump_json(exclude_defaults=True)}" for entry in entries).encode()


def _id_of(path: Path) -> str | None:
    with suppress(ValidationError), path.open("rb") as file:
        return _Header.model_validate_json(file.readline()).ledger_id
    return None


def _file_name(signer: Signer) -> str:
    """Name a ledger after the signing key, which a data folder shares with its backups and with no other folder."""
    return f"{hashlib.sha256(signer.public_key()).hexdigest()[:16]}.jsonl"


def _pointed_at(folder: Path) -> Path | None:
    with suppress(OSError):
        if (path := Path(os.fsdecode((folder / POINTER).read_bytes()))).is_file():
            return path
    return None


def _beside(folder: Path) -> Path:
    return folder.parent / f"{folder.name}.ledger"


def _user_folder() -> Path:
    return user_state_path("counterfoil-ledger")


def _unwritable(path: Path, error: OSError) -> Unavailable:
    message = f"The ledger {path} could not be written: {error.strerror}. Mend that, or set COUNTERFOIL_LEDGER."
    return Unavailable("ledger_unavailable", message)

"""The Signer port on a key file."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from counterfoil.adapters.local.blobs import sync_to_disk
from counterfoil.domain.errors import Unavailable


class FileSigner:
    """Signs with a key file, which it creates if missing. It never replaces a damaged one: checkpoints rest on it."""

    def __init__(self, path: Path) -> None:
        try:
            if not path.exists():
                _create(path)
            self._key = _read(path)
        except OSError as error:
            message = f"The signing key {path} could not be used: {error.strerror}."
            raise Unavailable("signer_unavailable", message) from error

    def public_key(self) -> bytes:
        return self._key.public_key().public_bytes_raw()

    def sign(self, message: bytes) -> bytes:
        return self._key.sign(message)


def _read(path: Path) -> Ed25519PrivateKey:
    with suppress(ValueError, TypeError):
        key = serialization.load_pem_private_key(path.read_bytes(), password=None)
        if isinstance(key, Ed25519PrivateKey):
            return key
    raise Unavailable("signer_unavailable", f"{path} is not an Ed25519 key in plain PEM. Restore it from a backup.")


def _create(path: Path) -> None:
    pem = Ed25519PrivateKey.generate().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft:  # mode 600 from the start
        draft.write(pem)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):  # Unlike a rename, a link never replaces the key of a process that came first.
            os.link(draft.name, path)
    sync_to_disk(path.parent)

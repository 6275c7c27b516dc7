"""The Signer port, which signs the checkpoints of receipt logs."""

from typing import Protocol


class Signer(Protocol):
    """An Ed25519 key."""

    def public_key(self) -> bytes:
        """Return the public key's raw 32 bytes."""

    def sign(self, message: bytes) -> bytes: ...

"""The Signer port."""

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    pass


class Signer(Protocol):
    """An Ed25519 key."""

    def public_key(self) -> bytes:
        """The raw 32 bytes."""

    def sign(self, message: bytes) -> bytes: ...

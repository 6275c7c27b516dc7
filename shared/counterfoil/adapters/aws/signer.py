"""The Signer port on an Ed25519 key that never leaves KMS."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from counterfoil.adapters.aws.outages import outage_as
from counterfoil.domain.errors import Unavailable

if TYPE_CHECKING:
    from mypy_boto3_kms import KMSClient


_outages = partial(outage_as, "signer_unavailable", "KMS")


class KmsSigner:
    """Signs with a KMS key, which takes messages of 1 to 4,096 bytes."""

    def __init__(self, client: "KMSClient", key_id: str) -> None:
        self._client = client
        self._key_id = key_id

    def public_key(self) -> bytes:
        return self._public_key

    def sign(self, message: bytes) -> bytes:
        with _outages():
            return self._client.sign(
                KeyId=self._key_id, Message=message, MessageType="RAW", SigningAlgorithm="ED25519_SHA_512"
            )["Signature"]

    @cached_property
    def _public_key(self) -> bytes:
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
        from cryptography.hazmat.primitives.serialization import load_der_public_key

        with _outages():
            key = load_der_public_key(self._client.get_public_key(KeyId=self._key_id)["PublicKey"])
        if not isinstance(key, Ed25519PublicKey):
            raise Unavailable("signer_unavailable", "The KMS key's spec must be ECC_NIST_EDWARDS25519.")
        return key.public_bytes_raw()

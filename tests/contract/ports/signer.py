"""What every Signer does. Subclass it, and give it `open_signer`: a fixture that opens one key again at each call."""

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


class SignerContract:
    @pytest.mark.parametrize("message", [b"x", bytes(range(256)) * 16], ids=["shortest", "longest"])
    def test_the_public_key_verifies_the_message_and_no_other(self, open_signer, message):
        signer = open_signer()
        key, signature = Ed25519PublicKey.from_public_bytes(signer.public_key()), signer.sign(message)
        key.verify(signature, message)
        with pytest.raises(InvalidSignature):
            key.verify(signature, message + b"!")

    def test_the_key_outlives_the_adapter(self, open_signer):
        first, second = open_signer(), open_signer()
        assert first.public_key() == second.public_key()
        assert first.sign(b"checkpoint") == second.sign(b"checkpoint")

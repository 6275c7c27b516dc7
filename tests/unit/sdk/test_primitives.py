"""The verifier accepts exactly the Ed25519 signatures and the canonical JSON that the standards define."""

import random
from base64 import b64encode
from hashlib import sha256

import pytest
import rfc8785
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from hypothesis import given
from hypothesis import strategies as st

from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.merkle import receipt_leaf_hash
from counterfoil_client.verifier.notes import VerifierKey, open_note

GROUP_ORDER = 2**252 + 27742317777372353535851937790883648493


def opened(public_key, text, signature):
    key = VerifierKey("log", public_key)
    return open_note(f"{text}\n— log {b64encode(key.key_id + signature).decode()}\n", key)


def test_only_the_right_signature_key_and_text_verify():
    chance = random.Random(0)
    for _ in range(20):
        key = Ed25519PrivateKey.from_private_bytes(chance.randbytes(32))
        text = f"{chance.randbytes(chance.randrange(99)).hex()}\n"
        public, signature = key.public_key().public_bytes_raw(), key.sign(text.encode())
        assert opened(public, text, signature) == text
        number = int.from_bytes(signature, "little")
        for wrong in (
            (public, text, (number ^ 1 << chance.randrange(512)).to_bytes(64, "little")),
            # Adding the group's order to the second half leaves the equation true, and must still be rejected.
            (public, text, (number + (GROUP_ORDER << 256)).to_bytes(64, "little")),
            (public, f"!{text}", signature),
            (chance.randbytes(32), text, signature),
        ):
            with pytest.raises(NoteError, match="does not match"):
                opened(*wrong)


@given(
    st.recursive(
        st.none()
        | st.booleans()
        | st.integers(-(2**53) + 1, 2**53 - 1)
        | st.floats(allow_nan=False, allow_infinity=False)
        | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=12,
    )
)
def test_a_receipt_is_hashed_as_rfc_8785_json(value):
    receipt = {"values": [value, 1e21, 1e20, 1e-6, 1e-7, -0.0, {"\uffff": 1, "\U0001f600": 2}]}
    assert receipt_leaf_hash(receipt) == sha256(b"\x00" + rfc8785.dumps(receipt)).digest()

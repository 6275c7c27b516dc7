from base64 import b64decode
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


@pytest.fixture
def note_signer():
    """The published example key of Go's sumdb/note, so that signatures can be compared with Go's."""
    key = Ed25519PrivateKey.from_private_bytes(b64decode("AYEKFALVFGyNhPJEMzD1" + "QIDr+Y7hfZx09iUvxdXHKDFz")[1:])
    return SimpleNamespace(public_key=key.public_key().public_bytes_raw, sign=key.sign)

from base64 import b64encode
from hashlib import sha256

import pytest

from counterfoil.domain.merkle import Frontier, inclusion_proof
from counterfoil.features.receipts.bundles import Bundle, verify_bundle
from counterfoil.features.receipts.notes import sign_checkpoint, sign_note
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.merkle import receipt_leaf_hash
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey

ORIGIN = "example.com/log"
BODIES = [{"id": f"receipt-{number}", "action": "memory.write"} for number in range(7)]
FRONTIER, STORED = Frontier().append(map(receipt_leaf_hash, BODIES))


@pytest.fixture
def key(note_signer):
    return str(VerifierKey(ORIGIN, note_signer.public_key()))


@pytest.fixture
def bundle(note_signer):
    return Bundle(
        receipt=BODIES[4],
        leaf_index=4,
        proof=[b64encode(digest).decode() for digest in inclusion_proof(4, 7, STORED)],
        checkpoint=sign_checkpoint(Checkpoint(ORIGIN, 7, FRONTIER.root), note_signer),
    )


def failures(bundle, key, **changes):
    result = verify_bundle(bundle.model_copy(update=changes), key)
    assert not result.verified
    return [step.name for step in result.steps if not step.ok]


def test_the_leaf_is_the_bodys_canonical_json():
    assert receipt_leaf_hash({"b": 1.0, "a": "é"}) == sha256('\0{"a":"é","b":1}'.encode()).digest()


def test_a_bundle_holds_after_being_saved_and_reordered(bundle, key):
    bundle.receipt = dict(reversed(bundle.receipt.items()))
    result = verify_bundle(Bundle.model_validate_json(bundle.model_dump_json(indent=2)), key).model_dump()
    assert result["verified"]
    names = [step["name"] for step in result["steps"]]
    assert names == ["receipt_hash", "checkpoint_signature", "checkpoint_origin", "inclusion"]


@pytest.mark.parametrize(
    ("changes", "step"),
    [
        ({"receipt": BODIES[4] | {"action": "memory.delete"}}, "inclusion"),
        ({"receipt": {"count": 2**60}}, "receipt_hash"),
        ({"receipt": {"\ud83e": 1}}, "receipt_hash"),
        ({"leaf_index": 5}, "inclusion"),
        ({"leaf_index": 2**70}, "inclusion"),
        ({"proof": []}, "inclusion"),
        ({"proof": ["é", "?", ""]}, "inclusion"),
        ({"checkpoint": ""}, "checkpoint_signature"),
    ],
)
def test_a_changed_bundle_names_the_step_that_fails(bundle, key, changes, step):
    assert failures(bundle, key, **changes) == [step]


def test_an_edited_checkpoint_or_another_key_fails_the_signature(bundle, key):
    assert failures(bundle, key, checkpoint=bundle.checkpoint.replace("\n7\n", "\n8\n")) == ["checkpoint_signature"]
    assert failures(bundle, VerifierKey(ORIGIN, bytes(range(32)))) == ["checkpoint_signature"]


def test_another_logs_checkpoint_under_the_same_key_fails_the_origin(bundle, key, note_signer):
    relabelled = sign_note(Checkpoint("example.com/other", 7, FRONTIER.root).text, ORIGIN, note_signer)
    assert failures(bundle, key, checkpoint=relabelled) == ["checkpoint_origin"]


def test_a_malformed_key_is_an_error_and_not_a_verdict(bundle):
    with pytest.raises(NoteError, match="name\\+id\\+base64"):
        verify_bundle(bundle, "not a key")

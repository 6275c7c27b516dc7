"""Checks receipts with no server."""

import hmac
from base64 import b64decode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from counterfoil_client.models import Bundle, OpenedBundle, Opening
from counterfoil_client.receipts.canonical import canonical_json
from counterfoil_client.receipts.merkle import is_consistent, is_included
from counterfoil_client.receipts.notes import VerifierKey


class Step(NamedTuple):
    name: str
    ok: bool
    detail: str


@dataclass(frozen=True)
class Verdict:
    """The checks made, in order. They end at the first that fails. It is true only if all of them hold."""

    steps: list[Step]

    @property
    def verified(self) -> bool:
        return all(step.ok for step in self.steps)

    def __bool__(self) -> bool:
        return self.verified


def verify_bundle(bundle: Bundle | OpenedBundle | Mapping[str, Any], verifier_key: str, *openings: Opening) -> Verdict:
    """Checks a bundle, its own opening if it has one, and any other `openings`, such as a search's query and salt.

    A faulty bundle gives a failed step. A malformed key is the caller's mistake, and raises `ValueError`.
    """
    key, steps, name = VerifierKey(verifier_key), [], "receipt_hash"
    try:
        fields = dict(bundle)
        given = Bundle.model_validate(fields, strict=True)
        leaf = sha256(b"\x00" + canonical_json(given.receipt).encode()).digest()
        steps.append(Step(name, True, f"The receipt hashes to {leaf.hex()}."))

        name = "checkpoint_signature"
        text = key.open(given.checkpoint)
        steps.append(Step(name, True, f"The key {key.name}+{key.id.hex()} signed the checkpoint."))

        name = "checkpoint_origin"
        size, root = key.checkpoint_in(text)
        steps.append(Step(name, True, f"The checkpoint is of the log {key.name}."))

        name = "inclusion"
        place = f"this receipt at index {given.leaf_index} in the log of size {size}"
        if not is_included(leaf, given.leaf_index, size, _decoded(given.proof), root):
            raise ValueError(f"The proof does not show {place}.")
        steps.append(Step(name, True, f"The proof shows {place}."))

        name = "opening"
        for opening in openings if fields.get("opening") is None else (fields["opening"], *openings):
            names = _opened(given.receipt.get("commitments"), Opening.model_validate(opening))
            steps.append(Step(name, True, f"The receipt commits to the values given for {names}."))
    except ValueError as error:
        steps.append(Step(name, False, str(error)))
    return Verdict(steps)


def verify_consistency(older: str, newer: str, proof: Sequence[str], verifier_key: str) -> bool:
    """Whether the key signed both checkpoints, and the log only grew between them."""
    key = VerifierKey(verifier_key)
    try:
        old, new = (key.checkpoint_in(key.open(note)) for note in (older, newer))
        return is_consistent(old.size, new.size, _decoded(proof), old.root, new.root)
    except ValueError:
        return False


def _decoded(proof: Sequence[str]) -> list[bytes]:
    return [b64decode(each, validate=True) for each in proof]


def _opened(committed: object, opening: Opening) -> str:
    """The names of the values, once each has been found to match its commitment."""
    if not opening.values or not isinstance(committed, dict):
        raise ValueError("The opening has no values, or the receipt no commitments.")
    for name, given in opening.values.items():
        # A text is committed to through its hash.
        value = sha256(given.encode()).hexdigest() if name == "content" else given
        if hmac.digest(bytes.fromhex(opening.salt), f"{name}:{value}".encode(), "sha256").hex() != committed.get(name):
            raise ValueError(f"The receipt does not commit to the value given for {name!r}.")
    return ", ".join(map(repr, opening.values))

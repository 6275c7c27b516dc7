"""Opening a receipt's commitments: showing the salt, and the values that were committed to."""

import hashlib
from typing import Literal

import rfc8785
from pydantic import BaseModel, Field, JsonValue, computed_field

from counterfoil.domain.merkle import receipt_leaf_hash, verify_inclusion
from counterfoil.domain.receipts import commitments
from counterfoil.features.receipts.notes import Checkpoint, NoteError, VerifierKey, decode_base64, open_note

SALT_PATTERN = r"^([0-9a-fA-F]{2})+$"
StepName = Literal["receipt_hash", "checkpoint_signature", "checkpoint_origin", "inclusion", "opening"]


class Opening(BaseModel):
    """Leave out any value that you do not want to show."""

    salt: str = Field(pattern=SALT_PATTERN)
    values: dict[str, str] = Field(min_length=1, description="By the name of the commitment that each opens.")

    def mismatches(self, committed: object) -> list[str]:
        """The names of the values that are not what a receipt's `commitments` hold."""
        values = dict(self.values)
        if "content" in values:
            # A text is committed to through its hash.
            values["content"] = hashlib.sha256(values["content"].encode()).hexdigest()
        held = committed if isinstance(committed, dict) else {}
        return [name for name, made in commitments(self.salt, **values).items() if held.get(name) != made]


class Bundle(BaseModel):
    """A receipt's body, its place in the log, and the proof that leads from there to a signed checkpoint."""

    receipt: dict[str, JsonValue]
    leaf_index: int = Field(ge=0, strict=True)
    proof: list[str] = Field(description="The RFC 6962 inclusion proof, each hash in base64.")
    checkpoint: str = Field(description="A C2SP signed note.")


class OpenedBundle(Bundle):
    """A bundle that also shows what its receipt is about."""

    opening: Opening


class Step(BaseModel):
    """One check, and what it found."""

    name: StepName
    ok: bool
    detail: str


class Verification(BaseModel):
    """The checks made, in order. They end at the first that fails, since each rests on those before it."""

    steps: list[Step]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verified(self) -> bool:
        return bool(self.steps) and all(step.ok for step in self.steps)


def verify_bundle(bundle: Bundle, verifier_key: VerifierKey | str, *openings: Opening) -> Verification:
    """A faulty bundle gives a failed step. A malformed key is the caller's mistake, and raises `NoteError`."""
    key = VerifierKey.parse(verifier_key) if isinstance(verifier_key, str) else verifier_key
    steps: list[Step] = []
    name: StepName = "receipt_hash"
    try:
        leaf = receipt_leaf_hash(bundle.receipt)
        steps.append(Step(name=name, ok=True, detail=f"The receipt hashes to {leaf.hex()}."))

        name = "checkpoint_signature"
        text = open_note(bundle.checkpoint, key)
        steps.append(Step(name=name, ok=True, detail=f"The key {key.name}+{key.key_id.hex()} signed the checkpoint."))

        name = "checkpoint_origin"
        checkpoint = Checkpoint.parse(text)
        checkpoint.require_origin(key)
        steps.append(Step(name=name, ok=True, detail=f"The checkpoint is of the log {checkpoint.origin}."))

        name = "inclusion"
        steps.append(_inclusion(bundle, leaf, checkpoint))

        name = "opening"
        for opening in (bundle.opening, *openings) if isinstance(bundle, OpenedBundle) else openings:
            if steps[-1].ok:
                steps.append(_opening(bundle, opening))
    except NoteError as error:
        steps.append(Step(name=name, ok=False, detail=error.message))
    except (rfc8785.CanonicalizationError, UnicodeError) as error:
        steps.append(Step(name=name, ok=False, detail=f"The receipt has no canonical JSON: {error}."))
    return Verification(steps=steps)


def _inclusion(bundle: Bundle, leaf: bytes, checkpoint: Checkpoint) -> Step:
    proof = [decode_base64(entry, "A hash in the proof") for entry in bundle.proof]
    ok = verify_inclusion(leaf, bundle.leaf_index, checkpoint.size, proof, checkpoint.root)
    verb = "shows" if ok else "does not show"
    detail = f"The proof {verb} this receipt at index {bundle.leaf_index} in the log of size {checkpoint.size}."
    return Step(name="inclusion", ok=ok, detail=detail)


def _opening(bundle: Bundle, opening: Opening) -> Step:
    wrong = opening.mismatches(bundle.receipt.get("commitments"))
    verb = "does not commit" if wrong else "commits"
    # Quoted, since the names come from whoever made the file.
    names = ", ".join(map(repr, wrong or opening.values))
    return Step(name="opening", ok=not wrong, detail=f"The receipt {verb} to the values given for {names}.")

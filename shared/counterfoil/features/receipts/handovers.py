"""Key handovers: notes, signed by the old key and the new, that carry a log across a move between backends.

No sealer signs such a note, and it cannot be read as a checkpoint, so writing to the table is not enough to make one.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Self

from counterfoil.features.receipts.notes import sign_note
from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey, open_note

if TYPE_CHECKING:
    from counterfoil.ports.signer import Signer


_HEADING = "counterfoil-handover/1"


@dataclass(frozen=True)
class Handover:
    old_key: VerifierKey
    new_key: VerifierKey
    checkpoint: Checkpoint
    """The log as it was handed over."""

    @classmethod
    def open(cls, note: str) -> Self:
        """Parse a handover and check both signatures. `key_chain` decides whether the keys are trusted."""
        lines = note.split("\n", 3)
        if len(lines) < 4 or lines[0] != _HEADING:
            raise NoteError(f"A handover starts with the line {_HEADING}, the old key and the new key.")
        old_key, new_key = map(VerifierKey.parse, lines[1:3])
        open_note(note, old_key)
        checkpoint = Checkpoint.parse(open_note(note, new_key).split("\n", 3)[-1])
        checkpoint.require_origin(old_key)
        checkpoint.require_origin(new_key)
        return cls(old_key, new_key, checkpoint)


def sign_handover(checkpoint: Checkpoint, old: "Signer", new: "Signer") -> str:
    old_key, new_key = (VerifierKey(checkpoint.origin, signer.public_key()) for signer in (old, new))
    text = f"{_HEADING}\n{old_key}\n{new_key}\n{checkpoint.text}"
    return sign_note(text, checkpoint.origin, old) + sign_note(text, checkpoint.origin, new).removeprefix(f"{text}\n")


def key_chain(handovers: Sequence[Handover], trusted: VerifierKey) -> list[VerifierKey]:
    """Return every key that the log has had, oldest first. Each signed for its neighbours, so trust in one will do."""
    keys = [handovers[0].old_key, *(handover.new_key for handover in handovers)] if handovers else [trusted]
    if any(earlier.new_key != later.old_key for earlier, later in pairwise(handovers)):
        raise NoteError("A handover is missing: one does not start from the key that the one before it ends with.")
    if trusted not in keys:
        raise NoteError(f"No handover names the key {trusted.name}+{trusted.key_id.hex()}.")
    return keys


def find_signing_key(note: str, keys: Sequence[VerifierKey]) -> VerifierKey:
    """Return the key that signed a note, or else the latest, so that checking the note says what is wrong."""
    for key in keys:
        with suppress(NoteError):
            open_note(note, key)
            return key
    return keys[-1]

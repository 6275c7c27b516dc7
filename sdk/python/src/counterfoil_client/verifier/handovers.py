"""Key handovers: notes, signed by the old key and the new, that carry a log across a move between backends.

No sealer signs such a note, and it cannot be read as a checkpoint, so writing to the table is not enough to make one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey, open_note

HANDOVER_HEADING = "counterfoil-handover/1"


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
        if len(lines) < 4 or lines[0] != HANDOVER_HEADING:
            raise NoteError(f"A handover starts with the line {HANDOVER_HEADING}, the old key and the new key.")
        old_key, new_key = map(VerifierKey.parse, lines[1:3])
        open_note(note, old_key)
        checkpoint = Checkpoint.parse(open_note(note, new_key).split("\n", 3)[-1])
        checkpoint.require_origin(old_key)
        checkpoint.require_origin(new_key)
        return cls(old_key, new_key, checkpoint)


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
    return next((key for key in keys if _is_signed_by(note, key)), keys[-1])


def resolve_key(note: str, trusted: VerifierKey, handovers: Sequence[str], bundled: Sequence[str] = ()) -> VerifierKey:
    """Return the key to check a note with: `trusted`, or one that handovers link to it.

    `handovers` are the caller's, and lead both ways. `bundled` ones came with the note, and lead only to later keys, so
    that whoever holds a retired key cannot pass with a caller who has switched to the new one.
    """

    def candidates() -> Iterator[VerifierKey]:
        yield trusted
        yield from key_chain(list(map(Handover.open, handovers)), trusted)
        keys = key_chain(list(map(Handover.open, bundled)), trusted)
        yield from keys[keys.index(trusted) :]

    return next((key for key in candidates() if _is_signed_by(note, key)), trusted)


def _is_signed_by(note: str, key: VerifierKey) -> bool:
    try:
        open_note(note, key)
    except NoteError:
        return False
    return True

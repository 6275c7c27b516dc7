"""Sign notes (c2sp.org/signed-note), checkpoints and handovers. `counterfoil_client.verifier` verifies them."""

from base64 import b64encode
from typing import TYPE_CHECKING

from counterfoil_client.verifier import NoteError
from counterfoil_client.verifier.handovers import HANDOVER_HEADING
from counterfoil_client.verifier.notes import Checkpoint, VerifierKey, require_note_characters

if TYPE_CHECKING:
    from counterfoil.ports.signer import Signer


def sign_note(text: str, name: str, signer: "Signer") -> str:
    """Return the text as a signed note, with one signature under the key's `name`."""
    require_note_characters(text)
    if not text.endswith("\n"):
        raise NoteError("A note's text must end with a newline.")
    key = VerifierKey(name, signer.public_key())
    return f"{text}\n— {name} {b64encode(key.key_id + signer.sign(text.encode())).decode()}\n"


def sign_checkpoint(checkpoint: Checkpoint, signer: "Signer") -> str:
    """Sign a checkpoint, with its origin as the key's name."""
    return sign_note(checkpoint.text, checkpoint.origin, signer)


def sign_handover(checkpoint: Checkpoint, old: "Signer", new: "Signer") -> str:
    """Sign the note that passes a log from the old key to the new."""
    old_key, new_key = (VerifierKey(checkpoint.origin, signer.public_key()) for signer in (old, new))
    text = f"{HANDOVER_HEADING}\n{old_key}\n{new_key}\n{checkpoint.text}"
    return sign_note(text, checkpoint.origin, old) + sign_note(text, checkpoint.origin, new).removeprefix(f"{text}\n")

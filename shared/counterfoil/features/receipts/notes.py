"""Sign notes (c2sp.org/signed-note) and checkpoints. `counterfoil_client.verifier` parses and verifies them."""

from base64 import b64encode
from typing import TYPE_CHECKING

from counterfoil_client.verifier import NoteError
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

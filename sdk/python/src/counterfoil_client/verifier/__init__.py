"""The receipt verifier. `counterfoil_client.receipts` is its public face.

The server and `counterfoil verify` use it too, so it imports neither httpx nor the generated models.
"""


class NoteError(ValueError):
    """A note, checkpoint or verifier key is malformed, or a signature does not hold."""

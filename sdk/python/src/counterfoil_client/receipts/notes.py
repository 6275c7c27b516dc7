"""Signed notes (c2sp.org/signed-note) with Ed25519 keys, and the checkpoints in them (c2sp.org/tlog-checkpoint)."""

import re
from base64 import b64decode
from hashlib import sha256
from typing import NamedTuple

from counterfoil_client.receipts.ed25519 import is_signed
from counterfoil_client.receipts.merkle import HASH_BYTES

_KEY_ID_BYTES = 4
_MAX_SIGNATURES = 100


class Checkpoint(NamedTuple):
    size: int
    root: bytes


class VerifierKey:
    def __init__(self, text: str) -> None:
        if not (match := re.fullmatch(r"([^\s+]+)\+([0-9a-fA-F]{8})\+(\S+)", text.strip())):
            raise ValueError("A verifier key has the form name+id+base64.")
        self.name, self.id, material = match[1], bytes.fromhex(match[2]), b64decode(match[3], validate=True)
        if len(material) != 33 or material[0] != 1:
            raise ValueError("The verifier key is not an Ed25519 key.")
        if self.id != sha256(f"{self.name}\n".encode() + material).digest()[:_KEY_ID_BYTES]:
            raise ValueError("The verifier key's id does not match its name and public key.")
        self._public_key = material[1:]

    def open(self, note: str) -> str:
        """The text of a note that this key signed. Other keys' signatures, such as a witness's, are ignored."""
        parts = re.fullmatch(rf"(?s)(.*\n)\n((?:— [^\s+]+ \S+\n){{1,{_MAX_SIGNATURES}}})", note)
        if not parts:
            raise ValueError("A signed note is text, an empty line, and signature lines that each end with a newline.")
        lines = (line.split(" ") for line in parts[2].splitlines())
        signatures = [(name, b64decode(encoded, validate=True)) for _, name, encoded in lines]
        ours = {each[_KEY_ID_BYTES:] for name, each in signatures if name == self.name and each.startswith(self.id)}
        if not ours:
            raise ValueError(f"The note has no signature by the key {self.name}+{self.id.hex()}.")
        if not all(is_signed(self._public_key, parts[1].encode(), each) for each in ours):
            raise ValueError(f"The signature by {self.name} does not match the note's text.")
        return parts[1]

    def checkpoint_in(self, text: str) -> Checkpoint:
        """One key may sign many logs, and its name is not signed, so only the origin tells them apart."""
        lines = re.match(r"(.+)\n(0|[1-9][0-9]{0,19})\n(.+)\n", text)
        if not lines or len(root := b64decode(lines[3], validate=True)) != HASH_BYTES:
            raise ValueError("A checkpoint has an origin, a size and a root hash, each on a line.")
        if lines[1] != self.name:
            raise ValueError(f"The checkpoint is of the log {lines[1]!r}, and the key is for {self.name!r}.")
        return Checkpoint(int(lines[2]), root)

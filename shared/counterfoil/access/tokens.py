"""The form of every credential: a prefix, the workspace's id, and a secret of which only a hash is stored."""

import base64
import hashlib
import hmac
import re
import secrets
import uuid
from dataclasses import dataclass, field
from enum import StrEnum

_SECRET_BYTES = 24


class Prefix(StrEnum):
    API_KEY = "ak_"
    AGENT_KEY = "agk_mcp_"
    AGENT = "agt_"
    SESSION = "ses_"
    LINK = "inv_"


_TOKEN = re.compile(f"({'|'.join(Prefix)})([a-z2-7]{{64}})")


@dataclass(frozen=True, slots=True)
class Token:
    text: str = field(repr=False)
    prefix: Prefix
    workspace_id: str

    @property
    def hash(self) -> str:
        # The secret is random, so a slow hash would add nothing.
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def id(self) -> str:
        """The id of its record. It follows from the token, so one read finds the record and the workspace."""
        return str(uuid.UUID(self.hash[:32], version=4))

    def matches(self, stored_hash: str) -> bool:
        return hmac.compare_digest(self.hash, stored_hash)


def new_token(prefix: Prefix, workspace_id: str) -> Token:
    raw = uuid.UUID(workspace_id).bytes + secrets.token_bytes(_SECRET_BYTES)
    return Token(prefix + base64.b32encode(raw).decode().lower(), prefix, workspace_id)


def parse_token(text: str) -> Token | None:
    match = _TOKEN.fullmatch(text)
    if not match:
        return None
    return Token(text, Prefix(match[1]), str(uuid.UUID(bytes=base64.b32decode(match[2].upper())[:16])))

"""A memory as it is stored."""

from datetime import datetime
from typing import Any, Literal

from counterfoil.access.callers import Provenance
from counterfoil.ids import digest
from counterfoil.memories.embeddings import OwnEmbedding
from counterfoil.storage.items import Key
from counterfoil.storage.records import Record

Status = Literal["pending", "ready", "failed"]
Lifecycle = Literal["active", "superseded", "deleted", "redacted"]

VERSION_PREFIX = "version#"
CHAT_ORIGIN = "message:"
"""How the `origin` of a chat's message starts."""


class MemoryRecord(Record):
    id: str
    workspace_id: str
    namespace_id: str
    position: str
    """Its place in lists and in its run. Also the id of its ingest job."""
    version: int = 1
    status: Status = "pending"
    lifecycle: Lifecycle = "active"

    content: str | None = None
    """None when the text is large, and so is kept in `content_blob`."""
    content_blob: str | None = None
    content_bytes: int
    content_hash: str
    excerpt: str | None = None
    """The start of a text that is kept in a blob."""
    text_version: int = 1
    embedding: OwnEmbedding | None = None
    """The caller's own vector for this text."""
    salt: str
    """Opens the commitments in its receipts."""

    metadata: dict[str, Any] = {}
    source: str | None = None
    playground: bool = False
    scope: str | None = None
    path: str | None = None
    logic_path: str | None = None
    bucket: str
    team_id: str | None = None
    memory_type: str
    semantic_key: str | None = None
    importance: float
    confidence: float
    speaker: str | None = None
    provenance: Provenance
    claimed_provenance: dict[str, Any] | None = None
    superseded_by: str | None = None
    supersedes: str | None = None

    reason: str | None = None
    """Why this version was made, in its maker's words."""
    reason_metadata: dict[str, Any] | None = None
    deleted_at: datetime | None = None
    """Retention counts from here."""
    was_superseded: bool = False
    """What it was when it was last deleted, and so is again when restored."""
    erased_through: int = 0
    """In a tombstone, the last version that was erased."""

    origin: str | None = None
    """A digest of where it came from, such as a chat message's id. One live memory has a given origin."""
    first_of_twins: bool = False
    """No live memory had the same text when this one was written."""

    receipt_id: str = ""
    """The receipt of the change that made this version."""
    receipt_hash: str = ""
    occurred_at: datetime
    expires_at: datetime | None = None
    created_at: datetime
    updated_at: datetime

    @staticmethod
    def partition_of(workspace_id: str, memory_id: str) -> str:
        return f"memory#{workspace_id}#{memory_id}"

    @classmethod
    def key_for(cls, workspace_id: str, memory_id: str) -> Key:
        return Key(cls.partition_of(workspace_id, memory_id), "current")

    @classmethod
    def version_key(cls, workspace_id: str, memory_id: str, version: int) -> Key:
        """Where a version is kept once a later one has replaced it."""
        return Key(cls.partition_of(workspace_id, memory_id), f"{VERSION_PREFIX}{version:010}")

    @property
    def key(self) -> Key:
        return self.key_for(self.workspace_id, self.id)

    @property
    def job_id(self) -> str:
        return self.position

    @property
    def run(self) -> str | None:
        run_id = self.provenance.run_id
        return None if run_id is None else digest(self.namespace_id, self.scope, run_id)

    @property
    def is_chat_message(self) -> bool:
        """One keeps its origin until it is erased, so that sending its window again does not undo a forget."""
        return self.origin is not None and self.origin.startswith(CHAT_ORIGIN)

    @property
    def is_forgotten(self) -> bool:
        return self.lifecycle in ("deleted", "redacted")

    def has_expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now

    def is_present(self, now: datetime) -> bool:
        """It can be read by its id, as a superseded one still can."""
        return not self.is_forgotten and not self.has_expired(now)

    def is_live(self, now: datetime) -> bool:
        """It belongs in lists and searches."""
        return self.lifecycle == "active" and not self.has_expired(now)
